# The studies' own answers. Each study is an experiment of the config, outside `all`, and these
# come on top of what experiments.smk makes. docs/studies.md has the designs.

FRESH_EVIDENCE = dict(
    williams__outcomes=analysis("confirmation", "outcomes"),
    williams__central_start=analysis("confirmation_central", "outcomes"),
    williams__entropy=analysis("confirmation", "entropy"),
    williams__parasite_density=analysis("confirmation", "parasite_density"),
    williams__quality_clusters=analysis("confirmation", "quality_clusters"),
    **{f"sim_jun__{name}": analysis(f"confirmation_{name}", "summary") for name in CONFIRMED},
    sim_jun__bounds=analysis("confirmation_false_peaks", "bounds"),
)


rule confirmation_claims:
    """Every claim judged again, by the same code, on fresh seeds."""
    input:
        **FRESH_EVIDENCE,
    output:
        f"{RESULTS}/experiments/confirmation/claims.csv",
    log:
        log_of("experiments/confirmation/claims"),
    localrule: True
    params:
        **call("render.claims:claims_table"),
    shell:
        JOB


rule confirmation_table:
    """The two verdicts on each claim, side by side."""
    input:
        claims=f"{RESULTS}/claims.csv",
        fresh=rules.confirmation_claims.output[0],
    output:
        table_files("experiments/confirmation/tables/verdicts"),
    log:
        log_of("experiments/confirmation/tables/verdicts"),
    localrule: True
    params:
        **render("render.study_tables:confirmation"),
    shell:
        JOB


rule confirmation_figure:
    """Success rates: published, in the replication, and on fresh seeds."""
    input:
        first=analysis("williams", "outcomes"),
        fresh=analysis("confirmation", "outcomes"),
    output:
        figure_files("experiments/confirmation/figures/verdicts"),
    log:
        log_of("experiments/confirmation/figures/verdicts"),
    localrule: True
    params:
        **render("render.study_figures:confirmation"),
    shell:
        JOB


rule mechanisms_table:
    """Success and early entropy, for each way of choosing problems."""
    input:
        entropy=of_each_point("entropy"),
    output:
        table_files("experiments/{experiment}/tables/success_and_entropy"),
    log:
        log_of("experiments/{experiment}/tables/success_and_entropy"),
    localrule: True
    params:
        **render("render.study_tables:mechanisms", labels=labels),
    shell:
        JOB


rule mechanisms_figure:
    """The same, by whether the problems adapt and stay in place."""
    input:
        entropy=of_each_point("entropy"),
    output:
        figure_files("experiments/{experiment}/figures/success_and_entropy"),
    log:
        log_of("experiments/{experiment}/figures/success_and_entropy"),
    localrule: True
    params:
        **render("render.study_figures:mechanisms", labels=labels),
    shell:
        JOB


rule costs_table:
    """Evaluations per exact solution, and their ratio to the first method's."""
    input:
        outcomes=of_each_point("outcomes"),
    output:
        table_files("experiments/{experiment}/tables/costs"),
    log:
        log_of("experiments/{experiment}/tables/costs"),
    localrule: True
    params:
        **render("render.study_tables:costs", labels=labels, high_quality=settings.high_quality),
    shell:
        JOB


rule costs_figure:
    """Evaluations per exact solution, with bootstrap intervals."""
    input:
        outcomes=of_each_point("outcomes"),
    output:
        figure_files("experiments/{experiment}/figures/costs"),
    log:
        log_of("experiments/{experiment}/figures/costs"),
    localrule: True
    params:
        **render("render.study_figures:costs", labels=labels, high_quality=settings.high_quality),
    shell:
        JOB


rule automata_table:
    """Runs that end with a high-fitness rule, beside the rates that the thesis quotes."""
    input:
        outcomes=of_each_point("outcomes"),
    output:
        table_files("experiments/{experiment}/tables/performance"),
    log:
        log_of("experiments/{experiment}/tables/performance"),
    localrule: True
    params:
        **render("render.study_tables:automata", labels=labels),
    shell:
        JOB


rule automata_figure:
    """The performance of every run's final rule."""
    input:
        outcomes=of_each_point("outcomes"),
    output:
        figure_files("experiments/{experiment}/figures/performance"),
    log:
        log_of("experiments/{experiment}/figures/performance"),
    localrule: True
    params:
        **render("render.study_figures:automata", labels=labels),
    shell:
        JOB


rule sorting_table:
    """Correct networks, their sizes, and the evaluations spent."""
    input:
        outcomes=of_each_point("outcomes"),
    output:
        table_files("experiments/{experiment}/tables/networks"),
    log:
        log_of("experiments/{experiment}/tables/networks"),
    localrule: True
    params:
        **render("render.study_tables:sorting", labels=labels),
    shell:
        JOB


rule sorting_figure:
    """Evaluations per correct network."""
    input:
        outcomes=of_each_point("outcomes"),
    output:
        figure_files("experiments/{experiment}/figures/networks"),
    log:
        log_of("experiments/{experiment}/figures/networks"),
    localrule: True
    params:
        **render("render.study_figures:sorting", labels=labels),
    shell:
        JOB
