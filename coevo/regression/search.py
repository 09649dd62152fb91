"""The run that proposes formulas."""

import time
from collections.abc import Mapping
from typing import Any

import numpy as np

from coevo.analysis.front import Collector
from coevo.api.single import run
from coevo.history.host import Host
from coevo.lattice.evolve import World

# Chosen on half of the benchmark's problems; docs/regression.md reports the other half.
METHOD = "complete"
SETTINGS: dict[str, Any] = {
    "fit_constants": True,
    "constant_range": [-2, 2],
    "constant_deviation": None,
    "initial_root": "function",
    "lattice_size": 15,
    "rank_probability": 0.8,
    "variation": "independent",
    "crossover_rate": 0.3,
    "mutation_rate": 0.6,
    "subtree_mutation": 0.7,
    "restart_every": 60,
    "generations": 100_000,
    "record": "summary",
}
# An exact formula ends the run, after a few more generations in which to lose its idle parts.
ENDING: dict[str, Any] = {"tolerance": 1e-6, "stability": "presence", "stable_generations": 5}
MOST_ROWS = 1_000


def search(
    X: np.ndarray, y: np.ndarray, seed: int, seconds: float | None, settings: Mapping[str, Any]
) -> list[Host]:
    """The front of size against error, for scaled rows in a random order."""
    X, y = X[:MOST_ROWS], y[:MOST_ROWS]
    if np.ptp(y) <= 2 * ENDING["tolerance"]:
        return []
    collector, start = Collector(), None

    def watch(world: World) -> None:
        nonlocal start
        collector(world)
        start = start or time.perf_counter()  # after any compiling
        if seconds is not None and time.perf_counter() - start >= seconds:
            world.stop()

    run(METHOD, seed, problem=(X, y), watch=watch, **SETTINGS | ENDING | dict(settings))
    world, texts = collector.world, collector.dataset()["host"].values
    own = dict(world.settings)["primitives"]
    return [Host(text, world.domain.variables, primitives=own) for text in texts]
