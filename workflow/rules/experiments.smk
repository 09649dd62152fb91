# What every spatial experiment gets, a user's own included. A point of an experiment is one
# problem under one variant and one choice of the swept values.


rule experiment_success:
    """Successful runs of each method, for each problem and choice of settings."""
    input:
        outcomes=of_each_point("outcomes"),
    output:
        table_files("experiments/{experiment}/tables/success"),
    log:
        log_of("experiments/{experiment}/tables/success"),
    localrule: True
    params:
        **render("render.experiment_tables:success", labels=labels),
    shell:
        JOB


rule experiment_summary:
    """Evaluations per success, errors and sizes."""
    input:
        outcomes=of_each_point("outcomes"),
    output:
        table_files("experiments/{experiment}/tables/summary"),
    log:
        log_of("experiments/{experiment}/tables/summary"),
    localrule: True
    params:
        **render("render.experiment_tables:summary", labels=labels),
    shell:
        JOB


rule experiment_comparisons:
    """Each method against the first, and each choice of settings against the first."""
    input:
        outcomes=of_each_point("outcomes"),
    output:
        table_files("experiments/{experiment}/tables/comparisons"),
    log:
        log_of("experiments/{experiment}/tables/comparisons"),
    localrule: True
    params:
        **render("render.experiment_tables:comparisons", labels=labels),
    shell:
        JOB


rule experiment_hosts:
    """The best host that each method found."""
    input:
        best_hosts=of_each_point("best_hosts", most=MOST_PANELS),
    output:
        table_files("experiments/{experiment}/tables/hosts"),
    log:
        log_of("experiments/{experiment}/tables/hosts"),
    localrule: True
    params:
        **render("render.hosts:best", labels=labels),
    shell:
        JOB


rule experiment_success_by_generation:
    """The share of runs that have succeeded by each generation."""
    input:
        outcomes=of_each_point("outcomes"),
    output:
        figure_files("experiments/{experiment}/figures/success_by_generation"),
    log:
        log_of("experiments/{experiment}/figures/success_by_generation"),
    localrule: True
    params:
        **render("render.experiment_figures:success_by_generation", labels=labels),
    shell:
        JOB


rule experiment_success_by_evaluations:
    """The share of runs that have succeeded within a number of evaluations."""
    input:
        outcomes=of_each_point("outcomes"),
    output:
        figure_files("experiments/{experiment}/figures/success_by_evaluations"),
    log:
        log_of("experiments/{experiment}/figures/success_by_evaluations"),
    localrule: True
    params:
        **render("render.experiment_figures:success_by_evaluations", labels=labels),
    shell:
        JOB


rule experiment_true_fitness:
    """The best true fitness by generation."""
    input:
        outcomes=of_each_point("outcomes"),
    output:
        figure_files("experiments/{experiment}/figures/true_fitness"),
    log:
        log_of("experiments/{experiment}/figures/true_fitness"),
    localrule: True
    params:
        **render("render.experiment_figures:true_fitness", labels=labels),
    shell:
        JOB


rule experiment_entropy:
    """Phenotype entropy by generation."""
    input:
        entropy=of_each_point("entropy", most=MOST_PANELS),
    output:
        figure_files("experiments/{experiment}/figures/entropy"),
    log:
        log_of("experiments/{experiment}/figures/entropy"),
    localrule: True
    params:
        **render("render.experiment_figures:entropy", labels=labels),
    shell:
        JOB


rule experiment_measurements:
    """The methods' own measurements, by generation."""
    input:
        outcomes=of_each_point("outcomes", most=MOST_PANELS),
    output:
        figure_files("experiments/{experiment}/figures/measurements"),
    log:
        log_of("experiments/{experiment}/figures/measurements"),
    localrule: True
    params:
        **render("render.experiment_figures:measurements", labels=labels),
    shell:
        JOB


rule experiment_runs:
    """The outcome of every run, one in each row."""
    input:
        outcomes=of_each_point("outcomes"),
    output:
        reported("experiments/{experiment}/runs.csv", "Data"),
    log:
        log_of("experiments/{experiment}/runs"),
    localrule: True
    params:
        **render("render.experiment_tables:runs", labels=labels),
    shell:
        JOB


rule experiment_report:
    """An experiment's tables, figures and settings, on one page."""
    input:
        files=lambda wildcards: shown(experiment_exhibits(wildcards)),
        outcomes=of_each_point("outcomes"),
    output:
        reported("experiments/{experiment}/report.html", "Reports"),
    log:
        log_of("experiments/{experiment}/report"),
    localrule: True
    params:
        **render(
            "render.experiment_report:experiment_report",
            name=lambda wildcards: wildcards.experiment,
            description=lambda wildcards: settings.experiments[wildcards.experiment].description,
            texts=lambda wildcards: texts(experiment_exhibits(wildcards)),
        ),
    shell:
        JOB


for experiment in EXPERIMENTS:

    rule:
        """An experiment of the config: its runs, tables, figures and report."""
        name:
            experiment
        input:
            partial(everything_of, experiment),
        message:
            f"Finish the experiment {experiment}."
