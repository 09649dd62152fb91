"""Figures 4.6 and 4.7, and the second hypothesis on all runs."""

import math

import xarray as xr
from matplotlib import colormaps
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from coevo.analysis.outcomes import before_discovery
from coevo.analysis.reruns import ARMS
from coevo.analysis.statistics import mean_band
from coevo.config.names import method_name
from coevo.render.style import (
    BLACK,
    COLOURS,
    GREEN,
    GREY,
    WIDTH,
    counted,
    draw_band,
    legend_below,
    panels,
)

MOST_FRAMES = 101
DENSITY_COLOURS = colormaps["magma_r"].with_extremes(bad="#f4f4f4")
DENSITY_RANGE = (0.03, 100)  # percent of the parasites on one problem


def snapshots(parasite_density: xr.Dataset, method: str, every: int) -> Figure:
    """All frames share one pair of axes: a hundred of their own would take seconds to lay out."""
    data = parasite_density.sel({"method": method})
    seed = int(data["example_seed"])
    discovery = int(data["first_correct_generation"].sel(seed=seed))
    density = data["density"].dropna("generation").transpose("generation", "y", "x")
    every *= math.ceil(len(density) / (every * MOST_FRAMES))
    frames = density[::every]
    columns = min(len(frames), max(5, math.ceil(math.sqrt(1.2 * len(frames)))))
    rows, norm = math.ceil(len(frames) / columns), LogNorm(*DENSITY_RANGE)

    figure, ((axes,),) = panels(1, 1, 1.2 + 1.18 * min(WIDTH / columns, 1.6) * rows)
    for index, frame in enumerate(frames):
        left, bottom = 1.08 * (index % columns), -1.27 * (index // columns)
        extent = (left, left + 1, bottom, bottom + 1)
        image = axes.imshow(100 * frame, DENSITY_COLOURS, norm, origin="lower", extent=extent)
        generation = int(frame["generation"])
        axes.text(left + 0.5, bottom + 1.04, generation, ha="center", size=7)
        if 0 <= discovery <= generation:
            axes.add_patch(Rectangle((left, bottom), 1, 1, fill=False, color=GREEN, linewidth=1.5))
    axes.set(xlim=(-0.04, 1.08 * columns - 0.04), ylim=(bottom - 0.04, 1.25), xticks=[], yticks=[])
    axes.spines[:].set_visible(False)
    runs = int(data["first_correct_generation"].count())
    x, y = data["x"].values, data["y"].values
    axes.set_title(f"{method_name(method)}, by generation: seed {seed}, 1 of {runs} runs")
    axes.set_xlabel(
        f"In each frame, x runs from {x[0]:g} to {x[-1]:g}, and y upward from {y[0]:g} to {y[-1]:g}"
    )
    label = "Parasites on a problem (%)"
    figure.colorbar(
        image, location="bottom", shrink=0.5, aspect=35, pad=0.01, label=label, format="%g"
    )
    return figure


def targeting(outcomes: xr.Dataset, parasite_density: xr.Dataset) -> Figure:
    methods = parasite_density["method"].values
    figure, grid = panels(2, len(methods), 5.0, sharex=True, sharey="row")
    for method, (solved, where) in zip(methods, grid.T, strict=True):
        runs, density, colour = (
            outcomes.sel({"method": method}),
            parasite_density.sel({"method": method}),
            COLOURS[method],
        )
        for name, label, shade, style in (
            ("solved_random", "random problems", GREY, "-"),
            ("solved_any_parasite", "all cells' parasites", BLACK, "--"),
            ("solved_local", "local parasites", colour, "-"),
        ):
            band = mean_band(100 * before_discovery(runs[name], runs))
            draw_band(solved, runs["generation"], band, shade, label=label, linestyle=style)
        for region, shade in (("edge", GREY), ("centre", colour)):
            share = 100 * density.sel(region=region)[["parasite_share", "even_share"]]
            band = mean_band(before_discovery(share["parasite_share"], density))
            draw_band(where, density["generation"], band, shade, label=region)
            where.axhline(float(share["even_share"].max()), color=shade, linestyle=":", linewidth=1)
        solved.set_title(counted(method_name(method), runs["success"].count()))
        where.set_xlabel("Generation")
        solved.legend(loc="upper left", fontsize=8)
        where.legend(loc="upper left", fontsize=8, ncols=2)
    grid[0, 0].set(ylabel="Solved by the hosts (%)", ylim=(0, min(grid[0, 0].get_ylim()[1], 100)))
    grid[1, 0].set(ylabel="Parasites in the region (%)", ylim=(0, 100))
    return figure


def time_shift(reruns: xr.Dataset) -> Figure:
    figure, ((axes,),) = panels(1, 1, 3.0)
    for arm, style in zip(ARMS, ("-", "-", "--", ":"), strict=True):
        lead = 100 * reruns["rank_lead"].sel(arm=arm)
        label = counted(method_name(arm), lead.sel(shift=0).count())
        line = {"label": label, "linestyle": style, "marker": "."}
        draw_band(axes, lead["shift"], mean_band(lead), COLOURS.get(arm, GREY), **line)
    axes.axhline(0, color=BLACK, linewidth=0.5)
    axes.set(xlabel="Generations by which the parasites are later", xticks=reruns["shift"].values)
    axes.set_ylabel("Local parasites' lead\n(percentile points)")
    legend_below(figure, 2)
    return figure
