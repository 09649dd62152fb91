"""Figures 3.1 to 3.6: success and true fitness."""

import numpy as np
import xarray as xr
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from coevo.analysis.quality import FLOOR
from coevo.analysis.statistics import Rate, present
from coevo.config.names import method_name
from coevo.config.published import WILLIAMS
from coevo.render.style import BLACK, COLOURS, GREY, panels, say

ENLARGED_FROM = 1e-4


def success_rates(outcomes: xr.Dataset) -> Figure:
    figure, ((axes,),) = panels(1, 1, 2.8)
    for row, (method, published) in enumerate(WILLIAMS["methods"].items()):
        theirs = Rate(published["successes"], WILLIAMS["runs"])
        ours = Rate.of(outcomes["success"].sel({"method": method}).values)
        for rate, shift, face in ((theirs, -0.15, "white"), (ours, 0.15, COLOURS[method])):
            value, low, high = 100 * np.array(rate.estimate())
            axes.plot([low, high], [row + shift] * 2, color=COLOURS[method])
            axes.plot(value, row + shift, "o", color=COLOURS[method], mfc=face, clip_on=False)
    for label, face in (("published", "white"), ("ours", BLACK)):
        axes.plot([], [], "o", color=BLACK, mfc=face, label=label)
    axes.legend(loc="lower right")
    axes.set_yticks(range(len(WILLIAMS["methods"])), map(method_name, WILLIAMS["methods"]))
    axes.set(xlabel="Successful runs (%)", xlim=(-1, 100))
    axes.invert_yaxis()
    return figure


def clusters(quality_clusters: xr.Dataset) -> Figure:
    figure, ((axes,),) = panels(1, 1, 3.0)
    axes.set(xscale="log", xlim=(FLOOR / 5, 2), xlabel="True fitness of the stable correct host")
    labels = []
    for row, method in enumerate(quality_clusters["method"].values):
        values = present(quality_clusters["true_fitness"].sel({"method": method})).clip(FLOOR)
        spread = np.linspace(-0.3, 0.3, len(values) + 2)[1:-1]  # in order of seed
        axes.scatter(values, row + spread, 16, COLOURS[method], alpha=0.8, linewidths=0)
        labels.append(f"{method_name(method)} ({len(values)})")
    if quality_clusters["break_low"].notnull():
        low, high = float(quality_clusters["break_low"]), float(quality_clusters["break_high"])
        axes.axvspan(max(low, FLOOR), high, color=GREY, alpha=0.12, linewidth=0, zorder=0)
    if not quality_clusters["true_fitness"].count():
        say(axes, "No run succeeded")
    axes.axvline(float(quality_clusters["threshold"]), color=GREY, linestyle="--", linewidth=1)
    _mark_zero(axes.xaxis)
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    return figure


def best_fitness(outcomes: xr.Dataset, method: str) -> Figure:
    runs = outcomes.sel({"method": method})
    won = runs["success"].values
    curves = runs["best_true_fitness"].transpose("generation", "seed").clip(FLOOR)
    ends = runs["last_generation"].values[won], runs["final_true_fitness"].values[won].clip(FLOOR)
    top = 2 * max(present(outcomes["best_true_fitness"].where(np.isfinite)).max(initial=0), 0.5)
    figure, grid = panels(2, 1, 4.8, sharex=True)
    for axes, bottom in zip(grid.flat, (FLOOR / 5, ENLARGED_FROM), strict=True):
        axes.plot(runs["generation"], curves, color=COLOURS[method], linewidth=0.6, alpha=0.6)
        axes.scatter(*ends, 9, BLACK, zorder=3)
        axes.set(yscale="log", ylim=(bottom, top), ylabel="Best true fitness")
    _mark_zero(grid[0, 0].yaxis)
    grid[0, 0].set_title(f"{method_name(method)}: {won.sum()} of {won.size} runs succeed")
    grid[1, 0].set(xlabel="Generation", xlim=(0, 1.01 * max(int(runs["generation"][-1]), 1)))
    return figure


def _mark_zero(axis: Axis) -> None:
    powers = range(-16, 1, 4)
    axis.set_ticks([FLOOR, *(10.0**p for p in powers)], ["0", *(f"$10^{{{p}}}$" for p in powers)])
