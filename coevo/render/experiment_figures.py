"""The figures of any spatial experiment: a panel for each condition, a line for each method."""

import math
from collections.abc import Callable

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from coevo.analysis.conditions import Conditions, Labels, measurement_names
from coevo.analysis.outcomes import at_end, runs_of
from coevo.analysis.quality import FLOOR
from coevo.analysis.statistics import mean_band, present
from coevo.config.experiments import MOST_PANELS
from coevo.config.names import method_name
from coevo.errors import InputError
from coevo.render.style import GREY, colours, draw_band, panels

HUGE = 1e300
SUCCESSES = "Successful runs (%)"
LOG_SCALE_RATIO = 10  # over a narrower range, a log scale has hardly a round number to show


def success_by_generation(outcomes: Conditions, labels: Labels) -> Figure:
    return _successes(outcomes, labels, "last_generation", "Generation")


def success_by_evaluations(outcomes: Conditions, labels: Labels) -> Figure:
    figure = _successes(outcomes, labels, "evaluations", "Evaluations")
    costs = np.concatenate([data["evaluations"].values.ravel() for data in outcomes.values()])
    costs = costs[~np.isnan(costs)]
    if costs.min() > 0:  # a run that ends in generation 0 has no place on a log scale
        figure.axes[0].set(xscale="log", xlim=(costs.min() / 2, costs.max() * 1.5))
    return figure


def true_fitness(outcomes: Conditions, labels: Labels) -> Figure:
    def draw(axes: Axes, runs: xr.Dataset, colour: str) -> None:
        curves = runs["best_true_fitness"]
        curves = curves.fillna(at_end(curves)).transpose("seed", "generation")
        # Interpolating between infinities would give NaN, so a huge number stands in for them.
        band = np.quantile(curves.values.clip(max=HUGE), [0.5, 0.25, 0.75], axis=0)
        band[band > HUGE / 10] = np.inf
        if np.isinf(band[0]).any():
            _note(axes, "A gap is an infinite true fitness")
        if (band == 0).any():
            _note(axes, f"A true fitness of 0 is drawn at {floor:g}")
        _draw_curve(axes, np.where(np.isinf(band), np.nan, band.clip(floor)), colour)
        axes.update_datalim([(0, 0), (band.shape[1] - 1, 0)], updatey=False)

    values = np.concatenate(
        [data["best_true_fitness"].values.ravel() for data in outcomes.values()]
    )
    positive = values[(values > 0) & np.isfinite(values)]
    floor = max(FLOOR, 10 ** np.floor(np.log10(positive.min(initial=1)) - 1))
    one_problem = len({each["problem"] for each in labels.values()}) == 1
    label = "Best true fitness" + _sampled(outcomes)
    figure = _by_condition(outcomes, labels, draw, "Generation", label, one_problem)
    for axes in figure.axes:
        if axes.dataLim.y1 > LOG_SCALE_RATIO * axes.dataLim.y0:
            axes.set_yscale("log")
    for axes in figure.axes:
        _keep_to_the_lines(axes)
    return figure


def entropy(entropy: Conditions, labels: Labels) -> Figure:
    label = "Phenotype entropy (bits)" + _sampled(entropy)
    figure = _by_condition(
        entropy, labels, _mean_of("entropy", "Needs record: full"), "Generation", label
    )
    highest = max(float(data["entropy"].fillna(0).max()) for data in entropy.values())
    figure.axes[0].set_ylim(0, highest + 0.3)
    return figure


def measurements(outcomes: Conditions, labels: Labels) -> Figure:
    """A panel for each of the user's own measurements at each condition."""
    curves, titles = {}, {}
    for condition, data in outcomes.items():
        for name in measurement_names(data):
            measured = data[name].dropna("method", how="all")
            curves[f"{condition} {name}"] = xr.Dataset({"measured": measured})
            titles[f"{condition} {name}"] = {"measurement": name, **labels[condition]}
    if not curves:
        raise InputError("these runs have no measurements")
    draw = _mean_of("measured", "Not measured")
    return _by_condition(curves, titles, draw, "Generation", "Mean over runs", share_y=False)


