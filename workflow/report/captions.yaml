# The title and caption of each result, by its file's stem. Every spatial experiment has the same
# files, and their stems stand here after "experiment_". A table that shares its stem with a figure
# has "_table" added.

claims:
  title: Claims
  caption: A verdict on each claim of the two papers.
report:
  title: Report
  caption: What replicates, how sure that is, and every table and figure.

# Williams (2004)
williams_success_rates:
  title: Success rates
  caption: >-
    Runs that find a stable correct host: the thesis's and ours, with 95% Wilson intervals.
williams_table_3_1:
  title: Williams, Table 3.1
  caption: >-
    Pagie and Hogeweg's results, known here only through the thesis, beside ours. In coevolution
    every parasite starts at one central problem; the other two methods have no parasites, so their
    runs are those of Table 3.2. Nodes are those of the final hosts. Brackets hold 95% Wilson
    intervals, in percent.
williams_table_3_2:
  title: Williams, Table 3.2
  caption: >-
    Runs that produced a stable correct host, and how many of those hosts are of high quality.
    Brackets hold 95% Wilson intervals, in percent.
williams_table_3_3:
  title: Williams, Table 3.3
  caption: >-
    Nodes in the final hosts of all runs, and in those of the successful runs: mean ± standard
    deviation, and our median.
williams_stability:
  title: Two readings of “stable”
  caption: >-
    Tables 3.2 and 3.3 for the same seeds, when an unchanged correct host must last (age), and when a
    line of correct hosts must (lineage). Sizes are the mean ± standard deviation, with the median
    in parentheses. The last column counts the runs in which all correct hosts were once lost again.
williams_time_shift:
  title: Targeting, by time shift
  caption: >-
    Each tenth generation's hosts are held fixed, and tested on later parasites. The lead is how
    much higher a host's nine local parasites rank among its errors than all parasites do. At 0 it
    shows who is ahead, and its rise shows the parasites closing in. The two grey controls cannot
    respond to hosts. Means with 95% intervals, over the first 120 generations of each run.
williams_figure_2_1:
  title: Williams, Figure 2.1
  caption: Exclusive-or as a tree of Or, And and Not.
williams_figure_2_2:
  title: Williams, Figure 2.2
  caption: >-
    Point mutation and crossover, carried out by the engine's own operators. The nodes concerned
    are coloured.
williams_figure_2_3:
  title: Williams, Figure 2.3
  caption: The target function from above, from below and from the side.
williams_figure_2_4:
  title: Williams, Figure 2.4
  caption: The host (x % y) + −0.356, where % is a division that gives 1 for a divisor of 0.
williams_figure_3_1:
  title: Williams, Figure 3.1
  caption: >-
    The true fitness of the final host in every successful run. The grey band is the widest gap in
    the data, and hosts to the left of the dashed line are of high quality.
williams_figure_3_2:
  title: Williams, Figure 3.2
  caption: &best_fitness >-
    The best true fitness by generation, one line a run; lower is better. A dot marks the final
    host of a successful run. It lies above its line if a better host had not yet become stable,
    and a line with no dot is a run in which no correct host did. The lower panel enlarges the
    upper range.
williams_figure_3_3: {title: "Williams, Figure 3.3", caption: *best_fitness}
williams_figure_3_4: {title: "Williams, Figure 3.4", caption: *best_fitness}
williams_figure_3_5: {title: "Williams, Figure 3.5", caption: *best_fitness}
williams_figure_3_6: {title: "Williams, Figure 3.6", caption: *best_fitness}
williams_figure_4_1:
  title: Williams, Figure 4.1
  caption: &entropy >-
    Phenotype entropy in the runs of the first four seeds. A dashed line marks the first correct
    host. A run can have that line and still fail, if no correct host lasts long enough to be
    stable.
williams_figure_4_2: {title: "Williams, Figure 4.2", caption: *entropy}
williams_figure_4_3: {title: "Williams, Figure 4.3", caption: *entropy}
williams_figure_4_4: {title: "Williams, Figure 4.4", caption: *entropy}
williams_figure_4_5: {title: "Williams, Figure 4.5", caption: *entropy}
williams_figure_4_6:
  title: Williams, Figure 4.6
  caption: &density >-
    Where the parasites are among the problems, through one run: the successful one with the median
    generation of the first correct host, or the first seed if none succeeded. Frames from that
    generation on are outlined.
