"""Sim and Jun's false peaks: Figures 1 and 2, and how soon the optimum is found."""

import numpy as np
import xarray as xr
from matplotlib.figure import Figure

from coevo.analysis.peaks import survey
from coevo.analysis.schema_outcomes import settings_of, share_found
from coevo.config.names import method_name
from coevo.render.style import BLACK, COLOURS, GREY, counted, draw_band, legend_below, panels

PAPERS_METHODS = ("sga", "host_parasite")


def with_runs(summary: xr.Dataset, method: str) -> str:
    return counted(method_name(method), summary["ever"].sel({"method": method}).count())


def landscape(false_peaks: xr.Dataset) -> Figure:
    fitness, optima, *_ = survey(settings_of(false_peaks)["length"])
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
            label = with_runs(false_peaks, method)
            draw_band(axes, band["generation"], band, COLOURS[method], label=label)
        axes.set_title(schema, family="monospace")
        axes.set_xlabel("Generation")
    grid[0, 0].set(ylabel="Instances (hosts)", ylim=(0, settings_of(false_peaks)["hosts"]))
    legend_below(figure)
    return figure


def discovery(false_peaks: xr.Dataset) -> Figure:
    figure, ((axes,),) = panels(1, 1, 3.4)
    for method in false_peaks["method"].values:
        end = int(false_peaks["evaluations"].sel({"method": method}).max())
        spent = np.geomspace(1, end, 400)
        share = 100 * share_found(false_peaks, method, spent)
        line = {"linewidth": 2} if method in PAPERS_METHODS else {"linewidth": 1, "linestyle": "--"}
        axes.plot(spent, share, color=COLOURS[method], label=with_runs(false_peaks, method), **line)
    axes.set(xscale="log", xlabel="Fitness evaluations", ylabel="Runs that have found it (%)")
    axes.set(xlim=(10, None), ylim=(0, 101))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.legend(loc="upper left")
    return figure
