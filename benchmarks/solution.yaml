# The design of the benchmark `solution`.

# The first six problems are from McDermott et al. (2012), with the points of ECJ's Benchmarks.java.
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
    # Laws of physics and chemistry, most of them among Feynman's, with constants that are not round.
    plane:
      formula: 3.7*a - 12.4*b + 150
      variables: {a: [0, 10], b: [0, 10]}
      <<: &law
        samples: 200
        settings: {functions: ["+", "-", "*", "%", sin, cos, exp, log, sqrt, square]}
    gaussian: {formula: "2.3 * exp(-(x - 0.7)**2 / 1.9)", variables: {x: [-2, 3]}, <<: *law}
    doppler: {formula: f / (1 - v/3.43), variables: {f: [1, 3], v: [0, 2]}, <<: *law}
    damped_sine: {formula: 1.7 * exp(-0.31*t) * sin(2.3*t), variables: {t: [0, 6]}, <<: *law}
    gravity: {formula: 0.6674*m*n / r**2, variables: {m: [1, 3], n: [1, 3], r: [1, 3]}, <<: *law}
    resonance:
      {formula: 2.71*a*b / (c**2 + 0.3), variables: {a: [0, 2], b: [0, 2], c: [-2, 2]}, <<: *law}
    distance: {formula: sqrt(1.3*x**2 + 2.7*y**2), variables: {x: [-2, 2], y: [-2, 2]}, <<: *law}
    velocities: {formula: (u + v) / (1 + u*v/8.99), variables: {u: [0, 3], v: [0, 3]}, <<: *law}
    planck: {formula: 1.9*w**3 / (exp(1.44*w/t) - 1), variables: {w: [1, 3], t: [1, 2]}, <<: *law}
    moving_mass: {formula: m / sqrt(1 - v**2/8.99), variables: {m: [1, 3], v: [0, 2.5]}, <<: *law}
    inhibition:
      {formula: 4.2*s / (0.73*(1 + i/1.6) + s), variables: {s: [0, 5], i: [0, 5]}, <<: *law}
    barometric:
      {formula: n * exp(-1.19*h/t), variables: {n: [1, 3], h: [0, 3], t: [1, 3]}, <<: *law}
    expansion: {formula: 0.831*t * log(v/w), variables: {t: [1, 3], v: [1, 5], w: [1, 5]}, <<: *law}
    lorentz_force:
      formula: q * (f + 1.37*v*sin(a))
      variables: {q: [1, 3], f: [1, 3], v: [1, 3], a: [0, 3]}
      <<: *law

# coevo's settings were chosen on these problems, and on no other.
tuned_on:
  [koza_2, nguyen_10, keijzer_5, plane, gaussian, doppler, damped_sine, gravity, resonance, distance]

# A side runs seed after seed on a problem, until the seeds or its budget run out.
# A run fails at the limit, or where the budget ends. Times are CPU seconds.
measurement:
  first_seed: 3000
  seeds: 30
  limit: {pagie: 30, other: 5}
  budget: {pagie: 120, other: 25}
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
  plane: light_long
  gaussian: heavy_few
  doppler: light_long
  damped_sine: heavy_few
  gravity: default
  resonance: pareto
  distance: pareto
  velocities: heavy_few
  planck: pareto
  moving_mass: heavy_few
  inhibition: light_long
  barometric: light_long
  expansion: pareto
  lorentz_force: pareto

# In Operon's favour: its default caps stop many runs on Pagie just short of a solution.
longer:
  pagie: {generations: 1000000, evaluations: 10000000000}
