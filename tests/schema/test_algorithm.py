"""Sim and Jun's definitions and algorithm."""

import itertools
import math

import numpy as np
import pytest
from helpers import planned

import coevo
from coevo.analysis.expectation import all_strings
from coevo.analysis.peaks import survey
from coevo.history.runs import execute
from coevo.schema.algorithm import evolve
from coevo.schema.landscapes import landscape, traps
from coevo.schema.operators import Ledger, Rules, breed, parasitize, roulette
from coevo.schema.schemata import defining_length, is_instance, order, parse


def rng():
    return np.random.default_rng(0)


def strings(*texts):
    return np.array([parse(text) for text in texts])


def test_the_papers_examples():
    assert (order(parse("***00**1**")), defining_length(parse("***00**1**"))) == (3, 4)
    assert defining_length(parse("****")) == defining_length(parse("*1**")) == 0
    instances = all_strings(4)[is_instance(all_strings(4), parse("1**0"))]
    assert instances.tolist() == strings("1000", "1010", "1100", "1110").tolist()


def test_eq_18_on_every_string():
    run = planned("sga")
    for x in itertools.product((0, 1), repeat=10):
        true_peak = math.sqrt(sum(v**2 for v in x) / 10)
        false_peak = math.sqrt((x[0] ** 2 + sum((1 - v) ** 2 for v in x)) / 11)
        assert fitness_of(run, np.array([x], np.uint8))[0] == max(true_peak, false_peak)


def fitness_of(run, hosts):
    """Through the compiled function: a parasite that fixes every bit gains from fitness 0."""
    function = landscape(run).function
    ledger, rules = (
        Ledger.opened(landscape(run), run.bits),
        Rules.of(run)._replace(sample_size=1),
    )
    return np.array(
        [
            parasitize(function, ledger, host[None].copy(), np.zeros(1), host[None], rules, rng())[
                2, 0
            ]
            for host in hosts
        ]
    )


def test_the_only_false_peak_is_a_plateau_of_two_strings():
    fitness, optima, peaks, _ = survey(10)
    assert (optima.tolist(), peaks) == ([0, 512, 1023], 1)
    assert fitness[0] == fitness[512] == math.sqrt(10 / 11)


def test_traps():
    assert [traps(parse(s), 4) for s in ("11111111", "00000000", "01111111", "10000110")] == [
        1,
        6 / 8,
        4 / 8,
        3 / 8,
    ]


@pytest.mark.parametrize(
    ("fitness", "shares"),
    [
        ([1, 1, 1.01], [1 / 3] * 3),
        ([0, 0, 0], [1 / 3] * 3),
        ([0, 1, 0, 3, 0], [0, 0.25, 0, 0.75, 0]),
    ],
)
def test_roulette(fitness, shares):
    chosen = roulette(np.array(fitness, float), 60_000, rng())
    assert np.bincount(chosen, minlength=len(shares)) / 60_000 == pytest.approx(shares, rel=0.03)


def test_a_parasites_symbol_mutates_to_one_of_the_other_two():
    parents = np.full((1001, 10), 2, np.uint8)
    children, rules = np.empty_like(parents), Rules.of(planned("sga", mutation_rate=0.5))
    breed(parents, np.zeros(1001), 3, rules, rng(), children)
    assert np.bincount(children.ravel()) / 10_010 == pytest.approx([0.25, 0.25, 0.5], abs=0.02)


@pytest.mark.parametrize(
    ("settings", "after", "parasite_fitness"),
    [
        ({}, ["11111111", "11110000", "00000000"], 5 / 8),
        ({"replace": "all_improved"}, ["11111111", "11110000", "11110000"], 5 / 8),
        ({"gains": "sum_of_squares"}, ["11111111", "11110000", "00000000"], 17 / 64),
    ],
)
def test_parasitizing_by_hand(settings, after, parasite_fitness):
    """Filling the first trap gains 4/8, nothing and 1/8 in these three hosts."""
    run = planned("host_parasite", problem="traps", length=8, **settings)
    hosts, fitness = strings("01111111", "11110000", "00000000"), np.array([4, 7, 6]) / 8
    function = landscape(run).function
    ledger = Ledger.opened(landscape(run), 8)
    gains = parasitize(function, ledger, hosts, fitness, strings("1111****"), Rules.of(run), rng())
    assert hosts.tolist() == strings(*after).tolist()
    assert fitness.tolist() == [traps(host, 4) for host in hosts]
    assert gains[:, 0].tolist() == [parasite_fitness, 2, 1 + 7 / 8]


@pytest.mark.parametrize(
    ("method", "first", "each"),
    [
        ("sga", 20, 20),
        ("host_parasite", 20, 20 + 20 * 3),
        ("random_parasites", 20, 80),
        ("frozen_parasites", 20, 80),
        ("sga_equal_cost", 80, 80),
        ("random_search", 80, 80),
    ],
)
def test_evaluations_follow_the_formula(method, first, each):
    counted = coevo.run(method, generations=7)["evaluations"].values[0]
    assert counted.tolist() == [first + each * g for g in range(8)]


def test_the_controls_treat_parasites_as_named():
    def kept(method):
        run = planned(method, mutation_rate=0, crossover_rate=0, generations=1)
        before, after = evolve(run, landscape(run), 0)[0].parasites
        return (before == after).all(), set(map(bytes, after)) <= set(map(bytes, before))

    assert kept("frozen_parasites") == (True, True)
    assert kept("host_parasite") == (False, True)
    assert kept("random_parasites") == (False, False)


def test_an_elite_never_loses_the_best_host():
    def loses(elite):
        best = coevo.run("sga", length=30, elite=elite)["best_fitness"]
        return bool((best.diff("generation") < 0).any())

    assert (loses(True), loses(False)) == (False, True)


def test_a_seed_runs_alike_alone_and_in_a_batch():
    batch = execute(planned("host_parasite").model_copy(update={"seeds": 5})).to_dataset()
    assert batch.sel(seed=[3]).equals(coevo.run("host_parasite", 3))
