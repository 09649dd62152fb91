# What all jobs share. Each rule is one of these with its own task, inputs and outputs. Its first
# input is its recipe: `call` names the function that gets the named inputs, and returns the outputs.
# A job keeps a log in logs/, under the name of its first output.

# printf is part of the shell, so no limit on a program's arguments applies to the list of files.
JOB = 'printf %s {params.files:q} | "$COEVO_PYTHON" -P -m coevo.jobs'


rule _job:
    """The base of every rule."""
    params:
        files=files_of_job,
    message:
        "Make {output}."
    shell:
        JOB


use rule _job as _run with:
    """The base of the runs."""
    priority: run_minutes  # the longest first
    threads: run_threads
    resources:
        mem_mb=run_memory,
        runtime=run_minutes,


use rule _job as _analysis with:
    """The base of the analyses, which a cluster profile submits."""
    resources:
        mem_mb=analysis_memory,
        runtime=analysis_minutes,


use rule _job as _result with:
    """The base of the tables, figures and reports, which take seconds."""
    localrule: True
    params:
        caption=caption_of,
    message:
        "Make {rule}."
