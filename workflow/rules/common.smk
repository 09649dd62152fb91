# What the rule files share. The plan, in `coevo/pipeline/`, says what each job does.

import os
import subprocess
import sys

from snakemake.io import IOFile

from coevo.config.command_line import workflow_config
from coevo.errors import InputError
from coevo.support.locations import PACKAGE, PROJECT
from coevo.pipeline.plan import Plan
from coevo.config.schema import SCHEMA_METHODS

try:
    plan = Plan(workflow_config(config, workflow.config_settings, sys.argv[1:]))
except InputError as error:
    sys.exit(f"The config cannot be used.\n{error}")

ENVIRONMENT = f"{workflow.basedir}/workflow/environment.yaml"
CAPTION = f"{workflow.basedir}/workflow/report/caption.rst"
JOB = '"$COEVO_PYTHON" -P -m coevo.pipeline.job {log:q} {params.job:q} {output:q}'

# Named in the command itself, the interpreter's path would rerun everything after a move.
os.environ.update(COEVO_PYTHON=sys.executable)
if PACKAGE.parent == PROJECT:
    # Jobs must import this checkout's code, even if another checkout is the installed one.
    paths = filter(None, [str(PROJECT), os.getenv("PYTHONPATH")])
    os.environ.update(PYTHONPATH=os.pathsep.join(paths))


def force(paths):
    """Rebuild these files if a target needs them. `--forcerun` would make targets of them."""
    workflow.dag.forcefiles.update(paths)


def check_history(wildcards):
    """No input; but rerun a history that says it was made by other settings or sources.

    Snakemake's own record of that is lost when results are copied without `.snakemake/`.
    """
    if workflow.is_main_process:
        try:
            force(plan.stale_histories(wildcards, here=workflow.local_exec))
        except InputError as error:
            sys.exit(str(error))
    return []


def step_inputs(wildcards):
    """A derived file's inputs. One of unknown origin is rebuilt, since that is cheap."""
    if workflow.is_main_process:
        existing = filter(os.path.exists, plan.outputs(wildcards.step))
        force(path for path in existing if workflow.persistence.metadata(IOFile(path)) is None)
    return plan.inputs(wildcards.step)


def step_job(wildcards):
    return plan.step_job(wildcards.step)


def step_caption(wildcards):
    return plan.steps[wildcards.step].caption


def run_memory(wildcards, attempt):
    return attempt * plan.megabytes(wildcards)


def run_minutes(wildcards, attempt):
    return attempt * plan.minutes(wildcards)


def step_memory(wildcards, attempt):
    return attempt * plan.steps[wildcards.step].megabytes


def step_minutes(wildcards, attempt):
    return attempt * plan.steps[wildcards.step].minutes


def compile_kernels():
    """Compile before the runs start, or each of the first jobs would do it for itself."""
    needed = {job.rule.name for job in workflow.dag.needrun_jobs()}
    engines = [engine for engine in ("spatial", "schema") if f"{engine}_run" in needed]
    command = [sys.executable, "-P", "-m", "coevo.pipeline.warm_up"]
    for process in [subprocess.Popen([*command, engine]) for engine in engines]:
        process.wait()


def lighten_scheduler():
    """Every job takes one core, so any choice of jobs fills the machine.

    By default Snakemake solves an integer program over all waiting jobs, after each job and on a
    timer, which takes a core's worth of time from the runs. No option turns the timer off.
    """
    if workflow.local_exec and not workflow.scheduling_settings.prioritytargets:
        scheduler = workflow.scheduler
        scheduler._job_selector = scheduler.job_selector_greedy
        scheduler.subsample = scheduler.subsample or 8 * workflow.cores
        scheduler.job_rate_limiter = None
