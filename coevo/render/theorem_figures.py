"""How far each schema theorem lies from the truth."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from coevo.analysis.theorems import OWN, tested
from coevo.config.names import method_name
from coevo.render.style import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    VERMILION,
    WIDTH,
    counted,
    draw_band,
    legend_below,
    panels,
    say,
)

PANELS = {
    ("sga", "eq. 9"): "Eq. 9, simple GA",
    ("host_parasite", "eq. 15"): "Eq. 15",
    ("host_parasite", "eq. 16"): "Eq. 16",
    ("host_parasite", "corrected"): "Our corrected bound",
}
ALONG_RUNS = {"sga": {"eq. 9": GREY}, "host_parasite": {"eq. 16": VERMILION, "corrected": GREEN}}
HOLDS = "#9DB4C4"


def theorems(bounds: xr.Dataset) -> Figure:
    figure = Figure((WIDTH, 5.8), layout="constrained")
    above, below = figure.subfigures(2, 1, squeeze=False, height_ratios=(5, 6), hspace=0.04).flat
    row = above.subplots(1, len(PANELS), sharex=True, sharey=True)
    for axes, (key, title) in zip(row, PANELS.items(), strict=True):
        _distances(axes, tested(bounds, *key, "all"), title)
    seen = bounds["distance"][bounds["cases_by_distance"].any("row")]
    row[0].set(ylabel="Cases", xlim=(min(float(seen.min()), 0) - 1, float(seen.max()) + 1))
    above.supxlabel("Expected instances less the bound (hosts)", size="medium")
    title = f"All {int(bounds['schemata']):,} schemata, in {int(bounds['populations'])} populations"
    above.suptitle(f"{title} of each algorithm", size="medium", weight="bold")
    left, middle, right = below.subplots(1, 3)
    _own_cases(left, bounds)
    _share_failing(middle, bounds, "generation", "When it fails")
    _share_failing(right, bounds.sel(order=slice(1, None)), "order", "Where it fails")
    middle.legend(loc="upper right")
    below.suptitle("Eq. 16, the extended schema theorem", size="medium", weight="bold")
    return figure


def _distances(axes: Axes, row: xr.Dataset, title: str) -> None:
    x, width = row["distance"], float(row["distance"][1] - row["distance"][0])
    for name, colour in (("cases", HOLDS), ("failures", VERMILION)):
        axes.bar(x, row[f"{name}_by_distance"], width, color=colour, log=True, linewidth=0)
    axes.axvline(0, color=BLACK, linewidth=0.8)
    axes.set_title(f"{title}\n{int(row['failures']):,} fail\nof {int(row['cases']):,}", size=8.5)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 5, 10]))


def _own_cases(axes: Axes, bounds: xr.Dataset) -> None:
    distance, fails = bounds["case_distance"].values, bounds["case_fails"].values.astype(bool)
    promised = bounds["case_expected"].values - distance
    axes.scatter(promised[~fails], distance[~fails], 7, HOLDS, linewidths=0)
    axes.scatter(promised[fails], distance[fails], 14, VERMILION, linewidths=0)
    axes.axhline(0, color=BLACK, linewidth=0.8)
    axes.set(
        title=f"The parasites' own schemata:\n{fails.sum():,} of {fails.size:,} fail",
        xlabel="The bound (hosts)",
        ylabel="Expected less the bound (hosts)",
    )
    if not fails.size:
        say(axes, "No such case")


def _share_failing(axes: Axes, bounds: xr.Dataset, by: str, title: str) -> None:
    places = np.arange(bounds.sizes[by])
    for group, label, colour in (("all", "all schemata", BLACK), (OWN, "the parasites' own", BLUE)):
        row = tested(bounds, "host_parasite", "eq. 16", group)
        cases = row[f"cases_by_{by}"]
        share = 100 * row[f"failures_by_{by}"] / cases.where(cases > 0)
        axes.plot(places, share, "o-", color=colour, markersize=3.5, label=label, clip_on=False)
    axes.set_xticks(places, bounds[by].values, size=7)
    axes.set(title=title, xlabel=by.capitalize(), ylabel="Cases that fail (%)")
    axes.set_ylim(0, 1.35 * max(axes.get_ylim()[1], 1))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))


def along_runs(tracked: xr.Dataset) -> Figure:
    methods, schemata = tracked["method"].values, tracked["schema"].values
    figure, grid = panels(len(methods), len(schemata), 4.8, sharex=True, sharey="col")
    for row, method in zip(grid, methods, strict=True):
        for axes, schema in zip(row, schemata, strict=True):
            surplus = tracked["surplus"].sel({"method": method, "schema": schema})
            for bound, colour in ALONG_RUNS[method].items():
                band = surplus.sel(series=bound)
                draw_band(axes, band["generation"], band, colour, label=bound, linewidth=1)
            axes.axhline(0, color=BLACK, linewidth=0.8)
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter("{x:g}")
        row[0].set_ylabel(counted(method_name(method), tracked["seeds"]))
    for top, bottom, schema in zip(grid[0], grid[-1], schemata, strict=True):
        top.set_title(schema, family="monospace")
        bottom.set_xlabel("Generation")
    figure.supylabel("Instances less the bound (hosts)", size="medium")
    legend_below(figure, 4)
    return figure
