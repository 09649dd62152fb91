"""No finished run is lost, and no stale one is used."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner
from project import PARTS, Project

import coevo
from coevo.cli import main

RUN = "results/quick/runs/e/taxed/0.nc"
METHODS = """
import os
import sqlite3
from pathlib import Path

def taxed(arena):
    return arena.mean_error() + float(Path("tax.txt").read_text()) * arena.sizes

def by_variable(arena):
    return arena.mean_error() + float(os.environ.get("TAX", 0)) * arena.sizes

def by_database(arena):
    (tax,) = sqlite3.connect("tax.db").execute("pragma user_version").fetchone()
    return arena.mean_error() + tax * arena.sizes

def after_the_trial(arena):
    return by_variable(arena) if arena.generation > 12 else arena.mean_error()

def while_edited(arena):
    if arena.generation > 12 and os.path.exists("edited.py"):
        os.replace("edited.py", "taxed.py")
    return arena.mean_error() + 0.0 * arena.sizes
"""
NAMES = re.findall(r"def (\w+)", METHODS)
CONFIG = {
    "generations": 20,
    "methods": {name: {"host_fitness": f"taxed.py:{name}"} for name in NAMES},
    "experiments": {"e": {"methods": NAMES}, "twin": {"methods": ["taxed"]}},
}


def history_of(method, seed=0):
    return f"results/quick/runs/e/{method}/{seed}.nc"


def digest(project, path=RUN):
    return coevo.open_history(project.folder / path).attrs["data_digest"]


def fresh_digest(project, method, seed=0):
    """Of the same run in a new process, which knows nothing of the results."""
    files = [f"--configfile={name}" for name in project.configfiles]
    command = [sys.executable, "-m", "coevo", "run", *files, "--out=fresh.nc"]
    command += [f"--method={method}", f"--seed={seed}"]
    subprocess.run(command, cwd=project.folder, env=project.environment, check=True)
    return digest(project, "fresh.nc")


def set_database(project, tax):
    with closing(sqlite3.connect(project.folder / "tax.db")) as database:
        database.execute(f"pragma user_version = {tax}")


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    project = Project.copied(tmp_path_factory.mktemp("store") / "project")
    files = {"taxed.py": METHODS, "mine.yaml": json.dumps(CONFIG), "tax.txt": "0"}
    for name, text in files.items():
        (project.folder / name).write_text(text)
    set_database(project, 0)
    project.configfiles.append("mine.yaml")
    project.snakemake(RUN)
    return project


@pytest.fixture
def project(first, tmp_path):
    """A copy without the store or Snakemake's records, as one brings home from a cluster."""
    parts = (*PARTS, "taxed.py", "mine.yaml", "tax.txt", "tax.db", "results")
    project = Project.copied(tmp_path / "home", first.folder, parts)
    project.configfiles = first.configfiles
    shutil.rmtree(project.results / "store")
    return project


def test_a_replaced_run_returns_without_computing_until_it_is_freed(project):
    def store(*arguments):
        return CliRunner().invoke(main, ["store", str(project.results), *arguments]).stdout

    original = digest(project)
    project.snakemake(RUN, "--config", "generations=10")
    assert digest(project) != original
    assert "from the store" in project.snakemake(RUN)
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
    assert "from the store" not in project.snakemake(RUN)
    assert digest(project) != original
    assert "Nothing to be done" in project.snakemake(RUN)
    (project.folder / "tax.txt").write_text("0")
    assert "from the store" in project.snakemake(RUN)
    assert digest(project) == original


def test_a_broken_method_is_refused_before_any_job(project):
    original = digest(project)
    project.edit("taxed.py", "(arena):", "(arena)")
    printed = project.snakemake(RUN, succeeds=False)
    assert "taxed.py" in printed
    assert "Job stats" not in printed
    assert digest(project) == original


def test_two_experiments_share_a_run_and_do_not_disturb_each_other(project):
    before = (project.folder / RUN).stat().st_mtime_ns
    assert "from the store" in project.snakemake(RUN, RUN.replace("/e/", "/twin/"))
    assert (project.folder / RUN).stat().st_mtime_ns == before


def test_a_changed_variable_or_database_gives_what_a_fresh_folder_would(project):
    paths = {method: history_of(method) for method in ("by_variable", "by_database")}
    project.snakemake(*paths.values())
    before = {method: digest(project, path) for method, path in paths.items()}
    project.environment["TAX"] = "0.5"
    set_database(project, 1)
    project.snakemake(*paths.values())
    for method, path in paths.items():
        assert before[method] != digest(project, path) == fresh_digest(project, method)


def test_forcing_computes_what_no_check_can_see_and_the_store_keeps_what_it_replaces(project):
    path = history_of("after_the_trial")
    project.snakemake(path)
    digests = {digest(project, path)}
    for tax, forcing in (("0.5", ["--forceall"]), ("-0.01", ["--forcerun", "spatial_run"])):
        project.environment["TAX"] = tax
        assert "from the store" not in project.snakemake(path, *forcing)
        digests.add(digest(project, path))
    assert len(digests) == 3
    assert {digest(project, entry) for entry in project.results.glob("store/*/*.nc")} == digests


def test_a_dry_run_changes_nothing_in_the_results(project):
    def state():
        paths = (project.folder / "results").rglob("*")
        return {path: (path.stat().st_mtime_ns, path.stat().st_ctime_ns) for path in paths}

    (project.folder / "tax.txt").write_text("0.5")
    os.utime(project.folder / RUN, (2**32, 2**32))  # a real call would correct this time
    before = state()
    assert "Run taxed with seed 0 for twin" in project.snakemake("e", "twin", "--dry-run")
    assert state() == before


def test_a_method_edited_while_the_workflow_runs_is_never_pooled_with_its_old_self(project):
    (project.folder / "edited.py").write_text(METHODS.replace("0.0 *", "0.5 *"))
    paths = [history_of("while_edited", seed) for seed in (0, 1)]
    project.cores = ("--cores", "1")
    printed = project.snakemake(*paths, succeeds=False)
    assert "taxed.py or coevo's engine changed while the workflow ran" in printed
    (seed,) = [seed for seed, path in enumerate(paths) if (project.folder / path).exists()]
    old = digest(project, paths[seed])
    project.snakemake(*paths)
    assert old != digest(project, paths[seed]) == fresh_digest(project, "while_edited", seed)
