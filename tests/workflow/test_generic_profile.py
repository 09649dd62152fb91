"""The generic profile, on a mock scheduler."""

import json
import os
import shutil
import signal
import time
from pathlib import Path

import pytest
from project import Project

import coevo

PROFILE = (
    *("--profile", "workflow/profiles/generic", "--latency-wait", "1"),
    *("--cluster-generic-submit-cmd", "qsub {resources.mem_mb}"),
    *("--seconds-between-status-checks", "1"),
)
RUN = "results/quick/runs/williams/random/0.nc"
TOO_LARGE = ("--config", "lattice_size=1000", "generations=1000000")
THIRD_RUN_FAILS = """
import os

def fitness(arena):
    if "PBS_JOBID" in os.environ and arena.generation == 0:
        os.makedirs(f"started/{arena.settings.seed}")
        if len(os.listdir("started")) == 3:
            raise RuntimeError("bad seed")
    return arena.mean_error()
"""
AS_A_MODULE = """
from coevo.jobs import SNAKEFILE

module coevo:
    snakefile: SNAKEFILE
    config: {config}

use rule * from coevo as coevo_*
"""


@pytest.fixture
def project(tmp_path):
    """Its PATH has the mock and a few tools, so that no real scheduler can be found."""
    project, programs = Project.copied(tmp_path / "a project"), tmp_path / "bin"
    programs.mkdir()
    for name in ("qsub", "qstat", "qdel"):
        (programs / name).symlink_to(Path(__file__).with_name("mock_scheduler.sh"))
    for name in ("sh", "bash", "grep", "mkdir", "touch", "which"):
        (programs / name).symlink_to(shutil.which(name))
    for name in ("SGE_ROOT", "JOB_ID", "PBS_JOBID", "LSB_JOBID", "SLURM_JOB_ID"):
        project.environment.pop(name, None)
    project.environment["PATH"], project.cores = str(programs), ()
    return project


def calls(project, program):
    return (project.folder / f"{program}.log").read_text().splitlines()


@pytest.mark.parametrize("use", ["clone", "module"])
def test_runs_share_a_job_and_a_failing_one_costs_no_finished_neighbour(project, use):
    config = {
        **{"results_dir": "results/quick", "lattice_size": 4, "generations": 2},
        "methods": {"m": {"host_fitness": "mine.py:fitness"}},
        "experiments": {"e": {"methods": ["m"], "seeds": 3}},
    }
    (project.folder / "mine.py").write_text(THIRD_RUN_FAILS)
    (project.folder / "mine.yaml").write_text(json.dumps(config))
    (project.folder / "mine.smk").write_text(AS_A_MODULE.format(config=config))
    project.configfiles = []
    project.environment["JOB_FATES"] = "runs"
    source = {"clone": "--configfile=mine.yaml", "module": "--snakefile=mine.smk"}[use]
    runs = [f"results/quick/runs/e/m/{seed}.nc" for seed in range(3)]
    project.snakemake(*runs, source, *PROFILE, "--retries", "0", succeeds=False)

    assert len(calls(project, "qsub")) == 1
    (failed,) = [log for log in project.results.rglob("*.log") if "bad seed" in log.read_text()]
    assert {run.stem for run in project.digests()} == {"0", "1", "2"} - {failed.stem}


@pytest.mark.parametrize("scheduler", [{}, {"SGE_ROOT": "/"}], ids=["PBS", "SGE"])
def test_a_dropped_job_fails_though_an_old_result_exists_and_a_finished_one_succeeds(
    project, scheduler
):
    project.snakemake(RUN, "--cores", "1", "--config", "generations=1")
    project.environment |= {"JOB_FATES": "dropped runs", **scheduler}
    printed = project.snakemake(RUN, *PROFILE, "--config", "generations=2")
    assert len(calls(project, "qsub")) == 2
    assert printed.count("Trying to restart") == 1
    assert "missing" not in printed.lower()  # the scheduler's reply was enough
    assert coevo.open_history(project.folder / RUN)["generation"].max() == 2


def test_a_run_too_large_for_this_machine_is_submitted_and_ctrl_c_cancels_it(project):
    project.environment["JOB_FATES"] = "waits"
    with project.start(RUN, *PROFILE, *TOO_LARGE) as process:
        next(line for line in process.stderr if line.startswith("Submitted"))
        time.sleep(0.5)  # Snakemake says so just before it takes note of the job
        os.killpg(process.pid, signal.SIGINT)
        process.communicate(timeout=60)
    (submission,) = calls(project, "qsub")
    assert int(submission.split()[0]) > 10**6  # megabytes
    assert calls(project, "qdel") == ["1.server"]


def test_a_dry_run_for_a_cluster_is_not_judged_by_this_machines_memory(project):
    assert "Run random with seed 0" in project.snakemake(RUN, "--dry-run", *PROFILE, *TOO_LARGE)
