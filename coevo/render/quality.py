"""Figures 3.1 to 3.6: success and true fitness."""

import numpy as np
import xarray as xr
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from coevo.analysis.quality import FLOOR
from coevo.analysis.results import our_rate, published_rate
from coevo.analysis.statistics import present
from coevo.config.names import method_name
from coevo.config.published import WILLIAMS
from coevo.render.style import BLACK, COLOURS, GREY, panels, say

ENLARGED_FROM = 1e-4


def success_rates(outcomes: xr.Dataset) -> Figure:
    """Narrower than the others, to stand beside the report's findings and to suit a phone."""
    figure = Figure((4.4, 3.5), layout="constrained")
    axes = figure.subplots()
    methods = sorted(WILLIAMS["methods"], key=lambda method: -published_rate(method).successes)
    for row, method in enumerate(methods):
        colour, theirs, ours = COLOURS[method], published_rate(method), our_rate(outcomes, method)
        for rate, y, face in ((theirs, row - 0.17, "white"), (ours, row + 0.17, colour)):
            value, low, high = 100 * np.array(rate.estimate())
            axes.plot([low, high], [y, y], color=colour)
            axes.plot(value, y, "o", color=colour, mfc=face, clip_on=False)
            axes.text(high + 2.5, y, f"{rate.successes}/{rate.runs}", va="center", size=8)
    for label, face in (("published", "white"), ("ours", BLACK)):
        axes.plot([], [], "o", color=BLACK, mfc=face, label=label)
    axes.legend(loc="lower right")
    axes.set_yticks(range(len(methods)), [method_name(m).replace(" ", "\n") for m in methods])
    axes.set(xlabel="Successful runs (%)", xlim=(-2, 100))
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
        runs = int(quality_clusters["whole_fall"].sel({"method": method}).count())
        labels.append(f"{method_name(method)}\n{len(values)} of {runs} runs")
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
    won = runs["success"].values == 1
    curves = runs["best_true_fitness"].transpose("generation", "seed").clip(FLOOR)
    ends = runs["last_generation"].values[won], runs["final_true_fitness"].values[won].clip(FLOOR)
    top = 2 * max(present(outcomes["best_true_fitness"].where(np.isfinite)).max(initial=0), 0.5)
    figure, grid = panels(2, 1, 4.8, sharex=True)
    for axes, bottom in zip(grid.flat, (FLOOR / 5, ENLARGED_FROM), strict=True):
        axes.plot(runs["generation"], curves, color=COLOURS[method], linewidth=0.6, alpha=0.6)
        axes.scatter(*ends, 9, BLACK, zorder=3)
        axes.set(yscale="log", ylim=(bottom, top), ylabel="Best true fitness")
    _mark_zero(grid[0, 0].yaxis)
    rate = our_rate(outcomes, method)
    grid[0, 0].set_title(f"{method_name(method)}: {rate.successes} of {rate.runs} runs succeed")
    grid[1, 0].set(xlabel="Generation", xlim=(0, 1.01 * max(int(runs["generation"][-1]), 1)))
    return figure


def _mark_zero(axis: Axis) -> None:
    powers = range(-16, 1, 4)
    axis.set_ticks([FLOOR, *(10.0**p for p in powers)], ["0", *(f"$10^{{{p}}}$" for p in powers)])
