"""Put a run's domain on the lattice."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from coevo.lattice.domain import Domain
from coevo.lattice.evolve import World
from coevo.lattice.settings import SpatialRun
from coevo.lattice.user.code import UserCode


@contextmanager
def open_world(run: SpatialRun, objects: Mapping[str, Any] | None = None) -> Iterator[World]:
    """Generation 0 of a run. `objects` are the things in memory that its settings name."""
    # Once it has freed a block this large, glibc keeps the memory of smaller temporary arrays.
    # Otherwise it hands each back, and page faults take a fifth of a NumPy domain's time.
    np.empty(2**24, np.uint8)
    rng, code = np.random.default_rng(run.seed), UserCode(objects)
    with code.running(run):
        yield World(run, _domain(run, rng, code), rng, code)


def _domain(run: SpatialRun, rng: np.random.Generator, code: UserCode) -> Domain:
    # Importing kernels takes time, so a run imports only its own domain.
    if not (name := run.problem.domain):
        from coevo.domains.trees.domain import Trees

        return Trees(run, rng, code)

    run.refuse_tree_settings()
    if name == "density":
        from coevo.domains.automata.domain import Automata

        return Automata(run, rng, code)

    from coevo.domains.arrays.domain import ArrayDomain

    return ArrayDomain(code.namespace(name), run, rng, code)
