"""Put a run's domain on the lattice. Kernels are slow to import, so a run imports only its own."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from coevo.domains.arrays.run import ArrayRun
from coevo.domains.trees import run as trees
from coevo.domains.trees.notation import initial_hosts
from coevo.domains.trees.settings import TreeSource
from coevo.domains.trees.splits import training_and_test
from coevo.lattice.run import SpatialRun
from coevo.lattice.user.code import UserCode
from coevo.support.memory import Demand
from coevo.support.process import keep_temporary_memory

if TYPE_CHECKING:
    from coevo.lattice.domain import Domain
    from coevo.lattice.evolve import World


@contextmanager
def open_world(run: SpatialRun, code: UserCode | None = None) -> Iterator["World"]:
    """Generation 0 of a run."""
    from coevo.lattice.evolve import World

    keep_temporary_memory()
    rng, code = np.random.default_rng(run.seed), code or UserCode()
    with code.running(run):
        domain = _domain(run, rng, code)
        domain.memory.check()
        yield World(run, domain, rng, code)


class Survey(NamedTuple):
    problems: int
    memory: Demand
    is_game: bool = False


def survey(run: SpatialRun, code: UserCode) -> Survey:
    """What can be known of a run before it starts."""
    if isinstance(run, trees.TreeRun):
        deciding = run.model_dump_json(
            include={"problem", "held_out", "parasite_start", "tolerance"}
        )
        problems, variables = _shape(deciding)
        initial_hosts(run, variables)
        return Survey(problems, trees.memory(run, problems, len(variables)))
    with code.running(run):
        domain = _domain(run, np.random.default_rng(0), code)
    return Survey(domain.problem_count, domain.memory, domain.is_game)


@cache
def _shape(deciding: str) -> tuple[int, tuple[str, ...]]:
    """Cached, since every method and swept value would read the same data again."""
    settings = json.loads(deciding)
    source = TreeSource.checked(settings["problem"])
    problems, _ = training_and_test(source, settings["held_out"], {})
    problems.check_tolerance(settings["tolerance"])
    if settings["parasite_start"] is not None:
        problems.index_of(settings["parasite_start"])
    return len(problems), problems.variables


def _domain(run: SpatialRun, rng: np.random.Generator, code: UserCode) -> "Domain":
    if isinstance(run, trees.TreeRun):
        from coevo.domains.trees.domain import Trees

        return Trees(run, rng, code)

    assert isinstance(run, ArrayRun)
    if run.problem.code:
        from coevo.domains.arrays.domain import ArrayDomain

        return ArrayDomain(code.namespace(run.problem.code), run, rng, code)

    from coevo.domains.automata.domain import Automata

    return Automata(run, rng, code)
