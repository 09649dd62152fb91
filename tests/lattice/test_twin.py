"""The engine against its slow twin."""

import numpy as np
import pytest
import spatial_twin as twin
from helpers import METHODS, planned

import coevo
from coevo.domains.trees import domain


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


def test_every_kind_of_stability(monkeypatch):
    monkeypatch.setattr(twin, "TARGET", twin.X + 0.5)  # within reach of so short a run
    lenient = {"tolerance": 0.45, "stable_generations": 8, "generations": 60}
    lenient |= {"mutation_rate": 1, "crossover_rate": 0.8}
    lenient |= {"problems": {"pagie": {"formula": "x + 0.5"}}}
    presence, lineage, age = (
        assert_same_history("complete", 1, stability=kind, **lenient).sizes["generation"]
        for kind in ("presence", "lineage", "age")
    )
    assert presence < lineage < age < 61


def test_a_starved_pool_and_cache_change_nothing(monkeypatch):
    monkeypatch.setattr(domain, "pool_capacity", lambda _: (2, 2))
    monkeypatch.setattr(domain, "GARBAGE_BYTES_PER_CELL", 0)
    monkeypatch.setattr(domain, "GROWTH_UNTIL_COLLECTION", 1)
    monkeypatch.setattr(domain, "cache_slots", lambda *_: 0)
    assert_same_history("random", 4, initial_depth=8, initial_root="function", crossover_rate=1)
