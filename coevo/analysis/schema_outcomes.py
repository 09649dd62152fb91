"""The runs of one bit-string experiment, side by side."""

import json

import numpy as np
import xarray as xr

from coevo.analysis.peaks import survey
from coevo.analysis.statistics import labelled_band, present
from coevo.config.replication import LONGEST_ENUMERATED
from coevo.history.file import stored_settings
from coevo.schema import cart_pole
from coevo.schema.algorithm import evolve
from coevo.schema.landscapes import landscape
from coevo.schema.settings import SchemaRun

EARLY_GENERATIONS = (10, 20, 40)  # over which the rise in fitness is measured
PARTS_OF_RUN = (0.1, 0.25, 0.5, 1)  # the paper gives no length, so shorter runs are judged too
WITH_ELITE = ("sga", "sga_equal_cost", "host_parasite")


def summarise(histories: dict[str, xr.Dataset]) -> xr.Dataset:
    """Success is judged after equal generations, and within the cheapest method's evaluations."""
    costs = [history["evaluations"].isel(seed=0) for history in histories.values()]
    budget = min(int(cost[-1]) for cost in costs)
    spent = [min(int(cost[: end + 1][-1]) for cost in costs) for end in EARLY_GENERATIONS]
    early = xr.DataArray(spent, {"early": list(EARLY_GENERATIONS)})
    parts = [_summary(history, budget, early) for history in histories.values()]
    summary = xr.concat(parts, "method", data_vars="all", join="outer")
    summary = summary.assign_coords(method=list(histories))
    first = histories.get("host_parasite", next(iter(histories.values())))
    settings = {method: history.attrs["settings"] for method, history in histories.items()}
    summary["settings"] = ("method", np.array(list(settings.values()), object))
    run = stored_settings(first)
    if run["problem"] == "false_peaks" and run["length"] <= LONGEST_ENUMERATED:
        _, _, summary["peaks_by_flip"], summary["peaks_on_axis"] = survey(run["length"])
        kept = {m: _holds_with_elite(each) for m, each in histories.items() if m in WITH_ELITE}
        summary["holds_with_elite"] = xr.Dataset(kept).to_dataarray("method") if kept else np.nan
    return summary.assign(budget=budget, early_budget=early, optimum=float(first["optimum"]))


def _summary(history: xr.Dataset, budget: int, early: xr.DataArray) -> xr.Dataset:
    history = history.reset_coords(drop=True)
    cost = history["evaluations"].isel(seed=0, drop=True)  # the same for every seed
    holds, found = history["best_fitness"] >= history["optimum"], history["evaluations_to_optimum"]
    last = history.sizes["generation"] - 1
    ends = xr.DataArray([int(part * last) for part in PARTS_OF_RUN], {"part": list(PARTS_OF_RUN)})
    summary = history[["evaluations_to_optimum", "best_ever_fitness", "best_ever"]].assign(
        evaluations=cost,
        ever=found >= 0,
        holds=holds.isel(generation=-1, drop=True),
        holds_after=holds.isel(generation=ends).drop_vars("generation"),
        ever_in_budget=(found >= 0) & (found <= budget),
        holds_in_budget=holds.isel(generation=max(int((cost <= budget).sum()) - 1, 0), drop=True),
        early_fitness=history["mean_fitness"].where(cost <= early).mean("generation"),
        first_instances=history["instances"].isel(generation=0, drop=True),
        last_instances=history["instances"].isel(generation=-1, drop=True),
    )
    for name in ("mean_fitness", "best_fitness", "instances"):
        summary[name] = labelled_band(history[name])
    settings = stored_settings(history)
    if settings["problem"] == "false_peaks":
        summary["initial_ones"] = ("seed", _initial_ones(settings, history["seed"].values))
    if settings["problem"] == "cart_pole":
        presence = int(settings["encoding"] == "presence")
        strings = history["best_ever"].values.astype(np.uint8)
        networks = [cart_pole.decode(string, presence) for string in strings]
        summary["hidden"] = ("seed", [len(weights) for weights in networks])
        summary["weights"] = ("seed", [np.count_nonzero(weights) for weights in networks])
        summary["balances"] = ("seed", [cart_pole.share_survived(w) == 1 for w in networks])
    return summary.drop_attrs(deep=False)


def _initial_ones(settings: dict, seeds: np.ndarray) -> list[float]:
    """The share of ones in each run's first hosts, from a replay of generation 0 alone."""
    run = SchemaRun.checked({**settings, "generations": 0})
    problem = landscape(run)
    return [evolve(run, problem, seed)[0].hosts.mean() for seed in seeds.tolist()]


def _holds_with_elite(history: xr.Dataset) -> xr.DataArray:
    """Whether each run ends with the optimum, if it is repeated with its best host always kept."""
    run = SchemaRun.checked({**stored_settings(history), "elite": True})
    problem, seeds = landscape(run), history["seed"].values
    best = [evolve(run, problem, seed)[0].fitness[-1].max() for seed in seeds.tolist()]
    return xr.DataArray(np.array(best) >= problem.optimum, {"seed": seeds})


def settings_of(summary: xr.Dataset, method: str = "host_parasite") -> dict:
    return json.loads(summary["settings"].sel({"method": method}).item())


def time_to_optimum(summary: xr.Dataset, method: str) -> np.ndarray:
    """Each run's evaluations until the optimum; infinite if it never came."""
    spent = present(summary["evaluations_to_optimum"].sel({"method": method}))
    return np.where(spent >= 0, spent, np.inf)


def share_found(summary: xr.Dataset, method: str, evaluations: np.ndarray) -> np.ndarray:
    """The share of runs that have evaluated the optimum within each number of evaluations."""
    return (time_to_optimum(summary, method) <= evaluations[:, None]).mean(axis=1)


def median_time(summary: xr.Dataset, method: str) -> float:
    """Among the runs that found the optimum; NaN if none did."""
    spent = time_to_optimum(summary, method)
    return float(np.median(spent[spent < np.inf])) if (spent < np.inf).any() else np.nan


def found_within(summary: xr.Dataset, generations: int) -> xr.DataArray:
    """Whether each run evaluated the optimum in that many generations."""
    spent = summary["evaluations"].sel(generation=slice(generations)).max("generation")
    found = summary["evaluations_to_optimum"]
    return ((found >= 0) & (found <= spent)).where(found.notnull())


def best_run(summary: xr.Dataset) -> xr.Dataset:
    """The host-parasite run that evaluated the fittest string; the first seed among ties."""
    runs = summary.sel({"method": "host_parasite"})
    return runs.isel(seed=int(np.nanargmax(runs["best_ever_fitness"])))
