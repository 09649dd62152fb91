# With constants fitted, do parasites beat random rows, or all rows? (Chapter 6.)

problems:
  damped_sine: &damped_sine
    {formula: 1.7 * exp(-0.31*t) * sin(2.3*t), variables: {t: [0, 6]}, samples: 400}
  inhibition: &inhibition
    {formula: 4.2*s / (0.73*(1 + i/1.6) + s), variables: {s: [0, 5], i: [0, 5]}, samples: 400}
  planck: &planck
    {formula: 1.9*w**3 / (exp(1.44*w/t) - 1), variables: {w: [1, 3], t: [1, 2]}, samples: 400}
  noisy_damped_sine: {<<: *damped_sine, noise: 0.1}
  noisy_inhibition: {<<: *inhibition, noise: 0.1}
  noisy_planck: {<<: *planck, noise: 0.1}
  # data/README.md has the credits.
  anes96: {csv: studies/regression/data/anes96.csv, target: PID}
  diabetes: {csv: studies/regression/data/diabetes.csv, target: progression}
  engel: {csv: studies/regression/data/engel.csv, target: foodexp}
  grunfeld: {csv: studies/regression/data/grunfeld.csv, target: invest}
  macrodata: {csv: studies/regression/data/macrodata.csv, target: unemp}
  statecrime: {csv: studies/regression/data/statecrime.csv, target: violent}
  wine: {csv: studies/regression/data/wine.csv, target: alcohol}

experiments:
  regression:
    description: Regression with fitted constants, at equal evaluations.
    methods: [random]
    problems:
      - damped_sine
      - inhibition
      - planck
      - noisy_damped_sine
      - noisy_inhibition
      - noisy_planck
      - anes96
      - diabetes
      - engel
      - grunfeld
      - macrodata
      - statecrime
      - wine
    first_seed: 90000
    seeds: 20
    judge_by: held_out_error
    settings:
      held_out: 0.3
      max_evaluations: 3000000
      generations: 10000
      tolerance: 1.0e-6
      stable_generations: 0
      record: summary
      # The regressor's search.
      fit_constants: true
      functions: ["+", "-", "*", "%", sin, cos, exp, log, sqrt, square]
      constant_range: [-2, 2]
      initial_root: function
      lattice_size: 15
      rank_probability: 0.8
      variation: independent
      crossover_rate: 0.3
      mutation_rate: 0.6
      subtree_mutation: 0.7
      restart_every: 60
    variants:
      default: {methods: [random, coevolution, complete]}
      fitted_on_all_rows: {methods: [complete], fit_rows: 10000}
