"""The Python interface, for notebooks and scripts."""

import itertools
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coevo.config.experiments import all_points, plan_run
from coevo.config.reading import Layer, read_config
from coevo.config.validation import unknown
from coevo.errors import InputError
from coevo.history.file import read_attributes
from coevo.history.identity import Run, identity, is_current, run_from
from coevo.history.runs import execute

if TYPE_CHECKING:
    import xarray as xr

    from coevo.lattice.evolve import World


def run(
    method: str,
    seed: int = 0,
    *,
    config: Layer | None = None,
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


def load_experiment(name: str, *, config: Layer | None = None) -> "xr.Dataset":
    """The outcomes of an experiment that has been run, by point, method and seed.

    The attributes `coevo_version` and `engine_digest` say what made its histories.
    """
    import xarray as xr

    from coevo.analysis.outcomes import gather_outcomes
    from coevo.analysis.run_set import RunSet

    settings = read_config(*([] if config is None else [config]))
    if name not in (experiments := all_points(settings)):
        raise InputError(unknown("experiment", name, experiments))
    outcomes, makers, earlier = [], [], set()
    for point in experiments[name]:
        runs = RunSet.of(settings.results, point)
        for method, seed in itertools.product(point.runs, point.seeds):
            planned = point.run(method, seed)
            makers.append(maker := _maker(runs.path(method, seed), planned, name))
            if maker["engine_digest"] != identity(planned)["engine_digest"]:
                earlier.add(f"coevo {maker['coevo_version']} (engine {maker['engine_digest']})")
        labels = {"point": point.name, **point.labels}
        coordinates = {key: ("point", [label]) for key, label in labels.items()}
        outcomes.append(gather_outcomes(runs).expand_dims("point").assign_coords(coordinates))
    if earlier:
        made_by = ", ".join(sorted(earlier))
        warnings.warn(f"{name} has histories of another engine: {made_by}", stacklevel=2)
    whole = xr.concat(outcomes, "point", join="outer", combine_attrs="drop_conflicts")
    return whole.assign_attrs({key: " ".join(sorted({m[key] for m in makers})) for key in maker})


def _maker(path: Path, planned: Run, experiment: str) -> dict[str, str]:
    """What made a history that has the planned settings and files, whatever its engine."""
    if path.exists():
        stored = read_attributes(path)
        # An earlier version spells the same settings with fewer keys.
        expected = identity(planned) | {key: stored[key] for key in ("settings", "engine_digest")}
        if run_from(stored) == planned and is_current(path, expected):
            return {key: stored[key] for key in ("coevo_version", "engine_digest")}
    raise InputError(f"{path} is missing or out of date: run `snakemake {experiment}`")
