import json
import os
import subprocess
import sys

import pytest

import coevo
from coevo.config.experiments import plan_run
from coevo.history.identity import identity
from coevo.history.runs import execute
from coevo.history.store import IDENTITY, Store
from coevo.jobs.cluster import status

RUN = plan_run("coevolution", 0, settings={"lattice_size": 4, "generations": 1})


def test_a_run_job_imports_nothing_slow_that_it_does_not_use(tmp_path):
    job = {"identity": identity(RUN), "results": str(tmp_path), "output": f"{tmp_path}/0.nc"}
    command = [sys.executable, "-X", "importtime", "-m", "coevo.jobs", tmp_path / "log"]
    done = subprocess.run(command, input=json.dumps(job), text=True, capture_output=True)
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
    job = {"identity": identity(run), "results": str(tmp_path), "output": f"{tmp_path}/0.nc"}
    arguments = {
        "job": ["coevo.jobs", "log"],
        "command": ["coevo", "run", "--method", "mine", "--configfile", "mine.yaml"],
    }
    command = [sys.executable, "-m", *arguments[interface]]
    subprocess.run(command, input=json.dumps(job), text=True, cwd=tmp_path, check=True)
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


@pytest.mark.parametrize(
    ("program", "submitted", "answer", "expected"),
    [
        ("squeue", "Submitted batch job 12", "COMPLETING", "running"),
        ("squeue", "12;cluster", "OUT_OF_MEMORY", "failed"),
        ("squeue", "12", "slurm_load_jobs error: Invalid job id specified", "success"),
        ("squeue", "12", "slurm_load_jobs error: Socket timed out", "running"),
        ("bjobs", "Job <12> is submitted to queue <normal>.", "PEND", "running"),
        ("bjobs", "Job <12> is submitted to queue <normal>.", "EXIT", "failed"),
        ("bjobs", "Job <12> is submitted to queue <normal>.", "DONE", "success"),
        ("qstat", "12.pbs", "job_state = R", "running"),
        ("qstat", "12.pbs", "job_state = C exit_status = 271", "failed"),
        ("qstat", "12.pbs", "qstat: 12.pbs Job has finished, use -x or -H", "success"),
        ("qstat SGE", "12", "job_number: 12", "running"),
        ("qstat SGE", "12", "Following jobs do not exist: 12", "success"),
    ],
)
def test_each_schedulers_answer(program, submitted, answer, expected, tmp_path, monkeypatch):
    mock = tmp_path / program.split()[0]
    mock.write_text(f'#!/bin/sh\nfor job; do :; done; echo $job >"$0.job"; echo "{answer}"')
    mock.chmod(0o755)
    environment = {"PATH": str(tmp_path), **({"SGE_ROOT": "/"} if "SGE" in program else {})}
    monkeypatch.setattr(os, "environ", environment)
    assert status(submitted) == expected
    assert mock.with_suffix(".job").read_text().strip() == (
        "12.pbs" if "pbs" in submitted else "12"
    )
