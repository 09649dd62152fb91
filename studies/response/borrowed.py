"""Parasites borrowed from another run of coevolution: as hard as live ones, but deaf."""

import numpy as np

import coevo

DONOR_OFFSET = 500_000  # from a run's seed to its donor's
SHARED = ("lattice_size", "generations", "tolerance", "shuffle")


def replayed(arena: coevo.Arena, parasites: np.ndarray) -> np.ndarray:
    """The donor's parasites in their order, and when they run out, backwards."""
    recorded = _donor(arena)
    there_and_back = [*range(len(recorded)), *range(len(recorded) - 2, 0, -1)]
    return recorded[there_and_back[(arena.generation + 1) % len(there_and_back)]]


def averaged(arena: coevo.Arena, parasites: np.ndarray) -> np.ndarray:
    """Drawn anew from the donor's parasites of all generations."""
    return arena.rng.choice(_donor(arena).ravel(), len(parasites))


def _donor(arena: coevo.Arena) -> np.ndarray:
    """Its parasites by generation, until its first correct host leaves them nothing to find."""
    if "donor" not in arena.state:
        own = arena.settings.model_dump(mode="json")
        settings = {key: own[key] for key in SHARED}
        problem = {key: own["problem"][key] for key in ("formula", "variables")}
        seed = own["seed"] + DONOR_OFFSET
        run = coevo.run("coevolution", seed, problem=problem, stable_generations=0, **settings)
        arena.state["donor"] = run["parasites"].values.reshape(-1, arena.cells)
    return arena.state["donor"]
