"""What several test files share."""

from pathlib import Path
from unittest import mock

import numpy as np

from coevo.config.experiments import plan_run
from coevo.domains.trees.domain import Trees
from coevo.domains.worlds import open_world

ROOT = Path(__file__).parents[1]
METHODS = ["coevolution", "complete", "random", "global_coevolution", "resource_sharing"]
ONE = "% x x"
EXACT = " ".join(["+", *(f"% {ONE} + {ONE} % {ONE} * * {v} {v} * {v} {v}" for v in "xy")])


def planned(method="coevolution", seed=0, **settings):
    return plan_run(method, seed, [], None, settings)


def world(method="coevolution", seed=0, **settings):
    with open_world(planned(method, seed, **settings)) as opened:
        return opened


def world_of(hosts, method="coevolution", parasites=None, **settings):
    """A world whose cells hold the given hosts, in prefix notation."""

    def planted(domain, _):
        return np.array([domain.parse(host) for host in hosts])

    with mock.patch.object(Trees, "random_hosts", planted):
        made = world(method, lattice_size=round(len(hosts) ** 0.5), **settings)
    if parasites is not None:
        made.parasites[:] = parasites
    return made


def line_problem(formula, low, high):
    """Settings for a problem on the whole numbers from low to high."""
    source = {"formula": formula, "variables": {"x": [low, high, 1]}}
    return {"problems": {"line": source}, "problem": "line"}
