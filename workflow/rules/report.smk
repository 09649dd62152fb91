# The verdicts, and the report. An input called a__b reaches its function as a["b"].

EVIDENCE = dict(
    williams__outcomes=analysis("williams", "outcomes"),
    williams__central_start=analysis("pagie_hogeweg", "outcomes"),
    williams__entropy=analysis("williams", "entropy"),
    williams__parasite_density=analysis("williams", "parasite_density"),
    williams__quality_clusters=analysis("williams", "quality_clusters"),
    sim_jun=SUMMARIES,
    sim_jun__bounds=analysis("false_peaks", "bounds"),
)


rule claims:
    """A verdict on each claim of both papers."""
    input:
        **EVIDENCE,
    output:
        reported("claims.csv", "Data"),
    log:
        log_of("claims"),
    localrule: True
    params:
        **render("render.claims:claims_table"),
    shell:
        JOB


rule report:
    """What replicates, how sure that is, and every table and figure."""
    input:
        **EVIDENCE,
        claims=f"{RESULTS}/claims.csv",
        files=shown(EXHIBITS),
    output:
        reported("report.html", "Reports"),
    log:
        log_of("report"),
    localrule: True
    params:
        **render("render.replication_report:replication_report", texts=texts(EXHIBITS)),
    shell:
        JOB


rule rule_graph:
    """The picture of these rules in the docs. It needs Graphviz."""
    input:
        UNLESS_RECORDED,
    output:
        "docs/rules.svg",
    log:
        log_of("rule_graph"),
    localrule: True
    params:
        snakefile=lambda wildcards, output: SNAKEFILE,
        rules=digest_files(sorted(PROJECT.glob("workflow/rules/*.smk"))),
    shell:
        '"$COEVO_PYTHON" -m snakemake report --snakefile {params.snakefile:q} --rulegraph dot'
        " --config results_dir=.snakemake/coevo/none 2> {log:q}"
        " | dot -Tsvg -Grankdir=LR -Gnodesep=0.08 -Nheight=0.25 > {output:q}"
