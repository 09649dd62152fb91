"""The outcomes of an experiment that the workflow has run."""

import shlex
import warnings
from functools import cache
from pathlib import Path

import xarray as xr

from coevo.analysis.conditions import outcome_with_hosts, with_condition
from coevo.analysis.run_set import RunSet, joined
from coevo.config.experiments import conditions
from coevo.config.reading import Layer, read_config
from coevo.errors import InputError
from coevo.history.behaviour import behaviour
from coevo.history.file import read_attributes
from coevo.history.identity import changed_files, identity, run_from
from coevo.history.paths import condition_histories, method_and_seed


def load_experiment(name: str, *, config: Layer | None = None) -> xr.Dataset:
    """The outcomes of an experiment that has been run, by point, method and seed.

    A point is one problem under one choice of settings.
    The attributes `coevo_version` and `engine_digest` say what made its histories.
    """
    settings = read_config(*([] if config is None else [config]))
    outcomes, makers, earlier = [], [], set()
    for condition in conditions(settings, name):
        paths = condition_histories(settings.results, condition)
        behaviours = cache(lambda method, runs=condition.runs: behaviour(runs[method]))
        for path in paths:
            method, seed = method_and_seed(path)
            planned = condition.run(method, seed)
            stored = read_attributes(Path(path)) if Path(path).exists() else {}
            fits = stored and run_from(stored) == planned and not changed_files(stored)
            if fits and stored["engine_digest"] != identity(planned)["engine_digest"]:
                earlier.add(f"coevo {stored['coevo_version']} (engine {stored['engine_digest']})")
            elif not (fits and behaviours(method).items() <= stored.items()):
                raise InputError(f"{path} is missing or out of date: {_remedy(name, config)}")
            makers.append(stored)
        gathered = RunSet(paths).reduce(outcome_with_hosts, check=True)
        labelled = gathered.assign_attrs(folder=condition.name)
        outcomes.append(with_condition(labelled, condition.name, condition.labels))
    if earlier:
        made_by = ", ".join(sorted(earlier))
        warnings.warn(f"{name} has histories of another engine: {made_by}", stacklevel=2)
    whole = joined(outcomes, "point", "drop_conflicts")
    keys = ("coevo_version", "engine_digest")
    return whole.assign_attrs({key: " ".join(sorted({m[key] for m in makers})) for key in keys})


def _remedy(name: str, config: Layer | None) -> str:
    command = f"coevo replicate {name} --cores all"
    if isinstance(config, str | Path):
        return f"run `{command} --configfile {shlex.quote(str(config))}`"
    return f"run `{command}`" + ", with this config in a --configfile" * bool(config)
