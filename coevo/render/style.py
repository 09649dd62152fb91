"""The look that all figures share."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from functools import partial
from itertools import cycle
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coevo.errors import InputError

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
NARROW = 5.0  # below this, nothing fits beside a panel

# A journal may refuse the Type 3 fonts that matplotlib would embed.
TRUE_TYPE: dict[Any, Any] = {"pdf.fonttype": 42, "ps.fonttype": 42}
LOOK: dict[Any, Any] = TRUE_TYPE | {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "lines.linewidth": 1.3,
    "savefig.dpi": 160,
}
Size = tuple[float, float]  # width and height, in inches


def look() -> AbstractContextManager[None]:
    """Draw within this. The user's own figures keep their settings."""
    return mpl.rc_context(LOOK)


def save_with(figure: Figure, settings: dict[Any, Any]) -> None:
    """matplotlib reads some settings only when it saves, which may be long after."""
    vars(figure).setdefault("savefig", partial(_save, figure, settings))


def _save(figure: Figure, settings: dict[Any, Any], /, *arguments: Any, **options: Any) -> None:
    with mpl.rc_context(settings):
        type(figure).savefig(figure, *arguments, **options)


def panels(rows: int, columns: int, height: float, **options: Any) -> tuple[Figure, np.ndarray]:
    """A figure of a page's width, and its two-dimensional array of axes."""
    with look():
        figure = Figure((WIDTH, height), layout="constrained")
        save_with(figure, LOOK)
        return figure, figure.subplots(rows, columns, squeeze=False, **options)


def given_axes(ax: Any, count: int) -> tuple[Figure, list[Axes]]:
    """The user's axes, one for each panel, and their figure."""
    given = list(np.ravel(ax))
    if not all(isinstance(each, Axes) for each in given):
        raise InputError(f"ax takes matplotlib axes, not {ax!r}")
    if len(given) != count:
        raise InputError(f"this figure has {count} panel(s), and ax has {len(given)} axes")
    return given[0].get_figure(root=True), given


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
