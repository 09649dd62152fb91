"""The outcomes of an experiment that the workflow has run."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from coevo.config.experiments import all_points
from coevo.config.reading import Layer, read_config
from coevo.errors import InputError
from coevo.history.file import read_attributes
from coevo.history.identity import Run, identity, is_current, run_from
from coevo.history.paths import method_and_seed, point_histories
from coevo.support.validation import unknown

if TYPE_CHECKING:
    import xarray as xr


def load_experiment(name: str, *, config: Layer | None = None) -> "xr.Dataset":
    """The outcomes of an experiment that has been run, by point, method and seed.

    A point is one problem under one choice of settings.
    The attributes `coevo_version` and `engine_digest` say what made its histories.
    """
    import xarray as xr

    from coevo.analysis.conditions import outcome_with_hosts, with_point
    from coevo.analysis.run_set import RunSet

    settings = read_config(*([] if config is None else [config]))
    if name not in (experiments := all_points(settings)):
        raise InputError(unknown("experiment", name, experiments))
    outcomes, makers, earlier = [], [], set()
    for point in experiments[name]:
        paths = point_histories(settings.results, point)
        for path in paths:
            planned = point.run(*method_and_seed(path))
            makers.append(maker := _maker(Path(path), planned, name))
            if maker["engine_digest"] != identity(planned)["engine_digest"]:
                earlier.add(f"coevo {maker['coevo_version']} (engine {maker['engine_digest']})")
        gathered = RunSet(paths).reduce(outcome_with_hosts, check=True)
        outcomes.append(
            with_point(gathered.assign_attrs(folder=point.name), point.name, point.labels)
        )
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
        if run_from(stored) == planned and is_current(stored, expected):
            return {key: stored[key] for key in ("coevo_version", "engine_digest")}
    raise InputError(f"{path} is missing or out of date: run `snakemake {experiment}`")
