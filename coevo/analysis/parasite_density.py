"""Where on the problem grid the parasites are, and which problems the hosts solve."""

import numpy as np
import xarray as xr
from scipy.stats import rankdata

from coevo.analysis.run_set import RunSet
from coevo.history.host import Host

REGIONS = ("edge", "centre", "corners")
SNAPSHOTS = 10  # generations of a run at which its best host is evaluated again


def gather_density(runs: RunSet, outcomes: xr.Dataset) -> xr.Dataset:
    """Shares by region for every run with parasites, and the whole grid for one run a method."""
    has_parasites = outcomes["solved_local"].notnull().any(["seed", "generation"])
    methods = outcomes["method"][has_parasites].values.tolist()
    result = runs.only(*methods).reduce(by_region)
    examples = []
    for method in methods:
        seed = example_seed(outcomes.sel({"method": method}))
        example = runs.only(method, seed=seed).reduce(_on_grid)
        examples.append(example.squeeze("seed", drop=True).assign(example_seed=("method", [seed])))
    first = outcomes["first_correct_generation"].sel({"method": methods})
    return xr.merge([result, xr.concat(examples, "method", join="outer"), first], join="outer")


def example_seed(outcomes: xr.Dataset) -> int:
    """The successful run with the (lower) median generation of discovery, or else the first."""
    seeds, won = outcomes["seed"].values, outcomes["success"].values == 1
    order = np.argsort(outcomes["first_correct_generation"].values[won], kind="stable")
    return int(seeds[won][order[(len(order) - 1) // 2]] if won.any() else seeds[0])


def regions(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """For each of REGIONS, which problems lie in it.

    The edge is the outermost ring. The centre is the middle third of both axes, and the corners
    are the outer thirds of both.
    """
    outward = np.array([abs(_from_centre(axis)) for axis in (x, y)])
    middle = outward < 1 / 3
    return np.array([np.isclose(outward, 1).any(axis=0), middle.all(axis=0), ~middle.any(axis=0)])


def blocks(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Which problems lie in each block, when both axes are cut in three. The centre is first."""
    across, up = (np.sign(v) * (abs(v) >= 1 / 3) % 3 for v in map(_from_centre, (x, y)))
    return 3 * across + up == np.arange(9)[:, None]


def _from_centre(axis: np.ndarray) -> np.ndarray:
    return 2 * (axis - axis.min()) / np.ptp(axis) - 1


def parasite_counts(history: xr.Dataset) -> np.ndarray:
    """Parasites by generation and problem."""
    lattices, problems = history["parasites"].values, history.sizes["problem"]
    return np.array([np.bincount(lattice.ravel(), minlength=problems) for lattice in lattices])


def by_region(history: xr.Dataset) -> xr.Dataset:
    x, y, counts = history["x"].values, history["y"].values, parasite_counts(history)
    inside = regions(x, y)
    cells = history.sizes["row"] * history.sizes["column"]
    solved = history["solved_by"].values / cells
    by_most = solved > 0.5
    forgotten = np.append(np.nan, (by_most[:-1] & ~by_most[1:]).mean(axis=1))
    by_any = solved > 0
    lost = (by_any[:-1] & ~by_any[1:]).sum(axis=1) / by_any[:-1].sum(axis=1).clip(1)
    dimensions = ("generation", "region")
    return xr.Dataset(
        {
            "parasite_share": (dimensions, counts @ inside.T / cells),
            "block_share": (("generation", "block"), counts @ blocks(x, y).T / cells),
            "solved_share": (dimensions, solved @ inside.T / inside.sum(axis=1).clip(1)),
            "even_share": ("region", inside.mean(axis=1)),
            "forgotten": ("generation", forgotten),
            "forgetting": ("generation", np.append(np.nan, lost)),
            "known": ("generation", np.append(np.nan, by_most[:-1].mean(axis=1))),
            "error_percentile": error_percentile(history, counts),
        },
        {"generation": history["generation"].values, "region": list(REGIONS)},
    )


def error_percentile(history: xr.Dataset, counts: np.ndarray) -> float:
    """The parasites' mean percentile among the best host's errors; an even spread gives 50.

    It is averaged over evenly spaced generations before the first correct host.
    """
    first = int(history["first_correct_generation"])
    last = (first if first >= 0 else len(counts)) - 1
    if last < 1:
        return np.nan
    points, percentiles = {name: history[name].values for name in "xy"}, []
    for generation in np.unique(np.linspace(1, last, SNAPSHOTS).round().astype(int)):
        values = Host.from_history(history, generation)(**points)
        ranks = rankdata(np.fmin(abs(history["target"].values - values), np.inf))
        percentiles.append(np.average(ranks - 0.5, weights=counts[generation]) / len(ranks))
    return 100 * float(np.mean(percentiles))


def _on_grid(history: xr.Dataset) -> xr.Dataset:
    x, y = np.unique(history["x"]), np.unique(history["y"])
    counts = parasite_counts(history).reshape(-1, len(x), len(y))
    density = counts / counts.sum(axis=(1, 2), keepdims=True)
    return xr.Dataset(
        {"density": (("generation", "x", "y"), density, {"long_name": "share of the parasites"})},
        {"generation": history["generation"].values, "x": x, "y": y},
    )
