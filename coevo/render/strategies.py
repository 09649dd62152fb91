"""How the leading strategies of one run spread, and where its final host came from."""

from typing import Any

import numpy as np
import xarray as xr
from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from coevo.analysis.conditions import label_of
from coevo.analysis.descent import leading_strategies
from coevo.render.style import BLACK, GREY, NARROW, Size, given_axes, panels

LEADING = 10


def strategies(descent: xr.Dataset, ax: Any = None, size: Size | None = None) -> Figure:
    leading, total = leading_strategies(descent, LEADING), int(descent["problems"])
    x, shares = leading["generation"].values, 100 * leading["share"].values
    colours = colormaps["viridis"](np.linspace(0.05, 0.95, len(shares)))
    if ax is None:
        figure, ((above,), (below,)) = panels(2, 1, 5.2, sharex=True, height_ratios=[3, 2])
        figure.set_size_inches(size or tuple(figure.get_size_inches()))
    else:
        figure, (above, below) = given_axes(ax, 2)
    beside: dict[str, Any] = {"loc": "center left", "bbox_to_anchor": (1, 0.5)}
    if is_narrow := figure.get_figwidth() < NARROW:
        beside = {"loc": "lower right", "bbox_to_anchor": (1, 1), "ncols": 2, "fontsize": 7}
        beside |= {"handlelength": 1, "columnspacing": 1, "labelspacing": 0.2, "borderpad": 0}

    peaks = zip(leading["solved"].values, x[shares.argmax(axis=1)], strict=True)
    labels = [f"solves {solved:,}, peaks at {generation:,}" for solved, generation in peaks]
    rest = (100 - shares.sum(axis=0)).clip(0)
    above.stackplot(x, *shares, rest, colors=[*colours, "#e8e8e8"], labels=[*labels, "all others"])
    above.set(ylabel="Hosts (%)", xlim=(0, max(x[-1], 1)))
    highest = shares.sum(axis=0).max()
    above.set_ylim(0, 100 if highest > 50 else 1.25 * highest)
    run = f"{label_of(descent, descent['method'].item())}, seed {int(descent['seed'])}:"
    title = [run, f"the {len(shares)} phenotypes that spread furthest"]
    legend = above.legend(
        reverse=True, title="\n".join(title) if is_narrow else "Phenotype", **beside
    )
    legend.get_title().set(parse_math=False, multialignment="center")
    above.set_title("" if is_narrow else " ".join(title), parse_math=False)

    below.plot(x, leading["most_solved"], color=GREY, linewidth=0.8, label="most of any host")
    below.plot(x, leading["median_solved"], ":", color=GREY, label="median host")
    line = leading["ancestor_solved"].values
    below.plot(x, line, color=BLACK, drawstyle="steps-post", label="final host's ancestor")
    for strategy, colour in zip(leading["strategy"].values, colours, strict=True):
        among = leading["ancestor_strategy"].values == strategy
        below.scatter(x[among], line[among], 16, [colour], zorder=3, linewidths=0, clip_on=False)
    below.scatter([], [], 16, GREY, label="the ancestor has one of\nthe phenotypes above")
    sample = "a sample of " if descent["sampled"] else ""
    below.set(xlabel="Generation", ylabel=f"Problems solved\n(of {sample}{total:,})")
    below.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5], integer=True, min_n_ticks=1))
    below.legend(**beside)
    return figure
