"""The figures of any spatial experiment: a panel for each condition, a line for each method."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, LogLocator, MaxNLocator, NullFormatter

from coevo.analysis.conditions import Conditions, Labels, label_of, measurement_names
from coevo.analysis.outcomes import at_end, at_evaluations, quartiles, runs_of
from coevo.analysis.quality import FLOOR
from coevo.analysis.statistics import Rate, mean_band, present
from coevo.config.experiments import MOST_PANELS
from coevo.config.in_memory import OWN
from coevo.errors import InputError
from coevo.render.style import BLACK, GREY, NARROW, Size, colours, draw_band, given_axes, panels

SUCCESSES, EVALUATIONS = "Successful runs (%)", "Evaluations"
LOG_SCALE_RATIO = 10  # over a narrower range, a log scale has hardly a round number to show
MOST_BUDGETS = 500
PANEL_SHAPE = 1.5  # width over height
Drawn = tuple[Figure, list[Axes]]

# Each figure passes `where` on to `_by_condition`: the user's `ax`, or a `size`.


def success_by_generation(outcomes: Conditions, labels: Labels, **where: Any) -> Figure:
    return _successes(outcomes, labels, "last_generation", "Generation", **where)[0]


def success_by_evaluations(outcomes: Conditions, labels: Labels, **where: Any) -> Figure:
    figure, used = _successes(outcomes, labels, "evaluations", EVALUATIONS, **where)
    costs = _all(outcomes, "evaluations")
    if costs.min() > 0:  # a run that ends in generation 0 has no place on a log scale
        _log_evaluations(used, costs.min() / 2, costs.max() * 1.5)
    return figure


def true_fitness(outcomes: Conditions, labels: Labels, **where: Any) -> Figure:
    def curves(axes: Axes, runs: xr.Dataset) -> tuple[np.ndarray, np.ndarray]:
        best = runs["best_true_fitness"]
        held = best.fillna(at_end(best)).transpose("seed", "generation")
        return runs["generation"].values, held.values

    return _true_fitness(outcomes, labels, curves, "Generation", **where)[0]


def true_fitness_by_evaluations(outcomes: Conditions, labels: Labels, **where: Any) -> Figure:
    def curves(axes: Axes, runs: xr.Dataset) -> tuple[np.ndarray, np.ndarray] | None:
        spent = runs.get("cumulative_evaluations")
        if spent is None or not spent.count("generation").all():
            _note(axes, "Older runs lack evaluations by generation")
            return None
        budgets = np.unique(present(spent))
        budgets = budgets[budgets >= spent.isel(generation=0).max().item()]  # which a fit costs
        budgets = budgets[budgets > 0] if budgets.any() else budgets
        if len(budgets) > MOST_BUDGETS:
            budgets = np.geomspace(budgets[0], budgets[-1], MOST_BUDGETS)
        return budgets, at_evaluations(runs["best_true_fitness"], runs, budgets)

    figure, used = _true_fitness(outcomes, labels, curves, EVALUATIONS, **where)
    if (spent := _all(outcomes, "cumulative_evaluations")).any():
        _log_evaluations(used, spent[spent > 0].min() / 1.5, spent.max() * 1.5)
    return figure


def entropy(entropy: Conditions, labels: Labels, **where: Any) -> Figure:
    label = "Phenotype entropy (bits)" + _sampled(entropy)
    draw = _mean_of("entropy", "Needs record: full")
    figure, used = _by_condition(entropy, labels, draw, "Generation", label, **where)
    for axes in used:
        axes.set_ylim(0, _all(entropy, "entropy").max(initial=0) + 0.3)
    return figure


def payoffs(outcomes: Conditions, labels: Labels, **where: Any) -> Figure:
    def draw(axes: Axes, runs: xr.Dataset, colour: str) -> None:
        for name, style in (("host_payoff", "-"), ("parasite_payoff", "--")):
            band = np.array(mean_band(runs[name]))
            _draw_curve(axes, runs["generation"].values, band, colour, linestyle=style)

    sides = {"Hosts": "-", "Parasites": "--"}
    return _by_condition(outcomes, labels, draw, "Generation", "Mean payoff", sides, **where)[0]


def measurements(
    outcomes: Conditions, labels: Labels, only: str | None = None, **where: Any
) -> Figure:
    """A panel for each of the user's own measurements at each condition."""
    curves, titles = {}, {}
    for condition, data in outcomes.items():
        for name in [name for name in measurement_names(data) if only in (None, name)]:
            measured = data[name].dropna("method", how="all")
            curves[f"{condition} {name}"] = xr.Dataset({"measured": measured}, attrs=data.attrs)
            titles[f"{condition} {name}"] = {"measurement": name, **labels[condition]}
    if not curves:
        raise InputError("these runs have no measurements")
    draw, y = _mean_of("measured", "Not measured"), "Mean over runs"
    return _by_condition(curves, titles, draw, "Generation", y, share_y=False, **where)[0]


def _successes(outcomes: Conditions, labels: Labels, cost: str, x: str, **where: Any) -> Drawn:
    def draw(axes: Axes, runs: xr.Dataset, colour: str) -> None:
        spent = np.sort(runs[cost].values[runs["success"].values])
        counts, x = [*range(len(spent) + 1), len(spent)], [0, *spent, int(runs[cost].max())]
        y, low, high = 100 * np.transpose([Rate(k, runs.sizes["seed"]).estimate() for k in counts])
        axes.fill_between(x, low, high, step="post", color=colour, alpha=0.13, linewidth=0)
        axes.step(x, y, where="post", color=colour)
        axes.plot(x[-1], y[-1], ".", color=colour, clip_on=False)
        axes.set_ylim(-2, 102)
        if not x[-1]:
            _note(axes, "A dot at 0: every run ended in generation 0")

    figure, used = _by_condition(outcomes, labels, draw, x, SUCCESSES, **where)
    for axes, data in zip(used, outcomes.values(), strict=False):
        if not (data["success"] == 1).any():
            _note(axes, "No run succeeded")
    return figure, used


