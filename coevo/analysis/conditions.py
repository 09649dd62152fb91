"""The outcomes of a whole experiment as one dataset, which is what Python's calls return."""

import json
from collections.abc import Mapping

import numpy as np
import xarray as xr

from coevo.analysis.diversity import entropy_of
from coevo.analysis.outcomes import HOSTS, is_game, outcome_of, settings_of
from coevo.config.names import method_name
from coevo.errors import InputError

Conditions = dict[str, xr.Dataset]  # the outcomes at each condition of an experiment
Labels = dict[str, dict[str, str]]  # what sets each condition apart


def outcome_with_hosts(history: xr.Dataset) -> xr.Dataset:
    """All that Python's calls return of a run: its outcome, its entropy and its hosts."""
    hosts = {name: np.array(history[name].item(), object) for name in HOSTS if name in history}
    outcome = outcome_of(history).assign(hosts)
    if not is_game(history):  # a game has no phenotypes
        outcome["entropy"] = entropy_of(history)["entropy"]
    return outcome.assign_attrs({k: v for k, v in history.attrs.items() if k == "variables"})


def with_condition(outcomes: xr.Dataset, name: str, labels: dict[str, str]) -> xr.Dataset:
    coordinates = {key: ("point", [label]) for key, label in {"point": name, **labels}.items()}
    return outcomes.expand_dims("point").assign_coords(coordinates)


def presented(
    outcomes: xr.Dataset, labels: Mapping[str, str], judge_by: str | None = None
) -> xr.Dataset:
    """With labels for the methods, over those it has, and with what its tables judge by."""
    labels = json.loads(outcomes.attrs.get("labels", "{}")) | dict(labels)
    notes = {"labels": labels and json.dumps(labels), "judge_by": judge_by}
    return outcomes.assign_attrs({key: note for key, note in notes.items() if note})


def label_of(outcomes: xr.Dataset, method: str) -> str:
    return json.loads(outcomes.attrs.get("labels", "{}")).get(method, method_name(method))


def by_condition(outcomes: xr.Dataset) -> tuple[Conditions, Labels]:
    """The outcomes of each condition apart, without the runs that it lacks, and its labels."""
    if "settings" not in outcomes:
        raise InputError("expected the outcomes that run_many or load_experiment returns")
    if is_game(outcomes) and "success" in outcomes:
        raise InputError("games and problems with a true fitness cannot share a table or a figure")
    for dimension in {"point", "method", "seed"} - set(outcomes.dims):
        outcomes = outcomes.expand_dims(dimension)  # the caller selected one
    keys = [str(key) for key in outcomes.coords if key not in outcomes.dims]
    conditions, labels = {}, {}
    for name in outcomes["point"].values.tolist():
        runs = outcomes.sel(point=name)
        labels[name] = {key: str(runs[key].item()) for key in keys}
        for dimension in ("method", "seed"):
            runs = runs.dropna(dimension, how="all", subset=["evaluations"])
        if not is_game(runs):
            runs["success"] = runs["success"].variable == 1
        conditions[name] = runs.reset_coords(drop=True)
    return conditions, labels


def measurement_names(outcomes: xr.Dataset) -> list[str]:
    settings = (settings_of(outcomes, method) for method in outcomes["method"].values)
    return list(
        {name: 0 for each in settings for name in each["definition"].get("measurements", {})}
    )
