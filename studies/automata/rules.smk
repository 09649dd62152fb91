TEXTS = dict(
    title="Performance of the final rules",
    caption="Performance is the share of 10,000 unbiased rings that a run's final rule classifies "
    "correctly. A high-fitness rule reaches 70%. The settings are our reconstruction, so the "
    "quoted rates are no test of it.",
)


use rule _result as automata_table with:
    """Runs that end with a high-fitness rule, beside the rates that the thesis quotes."""
    input:
        call("studies/automata/performance.py:table", labels=labels_of("automata")),
        outcomes=of_each_condition("outcomes", "automata"),
    output:
        table("performance", "automata", **TEXTS),


use rule _result as automata_figure with:
    """The performance of every run's final rule."""
    input:
        call("studies/automata/performance.py:figure", labels=labels_of("automata")),
        outcomes=of_each_condition("outcomes", "automata"),
    output:
        figure("performance", "automata", **TEXTS),
