"""What the evolved hosts look like."""

import json
import textwrap
from collections.abc import Callable
from typing import Literal

import numpy as np
import xarray as xr

from coevo.analysis.outcomes import is_game
from coevo.analysis.run_set import RunSet
from coevo.history.file import open_history
from coevo.history.host import Host
from coevo.history.identity import run_from
from coevo.history.summary import formula_of

LONGEST_TEXT = 300


def best_of_each_method(runs: RunSet, outcomes: xr.Dataset) -> xr.Dataset:
    """The best host that any run gives; among ties, that of the smallest final host."""
    return _best(outcomes, lambda method, seed: open_history(runs.paths[method][seed]))


def best_of_outcomes(runs: xr.Dataset) -> xr.Dataset:
    """The same, from one condition of the outcomes that Python's calls return."""

    def as_history(method: str, seed: int) -> xr.Dataset:
        run = runs.sel({"method": method, "seed": seed})
        settings = json.loads(run["settings"].item()) | {"seed": seed}
        return run.assign_attrs(engine="spatial", settings=json.dumps(settings))

    return _best(runs, as_history)


def _best(outcomes: xr.Dataset, history_of: Callable[[str, int], xr.Dataset]) -> xr.Dataset:
    game = is_game(outcomes)
    scores = outcomes["final_payoff" if game else "final_true_fitness"]
    is_final = xr.ones_like(scores, bool)
    if not game and (found := outcomes.get("best_found_true_fitness")) is not None:
        is_final = (outcomes["success"] == 1) | found.isnull()
        scores = scores.where(is_final, found)
    losses = (-scores if game else scores).clip(max=np.finfo(float).max)
    rows = []
    for method in outcomes["method"].values.tolist():
        keys = [each.sel({"method": method}) for each in (outcomes["final_size"], losses)]
        seed = int(outcomes["seed"][np.lexsort(keys)[0]])
        history, place = history_of(method, seed), {"method": method, "seed": seed}
        which: Literal["final", "best"] = "final" if is_final.sel(place) else "best"
        stored = history["final_host" if which == "final" else "best_found_host"].item()
        text = formula_of(run_from(history.attrs), history, which) or _shortened(stored)
        rows.append((method, seed, scores.sel(place).item(), text))
    return _as_dataset(rows, "method", "seed", "payoff" if game else "true_fitness", "host")


def exact_hosts(runs: RunSet, quality_clusters: xr.Dataset) -> xr.Dataset:
    """The formula of each stable correct host of high quality."""
    rows = []
    for method, paths in runs.paths.items():
        for seed, path in paths.items():
            if quality_clusters["high_quality"].sel({"method": method, "seed": seed}):
                host = Host.from_history(path, "final")
                rows.append((method, seed, len(host), host.describe(), _shortened(host.prefix)))
    return _as_dataset(rows, "method", "seed", "size", "formula", "tree")


def _shortened(text: str) -> str:
    start = textwrap.shorten(text[: 2 * LONGEST_TEXT], LONGEST_TEXT, placeholder=" ...")
    return text if len(text) <= LONGEST_TEXT else start


def _as_dataset(rows: list[tuple], *names: str) -> xr.Dataset:
    return xr.Dataset({name: ("row", [row[i] for row in rows]) for i, name in enumerate(names)})
