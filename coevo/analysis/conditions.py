"""The outcomes of a whole experiment as one dataset, which is what Python's calls return."""

import numpy as np
import xarray as xr

from coevo.analysis.diversity import entropy_of
from coevo.analysis.outcomes import HOSTS, outcome_of, settings_of
from coevo.errors import InputError

Conditions = dict[str, xr.Dataset]  # the outcomes at each condition of an experiment
Labels = dict[str, dict[str, str]]  # what sets each condition apart


def outcome_with_hosts(history: xr.Dataset) -> xr.Dataset:
    """All that Python's calls return of a run: its outcome, its entropy and its hosts."""
    hosts = {name: np.array(history[name].item(), object) for name in HOSTS if name in history}
    outcome = outcome_of(history).assign(hosts)
    if "success" in history:  # a game has no phenotypes
        outcome["entropy"] = entropy_of(history)["entropy"]
    return outcome.assign_attrs({k: v for k, v in history.attrs.items() if k == "variables"})


def with_condition(outcomes: xr.Dataset, name: str, labels: dict[str, str]) -> xr.Dataset:
    coordinates = {key: ("point", [label]) for key, label in {"point": name, **labels}.items()}
    return outcomes.expand_dims("point").assign_coords(coordinates)


def by_condition(outcomes: xr.Dataset) -> tuple[Conditions, Labels]:
    """The outcomes of each condition apart, without the runs that it lacks, and its labels."""
    if "settings" not in outcomes:
        raise InputError("expected the outcomes that run_many or load_experiment returns")
    for dimension in {"point", "method", "seed"} - set(outcomes.dims):
        outcomes = outcomes.expand_dims(dimension)  # the caller selected one
    keys = [str(key) for key in outcomes.coords if key not in outcomes.dims]
    conditions, labels = {}, {}
    for name in outcomes["point"].values.tolist():
        runs = outcomes.sel(point=name)
        labels[name] = {key: str(runs[key].item()) for key in keys}
        for dimension in ("method", "seed"):
            runs = runs.dropna(dimension, how="all", subset=["evaluations"])
        if "success" in runs:
            runs["success"] = runs["success"].variable == 1
        conditions[name] = runs.reset_coords(drop=True)
    return conditions, labels


def measurement_names(outcomes: xr.Dataset) -> list[str]:
    settings = (settings_of(outcomes, method) for method in outcomes["method"].values)
    return list(
        {name: 0 for each in settings for name in each["definition"].get("measurements", {})}
    )
