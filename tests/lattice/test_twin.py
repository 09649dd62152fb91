"""The engine against its slow twin."""

import numpy as np
import pytest
import spatial_twin as twin
from helpers import METHODS, planned, world_of
from hypothesis import given
from hypothesis import strategies as st

import coevo
from coevo.domains.trees import domain
from coevo.domains.trees.evaluation import Evaluator
from coevo.domains.trees.pool import Pool


def assert_same_history(method, seed, **settings):
    settings = {"lattice_size": 6, "generations": 25, "tolerance": 0.1, **settings}
    history = coevo.run(method, seed, **settings)
    generations, outcome = twin.Twin(planned(method, seed, **settings)).run()
    assert {name: history[name].item() for name in outcome} == outcome
    assert history.sizes["generation"] == len(generations)
    assert ("parasites" in history) == ("parasites" in generations[0])
    for now, seen in enumerate(generations):
        assert coevo.Host.from_history(history, now).prefix == seen.pop("best_host")
        counts = history["phenotype_counts"].values[now]
        assert np.trim_zeros(counts).tolist() == seen.pop("phenotype_counts")
        for name, value in seen.items():
            np.testing.assert_array_equal(history[name].values[now], value, f"{name}, {now}")
    return history


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("method", METHODS)
def test_every_method(method, seed):
    assert_same_history(method, seed)


@pytest.mark.parametrize(
    "reading",
    [
        {"initial_root": "function"},
        {"initial_depth": 5},
        {"rank_ties": "neighbour_order"},
        {"rank_ties": "smaller_tree"},
        {"variation": "independent"},
        {"parasite_start": [0.2, 0.2]},
        {"parasite_start": [-5, 5], "parasite_mutation_rate": 0.9},
        {"shuffle": "parasites"},
        {"shuffle": "both"},
    ],
    ids=str,
)
def test_every_reading(reading):
    assert_same_history("coevolution", 2, **reading)


def test_size_limit_keeps_the_parent():
    history = assert_same_history("random", 3, max_size=7, initial_root="function")
    assert history["oversize_offspring"] > 0


def test_every_kind_of_stability():
    lenient = {"tolerance": 1.05, "stable_generations": 8, "generations": 60}
    lenient |= {"mutation_rate": 1, "crossover_rate": 0.8}
    presence, lineage, age = (
        assert_same_history("complete", 2, stability=kind, **lenient).sizes["generation"]
        for kind in ("presence", "lineage", "age")
    )
    assert presence < lineage < age < 61


def test_a_starved_pool_and_cache_change_nothing(monkeypatch):
    monkeypatch.setattr(domain, "pool_nodes", lambda _: 2)
    monkeypatch.setattr(domain, "GARBAGE_PER_CELL", 0)
    monkeypatch.setattr(domain, "cache_slots", lambda *_: 0)
    assert_same_history("random", 4, initial_depth=8, initial_root="function", crossover_rate=1)


EXTREMES = st.sampled_from([0.0, -0.0, 1e308, -1e308, 5e-324, 1e-200])
TREES = st.recursive(
    st.sampled_from(["x", "y"]) | EXTREMES | st.floats(-1, 1),
    lambda trees: st.tuples(st.sampled_from(twin.FUNCTIONS), trees, trees),
    max_leaves=40,
)


def bits(values):
    return np.where(np.isnan(values), np.nan, values).tobytes()


@given(TREES)
def test_evaluation_is_bit_for_bit(tree):
    assert bits(coevo.Host(twin.prefix(tree))(x=twin.X, y=twin.Y)) == bits(twin.values(tree))


def test_a_bushy_tree_far_larger_than_the_cache():
    rng = np.random.default_rng(0)
    level = [["x", "y", float(rng.random())][i] for i in rng.integers(3, size=4096)]
    while len(level) > 1:
        level = [(str(rng.choice(["+", "-", "%"])), *pair) for pair in zip(level[::2], level[1::2])]
    pool = Pool()
    (tree,) = pool.add(*coevo.Host(twin.prefix(level[0])).parse())
    evaluator = Evaluator(pool, np.array([twin.X, twin.Y]))
    for _ in range(2):
        assert bits(evaluator.values(tree)) == bits(twin.values(level[0]))


def test_a_dead_numerator_is_skipped_and_changes_nothing():
    numerator = "+ 0.5 * y " * 200 + "x"
    bred = world_of([f"+ y % {numerator} - * x y * y x"] * 36, "random", crossover_rate=0)
    for _ in range(5):
        before = bred.domain.evaluator.steps
        bred.breed()
        for cell in range(36):
            expected = coevo.Host(bred.host(cell))(x=twin.X, y=twin.Y)
            assert bits(bred.arena.outputs(np.arange(676), hosts=cell)) == bits(expected)
    assert 0 < bred.domain.evaluator.steps - before < 200
