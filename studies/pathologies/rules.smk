use rule _result as pathologies_table with:
    """Strength, gradient and setbacks in each game, with and without its remedy."""
    input:
        call("studies/pathologies/strength.py:table", labels=labels_of("pathologies")),
        outcomes=of_each_condition("outcomes", "pathologies"),
    output:
        table(
            "strength",
            "pathologies",
            title="Strength in each game",
            caption="Strength is the hosts' mean count of ones, of 100. The first three columns "
            "are means over a run's last quarter, and the last is its largest fall in strength "
            "from an earlier peak. Brackets hold 95% intervals of the mean over runs.",
        ),


use rule _result as pathologies_figure with:
    """Strength by generation, in each failing game beside the healthy one."""
    input:
        call("studies/pathologies/strength.py:figure", labels=labels_of("pathologies")),
        outcomes=of_each_condition("outcomes", "pathologies"),
    output:
        figure(
            "strength",
            "pathologies",
            title="Three failures, and two remedies",
            caption="Thick lines are means over runs, with 95% intervals, and thin lines the "
            "first seed. The remedy is reduced virulence for loss of gradient, and a hall of fame "
            "for relativism.",
        ),
