# From histories to tidy data. `call` names the function in coevo/ that gets a rule's named inputs.
# The input UNLESS_RECORDED remakes a file that Snakemake has no record of, such as a copied one.


rule outcomes:
    """How each run ended, and its curves by generation (Williams, chapter 3)."""
    input:
        UNLESS_RECORDED,
        runs=histories,
    output:
        analysis("{experiment}", "outcomes"),
    log:
        log_of("analysis/{experiment}/outcomes"),
    resources:
        mem_mb=analysis_memory,
        runtime=analysis_minutes,
    params:
        **call("analysis.outcomes:gather_outcomes"),
        order=method_order,
    shell:
        JOB


rule entropy:
    """Phenotype entropy by generation (Williams, chapter 4)."""
    input:
        UNLESS_RECORDED,
        runs=histories,
    output:
        analysis("{experiment}", "entropy"),
    log:
        log_of("analysis/{experiment}/entropy"),
    resources:
        mem_mb=analysis_memory,
        runtime=analysis_minutes,
    params:
        **call("analysis.diversity:gather_entropy"),
        order=method_order,
    shell:
        JOB


rule parasite_density:
    """Where the parasites are, and what the hosts solve there (Williams, chapter 4)."""
    input:
        runs=histories,
        outcomes=analysis("{experiment}", "outcomes"),
    output:
        analysis("{experiment}", "parasite_density"),
    log:
        log_of("analysis/{experiment}/parasite_density"),
    resources:
        mem_mb=analysis_memory,
        runtime=analysis_minutes,
    params:
        **call("analysis.parasite_density:gather_density"),
    shell:
        JOB


rule quality_clusters:
    """The quality of the stable correct hosts, and the jumps that led to them (Figure 3.1)."""
    input:
        outcomes=analysis("{experiment}", "outcomes"),
    output:
        analysis("{experiment}", "quality_clusters"),
    log:
        log_of("analysis/{experiment}/quality_clusters"),
    resources:
        mem_mb=analysis_memory,
        runtime=analysis_minutes,
    params:
        **call("analysis.quality:find_clusters", high_quality=settings.high_quality),
    shell:
        JOB


rule best_hosts:
    """Each method's best host, as a formula if it is a tree."""
    input:
        runs=histories,
        outcomes=analysis("{experiment}", "outcomes"),
    output:
        analysis("{experiment}", "best_hosts"),
    log:
        log_of("analysis/{experiment}/best_hosts"),
    resources:
        mem_mb=analysis_memory,
        runtime=analysis_minutes,
    params:
        **call("analysis.hosts:best_of_each_method"),
    shell:
        JOB


rule exact_hosts:
    """The formula of each host of high quality."""
    input:
        runs=histories,
        quality_clusters=analysis("{experiment}", "quality_clusters"),
    output:
        analysis("{experiment}", "exact_hosts"),
    log:
        log_of("analysis/{experiment}/exact_hosts"),
    resources:
        mem_mb=analysis_memory,
        runtime=analysis_minutes,
    params:
        **call("analysis.hosts:exact_hosts"),
    shell:
        JOB


rule denser_grid:
    """The final hosts' errors on new problems, from a denser grid."""
    input:
        UNLESS_RECORDED,
        runs=histories,
    output:
        analysis("{experiment}", "generalisation"),
    log:
        log_of("analysis/{experiment}/generalisation"),
    resources:
        mem_mb=analysis_memory,
        runtime=analysis_minutes,
    params:
        **call("analysis.generalisation:on_denser_grid"),
        order=method_order,
    shell:
        JOB


rule schema_summary:
    """Success and mean curves of each method on bit strings (Sim and Jun, section 4)."""
    input:
        UNLESS_RECORDED,
        histories=lambda wildcards: schema_histories(wildcards.experiment),
    output:
        analysis("{experiment}", "summary"),
    log:
        log_of("analysis/{experiment}/summary"),
    resources:
        mem_mb=analysis_memory,
        runtime=analysis_minutes,
    params:
        **call("analysis.schema_outcomes:summarise"),
        order=method_order,
    shell:
        JOB


rule tracked_schemata:
    """Each schema theorem's bound for the next generation, along real runs."""
    input:
        UNLESS_RECORDED,
        histories=[history_path(RESULTS, "false_peaks", m) for m in ("sga", "host_parasite")],
    output:
        analysis("false_peaks", "tracked"),
    log:
        log_of("analysis/false_peaks/tracked"),
    resources:
        mem_mb=analysis_memory,
        runtime=analysis_minutes,
    params:
        **call("analysis.tracked_schemata:track", seeds=settings.theorem_test.tracked_seeds),
    shell:
        JOB


rule schema_bounds:
    """The schema theorems against the expected instances of every schema."""
    input:
        UNLESS_RECORDED,
        histories=[history_path(RESULTS, "{experiment}", m) for m in ("sga", "host_parasite")],
    output:
        analysis("{experiment}", "bounds"),
    log:
        log_of("analysis/{experiment}/bounds"),
    resources:
        mem_mb=analysis_memory,
        runtime=analysis_minutes,
    params:
        **call(
            "analysis.schema_bounds:check_bounds",
            **settings.theorem_test.model_dump(exclude={"tracked_seeds"}),
        ),
    shell:
        JOB
