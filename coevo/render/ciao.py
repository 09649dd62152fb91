"""The CIAO plot (current individual against ancestral opponents) of a time shift."""

from collections.abc import Sequence

import numpy as np
import xarray as xr
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize, PowerNorm
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from coevo.errors import InputError
from coevo.render.style import GREY, NARROW, WIDTH

PANELS = {"": "Parasites anywhere", "local_": "Local parasites"}


def ciao(
    result: xr.Dataset,
    ax: Axes | Sequence[Axes] | None = None,
    size: tuple[float, float] | None = None,
) -> Figure:
    """Brighter is better for the hosts. Below the diagonal, they meet parasites of their past.

    `ax` is two axes, or one for the parasites anywhere alone. `size` is in inches.
    """
    if "local_error" not in result or result["local_error"].ndim != 2:
        raise InputError("a CIAO plot is drawn from the matrices that coevo.time_shift returns")
    if ax is None:
        ax = Figure(size or (WIDTH, 3.2), layout="compressed").subplots(1, 2, sharey=True)
    grid = list(np.ravel(np.array(ax, object)))[: len(PANELS)]
    figure = grid[0].get_figure(root=True)
    values, label, norm, palette = _shown(result, list(PANELS)[: len(grid)])
    colours = colormaps[palette].with_extremes(bad=GREY)
    for axes, matrix, title in zip(grid, values, PANELS.values(), strict=False):
        times = result["host_generation"].values, result["parasite_generation"].values
        mesh = axes.pcolormesh(*times, matrix.T, norm=norm, cmap=colours, rasterized=True)
        axes.axline((times[0][0],) * 2, slope=1, color="white", linewidth=0.6, linestyle=":")
        axes.set(title=title, xlabel="Hosts' generation", aspect="equal")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    grid[0].set_ylabel("Parasites' generation")
    if result["sampled"]:
        label += f"\n(a sample, from {int(result['cells']):,} cells)"
    side = "bottom" if figure.get_figwidth() < NARROW and len(grid) > 1 else "right"
    ticks = None if isinstance(norm, LogNorm) else MaxNLocator(6, steps=[1, 2, 5, 10])
    figure.colorbar(mesh, ax=grid, label=label, location=side, ticks=ticks)
    return figure


def _shown(result: xr.Dataset, prefixes: list[str]) -> tuple[np.ndarray, str, Normalize, str]:
    """Shares solved where they vary, since a few wild hosts decide a mean error."""

    def stacked(name: str) -> np.ndarray:
        return np.array([result[prefix + name].values for prefix in prefixes])

    errors = stacked("error")
    if "solved" not in result:
        return -errors, "Hosts' mean payoff", _spanning(Normalize(), -errors), "viridis"
    solved, usable = stacked("solved"), errors[np.isfinite(errors) & (errors > 0)]
    if np.ptp(solved) or not usable.size:
        # The root spreads out the small shares of a run's long search.
        return (
            100 * solved,
            "Parasites solved (%)",
            PowerNorm(0.5, 0, 100 * solved.max()),
            "viridis",
        )
    return errors, "Mean error", _spanning(LogNorm(), usable), "viridis_r"


def _spanning(norm: Normalize, values: np.ndarray) -> Normalize:
    norm.autoscale(np.ma.masked_invalid(values))
    return norm
