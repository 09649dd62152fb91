"""Many runs at once, on all cores."""

import operator
from collections.abc import Iterable, Mapping
from concurrent.futures import as_completed
from typing import Any

import cloudpickle
import loky
import xarray as xr

from coevo.analysis.conditions import outcome_with_hosts, with_condition
from coevo.analysis.run_set import stack
from coevo.config.in_memory import MethodLike, Planner
from coevo.config.reading import Layer
from coevo.domains.worlds import open_world
from coevo.errors import InputError
from coevo.history.runs import execute, warm_up
from coevo.lattice.built_in import ROLES
from coevo.lattice.run import SpatialRun
from coevo.lattice.user.code import UserCode
from coevo.support.process import collect_rarely
from coevo.support.progress import progress

MAX_RUNS = 100_000
# Work is counted in cells × generations, half a microsecond each. Workers take a second to start.
FIXED_WORK, WORTH_WORKERS = 400, 4_000_000
_objects = b""  # in a worker, the pickled things in memory


def run_many(
    methods: MethodLike | Iterable[MethodLike] | Mapping[str, MethodLike],
    seeds: int | Iterable[int],
    *,
    config: Layer | None = None,
    experiment: str | None = None,
    cores: int | None = None,
    **settings: Any,
) -> xr.Dataset:
    """Run every method with every seed, and return the outcomes as `load_experiment` does.

    `methods` is a list, or a mapping from names of your choice. `seeds` is a count or a list.
    Unless `cores` is given, a few seconds' work stays in this process. No more runs go at once
    than fit in memory. All else is as in `run`.
    """
    if cores is not None and cores < 0:
        raise InputError(f"cores cannot be {cores}; leave it out to use all of them")
    planner, seeds = Planner(config, experiment, **settings), _as_seeds(seeds)
    runs = _by_name(planner, methods)
    if len(runs) * len(seeds) > MAX_RUNS:
        raise InputError(f"{len(runs) * len(seeds):,} runs are more than the limit of {MAX_RUNS:,}")
    jobs = [run.checked({**dict(run), "seed": seed}) for run in runs for seed in seeds]
    # Each run unpickles its own copy, so that none sees the state that another left in a closure.
    objects = cloudpickle.dumps(planner.objects)
    work = sum(job.generations * (job.cells + FIXED_WORK) for job in jobs)
    workers = min(len(jobs), cores or (loky.cpu_count() if work > WORTH_WORKERS else 1))
    if workers > 1:
        workers = min(workers, *(_fitting(run, objects) for run in runs))
    with progress(len(jobs), "run") as step:
        for run in runs:  # compiles once for all workers, and finds a faulty method early
            warm_up(run, cloudpickle.loads(objects))
        if workers == 1:
            outcomes = [(_outcome(job, objects), step())[0] for job in jobs]
        else:
            outcomes = _in_parallel(jobs, objects, workers, step)
    parts = iter(outcomes)
    by_method = [stack([next(parts) for _ in seeds], "seed", seeds) for _ in runs]
    whole = stack(by_method, "method", [run.method for run in runs])
    name = planner.problem_name
    return with_condition(whole, name, {"problem": name})


def _fitting(run: SpatialRun, objects: bytes) -> int:
    with open_world(run, UserCode(cloudpickle.loads(objects))) as world:
        return world.domain.memory.at_once()


def _in_parallel(jobs: list[SpatialRun], objects: bytes, workers: int, step: Any) -> list[Any]:
    # New workers for each call: old ones would keep their folder and their imported modules.
    pool = loky.ProcessPoolExecutor(workers, initializer=_receive, initargs=(objects,))
    try:
        futures = [pool.submit(_outcome, job) for job in jobs]
        for future in as_completed(futures):
            future.result()
            step()
        return [future.result() for future in futures]
    finally:
        pool.shutdown(kill_workers=True)


def _receive(objects: bytes) -> None:
    global _objects
    _objects = objects
    collect_rarely()


def _outcome(run: SpatialRun, objects: bytes | None = None) -> xr.Dataset:
    history = execute(run, objects=cloudpickle.loads(objects or _objects))
    return outcome_with_hosts(history.to_dataset()).reset_coords(drop=True)


def _as_seeds(seeds: int | Iterable[int]) -> list[int]:
    try:
        found = seeds if isinstance(seeds, Iterable) else range(min(seeds, MAX_RUNS + 1))
        listed = [operator.index(seed) for seed in found]
    except TypeError:
        raise InputError(f"seeds is a count or a list of whole numbers, not {seeds!r}") from None
    if not listed or len(set(listed)) < len(listed):
        raise InputError("seeds needs at least one seed, and none twice")
    return listed


def _by_name(planner: Planner, methods: Any) -> list[SpatialRun]:
    is_one = isinstance(methods, Mapping) and methods.keys() & set(ROLES)
    if is_one or isinstance(methods, str) or callable(methods):
        methods = [methods]
    named = methods.items() if isinstance(methods, Mapping) else ((None, m) for m in methods)
    runs: list[SpatialRun] = []
    for name, method in named:
        run = planner.plan(method, 0, None if name is None else str(name))
        if not isinstance(run, SpatialRun):
            raise InputError(f"{run.method} works on bit strings; run_many takes lattice methods")
        if run.method in (other.method for other in runs):
            raise InputError(f"two methods are called '{run.method}'; pass a dict of names to them")
        runs.append(run)
    if not runs:
        raise InputError("methods needs at least one method")
    return runs
