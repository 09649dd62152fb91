"""From histories to tidy data, and from there to tables, figures, verdicts and reports."""


rule analysis:
    input:
        step_inputs,
    output:
        RESULTS + "/{step}.nc",
    log:
        RESULTS + "/logs/{step}.log",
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
        report(RESULTS + "/{step}.csv", caption=CAPTION, category="Tables"),
        RESULTS + "/{step}.md",
        RESULTS + "/{step}.tex",
        RESULTS + "/{step}.html",
    log:
        RESULTS + "/logs/{step}.log",
    wildcard_constraints:
        step=plan.pattern(plan.steps_of("table")),
    conda:
        ENVIRONMENT
    localrule: True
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
        report(RESULTS + "/{step}.png", caption=CAPTION, category="Figures"),
        RESULTS + "/{step}.pdf",
    log:
        RESULTS + "/logs/{step}.log",
    wildcard_constraints:
        step=plan.pattern(plan.steps_of("figure")),
    conda:
        ENVIRONMENT
    localrule: True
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
        report(RESULTS + "/{step}.csv", caption=CAPTION, category="Data"),
    log:
        RESULTS + "/logs/{step}.log",
    wildcard_constraints:
        step=plan.pattern(plan.steps_of("listing")),
    conda:
        ENVIRONMENT
    localrule: True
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
        report(RESULTS + "/{step}.html", caption=CAPTION, category="Reports"),
    log:
        RESULTS + "/logs/{step}.log",
    wildcard_constraints:
        step=plan.pattern(plan.steps_of("page")),
    conda:
        ENVIRONMENT
    localrule: True
    params:
        job=step_job,
        caption=step_caption,
    message:
        "Assemble {wildcards.step}."
    shell:
        JOB
