# Replicate Williams (2004) and Sim and Jun (1998): `snakemake --cores all`.
# The settings are config/config.yaml, under any --configfile and --config.


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"


rule all:
    """Both replications, and the report."""
    input:
        everything_of_the_replication,
    message:
        "Replicate both papers."


include: "workflow/rules/bases.smk"
include: "workflow/rules/runs.smk"
include: "workflow/rules/analysis.smk"
include: "workflow/rules/williams.smk"
include: "workflow/rules/sim_jun.smk"
include: "workflow/rules/report.smk"


for rule_file in STUDY_RULES:

    include: rule_file


include: "workflow/rules/experiments.smk"
include: "workflow/rules/reference.smk"
