"""No finished run is lost, and no stale one is used."""

import os
import shutil

import pytest
from click.testing import CliRunner
from project import PARTS, Project

import coevo
from coevo.cli import main

RUN = "results/quick/runs/e/taxed/0.nc"
METHOD = """
from pathlib import Path

def taxed(arena):
    return arena.mean_error() + float(Path("tax.txt").read_text()) * arena.sizes
"""
CONFIG = """
methods: {taxed: {host_fitness: "taxed.py:taxed"}}
experiments: {e: {methods: [taxed]}, twin: {methods: [taxed]}}
"""


def make(project, *arguments, **options):
    return project.snakemake(*arguments, "--configfile", "mine.yaml", **options)


def digest(project):
    return coevo.open_history(project.folder / RUN).attrs["data_digest"]


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    project = Project.copied(tmp_path_factory.mktemp("store") / "project")
    for name, text in {"taxed.py": METHOD, "mine.yaml": CONFIG, "tax.txt": "0"}.items():
        (project.folder / name).write_text(text)
    make(project, RUN)
    return project


@pytest.fixture
def project(first, tmp_path):
    """A copy without the store or Snakemake's records, as one brings home from a cluster."""
    parts = (*PARTS, "taxed.py", "mine.yaml", "tax.txt", "results")
    project = Project.copied(tmp_path / "home", first.folder, parts)
    shutil.rmtree(project.results / "store")
    return project


def test_a_replaced_run_returns_without_computing_until_it_is_freed(project):
    def store(*arguments):
        return CliRunner().invoke(main, ["store", str(project.results), *arguments]).stdout

    original = digest(project)
    make(project, RUN, "--config", "generations=10")
    assert digest(project) != original
    assert "from the store" in make(project, RUN)
    assert digest(project) == original

    assert "taxed, 10 generations" in store()
    assert len(list(project.results.glob("store/*/*"))) == 2
    assert "Deleted 1 " in store("--free")
    (kept,) = project.results.glob("store/*/*")
    assert kept.samefile(project.folder / RUN)


def test_a_file_that_a_method_reads_reruns_it_and_both_versions_are_kept(project):
    original = digest(project)
    (project.folder / "tax.txt").write_text("0.5")
    os.utime(project.folder / RUN, (2**32, 2**32))  # the cluster's clock was ahead
    assert "from the store" not in make(project, RUN)
    assert digest(project) != original
    assert "Nothing to be done" in make(project, RUN)
    (project.folder / "tax.txt").write_text("0")
    assert "from the store" in make(project, RUN)
    assert digest(project) == original


def test_a_broken_method_is_refused_before_any_job(project):
    original = digest(project)
    project.edit("taxed.py", "(arena):", "(arena)")
    printed = make(project, RUN, succeeds=False)
    assert "taxed.py" in printed
    assert "Job stats" not in printed
    assert digest(project) == original


def test_two_experiments_share_a_run_and_do_not_disturb_each_other(project):
    before = (project.folder / RUN).stat().st_mtime_ns
    assert "from the store" in make(project, RUN, RUN.replace("/e/", "/twin/"))
    assert (project.folder / RUN).stat().st_mtime_ns == before
