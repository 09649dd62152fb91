"""The figures of any spatial experiment: a panel for each point, a line for each method."""

import math
from collections.abc import Callable

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coevo.analysis.outcomes import at_end
from coevo.analysis.quality import FLOOR
from coevo.analysis.statistics import mean_band
from coevo.config.names import method_name
from coevo.render.style import colours, draw_band, legend_below, panels, say

Points = dict[str, xr.Dataset]
Labels = dict[str, dict[str, str]]
MOST_PANELS = 36
SUCCESSES = "Successful runs (%)"


def success_by_generation(outcomes: Points, labels: Labels) -> Figure:
    return _by_point(outcomes, labels, _success_by("last_generation"), "Generation", SUCCESSES)


def success_by_evaluations(outcomes: Points, labels: Labels) -> Figure:
    figure = _by_point(outcomes, labels, _success_by("evaluations"), "Evaluations", SUCCESSES)
    costs = [data["evaluations"].values.clip(1) for data in outcomes.values()]
    limits = min(map(np.min, costs)) / 2, max(map(np.max, costs)) * 1.5
    figure.axes[0].set(xscale="log", xlim=limits)
    return figure


def true_fitness(outcomes: Points, labels: Labels) -> Figure:
    def draw(axes: Axes, runs: xr.Dataset, colour: str, label: str) -> None:
        curves = runs["best_true_fitness"]
        curves = curves.fillna(at_end(curves)).clip(FLOOR, 1e300).transpose("seed", "generation")
        band = np.quantile(curves.values, [0.5, 0.25, 0.75], axis=0)
        draw_band(axes, runs["generation"], band, colour, label=label)
        axes.set_yscale("log")

    one_problem = len({each["problem"] for each in labels.values()}) == 1
    return _by_point(outcomes, labels, draw, "Generation", "Best true fitness", one_problem)


def entropy(entropy: Points, labels: Labels) -> Figure:
    def draw(axes: Axes, runs: xr.Dataset, colour: str, label: str) -> None:
        if runs["entropy"].count():
            draw_band(axes, runs["generation"], mean_band(runs["entropy"]), colour, label=label)
        elif not axes.texts:
            say(axes, "Needs record: full")

    figure = _by_point(entropy, labels, draw, "Generation", "Phenotype entropy (bits)")
    highest = max(float(data["entropy"].fillna(0).max()) for data in entropy.values())
    figure.axes[0].set_ylim(0, highest + 0.3)
    return figure


def _success_by(cost: str) -> Callable[..., None]:
    def draw(axes: Axes, runs: xr.Dataset, colour: str, label: str) -> None:
        spent = np.sort(runs[cost].values[runs["success"].values])
        share = 100 * np.arange(len(spent) + 1) / runs.sizes["seed"]
        x, y = [0, *spent, int(runs[cost].max())], [*share, share[-1]]
        axes.step(x, y, where="post", color=colour, label=label)
        axes.set_ylim(-2, 102)

    return draw


def _by_point(
    points: Points, labels: Labels, draw: Callable[..., None], x: str, y: str, share_y: bool = True
) -> Figure:
    shown = list(points)[:MOST_PANELS]
    columns = 2 if len(shown) == 4 else min(len(shown), 3)
    rows = math.ceil(len(shown) / columns)
    figure, grid = panels(rows, columns, 1.4 + 1.8 * rows, sharex=True, sharey=share_y)
    palette = colours(dict.fromkeys(m for data in points.values() for m in data["method"].values))
    varying = [key for key in labels[shown[0]] if len({each[key] for each in labels.values()}) > 1]
    for axes, point in zip(grid.flat, shown, strict=False):
        for method in points[point]["method"].values:
            draw(axes, points[point].sel({"method": method}), palette[method], method_name(method))
        parts = [
            labels[point][key] if key in ("problem", "variant") else f"{key} = {labels[point][key]}"
            for key in varying or ["problem"]
        ]
        axes.set_title("\n".join(parts), parse_math=False)
    for axes in grid.flat[len(shown) :]:
        axes.set_visible(False)
    for axes in grid.flat[max(len(shown) - columns, 0) : len(shown)]:
        axes.set_xlabel(x)
        axes.tick_params(labelbottom=True)
    if len(points) > len(shown):
        figure.suptitle(f"The first {len(shown)} of {len(points)} points")
    figure.supylabel(y, size="medium")
    legend_below(figure, 3)
    return figure
