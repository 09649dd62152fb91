"""A front of size against error, as a table and as a figure."""

from typing import Any

import xarray as xr
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from coevo.history.identity import run_from
from coevo.history.summary import formula_of
from coevo.render.style import BLUE, VERMILION, WIDTH, Size, given_axes
from coevo.render.table import Table, number

ERRORS = {"error": ("Error", BLUE), "held_out_error": ("Held-out error", VERMILION)}
SHOWN_RANGE = 1e6  # an exact host's error is rounding, which would take most of a log axis


def table(front: xr.Dataset) -> Table:
    run, rows = run_from(front.attrs), []
    for row in front.to_dataframe().reset_index().to_dict("records"):
        shown = {"Size": str(row["size"])}
        shown |= {label: number(row[name]) for name, (label, _) in ERRORS.items() if name in row}
        as_history = xr.Dataset({"final_host": row["host"]}, attrs=front.attrs)
        shown["Host"] = formula_of(run, as_history, "final") or row["host"]
        rows.append((row, shown))
    return Table.of(rows)


def figure(front: xr.Dataset, ax: Any = None, size: Size | None = None) -> Figure:
    if ax is None:
        ax = Figure(size or (WIDTH, 3.2), layout="constrained").subplots()
    drawn, (axes,) = given_axes(ax, 1)
    floor = float(front["error"][0]) / SHOWN_RANGE or 1 / SHOWN_RANGE
    for name, (label, colour) in ERRORS.items():
        if name in front:
            errors = front[name].clip(floor)
            axes.step(front["size"], errors, "o-", where="post", color=colour, label=label, ms=4)
    if (front["error"] < floor).any():
        axes.axhline(floor, color="grey", linestyle=":", label="This or less")
    axes.set(xlabel="Size", ylabel="Mean absolute error", yscale="log")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if front["size"][-1] > 1_000:
        axes.set_xscale("log")
    if len(axes.lines) > 1:
        axes.legend()
    return drawn