williams_figure_4_7: {title: "Williams, Figure 4.7", caption: *density}
williams_diversity:
  title: Diversity
  caption: >-
    Mean phenotype entropy, with 95% intervals. Left: a run counts until its first correct host, so
    later generations rest on fewer runs. Right: the runs with a correct host, aligned on it.
williams_targeting:
  title: Who is ahead, and where the parasites are
  caption: >-
    Above: how much of each kind of problem the hosts solve. The coloured line is highest
    where hosts are ahead of their local parasites. Below: the parasites on the outermost ring of
    problems, and in the middle third of both axes; dotted lines show an even spread. Means with
    95% intervals. A run counts until its first correct host.
williams_hypotheses:
  title: Diversity and targeting, in numbers
  caption: >-
    Each run is averaged from generation 1 until its first correct host; brackets hold 95%
    intervals over runs. Hardness is how many percentage points fewer of their local parasites the
    hosts solve, so it is negative where those are easier.
williams_exact_hosts:
  title: What the exact hosts look like
  caption: >-
    Every stable correct host of high quality, simplified to a formula with ordinary division and
    checked against the host on all problems. In a tree each function comes before its arguments,
    and % is division that gives 1 for a zero divisor.

# Sim and Jun (1998)
sim_jun_figure_1:
  title: Sim and Jun, Figure 1
  caption: >-
    The false-peaks function of eq. 18, over every string read as a binary number. Rings mark the
    strings that no single flip improves.
sim_jun_figure_2:
  title: Sim and Jun, Figure 2
  caption: >-
    Hosts that are instances of each tracked schema: means over runs, with 95% intervals. Random
    parasites, drawn anew every generation, are our control.
sim_jun_discovery:
  title: Finding the optimum
  caption: >-
    Runs on the false peaks that have evaluated the optimum within a number of fitness evaluations,
    the parasites' trials included. Each line ends where its runs do. Dashed lines are our
    controls.
sim_jun_success:
  title: Success on every problem
  caption: >-
    Percent of runs, with 95% Wilson intervals, that ever evaluated the optimum and that hold it at
    the end: after equal generations, and within the evaluations of the experiment's cheapest
    method. For the cart-pole the optimum is a network that balances and is no larger than the
    paper's.
sim_jun_controls:
  title: Our controls
  caption: >-
    The host-parasite algorithm against methods and on problems that the paper does not try, after
    equal generations. Each cell gives its share of the runs, the other method's, and the
    difference with a 95% Newcombe interval. The simple GA of equal cost has as many hosts as the
    host-parasite algorithm makes evaluations in a generation. Random parasites are drawn anew
    every generation. Traps are blocks of bits that each lead away from the optimum.
sim_jun_theorems:
  title: Where the extended schema theorem fails
  caption: >-
    A case is one schema in one population of a real run, with a bound above zero. Above: each
    bound's distance from the expectation, over all schemata; a valid bound has no case to the
    left of zero. Orange cases fall short by more than Monte Carlo error. Below: eq. 16 on the
    schemata that a parasite represents, for which the paper derives it; and the generations in
    which it fails.
sim_jun_tracked:
  title: The bounds along a run
  caption: >-
    The instances of each tracked schema, minus each bound from a generation earlier: means
    over runs, with 95% intervals. A bound fails where its whole band is below zero. Unless a
    parasite equals the schema, eqs. 15 and 16 are both eq. 9.
sim_jun_theorems_table:
  title: The bounds, case by case
  caption: >-
    Every schema on populations from real runs. Breeding is computed exactly, and parasitizing by
    Monte Carlo. A case is a population and a schema with a positive bound. It fails if the
    expectation falls short by more than the margin, which allows for Monte Carlo error over all
    cases, so failures are undercounted. Building blocks are above average, with order and defining
    length at most 3. The parasites' own schemata are those that a parasite represents. Shortfalls
    and margins are in hosts.
sim_jun_table_1:
  title: Sim and Jun, Table 1
  caption: >-
    The limits on the network's structure, and the best network in any run of the host-parasite
    algorithm. The cart-pole is our reconstruction.
sim_jun_figure_3:
  title: Sim and Jun, Figure 3
  caption: How the two populations and the cart-pole are connected in our reconstruction.
