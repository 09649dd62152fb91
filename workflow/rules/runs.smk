# The runs of both papers' algorithms. A run depends on its settings, its seed, coevo's code and the
# user's own files. Each is computed once, and kept in the store.


rule spatial_run:
    """One method with one seed, on the lattice (Williams, section 2.3)."""
    input:
        if_out_of_date,
    output:
        history_path(RESULTS, "{experiment}", "{method}", "{seed}"),
    log:
        log_of("runs/{experiment}/{method}/{seed}"),
    priority: longest_first
    resources:
        mem_mb=run_memory,
        runtime=run_minutes,
    params:
        job=run_job,
    message:
        "Run {wildcards.method} with seed {wildcards.seed} for {wildcards.experiment}."
    shell:
        JOB


rule schema_run:
    """One method with every seed, on bit strings (Sim and Jun, section 4)."""
    input:
        if_out_of_date,
    output:
        history_path(RESULTS, "{experiment}", "{method}"),
    log:
        log_of("runs/{experiment}/{method}"),
    wildcard_constraints:
        method="|".join(SCHEMA_METHODS),
    priority: longest_first
    resources:
        mem_mb=run_memory,
        runtime=run_minutes,
    params:
        job=run_job,
    message:
        "Run every seed of {wildcards.method} for {wildcards.experiment}."
    shell:
        JOB


onstart:
    console.shorten(logger)
    inspector.compile_kernels()


onerror:
    inspector.restore_finished()


onsuccess:
    if news := console.headlines(RESULTS, EXPERIMENTS, STARTED):
        logger.info(news)
