# From histories to tidy data, and from there to tables, figures, verdicts and reports.


rule analysis:
    input:
        step_inputs,
    output:
        plan.path("{step}.nc"),
    log:
        plan.path("logs/{step}.log"),
    wildcard_constraints:
        step=plan.pattern(plan.steps_of("analysis")),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=step_memory,
        runtime=step_minutes,
    params:
        job=step_job,
    message:
        "Compute {wildcards.step}."
    shell:
        JOB


rule table:
    input:
        step_inputs,
    output:
        report(plan.path("{step}.csv"), caption=CAPTION, category="Tables"),
        plan.path("{step}.md"),
        plan.path("{step}.tex"),
        plan.path("{step}.html"),
    log:
        plan.path("logs/{step}.log"),
    wildcard_constraints:
        step=plan.pattern(plan.steps_of("table")),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=step_job,
        caption=step_caption,
    message:
        "Write {wildcards.step}."
    shell:
        JOB


rule figure:
    input:
        step_inputs,
    output:
        report(plan.path("{step}.png"), caption=CAPTION, category="Figures"),
        plan.path("{step}.pdf"),
    log:
        plan.path("logs/{step}.log"),
    wildcard_constraints:
        step=plan.pattern(plan.steps_of("figure")),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=step_job,
        caption=step_caption,
    message:
        "Draw {wildcards.step}."
    shell:
        JOB


rule listing:
    input:
        step_inputs,
    output:
        report(plan.path("{step}.csv"), caption=CAPTION, category="Data"),
    log:
        plan.path("logs/{step}.log"),
    wildcard_constraints:
        step=plan.pattern(plan.steps_of("listing")),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=step_job,
        caption=step_caption,
    message:
        "List {wildcards.step}."
    shell:
        JOB


rule page:
    input:
        step_inputs,
    output:
        report(plan.path("{step}.html"), caption=CAPTION, category="Reports"),
    log:
        plan.path("logs/{step}.log"),
    wildcard_constraints:
        step=plan.pattern(plan.steps_of("page")),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=step_job,
        caption=step_caption,
    message:
        "Assemble {wildcards.step}."
    shell:
        JOB
