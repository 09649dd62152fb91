"""The smallest correct sorting network of each run."""

import numpy as np
import pandas as pd
import xarray as xr
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from coevo.analysis.arms import Arm, arms
from coevo.analysis.conditions import Conditions, Labels
from coevo.analysis.run_set import RunSet
from coevo.analysis.statistics import chance_lower
from coevo.config.published import HILLIS
from coevo.render.intervals import name_rows
from coevo.render.style import BLACK, GREY, colours, panels
from coevo.render.table import Table, number

WIRES, NEAR_HILLIS = 16, 62


def gather(runs: RunSet) -> xr.Dataset:
    kept = ["success", "first_correct_generation", "final_size", "final_host"]
    return runs.reduce(lambda history: history[kept].drop_attrs())


def sizes(arm: Arm) -> pd.Series:
    """By seed. A run without a correct network counts as infinitely large."""
    return arm.runs["final_size"].where(arm.runs["success"], np.inf).to_series()


def table(networks: Conditions, labels: Labels) -> Table:
    found, rows = list(arms(networks, labels)), []
    for arm in found:
        size = sizes(arm)
        data = {"arm": arm.key, **arm.success._asdict(), "smallest": size.min()}
        data |= {"median": size.median(), "near_hillis": (size <= NEAR_HILLIS).sum()}
        shown = {"Method": arm.name, "Correct": "{}/{}".format(*arm.success)}
        shown |= {"Smallest": number(size.min()), "Median": number(size.median())}
        shown[f"At most {NEAR_HILLIS}"] = f"{data['near_hillis']}/{len(size)}"
        if arm is not found[0]:
            data["chance_smaller"], data["p"] = chance_lower(size, sizes(found[0]))
            shown["Chance smaller"] = f"{data['chance_smaller']:.2f}, p = {data['p']:.2g}"
        rows.append((data, shown))
    return Table.of(rows)


def listing(networks: Conditions, labels: Labels) -> Table:
    frame = pd.DataFrame(
        (arm.key, seed, int(size), arm.runs["final_host"].sel(seed=seed).item())
        for arm in arms(networks, labels)
        for seed, size in sizes(arm).items()
        if size < np.inf
    ).reindex(columns=range(4))
    frame.columns = ["arm", "seed", "size", "network"]
    return Table(frame, frame.rename(columns=str.capitalize).astype(str))


def figure(networks: Conditions, labels: Labels) -> Figure:
    found = list(arms(networks, labels))
    palette = colours(arm.key for arm in found)
    drawn, ((axes,),) = panels(1, 1, 1.0 + 0.8 * len(found))
    for row, arm in enumerate(found):
        for size, count in sizes(arm).value_counts().drop(np.inf, errors="ignore").items():
            column, level = np.divmod(np.arange(count), 6)
            x, y = size + 0.13 * (column - column.max() / 2), row + 0.3 - 0.12 * level
            axes.scatter(x, y, 22, palette[arm.key], linewidths=0, zorder=3)
    counts = ["{} of {} correct".format(*arm.success) for arm in found]
    name_rows(axes, [f"{arm.name}\n{count}" for arm, count in zip(found, counts, strict=True)])
    for size in HILLIS["comparators"].values():
        axes.axvline(size, color=GREY, linestyle=":", linewidth=1)
    known = axes.secondary_xaxis("top")
    known.set_ticks([*HILLIS["comparators"].values()], [*HILLIS["comparators"]], size=8)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("Comparators in a run's smallest correct network")
    return drawn


def columns_of(network: list[tuple[int, int]]) -> list[float]:
    """Each goes to the earliest layer that it can, and there aside from any that it would cover."""
    depth, layers = np.zeros(WIRES, int), []
    for pair in network:
        layers.append(depth[list(pair)].max())
        depth[list(pair)] = layers[-1] + 1
    x, start = np.zeros(len(network)), 0.0
    for layer in range(max(layers) + 1):
        taken = np.zeros((WIRES, WIRES), bool)  # by column and wire
        for i in sorted(np.flatnonzero(np.equal(layers, layer)), key=lambda i: network[i]):
            span = slice(network[i][0], network[i][1] + 1)
            column = taken[:, span].any(axis=1).argmin()
            taken[column, span], x[i] = True, start + column
        start += taken.any(axis=1).sum() + 1.5
    return x.tolist()


def diagram(networks: Conditions, labels: Labels) -> Figure:
    drawn, ((axes,),) = panels(1, 1, 3.0)
    arm = min(arms(networks, labels), key=lambda arm: sizes(arm).min())
    run = arm.runs.sel(seed=sizes(arm).idxmin())
    pairs = (each.split("-") for each in run["final_host"].item().split())
    network = [(int(low), int(high)) for low, high in pairs]
    for wire in range(WIRES):
        axes.axhline(wire, color=GREY, linewidth=0.6)
    for x, pair in zip(columns_of(network), network, strict=True):
        axes.plot([x, x], pair, "o-", color=BLACK, markersize=3, linewidth=1)
    title = f"{len(network)} comparators" + ", which do not sort" * (not run["success"])
    axes.set_title(f"{title}: {arm.name.lower()}, seed {int(run['seed'])}")
    axes.set(xticks=[], yticks=range(0, WIRES, 5), ylabel="Wire", ylim=(WIRES - 0.5, -0.5))
    axes.spines[:].set_visible(False)
    return drawn
