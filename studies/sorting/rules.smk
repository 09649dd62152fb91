TEXTS = dict(
    title="Sorting networks",
    caption="Runs that end with a network that sorts every input, and the evaluations of all runs "
    "divided by their number, with 95% bootstrap intervals. Sizes are those of the correct "
    "networks.",
)


use rule _result as sorting_table with:
    """Correct networks, their sizes, and the evaluations spent."""
    input:
        call("studies/sorting/networks.py:table", labels=labels_of("sorting")),
        outcomes=of_each_condition("outcomes", "sorting"),
    output:
        table("networks", "sorting", **TEXTS),


use rule _result as sorting_figure with:
    """Evaluations per correct network."""
    input:
        call("studies/sorting/networks.py:figure", labels=labels_of("sorting")),
        outcomes=of_each_condition("outcomes", "sorting"),
    output:
        figure("networks", "sorting", **TEXTS),
