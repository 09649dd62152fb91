MORE_FILES["automata"] += [folder_of("automata/figures/best_rule.png")]


use rule _analysis as fresh_rings with:
    """Each run's best and final rule, on rings that no run has seen."""
    input:
        call("studies/automata/performance.py:on_fresh_rings", order=method_order),
        runs=histories,
    output:
        analysis("{experiment}", "rules"),


use rule _result as automata_table with:
    """Runs that find a high-fitness rule, and that end with one."""
    input:
        call("studies/automata/performance.py:table", labels=labels_of("automata")),
        rules=of_each_condition("rules", "automata"),
    output:
        table(
            "performance",
            "automata",
            title="High-fitness rules",
            caption="Performance is the share of 10,000 fresh unbiased rings that a rule "
            "classifies correctly, and a high-fitness rule reaches 70%. Brackets hold 95% "
            "intervals.",
        ),


use rule _result as automata_figure with:
    """How that depends on the lattice."""
    input:
        call("studies/automata/performance.py:figure", labels=labels_of("automata")),
        rules=of_each_condition("rules", "automata"),
    output:
        figure(
            "performance",
            "automata",
            title="Performance by the size of the lattice",
            caption="Left: runs whose best rule reaches 70%, with 95% intervals. The settings are "
            "our reconstruction, so the rate that the thesis quotes is no test of it. "
            "Right: every run.",
        ),


use rule _result as automata_best_table with:
    """The best rule of all runs, beside the best-known one made by hand."""
    input:
        call("studies/automata/performance.py:best_table", labels=labels_of("automata")),
        rules=of_each_condition("rules", "automata"),
    output:
        table(
            "best_rule",
            "automata",
            title="The best rule",
            caption="Both rules are scored on the same 100,000 further rings.",
        ),


use rule _result as automata_best_figure with:
    """That rule at work."""
    input:
        call("studies/automata/performance.py:best_figure", labels=labels_of("automata")),
        rules=of_each_condition("rules", "automata"),
    output:
        figure(
            "best_rule",
            "automata",
            title="The best rule at work",
            caption="Time runs downward. The borders between regular patterns move, and carry "
            "local densities around the ring until one state wins.",
        ),
