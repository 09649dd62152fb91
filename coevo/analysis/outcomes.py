"""How every run of an experiment ended, and its curves by generation."""

import json

import numpy as np
import xarray as xr

from coevo.analysis.run_set import RunSet
from coevo.history.file import stored_settings

HOSTS = ("final_host", "best_found_host")
# Read back from a file, an array of text pads every host to the longest: gigabytes.
LEFT_OUT = (*HOSTS, "best_host")
HUGE = 1e300


def gather_outcomes(runs: RunSet) -> xr.Dataset:
    return runs.reduce(outcome_of, check=True)


def outcome_of(history: xr.Dataset) -> xr.Dataset:
    small = [name for name, each in history.items() if each.dims in ((), ("generation",))]
    outcome = history[[name for name in small if name not in LEFT_OUT]].drop_attrs(deep=False)
    settings = stored_settings(history)
    del settings["seed"]
    outcome["settings"] = np.array(json.dumps(settings), object)
    outcome["last_generation"] = history.sizes["generation"] - 1
    if "solved_by" in history:
        hosts = settings["lattice_size"] ** 2
        outcome["solved_random"] = history["solved_by"].mean("problem") / hosts
    return outcome


def runs_of(data: xr.Dataset, method: str) -> xr.Dataset:
    """One method's runs, without the seeds that only other methods have."""
    runs = data.sel({"method": method}, drop=True)
    for name in {"first_correct_generation", "final_payoff"} & set(runs):  # no run has both
        runs = runs.isel(seed=runs[name].notnull().values)
    return runs.assign(success=runs["success"] == 1) if "success" in runs else runs


def is_game(outcomes: xr.Dataset) -> bool:
    return "final_payoff" in outcomes


def settings_of(outcomes: xr.Dataset, method: str) -> dict:
    return json.loads(outcomes["settings"].sel({"method": method}).values[0])


def before_discovery(curve: xr.DataArray, runs: xr.Dataset) -> xr.DataArray:
    """A curve from generation 1 until the run's first correct host, and NaN elsewhere."""
    first, now = runs["first_correct_generation"], curve["generation"]
    return curve.where((now > 0) & ((first < 0) | (now < first)))


def at_end(curve: xr.DataArray) -> xr.DataArray:
    """Each run's last value that is not NaN."""
    last = (curve.notnull() * curve["generation"]).max("generation")
    return curve.sel(generation=last).drop_vars("generation")


def at_evaluations(curve: xr.DataArray, runs: xr.Dataset, budgets: np.ndarray) -> np.ndarray:
    """By seed and budget, a curve in the last generation that the budget pays for."""
    spent, values = (
        each.transpose("seed", "generation").values
        for each in (runs["cumulative_evaluations"], curve)
    )
    # The NaN that pads a shorter run sorts last, so that run keeps its last value.
    paid = [np.searchsorted(row, budgets, side="right") - 1 for row in spent]
    return np.take_along_axis(values, np.array(paid), axis=1)


def quartiles(values: np.ndarray) -> np.ndarray:
    """The median, and the lower and upper quartile, along the first axis."""
    # Interpolating between infinities would give NaN, so a huge number stands in for them.
    found = np.quantile(values.clip(-HUGE, HUGE), [0.5, 0.25, 0.75], axis=0)
    return np.where(abs(found) > HUGE / 10, np.copysign(np.inf, found), found)


def hardness(outcomes: xr.Dataset, than: str) -> xr.DataArray:
    """For each run, how much less its hosts solve of their local parasites than of `than`."""
    gap = outcomes[than] - outcomes["solved_local"]
    return before_discovery(gap, outcomes).mean("generation")