def _successes(outcomes: Conditions, labels: Labels, cost: str, x_label: str) -> Figure:
    def draw(axes: Axes, runs: xr.Dataset, colour: str) -> None:
        spent = np.sort(runs[cost].values[runs["success"].values])
        share = 100 * np.arange(len(spent) + 1) / runs.sizes["seed"]
        x, y = [0, *spent, int(runs[cost].max())], [*share, share[-1]]
        axes.step(x, y, where="post", color=colour)
        axes.plot(x[-1], y[-1], ".", color=colour, clip_on=False)
        axes.set_ylim(-2, 102)
        if not x[-1]:
            _note(axes, "A dot at 0: every run ended in generation 0")

    figure = _by_condition(outcomes, labels, draw, x_label, SUCCESSES)
    for axes, data in zip(figure.axes, outcomes.values(), strict=False):
        if not (data["success"] == 1).any():
            _note(axes, "No run succeeded")
    return figure


def _mean_of(variable: str, absence: str) -> Callable[..., None]:
    def draw(axes: Axes, runs: xr.Dataset, colour: str) -> None:
        if runs[variable].count():
            _draw_curve(axes, np.array(mean_band(runs[variable])), colour)
        else:
            _note(axes, absence)

    return draw


def _draw_curve(axes: Axes, band: np.ndarray, colour: str) -> None:
    is_dot = np.count_nonzero(~np.isnan(band[0])) == 1
    draw_band(axes, np.arange(band.shape[1]), band, colour, marker="." if is_dot else "")


def _keep_to_the_lines(axes: Axes) -> None:
    """A band that reaches a few exact hosts would flatten every median. Let it run off."""
    together = axes.get_shared_y_axes().get_siblings(axes)
    medians = [np.asarray(line.get_ydata()) for each in together for line in each.lines]
    if len(drawn := present(np.concatenate([[], *medians]))):
        highest = max(each.dataLim.y1 for each in together)
        if axes.get_yscale() == "log" and axes.get_ylim()[0] < drawn.min() / 1e3:
            axes.set_ylim(drawn.min() / 1e2, 1.5 * highest)


def _note(axes: Axes, text: str) -> None:
    if text not in (note.get_text() for note in axes.texts):
        place = 0.5, 0.9 - 0.08 * len(axes.texts)
        note = axes.text(*place, text, transform=axes.transAxes, ha="center", size=8, color=GREY)
        note.set_bbox({"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1})


def _sampled(conditions: Conditions) -> str:
    sampled = any("monitored_problems" in data for data in conditions.values())
    return ",\non a sample of the problems" if sampled else ""


def _by_condition(
    conditions: Conditions,
    labels: Labels,
    draw: Callable[..., None],
    x: str,
    y: str,
    share_y: bool = True,
) -> Figure:
    shown = list(conditions)[:MOST_PANELS]
    columns = 2 if len(shown) == 4 else min(len(shown), 3)
    rows = math.ceil(len(shown) / columns)
    figure, grid = panels(rows, columns, 1.4 + 1.8 * rows, sharex=True, sharey=share_y)
    palette = colours(
        dict.fromkeys(m for data in conditions.values() for m in data["method"].values)
    )
    varying = [key for key in labels[shown[0]] if len({each[key] for each in labels.values()}) > 1]
    for axes, condition in zip(grid.flat, shown, strict=False):
        for method in conditions[condition]["method"].values:
            draw(axes, runs_of(conditions[condition], method), palette[method])
        parts = [
            labels[condition][key]
            if key in ("problem", "variant", "measurement")
            else f"{key} = {labels[condition][key]}"
            for key in varying or list(labels[condition])[:1]
        ]
        axes.set_title("\n".join(parts), parse_math=False)
    for axes in grid.flat[len(shown) :]:
        axes.set_visible(False)
    for axes in grid.flat[max(len(shown) - columns, 0) : len(shown)]:
        axes.set_xlabel(x)
        axes.tick_params(labelbottom=True)
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    if len(labels) > len(shown):
        figure.suptitle(f"The first {len(shown)} of {len(labels)} panels")
    figure.supylabel(y, size="medium", multialignment="center")
    lines = [Line2D([], [], color=colour) for colour in palette.values()]
    names = [method_name(method).replace("$", r"\$") for method in palette]
    figure.legend(lines, names, loc="outside lower center", ncols=3)
    return figure
