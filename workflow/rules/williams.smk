# The tables and figures of Williams (2004). workflow/report/captions.yaml has their captions.


use rule _result as williams_figure_2_1 with:
    """Exclusive-or as a tree."""
    input:
        call("render.trees:exclusive_or"),
    output:
        figure("williams_figure_2_1"),


use rule _result as williams_figure_2_2 with:
    """Mutation and crossover, by the engine's own operators."""
    input:
        call("render.trees:operators"),
    output:
        figure("williams_figure_2_2"),


use rule _result as williams_figure_2_3 with:
    """The target function."""
    input:
        call(
            "render.target:target_function",
            problem=condition_of("williams").runs["coevolution"].problem.model_dump(),
        ),
    output:
        figure("williams_figure_2_3"),


use rule _result as williams_figure_2_4 with:
    """An example of a host."""
    input:
        call("render.trees:example_host"),
    output:
        figure("williams_figure_2_4"),


use rule _result as williams_table_3_1 with:
    """Pagie and Hogeweg's results beside ours."""
    input:
        call("render.williams_tables:table_3_1"),
        outcomes=analysis("williams", "outcomes"),
        central_start=analysis("pagie_hogeweg", "outcomes"),
    output:
        table("williams_table_3_1"),


use rule _result as williams_table_3_2 with:
    """Successful runs of each method, and how many are of high quality."""
    input:
        call("render.williams_tables:table_3_2"),
        outcomes=analysis("williams", "outcomes"),
        quality_clusters=analysis("williams", "quality_clusters"),
    output:
        table("williams_table_3_2"),


use rule _result as williams_table_3_3 with:
    """The sizes of the final hosts."""
    input:
        call("render.williams_tables:table_3_3"),
        outcomes=analysis("williams", "outcomes"),
    output:
        table("williams_table_3_3"),


use rule _result as williams_stability with:
    """Tables 3.2 and 3.3 under both readings of "stable"."""
    input:
        call("render.williams_tables:stability", high_quality=settings.high_quality),
        outcomes=analysis("williams", "outcomes"),
        reruns=analysis("williams", "reruns"),
    output:
        table("williams_stability"),


use rule _result as williams_success_rates with:
    """The published success rates beside ours."""
    input:
        call("render.quality:success_rates"),
        outcomes=analysis("williams", "outcomes"),
    output:
        figure("williams_success_rates"),


use rule _result as williams_figure_3_1 with:
    """The two clusters of quality among stable correct hosts."""
    input:
        call("render.quality:clusters"),
        quality_clusters=analysis("williams", "quality_clusters"),
    output:
        figure("williams_figure_3_1"),


use rule _result as williams_figure_3_2 with:
    """The best true fitness by generation, in every run of coevolution."""
    input:
        call("render.quality:best_fitness", method="coevolution"),
        outcomes=analysis("williams", "outcomes"),
    output:
        figure("williams_figure_3_2"),


use rule _result as williams_figure_3_3 with:
    """The best true fitness by generation, in every run of global coevolution."""
    input:
        call("render.quality:best_fitness", method="global_coevolution"),
        outcomes=analysis("williams", "outcomes"),
    output:
        figure("williams_figure_3_3"),


use rule _result as williams_figure_3_4 with:
    """The best true fitness by generation, in every run of random evaluation."""
    input:
        call("render.quality:best_fitness", method="random"),
        outcomes=analysis("williams", "outcomes"),
    output:
        figure("williams_figure_3_4"),


use rule _result as williams_figure_3_5 with:
    """The best true fitness by generation, in every run of resource sharing."""
    input:
        call("render.quality:best_fitness", method="resource_sharing"),
        outcomes=analysis("williams", "outcomes"),
    output:
        figure("williams_figure_3_5"),


use rule _result as williams_figure_3_6 with:
    """The best true fitness by generation, in every run of complete evaluation."""
    input:
        call("render.quality:best_fitness", method="complete"),
        outcomes=analysis("williams", "outcomes"),
    output:
        figure("williams_figure_3_6"),


use rule _result as williams_figure_4_1 with:
    """Phenotype entropy in four runs of coevolution."""
    input:
        call("render.diversity:examples", method="coevolution"),
        entropy=analysis("williams", "entropy"),
    output:
        figure("williams_figure_4_1"),


use rule _result as williams_figure_4_2 with:
    """Phenotype entropy in four runs of global coevolution."""
    input:
        call("render.diversity:examples", method="global_coevolution"),
        entropy=analysis("williams", "entropy"),
    output:
        figure("williams_figure_4_2"),


use rule _result as williams_figure_4_3 with:
    """Phenotype entropy in four runs of resource sharing."""
    input:
        call("render.diversity:examples", method="resource_sharing"),
        entropy=analysis("williams", "entropy"),
    output:
        figure("williams_figure_4_3"),


use rule _result as williams_figure_4_4 with:
    """Phenotype entropy in four runs of random evaluation."""
    input:
        call("render.diversity:examples", method="random"),
        entropy=analysis("williams", "entropy"),
    output:
        figure("williams_figure_4_4"),


use rule _result as williams_figure_4_5 with:
    """Phenotype entropy in four runs of complete evaluation."""
    input:
        call("render.diversity:examples", method="complete"),
        entropy=analysis("williams", "entropy"),
    output:
        figure("williams_figure_4_5"),


use rule _result as williams_figure_4_6 with:
    """Where the parasites are, through one run of coevolution."""
    input:
        call("render.parasites:snapshots", method="coevolution", every=10),
        parasite_density=analysis("williams", "parasite_density"),
    output:
        figure("williams_figure_4_6"),


use rule _result as williams_figure_4_7 with:
    """Where the parasites are, through one run of global coevolution."""
    input:
        call("render.parasites:snapshots", method="global_coevolution", every=5),
        parasite_density=analysis("williams", "parasite_density"),
    output:
        figure("williams_figure_4_7"),


use rule _result as williams_diversity with:
    """Does coevolution keep the hosts diverse? Entropy, over all runs."""
    input:
        call("render.diversity:all_runs"),
        entropy=analysis("williams", "entropy"),
    output:
        figure("williams_diversity"),


use rule _result as williams_targeting with:
    """Do parasites target their hosts' weaknesses? What hosts solve, over all runs."""
    input:
        call("render.parasites:targeting"),
        outcomes=analysis("williams", "outcomes"),
        parasite_density=analysis("williams", "parasite_density"),
    output:
        figure("williams_targeting"),


use rule _result as williams_time_shift with:
    """Do parasites close in on hosts that are held fixed? A time shift, over the watched runs."""
    input:
        call("render.parasites:time_shift"),
        reruns=analysis("williams", "reruns"),
    output:
        figure("williams_time_shift"),


use rule _result as williams_hypotheses with:
    """The measures of diversity and of targeting, as a table."""
    input:
        call("render.williams_tables:hypotheses"),
        outcomes=analysis("williams", "outcomes"),
        entropy=analysis("williams", "entropy"),
    output:
        table("williams_hypotheses"),


use rule _result as williams_exact_hosts with:
    """The hosts of high quality, simplified to formulas."""
    input:
        call("render.hosts:exact"),
        exact_hosts=analysis("williams", "exact_hosts"),
    output:
        table("williams_exact_hosts"),
