"""How well the evolved rules classify density, on rings that played no part in choosing them."""

from typing import Any

import numpy as np
import xarray as xr
from matplotlib.figure import Figure

from coevo.analysis.arms import Arm, arms
from coevo.analysis.conditions import Conditions, Labels
from coevo.analysis.run_set import RunSet
from coevo.analysis.statistics import Rate
from coevo.config.names import method_name
from coevo.config.published import GACS_KURDYUMOV_LEVIN, PAGIE_MITCHELL
from coevo.domains.automata.simulation import CELLS, from_hex, solves
from coevo.render.space_time import diagrams
from coevo.render.style import GREY, colours, draw_band, legend_below, panels
from coevo.render.table import Table, interval_columns

HIGH_PERFORMANCE = 0.70  # the share of unbiased rings that a high-fitness rule solves
# Each as a seed and a count. A run chose its rules on the rings of seed 0.
FOR_EVERY_RULE, FOR_THE_BEST = (1, 10_000), (2, 100_000)
RULES = {"best_found": "Best rule found", "final": "Final rule"}


def solved(rule: str, seed: int, count: int) -> Rate:
    rings = np.random.default_rng(seed).integers(2, size=(count, CELLS), dtype=np.uint8)
    return Rate.of(solves(from_hex(rule)[None], rings, np.zeros(count, int), np.arange(count)))


def on_fresh_rings(runs: RunSet) -> xr.Dataset:
    return runs.reduce(_measure)


def _measure(history: xr.Dataset) -> xr.Dataset:
    measured = history[["first_correct_generation", "best_found_host"]].drop_attrs()
    for which in RULES:
        rate = solved(history[f"{which}_host"].item(), *FOR_EVERY_RULE)
        measured[which] = rate.successes / rate.runs
    return measured


def high_performance(arm: Arm, which: str) -> Rate:
    return Rate.of(arm.runs[which] >= HIGH_PERFORMANCE)


def table(rules: Conditions, labels: Labels) -> Table:
    rows = []
    for arm in arms(rules, labels):
        data: dict[str, Any] = {**arm.labels, "method": arm.method}
        shown = {"Method": arm.name, "Side": arm.labels["lattice_size"]}
        for which, heading in RULES.items():
            rate, median = high_performance(arm, which), float(arm.runs[which].median())
            data |= interval_columns(which, rate.estimate()) | {f"{which}_median": median}
            shown |= {heading: rate.text(), f"{heading}, median": f"{median:.1%}"}
        rows.append((data, shown))
    return Table.of(rows)


def figure(rules: Conditions, labels: Labels) -> Figure:
    found = list(arms(rules, labels))
    palette = colours(dict.fromkeys(arm.key for arm in found))
    drawn, ((rates, levels),) = panels(1, 2, 3.3, sharex=True)
    for place, (key, colour) in enumerate(palette.items()):
        own = [arm for arm in found if arm.key == key]
        sides = [int(arm.labels["lattice_size"]) for arm in own]
        best, final = (
            100 * np.transpose([high_performance(arm, which).estimate() for arm in own])
            for which in RULES
        )
        draw_band(rates, sides, best, colour, marker="o", label=method_name(key))
        rates.plot(sides, final[0], "--", color=colour)
        for side, arm in zip(sides, own, strict=True):
            spread = np.linspace(-0.8, 0.8, arm.runs.sizes["seed"]) + 2.2 * (place - 1)
            levels.scatter(side + spread, 100 * arm.runs["best_found"], 8, colour, linewidths=0)
    quoted = PAGIE_MITCHELL["high_fitness"]["coevolution"]
    rates.plot([], [], "--", color=GREY, label="By the final rule")
    rates.axhline(100 * quoted, color=GREY, linestyle=":", label=f"Quoted: {quoted:.0%}")
    levels.axhline(100 * HIGH_PERFORMANCE, color=GREY, linewidth=0.6)
    rates.set(ylabel="Runs with a high-fitness rule (%)", ylim=(-3, 103), xticks=sides)
    levels.set_ylabel("Performance of the best rule (%)")
    for axes in (rates, levels):
        axes.set_xlabel("Side of the lattice")
    legend_below(drawn, 3)
    return drawn


def _best_of_all(rules: Conditions, labels: Labels) -> tuple[str, str]:
    """The rule, and the run that found it."""
    arm = max(arms(rules, labels), key=lambda arm: float(arm.runs["best_found"].max()))
    run = arm.runs.sel(seed=arm.runs["best_found"].idxmax())
    origin = f"{arm.name}, side {arm.labels['lattice_size']}, seed {int(run['seed'])}"
    return str(run["best_found_host"].item()), origin


def best_table(rules: Conditions, labels: Labels) -> Table:
    known, rows = (GACS_KURDYUMOV_LEVIN["rule"], "Gács, Kurdyumov and Levin"), []
    for rule, origin in (_best_of_all(rules, labels), known):
        share = solved(rule, *FOR_THE_BEST).estimate()
        shown = {"From": origin, "Rule": rule, "Performance": share.text(".1f", 100, "%")}
        rows.append(({"from": origin, "rule": rule, **interval_columns("solved", share)}, shown))
    rows[-1][1]["Published"] = f"{GACS_KURDYUMOV_LEVIN['performance']:.1%}"
    return Table.of(rows)


def best_figure(rules: Conditions, labels: Labels) -> Figure:
    return diagrams(_best_of_all(rules, labels)[0])
