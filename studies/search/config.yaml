# Can a method find exact solutions with fewer evaluations than coevolution?

methods:
  thrifty:
    host_fitness: examples/thrift.py:thrifty_error
    parasite_fitness: own_host_error
    parameters: {parasites: 4, tax: 0.01}

experiments:
  search:
    description: Candidates for fewer evaluations per exact solution than coevolution needs.
    methods: [coevolution, thrifty]
    problems: [pagie]
    first_seed: 30000
    seeds: 25
    sweep: {parameters.parasites: [9, 4, 2], parameters.tax: [0, 0.003, 0.01]}
