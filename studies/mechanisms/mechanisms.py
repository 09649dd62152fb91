"""Success and entropy, by whether the problems adapt to the hosts and stay in place."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import spearmanr

from coevo.analysis.arms import Arm, arms
from coevo.analysis.conditions import Conditions, Labels
from coevo.analysis.outcomes import before_discovery
from coevo.analysis.statistics import Estimate, mean_estimate
from coevo.render.intervals import draw_interval, name_rows, rate_row
from coevo.render.style import BLUE, VERMILION, legend_below, panels
from coevo.render.table import Table, interval_columns

ENTROPY_WINDOW = slice(51, 100)
# For each arm of `mechanisms`: whether its problems adapt to the hosts, and stay in one place.
KINDS = {
    "coevolution": (True, True),
    "parasites_shuffled": (True, False),
    "boosting": (True, False),
    "boosting_complete": (True, False),
    "fixed_parasites": (False, True),
    "drifting_parasites": (False, True),
    "random": (False, False),
}


def early_entropy(arm: Arm) -> Estimate:
    """Every method has the same window, which closes before most discoveries."""
    bits = before_discovery(arm.runs["entropy"], arm.runs).sel(generation=ENTROPY_WINDOW)
    return mean_estimate(bits.mean("generation"))


def rank_correlation(first: list[float], second: list[float]) -> float:
    return float(spearmanr(first, second).statistic)


def table(entropy: Conditions, labels: Labels) -> Table:
    rows = []
    for arm in arms(entropy, labels):
        data, shown = rate_row(arm, arm.success, "Success")
        bits = early_entropy(arm)
        rows.append(
            (data | interval_columns("entropy", bits), shown | {"Entropy": bits.text(".1f")})
        )
    return Table.of(rows)


def figure(entropy: Conditions, labels: Labels) -> Figure:
    ranked = sorted(arms(entropy, labels), key=lambda arm: -arm.success.estimate().value)
    drawn, ((rates, against),) = panels(1, 2, 3.6, sharey=True, width_ratios=[6, 5])
    bits = [early_entropy(arm) for arm in ranked]
    for row, (arm, diversity) in enumerate(zip(ranked, bits, strict=True)):
        adapts, stays = KINDS.get(arm.key, (False, False))
        kind = f"{'adapt' if adapts else 'do not adapt'}, {'stay' if stays else 'do not stay'}"
        style: dict[str, Any] = {"label": f"Problems {kind} in place", "filled": stays}
        colour, count = BLUE if adapts else VERMILION, "{}/{}".format(*arm.success)
        draw_interval(
            rates, row, Estimate(*100 * np.array(arm.success.estimate())), colour, count, **style
        )
        draw_interval(against, row, diversity, colour, "", **style)
    name_rows(rates, [arm.name for arm in ranked])
    rates.set(xlabel="Successful runs (%)", xlim=(0, 100))
    shares = [arm.success.estimate().value for arm in ranked]
    correlation = rank_correlation(shares, [each.value for each in bits])
    window = ENTROPY_WINDOW
    against.set_xlabel(f"Entropy (bits),\ngenerations {window.start} to {window.stop}")
    against.set_title(f"Rank correlation\nwith success: {correlation:.2f}")
    legend_below(drawn, 2)
    return drawn
