"""Figures 4.1 to 4.5, and the first hypothesis on all runs."""

import xarray as xr
from matplotlib.figure import Figure

from coevo.analysis.diversity import aligned_on_discovery
from coevo.analysis.outcomes import before_discovery
from coevo.analysis.statistics import mean_band
from coevo.config.names import method_name
from coevo.render.style import COLOURS, GREY, counted, draw_band, legend_below, panels, say

LABEL = "Phenotype entropy (bits)"


def examples(entropy: xr.Dataset, method: str) -> Figure:
    figure, grid = panels(2, 2, 4.0, sharex=True, sharey=True)
    runs = entropy.sel({"method": method}).dropna("seed", subset=["success"])
    for index, axes in enumerate(grid.flat):
        if index >= runs.sizes["seed"]:
            say(axes, "No further seed")
            continue
        run = runs.isel(seed=index)
        axes.plot(run["generation"], run["entropy"], color=COLOURS[method], linewidth=1)
        outcome = "success" if run["success"] else "failure"
        if (first := int(run["first_correct_generation"])) >= 0:
            axes.axvline(first, color=GREY, linestyle="--", linewidth=1)
            outcome += "" if run["success"] else " (correct, but never stable)"
        axes.set_title(f"Seed {int(run['seed'])}: {outcome}")
    last, highest = int(entropy["generation"][-1]), float(entropy["entropy"].max())
    grid[0, 0].set(xlim=(0, max(last, 1)), ylim=(0, highest + 0.3))
    shown = f"{min(grid.size, runs.sizes['seed'])} of {runs.sizes['seed']} runs"
    figure.suptitle(f"{method_name(method)}, {shown}", size="medium", weight="bold")
    figure.supxlabel("Generation", size="medium")
    figure.supylabel(LABEL, size="medium")
    return figure


def all_runs(entropy: xr.Dataset) -> Figure:
    figure, ((searching, aligned),) = panels(1, 2, 3.4, sharey=True)
    curves = entropy["entropy"]
    before = before_discovery(curves, entropy).fillna(curves.where(curves["generation"] == 0))
    around = aligned_on_discovery(entropy, before=50, after=50)
    for method in entropy["method"].values:
        first = entropy["first_correct_generation"].sel({"method": method})
        label = (
            f"{counted(method_name(method), first.count())} ({int((first >= 0).sum())} at right)"
        )
        for axes, values, x in ((searching, before, "generation"), (aligned, around, "offset")):
            band = mean_band(values.sel({"method": method}))
            draw_band(axes, values[x], band, COLOURS[method], label=label)
    if not around.count():
        say(aligned, "No host was correct")
    aligned.axvline(0, color=GREY, linestyle="--", linewidth=1)
    searching.set(xlabel="Generation", ylabel=LABEL, title="Before any host is correct")
    searching.set_ylim(0, float(curves.max()) + 0.3)
    aligned.set(xlabel="Generations since the first correct host", title="Around the discovery")
    legend_below(figure, 2)
    return figure
