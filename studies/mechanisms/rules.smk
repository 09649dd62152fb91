TEXTS = dict(
    title="Success and entropy",
    caption="Successful runs, with 95% Wilson intervals, and phenotype entropy in bits: each run's mean "
    "over generations 51 to 100, or until its first correct host, with a 95% interval over "
    "runs.",
)


use rule _result as mechanisms_table with:
    """Success and early entropy, for each way of choosing problems."""
    input:
        call("studies/mechanisms/mechanisms.py:table", labels=labels_of("mechanisms")),
        entropy=of_each_condition("entropy", "mechanisms"),
    output:
        table("success_and_entropy", "mechanisms", **TEXTS),


use rule _result as mechanisms_figure with:
    """The same, by whether the problems adapt and stay in place."""
    input:
        call("studies/mechanisms/mechanisms.py:figure", labels=labels_of("mechanisms")),
        entropy=of_each_condition("entropy", "mechanisms"),
    output:
        figure("success_and_entropy", "mechanisms", **TEXTS),
