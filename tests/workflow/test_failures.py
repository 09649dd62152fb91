"""Bad configs, interruptions and a full disk."""

import os
import resource
import signal
import time
from pathlib import Path

import pytest
from helpers import ROOT
from project import Project

import coevo

OUTCOMES = "results/quick/analysis/pagie_hogeweg/outcomes.nc"
SEEDS = 5
TARGET = (OUTCOMES, "--config", f"seeds={SEEDS}")


@pytest.fixture
def project(tmp_path):
    return Project.copied(tmp_path / "project")


@pytest.fixture(scope="module")
def unbroken():
    quick = {"config": ROOT / "config" / "quick.yaml", "experiment": "pagie_hogeweg"}
    runs = {seed: coevo.run("coevolution", seed, **quick) for seed in range(SEEDS)}
    folder = Path("pagie_hogeweg", "coevolution")
    return {folder / f"{seed}.nc": run.attrs["data_digest"] for seed, run in runs.items()}


def resume(project):
    """The command that the docs give."""
    project.snakemake("--unlock")
    project.snakemake("--rerun-incomplete", *TARGET)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (["seedz=3"], "unknown key 'seedz' (did you mean 'seeds'?)"),
        (["parasite_start=[0, 0]"], "parasite_start: [0.0, 0.0] is not one of the problems"),
        (["seeds=100000"], "600,000 runs or more, and the limit is"),
        (["experiments={verify: {methods: [random]}}"], "name verify is already used"),
        (["lattice_size=1000", "generations=1000000"], "GB of memory"),
    ],
)
def test_a_bad_config_stops_before_any_job(project, settings, message):
    printed = project.snakemake("--config", *settings, succeeds=False)
    assert message in printed
    assert "Traceback" not in printed
    assert not (project.folder / "results").exists()


def test_a_misspelt_function_fails_when_the_workflow_is_read(project):
    project.edit("workflow/rules/williams.smk", ":table_3_3", ":tabel_3_3")
    printed = project.snakemake("--list-rules", succeeds=False)
    assert "unknown function 'tabel_3_3' (did you mean 'table_3_3'" in printed


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_workflow_resumes(project, unbroken, interruption):
    with project.start(*TARGET) as process:
        next(line for line in process.stderr if line.startswith("2 of"))
        time.sleep(0.1)
        os.killpg(process.pid, interruption)
        process.communicate()
    survivors = project.digests()
    assert 2 <= len(survivors) < len(unbroken)
    assert survivors.items() <= unbroken.items()
    written = {run: (project.results / "runs" / run).stat().st_mtime_ns for run in survivors}

    resume(project)
    assert project.digests() == unbroken
    kept = [
        run
        for run in written
        if (project.results / "runs" / run).stat().st_mtime_ns == written[run]
    ]
    assert len(kept) >= 2


def test_a_full_disk_leaves_no_partial_result(project, unbroken):
    project.snakemake(OUTCOMES, "--config", "seeds=1")
    first = project.digests()
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))  # noqa: E731
    project.snakemake(*TARGET, succeeds=False, preexec_fn=limit)
    assert project.digests() == first
    assert not list(project.results.rglob("*.partial"))
    resume(project)
    assert project.digests() == unbroken
