# Every rule in miniature, to check an installation. Its numbers say nothing about the papers.

results_dir: results/quick
seeds: 2
lattice_size: 12
generations: 40
stable_generations: 5

# A corner of the grid and a wide tolerance, so that some of such short runs succeed.
tolerance: 0.5
problems:
  pagie:
    variables: {x: [0.2, 2.2, 0.4], y: [0.2, 2.2, 0.4]}

schema_experiments:
  false_peaks: {seeds: 40, settings: {generations: 40}}
  false_peaks_30: {seeds: 10, methods: [sga, host_parasite], settings: {generations: 40}}
  traps_20: {seeds: 10, methods: [sga, host_parasite], settings: {generations: 40}}
  cart_pole: {seeds: 3, settings: {generations: 20}}
  cart_pole_presence: {seeds: 3, settings: {generations: 20}}

theorem_test: {tracked_seeds: 20, seeds: 2, generations: [0, 5], batches: 5, batch_size: 20}

experiments:
  confirmation: {seeds: 3}
  confirmation_central: {seeds: 3}
  mechanisms: {seeds: 2}
  boosting_pilot: {seeds: 2}
  search: {seeds: 2}
  challenge: {seeds: 2}
  automata: {seeds: 2, settings: {generations: 40}, sweep: {lattice_size: [8, 12]}}
  hillis: &short {seeds: 2, settings: {lattice_size: 12, generations: 40}}
  hillis_pilot: *short
  sorting: {seeds: 2, settings: {generations: 40}}
  regression: {seeds: 2, problems: [planck, noisy_planck, engel], settings: {generations: 5}}
  response: {seeds: 2}
  pathologies: {seeds: 2, settings: {generations: 40}}
