"""How well the evolved rules classify density."""

import numpy as np
from matplotlib.figure import Figure

from coevo.analysis.arms import Arm, arms
from coevo.analysis.conditions import Conditions, Labels
from coevo.analysis.statistics import Rate
from coevo.config.published import PAGIE_MITCHELL
from coevo.render.intervals import name_rows, rate_row
from coevo.render.style import GREY, colours, panels
from coevo.render.table import Table, number

HIGH_PERFORMANCE = 0.70  # the share of unbiased rings that a high-fitness rule solves


def performance(arm: Arm) -> np.ndarray:
    """The share of unbiased rings that each run's final rule solves."""
    return 1 - arm.runs["final_true_fitness"].values


def high_performance(arm: Arm) -> Rate:
    return Rate.of(performance(arm).round(9) >= HIGH_PERFORMANCE)


def table(outcomes: Conditions, labels: Labels) -> Table:
    rows = []
    for arm in arms(outcomes, labels):
        data, shown = rate_row(arm, high_performance(arm), "High-fitness rules")
        quoted = PAGIE_MITCHELL["high_fitness"].get(arm.key)
        shown["Quoted in the thesis"] = number(quoted, ".0%")
        low, median, high = np.quantile(performance(arm), [0, 0.5, 1])
        data |= {"quoted": quoted, "lowest": low, "median": median, "highest": high}
        shown |= {"Median performance": f"{median:.3f}", "Range": f"{low:.3f} to {high:.3f}"}
        rows.append((data, shown))
    return Table.of(rows)


def figure(outcomes: Conditions, labels: Labels) -> Figure:
    found = list(arms(outcomes, labels))
    palette = colours(arm.key for arm in found)
    drawn, ((axes,),) = panels(1, 1, 3.0)
    for row, arm in enumerate(found):
        solved = 100 * performance(arm)
        spread = np.linspace(-0.3, 0.3, len(solved) + 2)[1:-1]  # in order of seed
        axes.scatter(solved, row + spread, 16, palette[arm.key], alpha=0.8, linewidths=0)
    counts = ["{} of {} runs beyond the line".format(*high_performance(a)) for a in found]
    name_rows(axes, [f"{arm.name}\n{count}" for arm, count in zip(found, counts, strict=True)])
    axes.axvline(100 * HIGH_PERFORMANCE, color=GREY, linestyle="--", linewidth=1)
    axes.set_xlabel("Unbiased rings that the final rule classifies correctly (%)")
    return drawn
