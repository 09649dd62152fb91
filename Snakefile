# Replicate Williams (2004) and Sim and Jun (1998): `snakemake --cores all`.


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"


rule all:
    input:
        plan.replication(),


include: "workflow/rules/runs.smk"
include: "workflow/rules/results.smk"
include: "workflow/rules/targets.smk"
