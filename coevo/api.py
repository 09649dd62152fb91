"""The Python interface, for notebooks and scripts."""

import itertools
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coevo.config.experiments import points, single_run
from coevo.config.reading import read_config
from coevo.config.schema import SCHEMA_METHODS
from coevo.errors import InputError
from coevo.history.runs import Run, execute, identity, is_current

if TYPE_CHECKING:
    import xarray as xr

    from coevo.lattice.evolve import World

ConfigSource = str | Path | Mapping[str, Any]


def run(
    method: str,
    seed: int = 0,
    *,
    config: ConfigSource | None = None,
    experiment: str | None = None,
    watch: "Callable[[World], object] | None" = None,
    **settings: Any,
) -> "xr.Dataset":
    """Run a method once, and return its history.

    `config` is a file or a mapping to lay over the default config, and `settings` are keys of
    the config. `watch` is called with a spatial run's world in every generation.
    """
    layers = [] if config is None else [config]
    return execute(plan_run(method, seed, layers, experiment, settings), watch).to_dataset()


def plan_run(
    method: str,
    seed: int,
    layers: list[ConfigSource],
    experiment: str | None,
    settings: Mapping[str, Any],
) -> Run:
    # The config's top level holds the spatial settings, which a bit-string method does not take.
    config = read_config(*layers, {} if method in SCHEMA_METHODS else settings)
    return single_run(config, method, seed, experiment, settings)


def load_experiment(name: str, *, config: ConfigSource | None = None) -> "xr.Dataset":
    """The outcomes of an experiment that has been run, by point, method and seed."""
    import xarray as xr

    from coevo.analysis.outcomes import gather_outcomes
    from coevo.analysis.run_set import RunSet

    settings = read_config(*([] if config is None else [config]))
    outcomes = []
    for point in points(settings, name):
        folder = Path(settings.results_dir) / "runs" / point.name
        runs = RunSet(str(folder), list(point.runs), point.seeds.start, len(point.seeds))
        for method, seed in itertools.product(point.runs, point.seeds):
            path = runs.path(method, seed)
            if not path.exists() or not is_current(path, identity(point.run(method, seed))):
                raise InputError(f"{path} is missing or out of date: run `snakemake {name}`")
        labels = {"point": point.name, **point.labels}
        coordinates = {key: ("point", [label]) for key, label in labels.items()}
        outcomes.append(gather_outcomes(runs).expand_dims("point").assign_coords(coordinates))
    return xr.concat(outcomes, "point", join="outer", combine_attrs="drop_conflicts")
