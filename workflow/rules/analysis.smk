# From histories to tidy data.


use rule _analysis as outcomes with:
    """How each run ended, its curves and its phenotype entropy (Williams, chapters 3 and 4)."""
    input:
        call("analysis.diversity:outcomes_and_entropy", order=method_order),
        runs=histories,
    output:
        analysis("{experiment}", "outcomes"),
        analysis("{experiment}", "entropy"),


use rule _analysis as parasite_density with:
    """Where the parasites are, and what the hosts solve there (Williams, chapter 4)."""
    input:
        call("analysis.parasite_density:gather_density"),
        runs=histories,
        outcomes=analysis("{experiment}", "outcomes"),
    output:
        analysis("{experiment}", "parasite_density"),


use rule _analysis as quality_clusters with:
    """The quality of the stable correct hosts, and the jumps that led to them (Figure 3.1)."""
    input:
        call("analysis.quality:find_clusters", high_quality=settings.high_quality),
        outcomes=analysis("{experiment}", "outcomes"),
    output:
        analysis("{experiment}", "quality_clusters"),


use rule _analysis as reruns_of_method with:
    """What no history shows, from runs of the same seeds that are watched or have one change."""
    input:
        call("analysis.reruns:rerun"),
        runs=lambda w: [path for path in histories(w) if Path(path).parent.name == w.method],
    output:
        analysis("{experiment}", "reruns_{method}"),
    priority: 1  # these take longest
    resources:
        mem_mb=analysis_memory,
        runtime=rerun_minutes,


use rule _analysis as reruns with:
    """Time shifts, surges, symmetric fitness and the other reading of "stable" (chapters 3 to 5)."""
    input:
        call("analysis.reruns:join"),
        part_paths=lambda w: [analysis(w.experiment, f"reruns_{m}") for m in method_order(w)],
    output:
        analysis("{experiment}", "reruns"),


use rule _analysis as best_hosts with:
    """Each method's best host, as a formula if it is a tree."""
    input:
        call("analysis.hosts:best_of_each_method"),
        runs=histories,
        outcomes=analysis("{experiment}", "outcomes"),
    output:
        analysis("{experiment}", "best_hosts"),


use rule _analysis as exact_hosts with:
    """The formula of each host of high quality."""
    input:
        call("analysis.hosts:exact_hosts"),
        runs=histories,
        quality_clusters=analysis("{experiment}", "quality_clusters"),
    output:
        analysis("{experiment}", "exact_hosts"),


use rule _analysis as schema_summary with:
    """Success and mean curves of each method on bit strings (Sim and Jun, section 4)."""
    input:
        call("analysis.schema_outcomes:summarise", order=method_order),
        histories=lambda wildcards: schema_histories(wildcards.experiment),
    output:
        analysis("{experiment}", "summary"),


use rule _analysis as tracked_schemata with:
    """Each schema theorem's bound for the next generation, along real runs."""
    input:
        call("analysis.tracked_schemata:track", seeds=settings.theorem_test.tracked_seeds),
        histories=[history_path(RESULTS, "false_peaks", m) for m in ("sga", "host_parasite")],
    output:
        analysis("false_peaks", "tracked"),


use rule _analysis as schema_bounds with:
    """The schema theorems against the expected instances of every schema."""
    input:
        call(
            "analysis.schema_bounds:check_bounds",
            **settings.theorem_test.model_dump(exclude={"tracked_seeds"}),
        ),
        histories=[history_path(RESULTS, "{experiment}", m) for m in ("sga", "host_parasite")],
    output:
        analysis("{experiment}", "bounds"),