sim_jun_figure_4:
  title: Sim and Jun, Figure 4
  caption: >-
    Mean fitness against evaluations, as in the paper, and the best fitness in the population.
    Means over runs with 95% intervals, on our reconstruction and with our controls.
sim_jun_network:
  title: The best network
  caption: >-
    The best network in any run of the host-parasite algorithm (the first seed among ties), and its
    two episodes. Dotted lines are the limits.
sim_jun_networks:
  title: Networks found
  caption: >-
    Runs that evaluated a balancing network no larger than the paper's within the paper's 20
    generations, with 95% Wilson intervals; and the fewest weights of any run's best network that
    balances. Only the presence encoding can drop a weight.

# Any spatial experiment
experiment_report:
  title: Report
  caption: The tables, figures and settings of one experiment.
experiment_runs:
  title: Runs
  caption: The outcome of every run, one in each row.
experiment_success:
  title: Success
  caption: Successful runs, with 95% Wilson intervals.
experiment_summary:
  title: Summary
  caption: >-
    Ever correct counts the runs that had a correct host at any time, stable or not.
    Evaluations per success are the evaluations of all runs, divided by the number of successes.
    Errors and sizes are medians over runs. The final host is the best when a run ends. The best
    found is the best of any generation, chosen without the held-out problems. The held-out error
    is that of a success's stable correct host, and otherwise of the best found. For data, the errors
    of a constant (the median target) and of a least-squares linear model are shown too.
experiment_comparisons:
  title: Comparisons
  caption: >-
    Each method against the first method with the same settings, and each choice of settings
    against the first on the same problem. Success: the difference in percentage points, with a 95%
    Newcombe interval and Fisher's exact test. True fitness: A, the chance that a run's final host
    is better than that of a run of the baseline, with the Mann-Whitney test. Holm's correction
    covers every test in the table.
experiment_summary_by_measure:
  title: Summary
  caption: >-
    Medians over runs, with the quartiles in brackets. A payoff or a measurement is a run's last
    value. A held-out error is that of a success's stable correct host, and otherwise of the best
    host found. "In 3" says that only three runs have a value.
experiment_comparisons_by_measure:
  title: Comparisons
  caption: >-
    Each method against the first method with the same settings, and each choice of settings
    against the first on the same problem. Chance higher is the chance that a run's value is above
    that of a run of the baseline, with ties counted as half. It does not say which is better. p is
    from the Mann-Whitney test, with Holm's correction over the table.
experiment_hosts_of_game:
  title: Best hosts
  caption: >-
    The final host with the highest payoff in any run of each method. Each met the last opponents of
    its own run, so a higher payoff may mean weaker opponents. At most 36 choices of settings are
    shown.
experiment_payoffs:
  title: Payoffs
  caption: >-
    The mean payoffs when each host meets the parasite of its cell, or a random problem if the method
    has no parasites: the mean over the runs still going, with a 95% interval. Each side's payoff
    depends on the other side, so a level line can hide progress.
experiment_hosts:
  title: Best hosts
  caption: >-
    The host with the lowest true fitness in any run of each method. A success gives its stable
    correct host, and any other run the best it found. A tree is simplified to a formula,
    with its numbers rounded. At most 36 choices of settings are shown.
experiment_measurements:
  title: Measurements
  caption: "Each measurement's mean over the runs still going, with a 95% interval."
experiment_success_by_generation:
  title: Success by generation
  caption: >-
    The share of runs that have a stable correct host by each generation, with a 95% Wilson interval
    at each.
experiment_success_by_evaluations:
  title: Success by evaluations
  caption: >-
    The share of runs that have succeeded within a number of evaluations, with a 95% Wilson interval
    at each. An evaluation is one host tried on one problem, and only those that the method asks for
    count.
experiment_true_fitness:
  title: True fitness
  caption: >-
    The best true fitness in each generation: median and quartiles over runs. A run that has ended
    keeps its last value.
experiment_true_fitness_by_evaluations:
  title: True fitness by evaluations
  caption: >-
    The best true fitness in the last generation that a number of evaluations pays for: median and
    quartiles over runs. A run that has ended keeps its last value.
experiment_entropy:
  title: Entropy
  caption: "Phenotype entropy: the mean over the runs still going, with a 95% interval."
