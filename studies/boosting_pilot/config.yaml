# Which parameters suit boosting?

experiments:
  boosting_pilot:
    description: The choice of boosting's two parameters. The pair with most successes is kept.
    methods: [boosting]
    problems: [pagie]
    first_seed: 30000
    seeds: 15
    sweep: {parameters.rate: [0.1, 1], parameters.spread: [0.01, 0.1]}
