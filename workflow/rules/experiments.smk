# What every experiment on the lattice gets, a user's own included. A condition of an experiment is
# one problem under one variant and one choice of the swept values.


use rule _result as experiment_report with:
    """An experiment's tables and figures, and its page. One job makes all, to import only once."""
    input:
        call(
            "render.experiment_report:everything",
            folder=lambda wildcards: folder_of(wildcards.experiment),
            description=lambda wildcards: settings.experiments[wildcards.experiment].description,
            texts=lambda wildcards: as_pairs(items_of(wildcards.experiment)),
            labels=labels_of(),
        ),
        further_items,
        outcomes=of_each_condition("outcomes"),
        entropy=of_each_condition("entropy", most=MOST_PANELS),
        best_hosts=of_each_condition("best_hosts", most=MOST_PANELS),
    output:
        reported(folder_of("{experiment}/report.html"), "Reports"),
        reported(folder_of("{experiment}/runs.csv"), "Data"),
        [files_of(name, "{experiment}") for name in TABLES_OF_ALL + FIGURES_OF_ALL],


use rule _result as experiment_measurements with:
    """The methods' own measurements, by generation."""
    input:
        call("render.experiment_figures:measurements", labels=labels_of()),
        outcomes=of_each_condition("outcomes", most=MOST_PANELS),
    output:
        files_of("figures/measurements", "{experiment}"),


for experiment in settings.experiments:

    rule:
        """An experiment of the config: its runs, tables, figures and report."""
        name:
            experiment
        input:
            partial(everything_of, experiment),
        message:
            f"Finish the experiment {experiment}."
