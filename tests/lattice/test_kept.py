"""Hosts and problems that a method keeps."""

import numpy as np
import pytest

import coevo

SMALL = {"lattice_size": 6, "tolerance": 0, "stable_generations": 1000}
GENERATED = {
    "random_hosts": lambda rng, count: rng.normal(size=(count, 2)),
    "mutate": lambda rng, hosts: hosts + rng.normal(size=hosts.shape),
    "crossover": lambda rng, hosts, partners: (hosts + partners) / 2,
    "random_problems": lambda rng, count: rng.normal(size=(count, 2)),
    "mutate_problems": lambda rng, problems: problems + rng.normal(size=problems.shape),
    "errors": lambda hosts, problems: abs(hosts - problems).sum(axis=1),
}
GAME = {key: value for key, value in GENERATED.items() if key != "errors"} | {
    "payoffs": lambda rng, hosts, problems: (hosts[:, 0] - problems[:, 1], problems[:, 0])
}
DOMAINS = {
    "trees": {},
    "trees on many rows": {"problem": (X := np.linspace(1, 2, 5000), X**3)},
    "listed": {"problem": "sorting_tight"},
    "generated": {"problem": GENERATED},
    "automata": {"problem": "density"},
    "game": {"problem": GAME},
}


def local(arena):
    return arena.mean_error(arena.parasites[arena.neighbours])


def run(host_fitness, generations=3, **settings):
    method = {"host_fitness": host_fitness, "parasite_fitness": "own_host_error"}
    return coevo.run(
        method | settings.pop("roles", {}), generations=generations, **SMALL | settings
    )


@pytest.mark.parametrize("domain", DOMAINS)
def test_kept_hosts_and_problems_give_the_same_errors_200_generations_later(domain):
    seen = {}

    def fitness(arena):
        if arena.generation == 10:
            arena.state["kept"] = (
                arena.keep_hosts(arena.hosts),
                arena.keep_problems(arena.parasites),
            )
            seen["then"] = arena.errors(arena.parasites[None]), arena.domain.text(arena.hosts[7])
        if arena.generation == 210:
            (hosts, problems), before = arena.state["kept"], arena.evaluations
            errors = arena.errors(problems[None], hosts=hosts[:, None])
            seen["now"], seen["cost"] = (
                (errors, arena.domain.text(hosts[7])),
                arena.evaluations - before,
            )
        return local(arena)

    run(fitness, 211, **DOMAINS[domain])
    assert np.array_equal(seen["now"][0], seen["then"][0])
    assert seen["now"][1] == seen["then"][1]
    assert seen["cost"] == 36 * 36
    assert len(np.unique(seen["then"][0])) > 1 or domain == "automata"


@pytest.mark.parametrize("domain", ["trees", "generated"])
def test_kept_hosts_and_problems_return_to_the_lattice(domain):
    seen = []

    def hosts_back(arena, hosts):
        first = arena.state.setdefault("hosts", arena.keep_hosts(arena.hosts))
        hosts = arena.mutate(arena.crossover(hosts))
        hosts[:2] = first[[5, 3]]
        return hosts

    def parasites_back(arena, parasites):
        return arena.state.setdefault("parasites", arena.keep_problems(arena.parasites))[::-1]

    def watch(world):
        rows = world.arena.inputs[world.parasites]
        seen.append(([world.host(cell) for cell in range(6)], rows))

    roles = {"host_variation": hosts_back, "parasite_variation": parasites_back}
    run(local, 60, roles=roles, watch=watch, **DOMAINS[domain])
    (first_hosts, first_rows), (last_hosts, last_rows) = seen[0], seen[-1]
    assert last_hosts[:2] == [first_hosts[5], first_hosts[3]]
    assert np.array_equal(last_rows, first_rows[::-1])


def test_keeping_changes_no_history_and_what_is_dropped_is_freed():
    def hoard(arena):
        arena.state.setdefault("all", []).append(arena.keep_hosts(arena.hosts))
        return local(arena)

    def drop(arena):
        arena.state["last"] = arena.keep_hosts(arena.hosts)
        return local(arena)

    trees = {}
    for fitness in (local, hoard, drop):

        def count(world, name=fitness.__name__):
            trees[name] = world.domain.pool.count

        trees[fitness] = run(fitness, 300, watch=count, record="summary").data_digest
    assert trees[local] == trees[hoard] == trees[drop]
    assert trees["drop"] < trees["hoard"] / 2


def stale(use, what):
    def fitness(arena):
        old = arena.state.setdefault("old", getattr(arena, what).copy())
        if arena.generation:
            use(arena, old)
        return local(arena)

    return fitness


@pytest.mark.parametrize(
    ("fitness", "domain", "cause"),
    [
        (stale(lambda a, old: a.domain.text(old[0]), "hosts"), "trees", "not hosts of this"),
        (stale(lambda a, old: a.keep_hosts(old), "hosts"), "trees", "not hosts of this"),
        (stale(lambda a, old: a.mutate(old), "hosts"), "trees", "not hosts of this"),
        (stale(lambda a, old: a.domain.graft(a.hosts, old), "hosts"), "trees", "not hosts of"),
        (lambda a: a.keep_hosts(np.arange(1, 9)), "trees", "not hosts of this"),
        (lambda a: a.keep_hosts(a.hosts + 1), "trees", "not hosts of this"),
        (lambda a: a.keep_hosts(a.hosts + 2**60), "trees", "not hosts of this"),
        (lambda a: a.errors(a.parasites, a.hosts), "trees", "cells must be whole numbers"),
        (lambda a: a.errors(a.parasites, hosts=a.neighbours.T), "listed", "write cells="),
        (lambda a: a.errors(a.parasites, a.keep_hosts(a.hosts)), "trees", "as hosts="),
        (lambda a: a.errors(a.keep_hosts(a.hosts)), "trees", "arena.keep_problems"),
        (stale(lambda a, old: a.errors(old), "parasites"), "generated", "keep_problems"),
        (stale(lambda a, old: a.inputs[old], "parasites"), "generated", "keep_problems"),
        (stale(lambda a, old: a.move(old), "parasites"), "game", "keep_problems"),
        (lambda a: a.errors(np.zeros(36, int)), "game", "keep_problems"),
    ],
)
def test_a_stale_or_invented_number_is_refused(fitness, domain, cause):
    with pytest.raises(coevo.InputError, match=cause):
        run(fitness, **DOMAINS[domain])


def test_hosts_of_another_run_are_refused():
    kept = []

    def fitness(arena):
        kept.append(arena.keep_hosts(arena.hosts))
        return arena.errors(arena.parasites, hosts=kept[0])

    run(fitness)
    with pytest.raises(coevo.InputError, match="another run"):
        run(fitness)


@pytest.mark.parametrize("domain", ["trees", "game"])
def test_the_hall_of_fame_pays_for_its_visitors(domain):
    roles = {"parasite_fitness": "examples/hall_of_fame.py:against_past_hosts"}
    history = run(
        "examples/hall_of_fame.py:against_past_parasites", 5, roles=roles, **DOMAINS[domain]
    )
    assert history["evaluations"] == 36 * (5 * (9 + 1 + 3) + 4 * 3)
