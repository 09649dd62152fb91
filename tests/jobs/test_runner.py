import json
import subprocess
import sys

import pytest

import coevo
from coevo.config.experiments import plan_run
from coevo.history.identity import identity
from coevo.history.runs import execute
from coevo.history.store import IDENTITY, Store

RUN = plan_run("coevolution", 0, settings={"lattice_size": 4, "generations": 1})


def job_of(run, folder):
    (folder / "recipe.json").write_text(json.dumps({"identity": identity(run), "stored_since": 0}))
    files = {"recipe": f"{folder}/recipe.json", "inputs": {}, "outputs": [f"{folder}/0.nc"]}
    return json.dumps({"results": str(folder), **files})


def test_a_run_job_imports_nothing_slow_that_it_does_not_use(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "coevo.jobs"]
    done = subprocess.run(command, input=job_of(RUN, tmp_path), text=True, capture_output=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numba" in imported
    assert not imported & {"xarray", "pandas", "matplotlib", "ruamel.yaml", "snakemake"}
    assert coevo.open_history(tmp_path / "0.nc")["seed"] == 0


@pytest.mark.parametrize("interface", ["job", "command"])
def test_a_file_that_a_method_leaves_open_is_written(interface, tmp_path):
    (tmp_path / "mine.py").write_text(
        "notes = open('notes.txt', 'w')\n"
        "def fitness(arena):\n"
        "    print(arena.generation, file=notes)\n"
        "    return arena.mean_error()\n"
    )
    method = {"host_fitness": f"{tmp_path}/mine.py:fitness"}
    config = {"methods": {"mine": method}, "lattice_size": 4, "generations": 3}
    (tmp_path / "mine.yaml").write_text(json.dumps(config))
    run = plan_run("mine", 0, [tmp_path / "mine.yaml"])
    arguments = {
        "job": ["coevo.jobs"],
        "command": ["coevo", "run", "--method", "mine", "--configfile", "mine.yaml"],
    }
    command = [sys.executable, "-m", *arguments[interface]]
    subprocess.run(command, input=job_of(run, tmp_path), text=True, cwd=tmp_path, check=True)
    assert (tmp_path / "notes.txt").read_text().split() == ["0", "1", "2"]


def test_the_store_knows_every_part_of_an_identity():
    assert set(identity(RUN)) == set(IDENTITY)


def test_the_store_copies_where_there_are_no_links(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr("pathlib.Path.hardlink_to", refuse)
    store, path = Store(tmp_path), tmp_path / "runs" / "e" / "m" / "0.nc"
    store.add(execute(RUN), path)
    assert list(store.unused()) == []
    path.unlink()
    assert len(list(store.unused())) == 1
    assert store.restore(identity(RUN), path)
    assert coevo.open_history(path)["seed"] == 0
