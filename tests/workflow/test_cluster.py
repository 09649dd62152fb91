"""The cluster profiles give the same results as a local run."""

import os
import subprocess

import pytest
from helpers import ROOT
from project import Project

SUBMIT = "sbatch --mem {resources.mem_mb} --time {resources.runtime} -c {threads}"
PROFILES = {
    "slurm": (
        *("--profile", "workflow/profiles/slurm", "--default-resources", "slurm_partition=main"),
        *("--slurm-status-command", "squeue"),  # this cluster has no accounting database
    ),
    "generic": ("--profile", "workflow/profiles/generic", "--cluster-generic-submit-cmd", SUBMIT),
}
MISHAPS = """
import os, time
import numpy as np

def greedy_once(arena):
    if "SLURM_JOB_ID" in os.environ and arena.settings.seed == 1 and not os.path.isdir("tried"):
        os.mkdir("tried")
        hoard = np.ones(200_000_000)
        time.sleep(600)
    return arena.mean_error()

def last_seed_fails(arena):
    if "SLURM_JOB_ID" in os.environ and arena.generation == 0:
        os.makedirs(f"started/{arena.settings.seed}/{os.getpid()}")
        if len(os.listdir("started")) == 3:
            raise RuntimeError("bad seed")
    return arena.mean_error()
"""


def on_cluster(project, profile, *arguments, **options):
    project.cores = ("--latency-wait", "5", "--seconds-between-status-checks", "2")
    return project.snakemake(*arguments, *PROFILES[profile], **options)


def with_mishap(folder, function):
    project = Project.copied(folder / "project")
    (project.folder / "mishaps.py").write_text(MISHAPS)
    method = f"methods={{m: {{host_fitness: 'mishaps.py:{function}'}}}}"
    runs = [f"results/quick/runs/e/m/{seed}.nc" for seed in range(3)]
    return project, (*runs, "--config", method, "experiments={e: {methods: [m], seeds: 3}}")


@pytest.mark.slurm
def test_the_quick_config_through_a_real_slurm(tmp_path):
    local, cluster = (Project.copied(tmp_path / name) for name in ("local", "cluster"))
    local.snakemake()
    printed = on_cluster(cluster, "slurm")
    assert "submitted with SLURM jobid" in printed
    assert "Trying to restart" not in printed  # the memory asked for is enough
    assert cluster.digests() == local.digests()
    for name in ("claims.csv", "report.html"):
        assert (cluster.results / name).read_text() == (local.results / name).read_text()


@pytest.mark.slurm
@pytest.mark.parametrize("profile", PROFILES)
def test_a_job_that_the_scheduler_kills_is_tried_again(tmp_path, profile):
    project, arguments = with_mishap(tmp_path, "greedy_once")
    printed = on_cluster(project, profile, *arguments, timeout=500)
    assert (project.folder / "tried").is_dir()
    assert printed.count("Trying to restart") == 1
    assert len(project.digests()) == 3


@pytest.mark.slurm
def test_a_failing_seed_costs_its_bundle_no_finished_run(tmp_path):
    project, arguments = with_mishap(tmp_path, "last_seed_fails")
    printed = on_cluster(project, "generic", *arguments, succeeds=False)
    assert printed.count("Submitted group job") == 3
    starts = sorted(len(list(seed.iterdir())) for seed in (project.folder / "started").iterdir())
    assert starts == [1, 1, 3]
    assert len(project.digests()) == 2


def test_the_slurm_script_leaves_an_existing_set_up_alone(tmp_path):
    script, environment = ROOT / "tests/workflow/slurm.sh", {**os.environ, "SLURM_CONF": "theirs"}
    done = subprocess.run([script, "touch", tmp_path / "ran"], env=environment, capture_output=True)
    assert b"already has a SLURM set-up" in done.stderr
    assert not (tmp_path / "ran").exists()
