# The verdicts, and the report.

MORE_FILES[None] += [f"{RESULTS}/claims.csv", f"{RESULTS}/report.html"]


use rule _result as claims with:
    """A verdict on each claim of both papers."""
    input:
        call("render.claims:claims_table"),
        **EVIDENCE,
    output:
        reported(f"{RESULTS}/claims.csv", "Data"),


use rule _result as report with:
    """What replicates, how sure that is, and every table and figure."""
    input:
        call("render.replication_report:replication_report", texts=as_pairs(REPORTED[None])),
        **EVIDENCE,
        summaries=SUMMARIES,
        claims=f"{RESULTS}/claims.csv",
        files=shown(REPORTED[None]),
    output:
        reported(f"{RESULTS}/report.html", "Reports"),


rule rule_graph:
    """The picture of these rules in the docs. It needs Graphviz."""
    input:
        rule_files=sorted(PROJECT.glob("workflow/rules/*.smk")),
        snakefile=SNAKEFILE,
    output:
        "docs/rules.svg",
    log:
        f"{RESULTS}/logs/rule_graph.log",
    localrule: True
    shell:
        '"$COEVO_PYTHON" -m snakemake report --snakefile {input.snakefile:q} --rulegraph dot'
        " --config results_dir=.snakemake/coevo/none 2> {log:q}"
        " | dot -Tsvg -Grankdir=LR -Gnodesep=0.08 -Nheight=0.25 > {output:q}"
