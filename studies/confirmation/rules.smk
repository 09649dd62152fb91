TEXTS = dict(
    title="Confirmation",
    caption="The replication's results beside those of runs on fresh seeds. Intervals are 95% "
    "Wilson intervals, and the same code judged both sets of runs.",
)
FRESH_CLAIMS = folder_of("confirmation/claims.csv")

# The bit-string experiments that claims rest on are repeated too, on the same fresh seeds.
for name in SCHEMA:
    SCHEMA_EXPERIMENTS[f"confirmation_{name}"] = SCHEMA_EXPERIMENTS[name].model_copy(
        update={"first_seed": settings.experiments["confirmation"].first_seed}
    )
MORE_FILES["confirmation"] += [FRESH_CLAIMS]
MORE_HISTORIES["confirmation"] = lambda most_seeds: [
    *histories_of(["confirmation_central"], most_seeds),
    *(path for name in SCHEMA for path in schema_histories(f"confirmation_{name}")),
]


use rule _job as confirmation_claims with:
    """Every claim judged again, by the same code, on fresh seeds."""
    input:
        call("render.claims:claims_table"),
        **evidence("confirmation", "confirmation_central", "confirmation_"),
    output:
        FRESH_CLAIMS,
    localrule: True


use rule _result as confirmation_table with:
    """The two verdicts on each claim, side by side."""
    input:
        call("studies/confirmation/verdicts.py:table"),
        claims=f"{RESULTS}/claims.csv",
        fresh=FRESH_CLAIMS,
    output:
        table("verdicts", "confirmation", **TEXTS),


use rule _result as confirmation_figure with:
    """Success rates: published, in the replication, and on fresh seeds."""
    input:
        call("studies/confirmation/verdicts.py:figure"),
        first=analysis("williams", "outcomes"),
        fresh=analysis("confirmation", "outcomes"),
    output:
        figure("verdicts", "confirmation", **TEXTS),
