"""Time a spatial run in a process of its own, so that its peak memory is its own too."""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from coevo.config.experiments import plan_run
from coevo.lattice.evolve import World
from coevo.pipeline.warm_up import warm_up

Tables = dict[str, list[dict[str, Any]]]


class Timing(NamedTuple):
    seconds: np.ndarray  # for each generation; the first includes the set-up, the last the finish
    steps: int
    megabytes: float


def timed_run(method: str, seed: int, **settings: Any) -> Timing:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_time, method, seed, settings).result()


def _time(method: str, seed: int, settings: dict[str, Any]) -> Timing:
    warm_up("spatial")
    run = plan_run(method, seed, [], None, settings)
    clock = [time.perf_counter()]
    world = World(run)
    world.evolve(lambda _: clock.append(time.perf_counter()))
    clock[-1] = time.perf_counter()
    seconds = np.array([end - start for start, end in pairwise(clock)])
    return Timing(seconds, world.hosts.scores.steps, _peak_megabytes())


def _peak_megabytes() -> float:
    if sys.platform == "linux":  # where getrusage would report the parent's peak if it is higher
        status = Path("/proc/self/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def fastest(action: Callable[[], object], repeats: int = 3) -> float:
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - start)
    return min(seconds)
