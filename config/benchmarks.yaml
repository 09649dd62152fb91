# Problems from the literature on symbolic regression, as the ECJ library defines them.

problems:
  nguyen_5:
    formula: sin(x**2) * cos(x) - 1
    variables: {x: [-1, 1]}
    samples: 20
    settings: &koza {functions: ["+", "-", "*", "%", sin, cos, exp, log], constant_range: null}
  nguyen_7:
    formula: log(x + 1) + log(x**2 + 1)
    variables: {x: [0, 2]}
    samples: 20
    settings: *koza
  keijzer_4:
    formula: x**3 * exp(-x) * cos(x) * sin(x) * (sin(x)**2 * cos(x) - 1)
    variables: {x: [0, 10, 0.05]}
    settings: {functions: ["+", "*", inv, neg, sqrt], constant_deviation: 5}
