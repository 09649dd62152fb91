# The tables and figures of Williams (2004). workflow/report/captions.yaml has their captions.


rule williams_figure_2_1:
    """Exclusive-or as a tree."""
    input:
        UNLESS_RECORDED,
    output:
        figure("williams_figure_2_1"),
    log:
        log_of("figures/williams_figure_2_1"),
    localrule: True
    params:
        **render("render.trees:exclusive_or"),
    shell:
        JOB


rule williams_figure_2_2:
    """Mutation and crossover, by the engine's own operators."""
    input:
        UNLESS_RECORDED,
    output:
        figure("williams_figure_2_2"),
    log:
        log_of("figures/williams_figure_2_2"),
    localrule: True
    params:
        **render("render.trees:operators"),
    shell:
        JOB


rule williams_figure_2_3:
    """The target function."""
    input:
        UNLESS_RECORDED,
    output:
        figure("williams_figure_2_3"),
    log:
        log_of("figures/williams_figure_2_3"),
    localrule: True
    params:
        **render(
            "render.target:target_function",
            problem=POINTS["williams"].runs["coevolution"].problem.model_dump(),
        ),
    shell:
        JOB


rule williams_figure_2_4:
    """An example of a host."""
    input:
        UNLESS_RECORDED,
    output:
        figure("williams_figure_2_4"),
    log:
        log_of("figures/williams_figure_2_4"),
    localrule: True
    params:
        **render("render.trees:example_host"),
    shell:
        JOB


rule williams_table_3_1:
    """Pagie and Hogeweg's results beside ours."""
    input:
        outcomes=analysis("williams", "outcomes"),
        central_start=analysis("pagie_hogeweg", "outcomes"),
    output:
        table("williams_table_3_1"),
    log:
        log_of("tables/williams_table_3_1"),
    localrule: True
    params:
        **render("render.williams_tables:table_3_1"),
    shell:
        JOB


rule williams_table_3_2:
    """Successful runs of each method, and how many are of high quality."""
    input:
        outcomes=analysis("williams", "outcomes"),
        quality_clusters=analysis("williams", "quality_clusters"),
    output:
        table("williams_table_3_2"),
    log:
        log_of("tables/williams_table_3_2"),
    localrule: True
    params:
        **render("render.williams_tables:table_3_2"),
    shell:
        JOB


rule williams_table_3_3:
    """The sizes of the final hosts."""
    input:
        outcomes=analysis("williams", "outcomes"),
    output:
        table("williams_table_3_3"),
    log:
        log_of("tables/williams_table_3_3"),
    localrule: True
    params:
        **render("render.williams_tables:table_3_3"),
    shell:
        JOB


rule williams_success_rates:
    """The published success rates beside ours."""
    input:
        outcomes=analysis("williams", "outcomes"),
    output:
        figure("williams_success_rates"),
    log:
        log_of("figures/williams_success_rates"),
    localrule: True
    params:
        **render("render.quality:success_rates"),
    shell:
        JOB


rule williams_figure_3_1:
    """The two clusters of quality among stable correct hosts."""
    input:
        quality_clusters=analysis("williams", "quality_clusters"),
    output:
        figure("williams_figure_3_1"),
    log:
        log_of("figures/williams_figure_3_1"),
    localrule: True
    params:
        **render("render.quality:clusters"),
    shell:
        JOB


for number, method in enumerate(
    ["coevolution", "global_coevolution", "random", "resource_sharing", "complete"], start=2
):

    rule:
        """The best true fitness by generation, in every run of one method."""
        name:
            f"williams_figure_3_{number}"
        input:
            outcomes=analysis("williams", "outcomes"),
        output:
            figure(f"williams_figure_3_{number}"),
        log:
            log_of(f"figures/williams_figure_3_{number}"),
        localrule: True
        params:
            **render("render.quality:best_fitness", method=method),
        shell:
            JOB


for number, method in enumerate(
    ["coevolution", "global_coevolution", "resource_sharing", "random", "complete"], start=1
):

    rule:
        """Phenotype entropy in four runs of one method."""
        name:
            f"williams_figure_4_{number}"
        input:
            entropy=analysis("williams", "entropy"),
        output:
            figure(f"williams_figure_4_{number}"),
        log:
            log_of(f"figures/williams_figure_4_{number}"),
        localrule: True
        params:
            **render("render.diversity:examples", method=method),
        shell:
            JOB


for number, method, every in [(6, "coevolution", 10), (7, "global_coevolution", 5)]:

    rule:
        """Where the parasites are, through one run."""
        name:
            f"williams_figure_4_{number}"
        input:
            parasite_density=analysis("williams", "parasite_density"),
        output:
            figure(f"williams_figure_4_{number}"),
        log:
            log_of(f"figures/williams_figure_4_{number}"),
        localrule: True
        params:
            **render("render.parasites:snapshots", method=method, every=every),
        shell:
            JOB


rule williams_diversity:
    """Does coevolution keep the hosts diverse? Entropy, over all runs."""
    input:
        entropy=analysis("williams", "entropy"),
    output:
        figure("williams_diversity"),
    log:
        log_of("figures/williams_diversity"),
    localrule: True
    params:
        **render("render.diversity:all_runs"),
    shell:
        JOB


rule williams_targeting:
    """Do parasites target their hosts' weaknesses? What hosts solve, over all runs."""
    input:
        outcomes=analysis("williams", "outcomes"),
        parasite_density=analysis("williams", "parasite_density"),
    output:
        figure("williams_targeting"),
    log:
        log_of("figures/williams_targeting"),
    localrule: True
    params:
        **render("render.parasites:targeting"),
    shell:
        JOB


rule williams_hypotheses:
    """The measures of diversity and of targeting, as a table."""
    input:
        outcomes=analysis("williams", "outcomes"),
        entropy=analysis("williams", "entropy"),
    output:
        table("williams_hypotheses"),
    log:
        log_of("tables/williams_hypotheses"),
    localrule: True
    params:
        **render("render.williams_tables:hypotheses"),
    shell:
        JOB


rule williams_exact_hosts:
    """The hosts of high quality, simplified to formulas."""
    input:
        exact_hosts=analysis("williams", "exact_hosts"),
    output:
        table("williams_exact_hosts"),
    log:
        log_of("tables/williams_exact_hosts"),
    localrule: True
    params:
        **render("render.hosts:exact"),
    shell:
        JOB


rule generalisation:
    """A study outside the report: the final hosts on a denser grid."""
    input:
        generalisation=analysis("williams", "generalisation"),
    output:
        table_files("tables/generalisation"),
    log:
        log_of("tables/generalisation"),
    localrule: True
    params:
        **render("render.williams_tables:generalisation"),
    shell:
        JOB
