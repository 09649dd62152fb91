"""Watching and measuring leave a run as it would have been."""

import numba
import numpy as np
import pytest

import coevo

SMALL = {"lattice_size": 6, "generations": 8}


@numba.njit
def noise(count):
    return np.random.random(count)  # noqa: NPY002


def drifting(arena):
    penalties = arena.state.setdefault("penalties", {"by_cell": np.zeros(arena.cells)})["by_cell"]
    penalties += noise(arena.cells)
    return arena.mean_error(arena.draw(arena.cells, 2)) + penalties


def meddle(arena):
    noise(5)
    if "penalties" in arena.state:
        arena.state["penalties"]["by_cell"][::2] = 1e9
    arena.state["calls"] = arena.state.get("calls", 0) + 1
    return arena.state["calls"]


def test_an_observer_that_writes_and_draws_changes_nothing():
    plain = coevo.run(drifting, **SMALL)
    watched = coevo.run(drifting, watch=lambda world: meddle(world.arena), **SMALL)
    measured = coevo.run(drifting, measurements={"calls": meddle}, **SMALL)
    assert watched.data_digest == measured.data_digest == plain.data_digest
    assert measured["calls"].values.tolist() == list(range(1, 10))


def test_an_observer_reads_the_methods_state():
    def count(arena):
        arena.state["turns"] = arena.state.get("turns", 0) + 1
        return arena.sizes

    history = coevo.run(count, measurements={"turns": lambda a: a.state.get("turns", 0)}, **SMALL)
    assert history["turns"].values.tolist() == list(range(9))


def test_the_cost_is_recorded_by_generation():
    history = coevo.run("coevolution", **SMALL)
    assert history["cumulative_evaluations"].values.tolist() == [360 * g for g in range(9)]


def test_hosts_padded_with_nan_can_be_stable():
    domain = {
        "random_hosts": lambda rng, count: np.tile([1.0, np.nan], (count, 1)),
        "mutate": lambda rng, hosts: hosts,
        "all_problems": lambda: np.array([0.0, 1.0]),
        "errors": lambda hosts, problems: hosts[:, 0] < problems,
    }
    history = coevo.run("complete", problem=domain, crossover_rate=0, stable_generations=3, **SMALL)
    assert history["success"] and history.sizes["generation"] == 4


def test_targets_within_the_tolerance_of_a_constant_are_refused():
    X = np.linspace(1, 2, 20)
    with pytest.raises(coevo.InputError, match="a constant is within the tolerance"):
        coevo.run("coevolution", problem=(X, 1e-9 * X), **SMALL)
    assert not coevo.run("coevolution", problem=(X, 1e-9 * X), tolerance=1e-12, **SMALL)["success"]
