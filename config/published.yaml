# What the papers report. Results are compared against these numbers, and nothing else reads them.

williams:
  runs: 50
  problem:
    formula: 1/(1 + 1/((x*x)*(x*x))) + 1/(1 + 1/((y*y)*(y*y)))
    variables: {x: [-5, 5, 0.4], y: [-5, 5, 0.4]}
  # Tables 3.2 and 3.3. A size is [mean, standard deviation].
  methods:
    coevolution:
      fitness: [local_error, own_host_error]
      successes: 39
      high_quality: 25
      final_size: [101.28, 133.56]
      stable_size: [60.83, 53.77]
    complete:
      fitness: [complete_error, null]
      successes: 0
      high_quality: 0
      final_size: [1301.92, 1320.22]
      stable_size: null
    random:
      fitness: [random_error, null]
      successes: 7
      high_quality: 5
      final_size: [1548.76, 2242.02]
      stable_size: [72.43, 52.28]
    global_coevolution:
      fitness: [global_error, own_host_error]
      successes: 26
      high_quality: 12
      final_size: [628.58, 824.65]
      stable_size: [166.81, 255.06]
    resource_sharing:
      fitness: [shared_credit, null]
      successes: 6
      high_quality: 1
      final_size: [995.44, 1597.92]
      stable_size: [125.33, 120.53]
  high_quality: 1.0e-8 # Table 3.2
  exact_below: 1.0e-15 # section 3.3, the two clusters
  approximate_above: 1.0e-5
  initial_entropy: 4.0 # section 4.2
  entropy_examples: 20 # Figures 4.1 to 4.5 show four runs each

# As Table 3.1 of the thesis gives them.
pagie_hogeweg:
  runs: 20
  parasite_start: [0.2, 0.2]
  methods:
    coevolution: {successes: 9, final_size: 44}
    complete: {successes: 0, final_size: 68}
    random: {successes: 7, final_size: null}

# As chapter 1 of the thesis quotes them: the share of runs that found a high-fitness strategy.
pagie_mitchell:
  high_fitness: {coevolution: 0.86, standard: 0.02}

# As the literature gives them. The thesis names none of these numbers.
gacs_kurdyumov_levin: {rule: 005F005F005F005F005FFF5F005FFF5F, performance: 0.816}
hillis:
  comparators: {"Best\nknown": 60, "Hillis,\nparasites": 61, "Hillis,\nwithout": 65}

sim_jun:
  settings:
    false_peaks:
      {length: 10, hosts: 20, parasites: 20, sample_size: 3, crossover_rate: 0.6, mutation_rate: 0.02}
    cart_pole:
      {hosts: 20, sga_hosts: 60, parasites: 20, sample_size: 5, crossover_rate: 0.8, mutation_rate: 0.002}
  network: {inputs: 4, outputs: 1, fewest_hidden: 1, most_hidden: 10} # Table 1
  found: {hidden: 1, weights: 5, generations: 20} # section 4.2
