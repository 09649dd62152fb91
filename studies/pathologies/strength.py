"""The hosts' true strength in each game, which selection never sees."""

from typing import Any

import xarray as xr
from matplotlib.figure import Figure

from coevo.analysis.arms import Arm, arms
from coevo.analysis.conditions import Conditions, Labels
from coevo.analysis.statistics import mean_band, mean_estimate
from coevo.render.style import BLUE, GREY, VERMILION, draw_band, legend_below, panels
from coevo.render.table import Table, interval_columns

GAMES = {
    "healthy": "Healthy",
    "loss_of_gradient": "Loss of gradient",
    "over_fitting": "Over-fitting",
    "relativism": "Relativism",
}
POPULATIONS = {"none": "Lattice", "both": "Well mixed"}
REMEDIES = {"reduced_virulence": "Reduced virulence", "hall_of_fame": "Hall of fame"}


def measures(runs: xr.Dataset) -> dict[str, xr.DataArray]:
    """For each run: three means over its last quarter, and the largest fall from a peak."""
    late = runs.sel(generation=slice(0.75 * runs.sizes["generation"], None)).mean("generation")
    strength = runs["strength"]
    return {
        "Strength": late["strength"],
        "Weakest trait (%)": late["weakest_trait"],
        "No gradient (%)": 100 * late["lost_gradient"],
        "Largest fall": (strength.cumulative("generation").max() - strength).max("generation"),
    }


def table(outcomes: Conditions, labels: Labels) -> Table:
    rows = []
    for arm in arms(outcomes, labels):
        data: dict[str, Any] = {**arm.labels, "method": arm.method}
        shown = {
            "Game": GAMES[arm.labels["variant"]],
            "Population": POPULATIONS[arm.labels["shuffle"]],
        }
        shown["Remedy"] = REMEDIES.get(arm.method, "–")
        for heading, values in measures(arm.runs).items():
            estimate = mean_estimate(values)
            data |= interval_columns(heading.strip(" (%)").lower().replace(" ", "_"), estimate)
            shown[heading] = estimate.text(".0f")
        rows.append((data, shown))
    return Table.of(rows)


def figure(outcomes: Conditions, labels: Labels) -> Figure:
    failures = list(GAMES)[1:]
    drawn, grid = panels(2, len(failures), 4.4, sharex=True, sharey=True)
    for arm in arms(outcomes, labels):
        row = grid[list(POPULATIONS).index(arm.labels["shuffle"])]
        for axes, game in zip(row, failures, strict=True):
            if arm.labels["variant"] in ("healthy", game):
                colour, label = _look(arm)
                strength = arm.runs["strength"]
                draw_band(axes, strength["generation"], mean_band(strength), colour, label=label)
                axes.plot(strength.isel(seed=0), color=colour, linewidth=0.4)
    for axes, game in zip(grid[0], failures, strict=True):
        axes.set_title(GAMES[game])
    for axes, population in zip(grid[:, 0], POPULATIONS.values(), strict=True):
        axes.set(ylabel=f"{population}\nHosts' strength", ylim=(0, 100))
    grid[1, 1].set_xlabel("Generation")
    legend_below(drawn)
    return drawn


def _look(arm: Arm) -> tuple[str, str]:
    if arm.method in REMEDIES:
        return BLUE, "With the remedy"
    return (GREY, "Healthy game") if arm.key == "healthy" else (VERMILION, "Failing game")
