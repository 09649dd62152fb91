# Do parasites help to evolve cellular automata?

methods:
  standard: {host_fitness: local_error, parasite_variation: redrawn}

problems:
  density:
    domain: density
    samples: 10000
    monitor: 128
    parameters: {host_flip: 0.0016, parasite_flip: 0.0034}
    settings:
      lattice_size: 20
      generations: 5000
      tolerance: 0
      monitor_every: 100
      crossover_rate: 0
      # Every host and parasite is offered to mutation, which flips each bit with its own chance.
      variation: independent
      mutation_rate: 1
      parasite_mutation_rate: 1

experiments:
  automata:
    description: Cellular automata that classify density; a reconstruction.
    methods: [coevolution]
    problems: [density]
    first_seed: 51000
    seeds: 25
    settings: {record: summary}
    variants:
      default: {methods: [coevolution, standard]}
      parasites_shuffled: {shuffle: parasites}
    sweep: {lattice_size: [20, 30, 40]}
