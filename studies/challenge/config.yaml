# Does the search's best candidate hold up?

experiments:
  challenge:
    description: The best candidate of the search, beside coevolution, on other seeds.
    methods: [coevolution, thrifty]
    problems: [pagie]
    first_seed: 40000
    seeds: 100
