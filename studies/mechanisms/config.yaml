# Why does coevolution work?

methods:
  fixed_parasites: {host_fitness: local_error, parasite_variation: unchanged}
  drifting_parasites: {host_fitness: local_error, parasite_variation: parasite_mutation}
  boosting: {host_fitness: boosted_sample_error, parameters: &boosting {rate: 0.1, spread: 0.01}}
  boosting_complete: {host_fitness: boosted_complete_error, parameters: *boosting}

experiments:
  mechanisms:
    description: Problems that stay in place or are drawn anew, and that adapt or do not.
    methods: [coevolution]
    problems: [pagie]
    first_seed: 20000
    seeds: 100
    variants:
      default:
        methods: [coevolution, random, fixed_parasites, drifting_parasites, boosting, boosting_complete]
      parasites_shuffled: {shuffle: parasites}
