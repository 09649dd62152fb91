"""What several test files share."""

from pathlib import Path

from coevo.api import plan_run
from coevo.domains.trees.expression import Host
from coevo.lattice.evolve import World
from coevo.lattice.hosts import Hosts

ROOT = Path(__file__).parents[1]
METHODS = ["coevolution", "complete", "random", "global_coevolution", "resource_sharing"]
ONE = "% x x"
EXACT = " ".join(["+", *(f"% {ONE} + {ONE} % {ONE} * * {v} {v} * {v} {v}" for v in "xy")])


def planned(method="coevolution", seed=0, **settings):
    return plan_run(method, seed, [], None, settings)


def world_of(hosts, method="coevolution", parasites=None, **settings):
    """A world whose cells hold the given hosts, in prefix notation."""
    world = World(planned(method, lattice_size=round(len(hosts) ** 0.5), **settings))
    pool = world.hosts.pool
    parsed = [Host(host, world.problems.variables).parse() for host in hosts]
    trees = [pool.add(*tree)[0] for tree in parsed]
    world.hosts.trees[:] = trees
    Hosts.__init__(world.hosts, pool, world.hosts.trees, world.problems, world.settings)
    if parasites is not None:
        world.parasites.problems[:] = parasites
    return world


def line_problem(formula, low, high):
    """Settings for a problem on the whole numbers from low to high."""
    source = {"formula": formula, "variables": {"x": [low, high, 1]}}
    return {"problems": {"line": source}, "problem": "line"}
