# The design of the benchmark `solution`. All but `chosen` and `longer` was fixed in advance.

# The problems are from McDermott et al. (2012), with the points of ECJ's Benchmarks.java.
config:
  tolerance: 0.01
  stable_generations: 0
  problems:
    pagie: {}  # as shipped, with the thesis's functions
    koza_2:
      formula: x**5 - 2*x**3 + x
      variables: {x: [-1, 1]}
      samples: 20
      settings: &koza {functions: ["+", "-", "*", "%", sin, cos, exp, log], constant_range: null}
    nguyen_7: {}  # as shipped
    nguyen_10:
      formula: 2 * sin(x) * cos(y)
      variables: {x: [0, 1], y: [0, 1]}
      samples: 100
      settings: *koza
    # These two need fitted constants.
    keijzer_5:
      formula: 30*x*z / ((x - 10) * y**2)
      variables: {x: [-1, 1], y: [1, 2], z: [-1, 1]}
      samples: 1000
      settings: &keijzer {functions: ["+", "*", inv, neg, sqrt], constant_deviation: 5}
    keijzer_14:
      formula: 8 / (2 + x**2 + y**2)
      variables: {x: [-3, 3], y: [-3, 3]}
      samples: 20
      settings: *keijzer

# A side runs seed after seed on a problem, until the seeds or its budget run out.
# A run fails at the limit, or where the budget ends. Times are CPU seconds.
measurement:
  first_seed: 3000
  seeds: 50
  limit: {pagie: 10, other: 5}
  budget: {pagie: 120, other: 35}
pilot:
  first_seed: 4000
  seeds: 10
  limit: {pagie: 10, other: 2.5}
  budget: {pagie: 25, other: 5}

# The pilot tries each of these settings of Operon on each problem. The best has the least time a
# solution or, if none finds one, the least median over its runs of the largest error.
grid:
  default: {iterations: 0, population: 1000, length: 50, depth: 10, objective: mse}
  long_absolute: {iterations: 0, population: 1000, length: 100, depth: 20, objective: mae}
  light: {iterations: 3, population: 1000, length: 50, depth: 10, objective: mse}
  heavy: {iterations: 10, population: 1000, length: 50, depth: 10, objective: mse}
  heavy_few: {iterations: 10, population: 100, length: 50, depth: 10, objective: mse}
  heavy_short: {iterations: 10, population: 200, length: 25, depth: 10, objective: mse}
  light_long: {iterations: 3, population: 200, length: 100, depth: 20, objective: mse}
  pareto: {iterations: 3, population: 500, length: 50, depth: 10, objective: mse, nsga2: true}

# The pilot's choice for each problem.
chosen:
  pagie: pareto
  koza_2: heavy_few
  nguyen_7: heavy_few
  nguyen_10: heavy_few
  keijzer_5: pareto
  keijzer_14: pareto

# Added after the measurement, in Operon's favour: the limit stops many of its runs on Pagie just
# short of a solution. So it also runs for longer, with no cap on generations or evaluations.
longer:
  pagie:
    plan: {limit: {other: 30}, budget: {other: 200}}
    settings: {generations: 1000000, evaluations: 10000000000}
