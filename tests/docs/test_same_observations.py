"""docs/python.md promises the same run from memory, from a file and from the workflow."""

import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np

import coevo

METHOD = """
import numpy as np

def noisy(arena, noise):
    error = arena.mean_error(arena.parasites[arena.neighbours])
    return error + noise * np.random.random(arena.cells)

def oldest(arena):
    return arena.ages.max()
"""
CONFIG = """
methods:
  own:
    host_fitness: own.py:noisy
    parasite_fitness: own_host_error
    parameters: {noise: 1e-1}
    measurements: {oldest: own.py:oldest}
experiments:
  trial: {methods: [own], seeds: 1, first_seed: 7, settings: {lattice_size: 8, generations: 20}}
"""


def test_memory_a_file_and_the_workflow_give_the_same_observations(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own.py").write_text(METHOD)
    Path("own.yaml").write_text(CONFIG)
    path = "results/runs/trial/own/7.nc"
    replicate = ["-m", "coevo", "replicate", path, "--cores", "1", "--configfile", "own.yaml"]
    subprocess.run([sys.executable, *replicate], check=True)

    functions = runpy.run_path("own.py")
    method = {"host_fitness": functions["noisy"], "parasite_fitness": "own_host_error"}
    small = {"lattice_size": 8, "generations": 20, "measurements": {"oldest": functions["oldest"]}}
    in_memory = coevo.run(method, 7, parameters={"noise": 0.1}, **small)
    in_file = coevo.run("own", 7, config="own.yaml", experiment="trial")
    for history in (in_file, coevo.open_history(path)):
        assert history.attrs["data_digest"] == in_memory.attrs["data_digest"]
        assert np.array_equal(history["oldest"], in_memory["oldest"])
    assert coevo.run("coevolution", 7, **small).attrs["data_digest"] != in_file.attrs["data_digest"]
