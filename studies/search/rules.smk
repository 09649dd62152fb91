TEXTS = dict(
    title="Cost of an exact solution",
    caption="The evaluations of all runs, divided by the number that end in a stable correct host of "
    "high quality, with 95% bootstrap intervals. The ratio is to the first method.",
)


use rule _result as search_table with:
    """Evaluations per exact solution, and their ratio to the first method's."""
    input:
        call(
            "studies/search/costs.py:table",
            labels=labels_of("search"),
            high_quality=settings.high_quality,
        ),
        outcomes=of_each_condition("outcomes", "search"),
    output:
        table("costs", "search", **TEXTS),


use rule _result as search_figure with:
    """Evaluations per exact solution, with bootstrap intervals."""
    input:
        call(
            "studies/search/costs.py:figure",
            labels=labels_of("search"),
            high_quality=settings.high_quality,
        ),
        outcomes=of_each_condition("outcomes", "search"),
    output:
        figure("costs", "search", **TEXTS),
