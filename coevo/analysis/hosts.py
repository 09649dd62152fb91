"""What the evolved hosts look like."""

import textwrap

import numpy as np
import xarray as xr

from coevo.analysis.run_set import RunSet
from coevo.domains.display.hosts import formula_of
from coevo.domains.trees.display.host import Host
from coevo.history.file import open_history
from coevo.history.identity import run_from

LONGEST_TEXT = 300


def best_of_each_method(runs: RunSet, outcomes: xr.Dataset) -> xr.Dataset:
    """The host with the lowest true fitness in any run; the first seed among ties."""
    found = outcomes["best_found_true_fitness"].clip(max=np.finfo(float).max)
    rows = []
    for method, paths in runs.paths.items():
        seed = int(found.sel({"method": method}).idxmin("seed"))
        history = open_history(paths[seed])
        formula = formula_of(run_from(history.attrs), history, "best")
        text = formula or history["best_found_host"].item()
        fitness = history["best_found_true_fitness"].item()
        rows.append((method, seed, fitness, _shortened(text)))
    return _as_dataset(rows, "method", "seed", "true_fitness", "host")


def exact_hosts(runs: RunSet, quality_clusters: xr.Dataset) -> xr.Dataset:
    """The formula of each stable correct host of high quality."""
    rows = []
    for method, paths in runs.paths.items():
        for seed, path in paths.items():
            if quality_clusters["high_quality"].sel({"method": method, "seed": seed}):
                host = Host.from_history(open_history(path))
                rows.append((method, seed, len(host), host.describe(), _shortened(host.prefix)))
    return _as_dataset(rows, "method", "seed", "size", "formula", "tree")


def _shortened(text: str) -> str:
    start = textwrap.shorten(text[: 2 * LONGEST_TEXT], LONGEST_TEXT, placeholder=" ...")
    return text if len(text) <= LONGEST_TEXT else start


def _as_dataset(rows: list[tuple], *names: str) -> xr.Dataset:
    return xr.Dataset({name: ("row", [row[i] for row in rows]) for i, name in enumerate(names)})
