# Do parasites find small sorting networks for 16 inputs?

problems:
  hillis:
    domain: examples/hillis.py
    samples: 4096 # groups of 16, and so all 65,536 strings
    monitor: 8
    parameters: {redraw: 5.0e-5, flip: 0.00025, strings: fair}
    settings:
      lattice_size: 128
      generations: 3000
      max_evaluations: 98304000 # what coevolution spends in those
      evaluation_radius: 0
      tolerance: 0
      goal: smallest
      monitor_every: 50
      record: summary
      # Every host and parasite mates, and is offered to mutation, which has its own chances.
      variation: independent
      partners: selected
      crossover_rate: 1
      mutation_rate: 1
      parasite_crossover_rate: 1
      parasite_mutation_rate: 1

experiments:
  hillis:
    description: >-
      Sorting networks for 16 inputs, after Hillis; a reconstruction. Each method has the best
      settings of hillis_pilot, and all have equal evaluations.
    methods: [coevolution]
    problems: [hillis]
    first_seed: 80000
    seeds: 20
    variants:
      default: {}
      parasites_shuffled: {shuffle: parasites}
      standard:
        methods: [random]
        sample_size: 16
        monitor_every: 6
        parameters.strings: even
        parameters.redraw: 2.0e-4
