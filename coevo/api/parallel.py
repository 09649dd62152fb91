"""Many runs at once, on all cores."""

import operator
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import as_completed
from contextlib import contextmanager
from typing import Any

import loky
import xarray as xr

from coevo.analysis.conditions import outcome_with_hosts, with_condition
from coevo.analysis.run_set import stack
from coevo.api.copies import packed, unpacked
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
    than fit in memory. Each run starts from its own copy of the functions and of all that they
    refer to. If one fails, the error's `outcomes` holds those that finished, or None.
    All else is as in `run`.
    """
    if cores is not None and cores < 0:
        raise InputError(f"cores cannot be {cores}; leave it out to use all of them")
    planner, seeds = Planner(config, experiment, **settings), _as_seeds(seeds)
    runs = _by_name(planner, methods)
    if len(runs) * len(seeds) > MAX_RUNS:
        raise InputError(f"{len(runs) * len(seeds):,} runs are more than the limit of {MAX_RUNS:,}")
    jobs = [run.checked({**dict(run), "seed": seed}) for run in runs for seed in seeds]
    objects, firsts = packed(planner.objects), jobs[:: len(seeds)]
    work = sum(job.generations * (job.cells + FIXED_WORK) for job in jobs)
    workers = min(len(jobs), cores or (loky.cpu_count() if work > WORTH_WORKERS else 1))
    finished: dict[tuple[str, int], xr.Dataset] = {}
    try:
        with progress(len(jobs), "run") as step:
            for job in firsts:  # compiles once for all workers, and finds a faulty method early
                with _isolated(job, objects) as own:
                    warm_up(*own)
                workers = min(workers, _fitting(job, objects)) if workers > 1 else 1
            with _running(jobs, objects, workers) as outcomes:
                for job, outcome in outcomes:
                    finished[job.method, job.seed] = outcome
                    step()
    except BaseException as error:  # an interruption too
        vars(error)["outcomes"] = _together(finished, jobs, planner) if finished else None
        if finished:
            error.add_note(f"This error's `outcomes` holds the {len(finished):,} finished run(s).")
        raise
    return _together(finished, jobs, planner)


def _together(
    finished: dict[tuple[str, int], xr.Dataset], jobs: list[SpatialRun], planner: Planner
) -> xr.Dataset:
    by_method: dict[str, dict[int, xr.Dataset]] = {}
    for job in jobs:
        if (job.method, job.seed) in finished:
            by_method.setdefault(job.method, {})[job.seed] = finished[job.method, job.seed]
    parts = [stack(list(by_seed.values()), "seed", by_seed) for by_seed in by_method.values()]
    whole, name = stack(parts, "method", by_method), planner.problem_name
    whole["settings"][...] = whole["settings"].max("seed")  # even where a run is missing
    return with_condition(whole, name, {"problem": name})


@contextmanager
def _isolated(job: SpatialRun, objects: bytes) -> Iterator[tuple[SpatialRun, dict[str, Any]]]:
    """Copies of a run's settings and objects, so that it sees nothing that another run changed."""
    try:
        with unpacked(objects, job.has_user_code) as copy:
            yield job.model_copy(deep=True), copy
    except Exception as error:
        cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise InputError(f"method '{job.method}', seed {job.seed}: {cause}") from error


def _fitting(job: SpatialRun, objects: bytes) -> int:
    with _isolated(job, objects) as (run, copy), open_world(run, UserCode(copy)) as world:
        return world.domain.memory.at_once()


@contextmanager
def _running(
    jobs: list[SpatialRun], objects: bytes, workers: int
) -> Iterator[Iterator[tuple[SpatialRun, xr.Dataset]]]:
    """Each job with its outcome, as they finish."""
    if workers == 1:
        yield ((job, _outcome(job, objects)) for job in jobs)
        return
    # New workers for each call: old ones would keep their folder and their imported modules.
    pool = loky.ProcessPoolExecutor(workers, initializer=_receive, initargs=(objects,))
    try:
        futures = {pool.submit(_outcome, job): job for job in jobs}
        yield ((futures[future], future.result()) for future in as_completed(futures))
    finally:
        pool.shutdown(kill_workers=True)


def _receive(objects: bytes) -> None:
    global _objects
    _objects = objects
    collect_rarely()


def _outcome(job: SpatialRun, objects: bytes | None = None) -> xr.Dataset:
    with _isolated(job, objects or _objects) as (run, copy):
        history = execute(run, objects=copy)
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
