# Does coevolution need its lattice?

methods:
  lexicase_random:
    selection: examples/lexicase.py:on_random_problems
  lexicase_parasites:
    selection: examples/lexicase.py:on_local_parasites
    parasite_fitness: own_host_error

experiments:
  space:
    description: Coevolution without its spatial structure, and ε-lexicase selection.
    methods: [coevolution]
    first_seed: 1000
    variants:
      default: {methods: [coevolution, lexicase_random, lexicase_parasites]}
      parasites_shuffled: {shuffle: parasites}
      both_shuffled: {shuffle: both}
