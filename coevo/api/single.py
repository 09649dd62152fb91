"""One run: its history, how its strategies spread, its front and its time shift."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coevo.config.in_memory import MethodLike, Planner
from coevo.config.reading import Layer
from coevo.errors import InputError
from coevo.history.file import History, read_attributes
from coevo.history.identity import Run
from coevo.history.replay import remember, replay
from coevo.history.runs import execute
from coevo.support.progress import progress

if TYPE_CHECKING:
    import xarray as xr

    from coevo.lattice.evolve import World


def run(
    method: MethodLike,
    seed: int = 0,
    *,
    config: Layer | None = None,
    experiment: str | None = None,
    watch: "Callable[[World], object] | None" = None,
    **settings: Any,
) -> "xr.Dataset":
    """Run a method once, and return its history.

    `method` is a name in the config, a mapping from roles to functions, or one function, which
    is then the hosts' fitness. `config` is a file or a mapping to lay over the default config.
    `watch` is called with the world in every generation. `settings` are keys of the config, and:

    - `problem`: a name, `(X, y)`, a DataFrame, a domain, a file, or a problem's mapping.
    - `target`, `inputs`: the columns of a DataFrame to predict, and to predict from.
    - `test`: data that evolution never sees, in the same form as `problem`.
    - `parameters`: keyword arguments for the method's functions.
    - `measurements`: functions of the arena by name, whose values go into the history.
    """
    planner = Planner(config, experiment, **settings)
    history = execute_with_progress(planner.plan(method, seed), watch, planner.objects).to_dataset()
    remember(planner.objects, history)
    return history


def execute_with_progress(
    planned: Run,
    watch: "Callable[[World], object] | None" = None,
    objects: Mapping[str, Any] | None = None,
) -> History:
    with progress(planned.generations + 1, "generation") as step:
        return execute(planned, lambda world: (watch and watch(world), step()), objects)


def descent(source: "xr.Dataset | Path | MethodLike", *seed: int, **settings: Any) -> "xr.Dataset":
    """Each cell's parent and phenotype by generation, and the final host's ancestors.

    `source` is a history or its file, which is replayed, or else the arguments of `run`.
    """
    from coevo.analysis.descent import Genealogist

    _watch(genealogist := Genealogist(), "descent", source, seed, settings)
    return genealogist.dataset()


def front(source: "xr.Dataset | Path | MethodLike", *seed: int, **settings: Any) -> "xr.Dataset":
    """By size, the hosts of any generation whose error is lower than that of all smaller ones.

    `coevo.table` and `coevo.figure` show it. `source` is as in `descent`.
    """
    from coevo.analysis.front import Collector

    _watch(collector := Collector(), "front", source, seed, settings)
    return collector.dataset()


def time_shift(
    source: "xr.Dataset | Path | MethodLike", *seed: int, every: int = 10, **settings: Any
) -> "xr.Dataset":
    """Test the hosts of every so many generations on the parasites of each of those generations.

    `error` is the mean error on parasites anywhere, and `local_error` on those of a host's own
    neighbourhood. `solved` and `local_solved` are the shares within the tolerance. A game has no
    such shares, and its error is minus the host's payoff. Where there are too many pairs, a fixed
    sample stands for them, and `sampled` says so. `source` is as in `descent`.
    """
    from coevo.analysis.time_shift import Archivist

    _watch(archivist := Archivist(every), "time_shift", source, seed, settings)
    return archivist.dataset()


def _watch(
    watch: "Callable[[World], object]",
    caller: str,
    source: "xr.Dataset | Path | MethodLike",
    seed: tuple[int, ...],
    settings: dict[str, Any],
) -> None:
    """Show `watch` the run of a history, of a file, or of the arguments of `run`."""
    import xarray as xr

    is_file = isinstance(source, Path) or (isinstance(source, str) and source.endswith(".nc"))
    if (is_file or isinstance(source, xr.Dataset)) and (seed or settings):
        advice = "; write every= before the number of generations" * (caller == "time_shift")
        raise InputError(f"a history has its own seed and settings{advice * bool(seed)}")
    if isinstance(source, xr.Dataset):
        if "engine" not in source.attrs:
            raise InputError(f"{caller} follows one run: give it what coevo.run returns")
        replay(source.attrs, watch)
    elif isinstance(source, Path) or is_file:
        replay(read_attributes(Path(str(source))), watch)
    elif run(source, *seed, watch=watch, **settings).attrs["engine"] != "spatial":
        raise InputError(f"{source} works on bit strings; {caller} follows a run on the lattice")
