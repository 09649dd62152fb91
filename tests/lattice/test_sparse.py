"""Evaluating on demand gives what a full table gives."""

import numpy as np
import pytest
from helpers import EXACT, METHODS, line_problem, world, world_of

import coevo
from coevo.lattice import run, sampled_scoring


@pytest.fixture
def force_sparse(monkeypatch):
    def force():
        monkeypatch.setattr(run, "FEW_PROBLEMS", 0)
        monkeypatch.setattr(run, "FEW_FOR_COMPLETE_METHODS", 0)
        monkeypatch.setattr(sampled_scoring, "BLOCK_LIMITS", (100, 100))

    coevo.run("random", generations=0, lattice_size=3)  # the settings' own limits are built by now
    return force


def course(method, **settings):
    seen = []

    def watch(world):
        trees = [world.host(cell) for cell in range(world.arena.cells)]
        seen.append((trees, np.array(world.parasites).tolist()))

    return coevo.run(method, 3, watch=watch, **settings), seen


@pytest.mark.parametrize("method", [*METHODS, "lexicase_parasites"])
def test_a_pagie_run_takes_the_same_course(method, force_sparse):
    settings = {"lattice_size": 8, "generations": 30, "tolerance": 0.1}
    dense, expected = course(method, **settings)
    force_sparse()
    history, seen = course(method, **settings)
    assert history["monitored_problems"] == history.sizes["problem"] == 256
    assert seen == expected
    for name in {"evaluations", "mean_size", "solved_local"} & set(dense):
        assert history[name].equals(dense[name])


@pytest.mark.parametrize("stability", ["age", "lineage", "presence"])
def test_a_success_comes_in_the_same_generation(stability, force_sparse):
    def evolved():
        hosts = [EXACT] * 9 + ["x"] * 55
        return world_of(hosts, stability=stability, stable_generations=12, generations=80).evolve()

    dense = evolved()
    force_sparse()
    history = evolved()
    assert history["success"]
    assert history["generation"][-1] == dense["generation"][-1] >= 11
    assert history["final_true_fitness"] < 1e-15


def test_outputs_and_sums_are_bit_for_bit(force_sparse):
    def answers():
        bred = world("random", 5, lattice_size=6, problem="keijzer_4", initial_depth=7)
        rng, arena = np.random.default_rng(0), bred.arena
        weights = rng.random(201) * (rng.random(201) < 0.3)
        return [
            arena.outputs(np.arange(201)[None]) + 0.0,
            arena.errors(rng.integers(201, size=50), cells=rng.integers(36, size=(3, 1))),
            arena.mean_error(),
            arena.weighted_error(weights),
            arena.weighted_error(0 * weights),
            arena.weighted_solved(weights),
            arena.solved_by,
        ]

    dense = answers()
    force_sparse()
    for got, expected in zip(answers(), dense):
        np.testing.assert_array_equal(got, expected)


def test_a_host_that_fails_one_problem_in_a_million_is_not_correct():
    # The first is x but for x = 765,432, where it divides by zero and adds 1.
    near_miss = "+ x % 0 - x 765432"
    problem = line_problem("x", 0, 999_999)
    history = world_of([near_miss] * 9, generations=0, stable_generations=0, **problem).evolve()
    assert history["best_true_fitness"] == [0]
    assert (history["success"], history["first_correct_generation"]) == (False, -1)
    assert history["final_true_fitness"] == 1e-6

    history = world_of([near_miss] * 8 + ["* x 1"], stable_generations=0, **problem).evolve()
    assert (history["success"], history["final_host"]) == (True, "* x 1.0")


def test_the_history_says_that_its_curves_come_from_a_sample():
    x = np.linspace(-2, 2, 20_000)
    history = coevo.run("coevolution", problem=(x, x**3 + 0.3), lattice_size=10, generations=15)
    assert "on a sample" in history["best_true_fitness"].attrs["long_name"]
    assert np.array_equal(history["x0"], x[history["problem"]])
    for name, host in (("final", "final"), ("best_found", "best")):
        errors = abs(coevo.Host.from_history(history, host)(x0=x) - (x**3 + 0.3))
        assert history[f"{name}_true_fitness"] == pytest.approx(errors.mean(), rel=1e-12)
