"""The exact expectations, and the bounds that are tested against them."""

import numpy as np
import pytest
from helpers import planned
from hypothesis import given, settings
from hypothesis import strategies as st

from coevo.analysis.expectation import all_strings, by_schema, numbered
from coevo.analysis.schema_bounds import BoundTest, Population
from coevo.analysis.theorems import bounds
from coevo.analysis.tracked_schemata import predictions
from coevo.schema.algorithm import evolve
from coevo.schema.landscapes import false_peaks, landscape
from coevo.schema.operators import Rules, breed
from coevo.schema.schemata import is_instance, parse


def population_of(hosts, parasites=None):
    fitness = np.array([false_peaks(host.astype(int), 0) for host in hosts])
    return Population(hosts, fitness, hosts[:0] if parasites is None else parasites)


def test_sums_by_schema_match_direct_counting():
    values = np.random.default_rng(0).random(16)
    direct = [values[is_instance(all_strings(4), schema)].sum() for schema in all_strings(4, 3)]
    assert by_schema(values) == pytest.approx(direct)


def test_the_exact_expectation_agrees_with_simulated_breeding():
    run, rng = planned("sga", length=5, hosts=7, mutation_rate=0.05), np.random.default_rng(1)
    population = population_of(rng.integers(2, size=(7, 5), dtype=np.uint8))
    (expected,), _ = BoundTest(run, 1, 1, 1).expected(population, rng)
    children = np.empty((20_000, 7, 5), np.uint8)
    for generation in children:
        breed(population.hosts, population.fitness, 2, Rules.of(run), rng, generation)
    counts = np.array([is_instance(children, schema).sum(axis=1) for schema in all_strings(5, 3)])
    error = counts.std(axis=1) / np.sqrt(20_000)
    assert (abs(counts.mean(axis=1) - expected) <= 4.5 * error + 1e-3).all()


@settings(max_examples=25)
@given(st.integers(0, 2**32), st.floats(0, 1), st.floats(0, 0.3))
def test_eq_9_and_the_corrected_bound_never_exceed_the_expectation(seed, crossover, mutation):
    rng = np.random.default_rng(seed)
    hosts, parasites = (rng.integers(n, size=(20, 7), dtype=np.uint8) for n in (2, 3))
    for method, bound, acting in (
        ("sga", "eq. 9", None),
        ("host_parasite", "corrected", parasites),
    ):
        run = planned(method, length=7, crossover_rate=crossover, mutation_rate=mutation)
        expected, state = BoundTest(run, 2, 3, 1).expected(population_of(hosts, acting), rng)
        assert (bounds(state)[bound] <= expected + 1e-9).all()


def test_the_counterexample_to_eq_16():
    schema, rng = parse("0*********"), np.random.default_rng(0)
    parasites = np.array([schema] * 19 + [parse("1111111111")])
    population = population_of(np.zeros((20, 10), np.uint8), parasites)
    test = BoundTest(planned("host_parasite"), 10, 50, 1)
    expected, state = test.expected(population, rng)
    index = numbered(schema, 3)
    assert bounds(state)["eq. 16"][:, index] == pytest.approx(19.6)
    # One host becomes all ones; a child starts with 0 if its first parent does, or mutates to.
    zero = 19 * (10 / 11) ** 0.5 / (19 * (10 / 11) ** 0.5 + 1)
    assert expected[:, index] == pytest.approx(20 * (0.98 * zero + 0.02 * (1 - zero)))
    assert round(expected[0, index], 1) == 18.6
    failures = {(r["bound"], r["group"]): r["failures"] for r in test.cases(population, rng)}
    assert failures["eq. 16", "parasites' own"] == 1
    assert failures["corrected", "all"] == 0


def test_predictions_along_a_run_follow_the_equations():
    run = planned("host_parasite", length=4, generations=1)
    trace, _ = evolve(run, landscape(run), 1)
    (hosts, _), (fitness, _), (parasites, _), (gains,) = *trace[:3], trace.gains
    schema = next(p for p, n in zip(parasites, gains[1]) if n and is_instance(hosts, p).any())
    fixed, inside = np.flatnonzero(schema != 2), is_instance(hosts, schema)
    bracket = 1 - 0.6 * (fixed[-1] - fixed[0]) / 3 - 0.02 * len(fixed)
    gained = sum(n for p, n in zip(parasites, gains[1]) if (p == schema).all())
    ratio = fitness[inside].mean() / fitness.mean()
    found = predictions(trace, schema, run)
    assert found["eq. 9"] == pytest.approx(inside.sum() * ratio * bracket)
    assert found["eq. 16"] == pytest.approx((inside.sum() + gained) * ratio * bracket)
