"""Measurements of the failures that chapter 1 names. A config names them without a file."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from coevo.lattice.built_in import built_in

if TYPE_CHECKING:
    from coevo.lattice.arena import Arena


@built_in("measurement")
def lost_gradient(arena: Arena) -> float:
    """The share of neighbourhoods whose hosts all had the same fitness in the last selection."""
    return _share_tied(arena, "host_fitness")


@built_in("measurement")
def lost_parasite_gradient(arena: Arena) -> float:
    """The same for the parasites."""
    return _share_tied(arena, "parasite_fitness")


@built_in("measurement")
def forgetting(arena: Arena) -> float:
    """Of the problems that some host solved a generation ago, the share that none solves now."""
    solved = arena.monitored_solved_by > 0
    # By generation, so that the measurement can be taken under several names.
    seen = arena.state.setdefault("coevo.forgetting", {})
    seen[arena.generation] = solved
    seen.pop(arena.generation - 2, None)
    before = seen.get(arena.generation - 1)
    return np.nan if before is None else np.sum(before & ~solved) / max(before.sum(), 1)


def _share_tied(arena: Arena, role: str) -> float:
    if (fitness := arena.last_fitness.get(role)) is None:
        return np.nan  # there has been no selection by fitness
    return (fitness[arena.neighbours] == fitness[:, None]).all(axis=1).mean()
