# The committed results in results/reference/: comparing with them, and refreshing them.


use rule _job as verify with:
    """Compare the histories, tables and claims with the reference."""
    input:
        call("jobs.reference:verify", results=RESULTS, folder=settings.reference_dir),
        history_paths=verified_histories,
        table_paths=verified_tables,
    localrule: True
    message:
        "Compare with the reference."


use rule verify as reference with:
    """Make the current results the reference: those of the replication and of every study."""
    input:
        for_the_reference(None, *settings.reference_studies),
    message:
        "Refresh the reference."


for study in [None, *settings.reference_studies]:

    rule:
        """Make the current results of one study, or of the replication, the reference."""
        name:
            f"reference_{study or 'replication'}"
        input:
            for_the_reference(study),
        localrule: True
        params:
            files=files_of_job,
        message:
            f"Refresh the reference of {study or 'the replication'}."
        shell:
            JOB
