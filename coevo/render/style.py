"""The look that all figures share."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, VERMILION, GREEN, SKY, PURPLE = "#0072B2", "#D55E00", "#009E73", "#56B4E9", "#CC79A7"
ORANGE, BLACK, GREY = "#E69F00", "#000000", "#777777"
COLOURS = {
    "coevolution": BLUE,
    "complete": VERMILION,
    "random": GREEN,
    "global_coevolution": PURPLE,
    "resource_sharing": ORANGE,
    "host_parasite": BLUE,
    "sga": VERMILION,
    "sga_equal_cost": ORANGE,
    "random_parasites": GREEN,
    "frozen_parasites": PURPLE,
    "random_search": GREY,
}
WIDTH = 7.0  # inches: a page's text width

mpl.rcParams.update(
    {
        "font.size": 9,
        "axes.titlesize": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "lines.linewidth": 1.3,
        "pdf.fonttype": 42,
        "savefig.dpi": 160,
    }
)


def panels(rows: int, columns: int, height: float, **options: Any) -> tuple[Figure, np.ndarray]:
    """A figure and its two-dimensional array of axes."""
    figure = Figure((WIDTH, height), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **options)


def colours(methods: Iterable[str]) -> dict[str, str]:
    """The papers' methods keep their colours, and a user's take those that are left."""
    methods = list(methods)
    taken = {COLOURS[method] for method in methods if method in COLOURS}
    palette = (ORANGE, GREEN, PURPLE, BLACK, VERMILION, SKY, GREY, BLUE)
    spare = cycle([colour for colour in palette if colour not in taken] or palette)
    return {method: COLOURS.get(method) or next(spare) for method in methods}


def draw_band(axes: Axes, x: Any, band: Any, colour: str, **line: Any) -> None:
    """A line within its interval: `band` holds the middle, the low end and the high end."""
    middle, low, high = band
    axes.fill_between(x, low, high, color=colour, alpha=0.2, linewidth=0)
    axes.plot(x, middle, color=colour, **line)


def legend_below(figure: Figure, columns: int = 5) -> None:
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    if entries:
        figure.legend(entries.values(), list(entries), loc="outside lower center", ncols=columns)


def counted(label: str, runs: object) -> str:
    """Such as "Coevolution, 50 runs"."""
    count = int(np.asarray(runs))
    return f"{label}, {count:,} {'run' if count == 1 else 'runs'}"


def say(axes: Axes, text: str) -> None:
    """Explain an empty panel."""
    axes.text(0.5, 0.5, text, transform=axes.transAxes, ha="center", va="center", color=GREY)
