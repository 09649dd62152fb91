# Targets by name: one for each experiment and study, `verify` and `reference`.

for target, files in plan.named_targets().items():

    rule:
        name:
            target
        input:
            files,


rule verify:
    input:
        plan.inputs("verify"),
    log:
        plan.path("logs/verify.log"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=plan.step_job("verify"),
    message:
        "Compare the results with the reference."
    shell:
        JOB


rule reference:
    input:
        plan.inputs("reference"),
    log:
        plan.path("logs/reference.log"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=plan.step_job("reference"),
    message:
        "Make the current results the reference."
    shell:
        JOB
