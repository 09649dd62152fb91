# The papers' settings. config/README.md describes every key.

results_dir: results
seeds: 50
high_quality: 1.0e-8

# For `snakemake verify` and `snakemake reference`.
verify_seeds: null
reference_dir: null
reference_studies:
  [readings, space, confirmation, mechanisms, boosting_pilot, search, challenge, automata, sorting]

# Williams (2004). An experiment or a problem can override any of these.
problem: pagie
generations: 500
lattice_size: 50
neighbourhood_radius: 1
tolerance: 0.01
held_out: 0.0

functions: ["+", "-", "*", "%"]
constant_range: [-1.0, 1.0]
initial_depth: 3
initial_root: any
max_size: 10000000

rank_probability: 0.5
rank_ties: random
crossover_rate: 0.4
mutation_rate: 0.2
variation: with_replacement
sample_size: 9

parasite_start: null
parasite_mutation_rate: 0.1
parasite_step: 1
nearby_points: 8
shuffle: none

stable_generations: 50
stability: age
record: full

methods:
  coevolution: {host_fitness: local_error, parasite_fitness: own_host_error}
  complete: {host_fitness: complete_error}
  random: {host_fitness: random_error}
  global_coevolution: {host_fitness: global_error, parasite_fitness: own_host_error}
  resource_sharing: {host_fitness: shared_credit}
  standard: {host_fitness: local_error, parasite_variation: redrawn}
  fixed_parasites: {host_fitness: local_error, parasite_variation: unchanged}
  drifting_parasites: {host_fitness: local_error, parasite_variation: parasite_mutation}
  boosting: {host_fitness: boosted_sample_error, parameters: &boosting {rate: 0.1, spread: 0.01}}
  boosting_complete: {host_fitness: boosted_complete_error, parameters: *boosting}
  thrifty:
    host_fitness: examples/thrift.py:thrifty_error
    parasite_fitness: own_host_error
    parameters: {parasites: 4, tax: 0.01}
  lexicase_random:
    selection: examples/lexicase.py:on_random_problems
  lexicase_parasites:
    selection: examples/lexicase.py:on_local_parasites
    parasite_fitness: own_host_error

problems:
  pagie:
    formula: 1/(1 + 1/((x*x)*(x*x))) + 1/(1 + 1/((y*y)*(y*y)))
    variables: {x: [-5, 5, 0.4], y: [-5, 5, 0.4]}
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
  density:
    domain: density
    samples: 10000
    monitor: 32
    parameters: {host_flip: 0.0016, parasite_flip: 0.0034}
    settings:
      lattice_size: 20
      generations: 5000
      tolerance: 0
      crossover_rate: 0
      # Every host and parasite is offered to mutation, which flips each bit with its own chance.
      variation: independent
      mutation_rate: 1
      parasite_mutation_rate: 1
  sorting_tight:
    domain: examples/sorting.py
    parameters: {wires: 8, length: 21}
    settings: &sorting
      {lattice_size: 20, generations: 1000, tolerance: 0, parasite_mutation_rate: 0.3,
       stability: presence}
  sorting_roomy:
    domain: examples/sorting.py
    parameters: {wires: 8, length: 24}
    settings: *sorting

experiments:
  # The replication. Its figures need full records of the whole grid.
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

  # Studies, outside the default target: `snakemake --cores all readings`.
  readings:
    description: Each alternative reading of the thesis, one at a time.
    methods: [coevolution, complete]
    first_seed: 1000
    settings: {initial_depth: 3, max_size: 10000000} # so that each variant is always possible
    variants:
      default: {}
      function_at_root: {initial_root: function}
      ties_by_neighbour_order: {rank_ties: neighbour_order}
      ties_by_smaller_tree: {rank_ties: smaller_tree}
      independent_variation: {variation: independent}
      central_parasites: {parasite_start: [0.2, 0.2], methods: [coevolution]}
      stable_lineage: {stability: lineage}
      stable_presence: {stability: presence}
      size_limit_200: {max_size: 200}
  space:
    description: Coevolution without its spatial structure, and ε-lexicase selection.
    methods: [coevolution]
    first_seed: 1000
    variants:
      default: {methods: [coevolution, lexicase_random, lexicase_parasites]}
      parasites_shuffled: {shuffle: parasites}
      both_shuffled: {shuffle: both}

  # Why does coevolution work, and where? docs/studies.md has each design, and its answer.
  confirmation:
    answer: verdicts
    description: The experiment of Williams (2004) again, on more and fresh seeds.
    methods: [coevolution, complete, random, global_coevolution, resource_sharing]
    problems: [pagie]
    first_seed: 10000
    seeds:
      {coevolution: 200, complete: 100, random: 100, global_coevolution: 200, resource_sharing: 100}
    settings: {record: full, held_out: 0.0}
  confirmation_central:
    description: Coevolution with every parasite starting at one point, on fresh seeds.
    methods: [coevolution]
    problems: [pagie]
    first_seed: 10000
    seeds: 200
    settings: {record: full, held_out: 0.0, parasite_start: [0.2, 0.2]}
  mechanisms:
    answer: success_and_entropy
    description: Problems that stay in place or are drawn anew, and that adapt or do not.
    methods: [coevolution]
    problems: [pagie]
    first_seed: 20000
    seeds: 100
    variants:
      default:
        methods: [coevolution, random, fixed_parasites, drifting_parasites, boosting, boosting_complete]
      parasites_shuffled: {shuffle: parasites}
  boosting_pilot:
    description: The choice of boosting's two parameters. The pair with most successes is kept.
    methods: [boosting]
    problems: [pagie]
    first_seed: 30000
    seeds: 15
    sweep: {parameters.rate: [0.1, 1], parameters.spread: [0.01, 0.1]}
  search:
    answer: costs
    description: Candidates for fewer evaluations per exact solution than coevolution needs.
    methods: [coevolution, thrifty]
    problems: [pagie]
    first_seed: 30000
    seeds: 25
    sweep: {parameters.parasites: [9, 4, 2], parameters.tax: [0, 0.003, 0.01]}
  challenge:
    answer: costs
    description: The best candidate of the search, beside coevolution, on other seeds.
    methods: [coevolution, thrifty]
    problems: [pagie]
    first_seed: 40000
    seeds: 100
  automata:
    answer: performance
    description: Cellular automata that classify density; a reconstruction.
    methods: [coevolution]
    problems: [density]
    first_seed: 50000
    seeds: 50
    variants:
      default: {methods: [coevolution, standard]}
      parasites_shuffled: {shuffle: parasites}
  sorting:
    answer: networks
    description: Sorting networks for 8 inputs, with room for 21 comparators and for 24.
    methods: [coevolution, random, complete]
    problems: [sorting_tight, sorting_roomy]
    first_seed: 60000
    seeds: 50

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
