# The engines' runs. Each depends on its settings, its seed and its engine's sources alone.


onstart:
    compile_kernels()
    lighten_scheduler()


rule spatial_run:
    input:
        check_history,
    output:
        plan.path("runs/{experiment}/{method}/{seed}.nc"),
    log:
        plan.path("logs/runs/{experiment}/{method}/{seed}.log"),
    wildcard_constraints:
        experiment=plan.pattern(plan.points),
        method=plan.pattern(plan.config.methods),
        seed=r"0|[1-9]\d*",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=run_memory,
        runtime=run_minutes,
    params:
        job=plan.run_job,
    message:
        "Run {wildcards.method} with seed {wildcards.seed} for {wildcards.experiment}."
    shell:
        JOB


rule schema_run:
    input:
        check_history,
    output:
        plan.path("runs/{experiment}/{method}.nc"),
    log:
        plan.path("logs/runs/{experiment}/{method}.log"),
    wildcard_constraints:
        experiment=plan.pattern(plan.config.schema_experiments),
        method=plan.pattern(SCHEMA_METHODS),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=run_memory,
        runtime=run_minutes,
    params:
        job=plan.run_job,
    message:
        "Run every seed of {wildcards.method} for {wildcards.experiment}."
    shell:
        JOB
