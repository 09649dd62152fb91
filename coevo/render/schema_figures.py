"""Sim and Jun's false peaks: Figures 1 and 2, and the theorems."""

import xarray as xr
from matplotlib.figure import Figure

from coevo.claims.sim_jun import settings_of, survey
from coevo.config.names import method_name
from coevo.render.style import (
    BLACK,
    COLOURS,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    draw_band,
    legend_below,
    panels,
)

BOUND_STYLES = {
    "eq. 9": (GREY, "-"),
    "eq. 15": (ORANGE, "--"),
    "eq. 16": (PURPLE, ":"),
    "corrected": (GREEN, "-."),
}


def landscape(false_peaks: xr.Dataset) -> Figure:
    fitness, optima, _ = survey(settings_of(false_peaks)["length"])
    figure, ((axes,),) = panels(1, 1, 2.8)
    axes.plot(fitness, color=GREY, linewidth=0.6)
    axes.scatter(optima, fitness[optima], 40, "none", edgecolors=BLACK, zorder=3)
    axes.set(xlabel="String, as a binary number", ylabel="Fitness")
    return figure


def schema_changes(false_peaks: xr.Dataset) -> Figure:
    schemata = false_peaks["schema"].values
    figure, grid = panels(1, len(schemata), 2.9, sharey=True)
    for axes, schema in zip(grid.flat, schemata, strict=True):
        for method in ("sga", "host_parasite", "random_parasites"):
            band = false_peaks["instances"].sel({"method": method, "schema": schema})
            draw_band(axes, band["generation"], band, COLOURS[method], label=method_name(method))
        axes.set_title(schema, family="monospace")
        axes.set_xlabel("Generation")
    grid[0, 0].set(ylabel="Instances, m(H)", ylim=(0, settings_of(false_peaks)["hosts"]))
    legend_below(figure)
    return figure


def theorems(tracked: xr.Dataset) -> Figure:
    methods, schemata = tracked["method"].values, tracked["schema"].values
    figure, grid = panels(len(methods), len(schemata), 4.8, sharex=True, sharey="col")
    for row, method in zip(grid, methods, strict=True):
        for axes, schema in zip(row, schemata, strict=True):
            series = tracked["instances"].sel({"method": method, "schema": schema})
            x, observed = series["generation"], series.sel(series="observed")
            draw_band(axes, x, observed, COLOURS[method], label=f"observed, {method_name(method)}")
            for bound, (colour, style) in list(BOUND_STYLES.items())[
                : 1 if method == "sga" else None
            ]:
                promised = series.sel(series=bound, statistic="mean")
                axes.plot(x, promised, color=colour, linestyle=style, linewidth=1, label=bound)
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter("{x:g}")
        row[0].set_ylabel(f"{method_name(method)}: m(H)")
    for top, bottom, schema in zip(grid[0], grid[-1], schemata, strict=True):
        top.set_title(schema, family="monospace")
        bottom.set_xlabel("Generation")
    legend_below(figure, 3)
    return figure