def _true_fitness(
    outcomes: Conditions, labels: Labels, curves: Callable[..., Any], x: str, **where: Any
) -> Drawn:
    """`curves` gives a method's places on the x axis, and each run's fitness there."""

    def draw(axes: Axes, runs: xr.Dataset, colour: str) -> None:
        if not (found := curves(axes, runs)):
            return
        x, band = found[0], quartiles(found[1])
        if np.isinf(band[0]).any():
            _note(axes, "A gap is an infinite true fitness")
        if (band == 0).any():
            _note(axes, f"A true fitness of 0 is drawn at {floor:g}")
        _draw_curve(axes, x, np.where(np.isinf(band), np.nan, band.clip(floor)), colour)
        axes.update_datalim([(x[0], 0), (x[-1], 0)], updatey=False)

    values = _all(outcomes, "best_true_fitness")
    floor = max(FLOOR, 10 ** np.floor(np.log10(values[values > 0].min(initial=1)) - 1))
    one_problem = len({each["problem"] for each in labels.values()}) == 1
    label = "Best true fitness" + _sampled(outcomes)
    figure, used = _by_condition(outcomes, labels, draw, x, label, share_y=one_problem, **where)
    for axes in used:
        if axes.dataLim.y1 > LOG_SCALE_RATIO * axes.dataLim.y0:
            axes.set_yscale("log")
    for axes in used:
        _keep_to_the_lines(axes)
    return figure, used


def _all(conditions: Conditions, name: str) -> np.ndarray:
    return np.concatenate([present(data.get(name, [])) for data in conditions.values()])


def _log_evaluations(used: list[Axes], low: float, high: float) -> None:
    for axes in used:
        axes.set(xscale="log", xlim=(low, high))
        steps = (1,) if high > 100 * low else (1, 3)
        axes.xaxis.set_major_locator(LogLocator(subs=steps))
        axes.xaxis.set(major_formatter=EngFormatter(sep=""), minor_formatter=NullFormatter())


def _mean_of(variable: str, absence: str) -> Callable[..., None]:
    def draw(axes: Axes, runs: xr.Dataset, colour: str) -> None:
        if runs[variable].count():
            band = np.array(mean_band(runs[variable]))
            _draw_curve(axes, runs["generation"].values, band, colour)
        else:
            _note(axes, absence)

    return draw


def _draw_curve(axes: Axes, x: np.ndarray, band: np.ndarray, colour: str, **line: Any) -> None:
    is_dot = np.count_nonzero(~np.isnan(band[0])) == 1
    draw_band(axes, x, band, colour, marker="." if is_dot else "", **line)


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
        note.set_in_layout(False)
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
    styles: dict[str, Any] | None = None,
    share_y: bool = True,
    ax: Any = None,
    size: Size | None = None,
) -> Drawn:
    """`styles` names the kinds of line, where a method has several."""
    shown = list(conditions)[: MOST_PANELS if ax is None else None]
    if ax is None:
        figure, used = _grid(len(shown), size, share_y, x, y)
    else:
        figure, used = given_axes(ax, len(shown))
        for axes in used:
            axes.set(xlabel=x, ylabel=y)
    names = {m: label_of(data, m) for data in conditions.values() for m in data["method"].values}
    palette = colours(names)
    varying = [key for key in labels[shown[0]] if len({each[key] for each in labels.values()}) > 1]
    for axes, condition in zip(used, shown, strict=True):
        for method in conditions[condition]["method"].values:
            draw(axes, runs_of(conditions[condition], method), palette[method])
        parts = [
            labels[condition][key]
            if key in ("problem", "variant", "measurement")
            else f"{key} = {labels[condition][key]}"
            for key in varying or list(labels[condition])[:1]
        ]
        axes.set_title("\n".join(part for part in parts if part != OWN), parse_math=False)
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    if len(labels) > len(shown):
        figure.suptitle(f"The first {len(shown)} of {len(labels)} panels")

    lines = [Line2D([], [], color=colour) for colour in palette.values()]
    lines += [Line2D([], [], color=BLACK, linestyle=style) for style in (styles or {}).values()]
    texts = [text.replace("$", r"\$") for text in (*names.values(), *(styles or ()))]
    if ax is None:
        entry = 0.5 + 0.06 * max(map(len, texts))  # inches
        columns = int(np.clip(figure.get_figwidth() // entry, 1, 4 if styles else 3))
        font = "small" if figure.get_figwidth() < NARROW else None
        figure.legend(lines, texts, loc="outside lower center", ncols=columns, fontsize=font)
    else:
        used[0].legend(lines, texts, fontsize="small", frameon=False)
    return figure, used


def _grid(count: int, size: Size | None, share_y: bool, x: str, y: str) -> Drawn:
    columns = 2 if count == 4 else min(count, 3)
    if size:
        fitting = math.sqrt(count * size[0] / size[1] / PANEL_SHAPE)
        columns = int(np.clip(round(fitting), 1, count))
    rows = math.ceil(count / columns)
    figure, grid = panels(rows, columns, 1.4 + 1.8 * rows, sharex=True, sharey=share_y)
    if size:
        figure.set_size_inches(size)
    for axes in grid.flat[count:]:
        axes.set_visible(False)
    for axes in grid.flat[count - columns : count]:
        axes.set_xlabel(x)
        axes.tick_params(labelbottom=True)
    figure.supylabel(y, size="medium", multialignment="center")
    return figure, list(grid.flat[:count])
