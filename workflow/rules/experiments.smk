# What every experiment on the lattice gets, a user's own included. A condition of an experiment is
# one problem under one variant and one choice of the swept values.


use rule _result as experiment_report with:
    """An experiment's tables and figures, and its page. One job makes all, to import only once."""
    input:
        report_inputs(of_game=False),
        outcomes=of_each_condition("outcomes"),
        entropy=of_each_condition("entropy", most=MOST_PANELS),
        best_hosts=of_each_condition("best_hosts", most=MOST_PANELS),
    output:
        report_outputs(ITEMS_OF_OTHERS),


use rule _result as game_report with:
    """The same for an experiment on games, which have payoffs and no success."""
    input:
        report_inputs(of_game=True),
        outcomes=of_each_condition("outcomes"),
        best_hosts=of_each_condition("best_hosts", most=MOST_PANELS),
    output:
        report_outputs(ITEMS_OF_GAMES),


use rule _result as experiment_measurements with:
    """The measurements of an experiment and of its methods, by generation."""
    input:
        call(
            "render.experiment_report:measurements",
            labels=labels_of(),
            method_labels=of_experiment("labels"),
        ),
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
