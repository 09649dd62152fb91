"""The figure that answers each study's question."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from coevo.analysis import studies
from coevo.analysis.conditions import Labels, Points
from coevo.analysis.results import our_rate, published_rate
from coevo.analysis.statistics import Estimate
from coevo.analysis.studies import Arm, arms
from coevo.config.names import method_name
from coevo.config.published import WILLIAMS
from coevo.render.style import BLACK, BLUE, GREY, VERMILION, colours, legend_below, panels

SUCCESSES = "Successful runs (%)"
# For each arm of `mechanisms`: whether its problems adapt to the hosts, and stay in one place.
KINDS = {
    "coevolution": (True, True),
    "parasites_shuffled": (True, False),
    "boosting": (True, False),
    "boosting_complete": (True, False),
    "fixed_parasites": (False, True),
    "drifting_parasites": (False, True),
    "random": (False, False),
}


def confirmation(first: xr.Dataset, fresh: xr.Dataset) -> Figure:
    methods = sorted(WILLIAMS["methods"], key=lambda method: -published_rate(method).successes)
    figure, ((axes,),) = panels(1, 1, 3.6)
    for label, colour, shift, rates in (
        ("published", GREY, -0.25, [published_rate(method) for method in methods]),
        ("first runs", VERMILION, 0, [our_rate(first, method) for method in methods]),
        ("fresh runs", BLUE, 0.25, [our_rate(fresh, method) for method in methods]),
    ):
        for row, rate in enumerate(rates):
            estimate = Estimate(*100 * np.array(rate.estimate()))
            _interval(axes, row + shift, estimate, colour, f"{rate.successes}/{rate.runs}", label)
    _name_rows(axes, [method_name(method) for method in methods])
    axes.set(xlabel=SUCCESSES, xlim=(-1, 100))
    legend_below(figure)
    return figure


def mechanisms(entropy: Points, labels: Labels) -> Figure:
    ranked = sorted(arms(entropy, labels), key=lambda arm: -arm.success.estimate().value)
    figure, ((rates, against),) = panels(1, 2, 3.6, sharey=True, width_ratios=[6, 5])
    bits = [studies.early_entropy(arm) for arm in ranked]
    for row, (arm, diversity) in enumerate(zip(ranked, bits, strict=True)):
        adapts, stays = KINDS.get(arm.key, (False, False))
        kind = f"{'adapt' if adapts else 'do not adapt'}, {'stay' if stays else 'do not stay'}"
        style: dict[str, Any] = {"label": f"Problems {kind} in place", "filled": stays}
        colour, count = BLUE if adapts else VERMILION, "{}/{}".format(*arm.success)
        _interval(
            rates, row, Estimate(*100 * np.array(arm.success.estimate())), colour, count, **style
        )
        _interval(against, row, diversity, colour, "", **style)
    _name_rows(rates, [arm.name for arm in ranked])
    rates.set(xlabel=SUCCESSES, xlim=(0, 100))
    shares = [arm.success.estimate().value for arm in ranked]
    correlation = studies.rank_correlation(shares, [each.value for each in bits])
    window = studies.ENTROPY_WINDOW
    against.set_xlabel(f"Entropy (bits),\ngenerations {window.start} to {window.stop}")
    against.set_title(f"Rank correlation\nwith success: {correlation:.2f}")
    legend_below(figure, 2)
    return figure


def costs(outcomes: Points, labels: Labels, high_quality: float) -> Figure:
    baseline, *others = arms(outcomes, labels)
    others = [arm for arm in others if arm.method != baseline.method]
    figure, ((axes,),) = panels(1, 1, 1.3 + 0.3 * len(others))
    for row, arm in enumerate([baseline, *others]):
        exact = studies.exact(arm, high_quality)
        colour, count = BLUE if row == 0 else BLACK, f"{exact.sum()}/{exact.size} exact"
        _cost(axes, row, arm, exact, colour, count)
    _name_rows(axes, [baseline.name, *(arm.name + studies.swept(arm) for arm in others)])
    axes.set_xlabel("Million evaluations per exact solution")
    return figure


def automata(outcomes: Points, labels: Labels) -> Figure:
    found = list(arms(outcomes, labels))
    palette = colours(arm.key for arm in found)
    figure, ((axes,),) = panels(1, 1, 3.0)
    for row, arm in enumerate(found):
        solved = 100 * studies.performance(arm)
        spread = np.linspace(-0.3, 0.3, len(solved) + 2)[1:-1]  # in order of seed
        axes.scatter(solved, row + spread, 16, palette[arm.key], alpha=0.8, linewidths=0)
    counts = ["{} of {} runs beyond the line".format(*studies.high_performance(a)) for a in found]
    _name_rows(axes, [f"{arm.name}\n{count}" for arm, count in zip(found, counts, strict=True)])
    axes.axvline(100 * studies.HIGH_PERFORMANCE, color=GREY, linestyle="--", linewidth=1)
    axes.set_xlabel("Unbiased rings that the final rule classifies correctly (%)")
    return figure


def sorting(outcomes: Points, labels: Labels) -> Figure:
    figure, grid = panels(1, len(outcomes), 2.4, sharex=True, sharey=True)
    for axes, (point, data) in zip(grid.flat, outcomes.items(), strict=True):
        found = list(arms({point: data}, labels))
        palette = colours(arm.key for arm in found)
        for row, arm in enumerate(found):
            count = "{}/{} correct".format(*arm.success)
            _cost(axes, row, arm, arm.runs["success"].values, palette[arm.key], count)
        _name_rows(axes, [arm.name for arm in found])
        axes.set_title(labels[point]["problem"], parse_math=False)
    figure.supxlabel("Million evaluations per correct network", size="medium")
    return figure


def _cost(axes: Axes, row: int, arm: Arm, solved: np.ndarray, colour: str, count: str) -> None:
    """The count stands above the interval, which has no right end if few runs are solved."""
    value, low, high = np.array(studies.interval(*studies.cost(arm, solved))) / 1e6
    if not solved.any():
        axes.text(0.99, row, count, transform=axes.get_yaxis_transform(), ha="right", size=8)
        return
    _interval(axes, row, Estimate(value, low, high if np.isfinite(high) else value), colour, "")
    axes.text(value, row - 0.15, count, ha="center", size=7)
    if np.isinf(high):
        axes.plot([value, 3 * value], [row, row], ":", color=colour)
    axes.set_xscale("log")
    axes.margins(x=0.15)
    axes.xaxis.set(
        major_locator=LogLocator(subs=(1, 3)), major_formatter="{x:g}", minor_formatter=""
    )


def _interval(
    axes: Axes,
    row: float,
    estimate: Estimate,
    colour: str,
    note: str,
    label: str = "",
    filled: bool = True,
) -> None:
    axes.plot([estimate.low, estimate.high], [row, row], color=colour)
    face = colour if filled else "white"
    axes.plot(estimate.value, row, "o", color=colour, mfc=face, label=label, clip_on=False)
    axes.annotate(note, (estimate.high, row), (5, 0), "data", "offset points", va="center", size=8)


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
