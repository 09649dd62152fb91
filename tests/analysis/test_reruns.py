"""The measures of watched runs, on lattices made up by hand, and the reruns against plain runs."""

import numpy as np
import pytest
import xarray as xr

import coevo
from coevo.analysis.reruns import ARMS, join, neighbours_error, rerun
from coevo.analysis.responses import after_surges, forgetting, local_lead
from coevo.analysis.run_set import RunSet

SOLVED = np.array([[0b001], [0b011], [0b100]], np.uint8)  # three phenotypes, on three problems


def test_parasites_that_move_to_their_own_hosts_weakness_gain_a_lead():
    weakness, near = {0: np.eye(2)}, np.array([[0], [1]])
    tracking = np.array([[1, 0], [0, 0], *[[0, 1]] * 8])
    assert local_lead(weakness, tracking, near) == [-0.5, 0, 0.5, 0.5]


def test_a_problem_that_is_hard_for_every_host_gives_no_lead():
    parasites = np.array([[0, 0], [0, 1], *[[1, 1]] * 8])
    assert local_lead({0: np.array([[0, 1], [0, 1]])}, parasites, np.array([[0], [1]])) == [0] * 4


def test_a_surge_is_followed_in_the_cells_that_the_phenotype_held():
    phenotypes = np.array([[0, 0, 0, 1], [0, 1, 1, 1], [0, 0, 2, 1]])
    parasites = np.array([[0] * 4, [2, 0, 1, 1], [0, 2, 2, 1]])
    assert after_surges(phenotypes, SOLVED, parasites, 0.5, 1) == pytest.approx((-0.5, 2 / 3))


def test_forgetting_follows_lines_of_descent():
    phenotypes, parents = np.array([[1, 2]] * 20 + [[2, 0]]), np.array([[0, 1]] * 20 + [[1, 0]])
    assert forgetting(phenotypes, SOLVED, parents, 5) == 1 / 3


def test_reruns_end_as_plain_runs_with_the_same_change_do(tmp_path):
    problem = {"formula": "x*y + x", "variables": {"x": [-2, 2, 1], "y": [-2, 2, 1]}}
    settings = {"problem": problem, "lattice_size": 8, "generations": 25, "stable_generations": 9}
    settings |= {"mutation_rate": 0.8}
    (tmp_path / "coevolution").mkdir()
    paths = [tmp_path / "coevolution" / f"{seed}.nc" for seed in range(4)]
    for seed, path in enumerate(paths):
        coevo.run("coevolution", seed, **settings).to_netcdf(path)
    found = rerun(RunSet(paths)).squeeze("method")
    assert set(found["arm"].values) == set(ARMS) - {"global_coevolution"}
    assert found["success"].sum() > 0

    symmetric = {"host_fitness": "local_error", "parasite_fitness": neighbours_error}
    for seed in range(4):
        lineage = coevo.run("coevolution", seed, stability="lineage", **settings)
        first = coevo.run(symmetric, seed, **settings)["first_correct_generation"]
        assert found["symmetric_discovery"][seed] == first
        assert all(found[name][seed] == lineage[name] for name in ("success", "final_size"))


def test_joined_parts_keep_their_names_in_a_file(tmp_path):
    names = ["complete", "resource_sharing"]
    for name in names:
        xr.Dataset({"success": ("method", [1.0])}, {"method": [name]}).to_netcdf(tmp_path / name)
    join([tmp_path / name for name in names]).to_netcdf(tmp_path / "both.nc")
    assert xr.load_dataset(tmp_path / "both.nc")["method"].values.tolist() == names
