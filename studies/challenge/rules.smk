TEXTS = dict(
    title="Cost of an exact solution",
    caption="The evaluations of all runs, divided by the number that end in a stable correct host of "
    "high quality, with 95% bootstrap intervals. The ratio is to the first method.",
)


use rule _result as challenge_table with:
    """Evaluations per exact solution, and their ratio to the first method's."""
    input:
        call(
            "studies/search/costs.py:table",
            labels=labels_of("challenge"),
            high_quality=settings.high_quality,
        ),
        outcomes=of_each_condition("outcomes", "challenge"),
    output:
        table("costs", "challenge", **TEXTS),


use rule _result as challenge_figure with:
    """Evaluations per exact solution, with bootstrap intervals."""
    input:
        call(
            "studies/search/costs.py:figure",
            labels=labels_of("challenge"),
            high_quality=settings.high_quality,
        ),
        outcomes=of_each_condition("outcomes", "challenge"),
    output:
        figure("costs", "challenge", **TEXTS),
