# Are the replication's final hosts correct between the problems too? This needs no new runs.

MORE_FILES[None] += [f"{RESULTS}/tables/generalisation{suffix}" for suffix in (".csv", ".md")]


use rule _analysis as denser_grid with:
    """The final hosts' errors on new problems, from a denser grid."""
    input:
        call("studies/generalisation/generalisation.py:on_denser_grid", order=method_order),
        runs=histories,
    output:
        analysis("{experiment}", "generalisation"),


use rule _result as generalisation with:
    """The final hosts on a denser grid, by method."""
    input:
        call("studies/generalisation/generalisation.py:table"),
        generalisation=analysis("williams", "generalisation"),
    output:
        files_of("tables/generalisation"),
    params:
        caption="The final hosts' errors on a grid of step 0.1 that is offset by 0.05.",
