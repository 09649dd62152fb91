"""One run: its history, and how its strategies spread."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coevo.config.in_memory import MethodLike, Planner
from coevo.config.reading import Layer
from coevo.errors import InputError
from coevo.history.file import History, read_attributes
from coevo.history.identity import Run
from coevo.history.replay import replay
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
    return execute_with_progress(planner.plan(method, seed), watch, planner.objects).to_dataset()


def execute_with_progress(
    planned: Run,
    watch: "Callable[[World], object] | None" = None,
    objects: Mapping[str, Any] | None = None,
) -> History:
    with progress(planned.generations + 1, "generation") as step:
        return execute(planned, lambda world: (watch and watch(world), step()), objects)


def descent(source: "xr.Dataset | Path | MethodLike", *seed: int, **settings: Any) -> "xr.Dataset":
    """Each cell's parent and phenotype by generation, and the final host's ancestors.

    `source` is a history or its file, which is replayed. If the run used functions or data
    from memory, give the arguments that `run` had instead.
    """
    import xarray as xr

    from coevo.analysis.descent import Genealogist

    genealogist = Genealogist()
    if isinstance(source, xr.Dataset):
        if "engine" not in source.attrs:
            raise InputError("descent traces one run: give it what coevo.run returns")
        replay(source.attrs, genealogist)
    elif isinstance(source, Path) or (isinstance(source, str) and source.endswith(".nc")):
        replay(read_attributes(Path(source)), genealogist)
    elif run(source, *seed, watch=genealogist, **settings).attrs["engine"] != "spatial":
        raise InputError(f"{source} works on bit strings; descent traces a run on the lattice")
    return genealogist.dataset()
