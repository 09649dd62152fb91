# The papers' settings. config/README.md describes every key.

results_dir: results
seeds: 50
high_quality: 1.0e-8

# For `snakemake verify` and `snakemake reference`.
verify_seeds: null
reference_dir: null
reference_studies: [] # each study in studies/ adds itself

# Williams (2004). An experiment or a problem can override any of these.
problem: pagie
generations: 500
lattice_size: 50
neighbourhood_radius: 1
evaluation_radius: null
tolerance: 0.01
held_out: 0.0

functions: ["+", "-", "*", "%"]
constant_range: [-1.0, 1.0]
initial_depth: 3
initial_root: any
max_size: null

rank_probability: 0.5
rank_ties: random
crossover_rate: 0.4
mutation_rate: 0.2
variation: with_replacement
partners: competitors
sample_size: 9

parasite_start: null
parasite_mutation_rate: 0.1
parasite_step: 1
nearby_points: 8
shuffle: none

stable_generations: 50
stability: age
goal: stable
monitor_every: 1
record: full

methods:
  coevolution: {host_fitness: local_error, parasite_fitness: own_host_error}
  complete: {host_fitness: complete_error}
  random: {host_fitness: random_error}
  global_coevolution: {host_fitness: global_error, parasite_fitness: own_host_error}
  resource_sharing: {host_fitness: shared_credit}

problems:
  pagie:
    formula: 1/(1 + 1/((x*x)*(x*x))) + 1/(1 + 1/((y*y)*(y*y)))
    variables: {x: [-5, 5, 0.4], y: [-5, 5, 0.4]}

experiments:
  # The figures need full records of the whole grid.
  williams:
    description: The experiment of Williams (2004), chapter 3.
    methods: [coevolution, complete, random, global_coevolution, resource_sharing]
    problems: [pagie]
    settings: {record: full, held_out: 0.0}
  pagie_hogeweg:
    description: Coevolution with every parasite starting at one point, as in Table 3.1.
    methods: [coevolution]
    problems: [pagie]
    settings: {record: full, held_out: 0.0, parasite_start: [0.2, 0.2]}

# Sim and Jun (1998).
schema_experiments:
  false_peaks:
    methods: &with_controls [sga, host_parasite, random_parasites, sga_equal_cost, random_search]
    seeds: 2000
    settings: &section_4_1
      problem: false_peaks
      length: 10
      generations: 200
      hosts: 20
      parasites: 20
      sample_size: 3
      crossover_rate: 0.6
      mutation_rate: 0.02
  false_peaks_30:
    methods: *with_controls
    seeds: 500
    settings: {<<: *section_4_1, length: 30}
  traps_20:
    methods: *with_controls
    seeds: 500
    settings: {<<: *section_4_1, problem: traps, length: 20, trap_size: 4}
  cart_pole:
    methods: *with_controls
    seeds: 50
    settings: &section_4_2
      problem: cart_pole
      encoding: plain
      generations: 50
      hosts: 20
      sga_hosts: 60
      parasites: 20
      sample_size: 5
      crossover_rate: 0.8
      mutation_rate: 0.002
  cart_pole_presence:
    methods: [host_parasite, random_search]
    seeds: 50
    settings: {<<: *section_4_2, encoding: presence}

theorem_test:
  tracked_seeds: 500
  seeds: 30
  generations: [0, 1, 2, 3, 5, 10, 20, 50, 100, 199]
  batches: 20
  batch_size: 100
