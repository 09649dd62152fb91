# Do the verdicts hold on fresh seeds?

experiments:
  confirmation:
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
