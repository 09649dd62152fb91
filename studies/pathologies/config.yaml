# How does coevolution fail, and do the known remedies help?

methods:
  contest: &contest
    host_fitness: local_error
    parasite_fitness: examples/virulence.py:virulent
    parameters: {virulence: 1}
  reduced_virulence: {<<: *contest, parameters: {virulence: 0.5}}
  hall_of_fame:
    host_fitness: examples/hall_of_fame.py:against_past_parasites
    parasite_fitness: examples/hall_of_fame.py:against_past_hosts
    parameters: {famous: 3, local: true}

problems:
  numbers:
    domain: examples/numbers_game.py
    parameters: {traits: 10, flip: 0.02, parasite_bias: 1, decided_by: total}
    settings:
      lattice_size: 10
      generations: 400
      crossover_rate: 0
      # Every host and parasite is offered to mutation, which flips each bit with its own chance.
      variation: independent
      mutation_rate: 1
      parasite_mutation_rate: 1

experiments:
  pathologies:
    description: Three failures of coevolution in numbers games, and two remedies; a reconstruction.
    methods: [contest]
    problems: [numbers]
    first_seed: 70000
    seeds: 50
    labels: {contest: Coevolution, reduced_virulence: Reduced virulence, hall_of_fame: Hall of fame}
    judge_by: strength
    measurements:
      strength: examples/numbers_game.py:host_strength
      weakest_trait: examples/numbers_game.py:weakest_trait
      lost_gradient: lost_gradient
    variants:
      healthy: {}
      loss_of_gradient: {parameters.parasite_bias: 4, methods: [contest, reduced_virulence]}
      over_fitting: {parameters.decided_by: widest}
      relativism:
        {parameters.decided_by: closest, parameters.traits: 2, methods: [contest, hall_of_fame]}
    sweep: {shuffle: [none, both]}
