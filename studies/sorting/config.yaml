# Do parasites help to evolve small sorting networks?

problems:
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
  sorting:
    description: Sorting networks for 8 inputs, with room for 21 comparators and for 24.
    methods: [coevolution, random, complete]
    problems: [sorting_tight, sorting_roomy]
    first_seed: 60000
    seeds: 50
