# Do parasites help because they are hard, or because they respond to these hosts?

methods:
  averaged_parasites:
    host_fitness: local_error
    parasite_variation: studies/response/borrowed.py:averaged
  replayed_parasites:
    host_fitness: local_error
    parasite_variation: studies/response/borrowed.py:replayed

experiments:
  response:
    description: >-
      Live parasites against those of another run, replayed in order or pooled over time.
      All are shuffled, so that none has a place.
    methods: [coevolution, replayed_parasites, averaged_parasites]
    problems: [pagie]
    first_seed: 20000
    seeds: 100
    labels: {coevolution: Live parasites, replayed_parasites: Replayed, averaged_parasites: Time-averaged}
    settings: {shuffle: parasites}
