"""Domains made of NumPy functions: the sorting example, the automata, and a user's mistakes."""

import itertools
import runpy

import numpy as np
import pytest
from helpers import METHODS, ROOT

import coevo
from coevo import InputError
from coevo.domains.automata.simulation import CELLS, from_hex, solves

SORTING = runpy.run_path(str(ROOT / "examples" / "sorting.py"))
SMALL = {"lattice_size": 5, "generations": 4}
COUNTING = {
    "random_hosts": lambda rng, count: np.zeros(count, int),
    "mutate": lambda rng, hosts: hosts + 1,
    "all_problems": lambda: np.arange(1, 6),
    "mutate_problems": lambda rng, problems: problems % 5 + 1,
    "errors": lambda hosts, problems: hosts < problems,
}


def comparators(text):
    return [tuple(map(int, pair.split("-"))) for pair in text.split()]


def sorts(network, values):
    wires = list(values)
    for low, high in network:
        wires[low], wires[high] = sorted((wires[low], wires[high]))
    return wires == sorted(values)


def test_the_examples_errors_are_those_of_sorting_by_hand():
    hosts = SORTING["random_hosts"](np.random.default_rng(0), 64, wires=4, length=6)
    problems = np.tile(SORTING["all_problems"](4), 4)
    expected = [
        not sorts(comparators(SORTING["text"](host)), [problem >> i & 1 for i in range(4)])
        for host, problem in zip(hosts, problems.tolist())
    ]
    assert SORTING["errors"](hosts, problems, 4).tolist() == expected
    assert 0 < sum(expected) < 64


def test_a_successful_network_sorts_real_lists():
    problem = {"sorting_tight": {"parameters": {"wires": 6, "length": 18}}}
    history = coevo.run("coevolution", problem="sorting_tight", problems=problem)
    network = comparators(history["final_host"].item())
    assert history["success"]
    assert 12 <= len(network) == history["final_size"]  # 12 is the proven least for six inputs
    assert all(sorts(network, order) for order in itertools.permutations([3, 1.5, -4, 9, 2, 70]))


@pytest.mark.parametrize("method", [*METHODS, "standard", "lexicase_parasites"])
def test_every_method_serves_a_domain_that_lists_its_problems(method):
    history = coevo.run(
        method, problem=COUNTING, crossover_rate=0, lattice_size=5, stable_generations=2
    )
    assert history["success"]
    assert int(history["final_host"].item()) >= 5
    assert np.array_equal(
        history["best_genome"][:, 0].clip(max=5), 5 - 5 * history["best_true_fitness"].round(6)
    )


def test_a_cell_that_is_chosen_twice_changes_twice():
    totals = []
    settings = {"crossover_rate": 0, "mutation_rate": 1, "lattice_size": 9, "generations": 1}
    coevo.run("random", problem=COUNTING, watch=lambda w: totals.append(w.arena.hosts), **settings)
    assert (totals[1].sum(), totals[1].max() > 1) == (81, True)


def test_the_final_rules_error_rate_is_that_on_unbiased_rings():
    history = coevo.run("standard", problem="density", generations=60, lattice_size=10)
    rings = np.random.default_rng(99).integers(2, size=(10_000, CELLS), dtype=np.uint8)
    rule = from_hex(history["final_host"].item())[None]
    solved = solves(rule, rings, np.zeros(10_000, int), np.arange(10_000))
    assert history["final_true_fitness"] == pytest.approx(1 - solved.mean(), abs=0.025)
    assert not history["success"]


def test_a_ring_gains_only_from_stumping_its_host_and_more_the_easier_it_is():
    def watch(world):
        rings, stumped = world.arena.inputs[world.parasites], world.arena.errors(world.parasites)
        gain = world.method.functions["parasite_fitness"](world.arena)
        assert gain.tolist() == (stumped * abs(rings.mean(axis=1) - 0.5)).tolist()
        gains.append(gain.max())

    gains = []
    coevo.run("coevolution", problem="density", watch=watch, **SMALL)
    assert gains[0] == 0.5  # they start as all zeros


@pytest.mark.parametrize("method", ["complete", "resource_sharing"])
def test_a_method_that_needs_all_problems_is_refused_where_they_are_generated(method):
    with pytest.raises(InputError, match="too many to list"):
        coevo.run(method, problem="density", **SMALL)


@pytest.mark.parametrize(
    ("functions", "settings", "message"),
    [
        ({"errors": None}, {}, "no function errors"),
        ({}, {"crossover_rate": 0.4}, "no function crossover; add it, or set crossover_rate: 0"),
        ({"mutate_problems": None}, {}, "which a method with parasites needs"),
        ({"mutate": lambda rng, hosts: hosts[:, None]}, {}, r"mutate must give .* shape \(\d+,\)"),
        ({"mutate": lambda rng, hosts: hosts + 0.5}, {}, "0.5, which does not fit the type int64"),
        ({"mutate_problems": lambda rng, p: p + 9}, {}, "not one of all_problems"),
        ({"errors": lambda hosts, problems: hosts - problems}, {}, "an error is 0 or more"),
        ({"mutate": lambda hosts: hosts}, {}, r"mutate\(rng, hosts\) is called .* too many"),
        ({"all_problems": lambda wires: wires}, {}, "problem's parameters .* missing .* 'wires'"),
        ({}, {"lattice_size": 1000, "generations": 10**6}, "GB of memory"),
        ({"size": lambda hosts: hosts}, {}, "If it is meant as sizes"),
        ({"all_problems": lambda: [[0], [0, 1]]}, {}, "pad them"),
        ({}, {"max_size": 50}, "max_size is a setting of another domain"),
    ],
)
def test_a_faulty_domain_is_named(functions, settings, message):
    with pytest.raises(InputError, match=message):
        coevo.run(
            "coevolution", problem=COUNTING | functions, **{"crossover_rate": 0} | SMALL | settings
        )
