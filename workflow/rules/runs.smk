# The runs of both papers' algorithms. A run depends on its settings, its seed, coevo's code and
# whatever the user's own code depends on. Each is kept in the store.


use rule _run as spatial_run with:
    """One method with one seed, on the lattice (Williams, section 2.3)."""
    input:
        run_recipe,
    output:
        history_path(RESULTS, "{experiment}", "{method}", "{seed}"),
    group:
        "runs"
    message:
        "Run {wildcards.method} with seed {wildcards.seed} for {wildcards.experiment}."


use rule _run as schema_run with:
    """One method with every seed, on bit strings (Sim and Jun, section 4)."""
    input:
        run_recipe,
    output:
        history_path(RESULTS, "{experiment}", "{method}"),
    wildcard_constraints:
        method="|".join(SCHEMA_METHODS),
    group:
        "schema_runs"
    message:
        "Run every seed of {wildcards.method} for {wildcards.experiment}."


onsuccess:
    if news := console.headlines(RESULTS, settings.experiments, STARTED):
        logger.info(news)


onerror:
    logger.error(console.first_failure(RESULTS, STARTED))
