"""Clocks, and a spatial run in a process of its own, so that its peak memory is its own too."""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, NamedTuple, cast

import numpy as np

from benchmarks.memory import peak_megabytes
from coevo.config.experiments import plan_run
from coevo.domains.trees.domain import Trees
from coevo.domains.worlds import open_world
from coevo.history.runs import warm_up
from coevo.lattice.run import SpatialRun


class Timing(NamedTuple):
    seconds: np.ndarray  # for each generation; the first includes the set-up, the last the finish
    steps: int
    megabytes: float


def spatial_run(method: str, seed: int, *layers: Any, **settings: Any) -> SpatialRun:
    return cast(SpatialRun, plan_run(method, seed, layers, settings=settings))


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a function in a new process."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def timed_run(method: str, seed: int, **settings: Any) -> Timing:
    return apart(_time, method, seed, settings)


def _time(method: str, seed: int, settings: dict[str, Any]) -> Timing:
    run = spatial_run(method, seed, **settings)
    warm_up(run)
    clock = [time.perf_counter()]
    with open_world(run) as world:
        world.evolve(lambda _: clock.append(time.perf_counter()))
    clock[-1] = time.perf_counter()
    evaluator = cast(Trees, world.domain).evaluator
    assert evaluator
    return Timing(np.diff(clock), evaluator.steps, peak_megabytes())


def fastest(action: Callable[[], object], repeats: int = 3) -> float:
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - start)
    return min(seconds)
