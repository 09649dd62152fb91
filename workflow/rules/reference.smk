# The committed results in results/reference/: comparing with them, and refreshing them.

TABLES = [name for name in EXHIBITS if name.startswith("tables/")]


rule verify:
    """Compare the histories, tables and claims with the reference."""
    input:
        history_paths=verified_histories,
        table_paths=(
            [] if settings.verify_seeds else [f"{RESULTS}/claims.csv", *in_formats(TABLES, ".md")]
        ),
    log:
        log_of("verify"),
    localrule: True
    params:
        **call("jobs.reference:verify", results=RESULTS, folder=settings.reference_dir),
    shell:
        JOB


rule reference_replication:
    """Make the replication's current results the reference."""
    input:
        ALWAYS,
        history_paths=partial(for_the_reference, None),
        file_paths=[
            f"{RESULTS}/claims.csv",
            f"{RESULTS}/report.html",
            f"{RESULTS}/figures/williams_diversity.png",
            *in_formats([*TABLES, "tables/generalisation"], ".csv", ".md"),
        ],
    output:
        f"{RESULTS}/logs/reference/replication.txt",
    log:
        log_of("reference/replication"),
    localrule: True
    params:
        **call("jobs.reference:refresh", results=RESULTS),
    shell:
        JOB


for study in settings.reference_studies:

    rule:
        """Make one study's current results the reference."""
        name:
            f"reference_{study}"
        input:
            ALWAYS,
            history_paths=partial(for_the_reference, study),
            file_paths=kept_of(study),
        output:
            f"{RESULTS}/logs/reference/experiments/{study}.txt",
        log:
            log_of(f"reference/experiments/{study}"),
        localrule: True
        params:
            **call("jobs.reference:refresh", results=RESULTS, study=study),
        shell:
            JOB


rule reference:
    """Refresh the whole reference: the replication and every study."""
    input:
        f"{RESULTS}/logs/reference/replication.txt",
        in_formats([f"logs/reference/experiments/{s}" for s in settings.reference_studies], ".txt"),
