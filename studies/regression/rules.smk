TEXTS = dict(
    title="Against random rows",
    caption="The chance that a run's best host has a lower held-out error than that of a run on "
    "random rows, averaged over the problems, with 95% bootstrap intervals.",
)


use rule _result as regression_table with:
    """Each search's chance of beating random rows."""
    input:
        call("studies/regression/rows.py:chances_table", labels=labels_of("regression")),
        outcomes=of_each_condition("outcomes", "regression"),
    output:
        table("chances", "regression", **TEXTS),


use rule _result as regression_figure with:
    """The same, with intervals."""
    input:
        call("studies/regression/rows.py:figure", labels=labels_of("regression")),
        outcomes=of_each_condition("outcomes", "regression"),
    output:
        figure("chances", "regression", **TEXTS),


use rule _result as regression_errors with:
    """The held-out errors on each problem."""
    input:
        call("studies/regression/rows.py:errors_table", labels=labels_of("regression")),
        outcomes=of_each_condition("outcomes", "regression"),
    output:
        table(
            "errors",
            "regression",
            title="Held-out errors",
            caption="The median over the runs of the best host's mean absolute error, beside a "
            "least-squares line's. Errors below 1e-6 count as 1e-6.",
        ),
