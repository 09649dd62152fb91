"""Estimates with intervals, in a row for each arm of a study: drawn, and as a table's cells."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator

from coevo.analysis.arms import Arm, cost, interval
from coevo.analysis.statistics import Estimate, Rate
from coevo.render.table import interval_columns


def draw_cost(axes: Axes, row: int, arm: Arm, solved: np.ndarray, colour: str, count: str) -> None:
    """The count stands above the interval, which has no right end if few runs are solved."""
    value, low, high = np.array(interval(*cost(arm, solved))) / 1e6
    if not solved.any():
        axes.text(0.99, row, count, transform=axes.get_yaxis_transform(), ha="right", size=8)
        return
    draw_interval(axes, row, Estimate(value, low, high if np.isfinite(high) else value), colour, "")
    axes.text(value, row - 0.15, count, ha="center", size=7)
    if np.isinf(high):
        axes.plot([value, 3 * value], [row, row], ":", color=colour)
    axes.set_xscale("log")
    axes.margins(x=0.15)
    axes.xaxis.set(
        major_locator=LogLocator(subs=(1, 3)), major_formatter="{x:g}", minor_formatter=""
    )


def draw_interval(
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


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)


def rate_row(arm: Arm, rate: Rate, heading: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The start of a table's row: as numbers, and as text."""
    data = {**arm.labels, "method": arm.method, "count": rate.successes, "runs": rate.runs}
    return data | interval_columns("rate", rate.estimate()), {
        "Method": arm.name,
        heading: rate.text(),
    }
