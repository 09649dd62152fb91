# Which settings suit each method on Hillis's problem?

experiments:
  hillis_pilot:
    description: >-
      Settings for coevolution, and as many for standard evolution, at equal evaluations.
      Each keeps those with the smallest mean size.
    methods: [coevolution]
    problems: [hillis]
    first_seed: 79000
    seeds: 2
    settings: {parameters.flip: 0.001}
    variants:
      slow_parasites: {parameters.flip: 0.00025}
      usual_parasites: {}
      fast_parasites: {parameters.flip: 0.004}
      # More groups of strings for each host leave fewer generations, which are checked as often.
      four_groups: &standard
        {methods: [random], parameters.strings: even, sample_size: 4, monitor_every: 25}
      eight_groups: &eight {<<: *standard, sample_size: 8, monitor_every: 12}
      sixteen_groups: {<<: *standard, sample_size: 16, monitor_every: 6}
      eight_fair_groups: {<<: *eight, parameters.strings: fair}
    sweep: {parameters.redraw: [5.0e-5, 2.0e-4]}
