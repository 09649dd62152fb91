"""Which rows serve a search best, judged on rows that it never saw."""

import json
from collections import defaultdict

import numpy as np
from matplotlib.figure import Figure

from coevo.analysis.arms import RESAMPLES, Arm, arms, interval
from coevo.analysis.conditions import Conditions, Labels
from coevo.analysis.statistics import Estimate
from coevo.render.intervals import draw_interval, name_rows
from coevo.render.style import GREY, colours, legend_below, panels
from coevo.render.table import Table, interval_columns, number

BASELINE = "random"
NAMES = {
    BASELINE: "Random rows",
    "coevolution": "Parasites",
    "complete": "Judged on all rows",
    "fitted_on_all_rows": "Fitted and judged on all rows",
}
EXACT = 1e-6  # errors below this tie
Errors = dict[str, dict[str, np.ndarray]]  # by problem and arm, one for each seed


def kind(arm: Arm) -> str:
    problem = json.loads(arm.runs["settings"].values[0])["problem"]
    return "Real data" if problem["csv"] else "Formulas" + " with noise" * bool(problem["noise"])


def held_out(arm: Arm) -> np.ndarray:
    return arm.runs["best_found_held_out_error"].values.clip(EXACT)


def chance_better(errors: Errors, key: str) -> Estimate:
    """That a run beats one of the baseline on the same problem; a tie counts half.

    The interval resamples each problem's seeds, and so speaks of these problems alone.
    """
    rng, found, resampled = np.random.default_rng(0), [], []
    for by_arm in errors.values():
        ours, theirs = by_arm[key][:, None], by_arm[BASELINE]
        wins = (ours < theirs) + (ours == theirs) / 2
        rows, columns = (rng.multinomial(n, [1 / n] * n, RESAMPLES) / n for n in wins.shape)
        found.append(wins.mean())
        resampled.append((rows @ wins * columns).sum(axis=1))
    return interval(float(np.mean(found)), np.mean(resampled, axis=0))


def chances(outcomes: Conditions, labels: Labels) -> dict[tuple[str, str], Estimate]:
    kinds: dict[str, Errors] = defaultdict(lambda: defaultdict(dict))
    for arm in arms(outcomes, labels):
        kinds[kind(arm)][arm.labels["problem"]][arm.key] = held_out(arm)
    others = [key for key in NAMES if key != BASELINE]
    return {(name, key): chance_better(kinds[name], key) for name in kinds for key in others}


def chances_table(outcomes: Conditions, labels: Labels) -> Table:
    rows = []
    for (name, key), chance in chances(outcomes, labels).items():
        shown = {"Problems": name, "Search": NAMES[key]}
        shown["Chance of beating random rows"] = chance.text(".0f", 100, "%")
        rows.append(
            ({"problems": name, "search": key, **interval_columns("chance", chance)}, shown)
        )
    return Table.of(rows)


def errors_table(outcomes: Conditions, labels: Labels) -> Table:
    rows: dict[str, tuple[dict, dict]] = {}
    for arm in arms(outcomes, labels):
        problem, line = arm.labels["problem"], float(arm.runs["linear_held_out_error"][0])
        start = {"problem": problem, "line": line}, {"Problem": problem, "Line": number(line)}
        data, shown = rows.setdefault(problem, start)
        data[arm.key] = np.median(held_out(arm))
        shown[NAMES[arm.key]] = number(data[arm.key])
    return Table.of(list(rows.values()))


def figure(outcomes: Conditions, labels: Labels) -> Figure:
    found = chances(outcomes, labels)
    kinds, keys = (list(dict.fromkeys(part)) for part in zip(*found, strict=True))
    drawn, ((axes,),) = panels(1, 1, 3.2)
    for (name, key), chance in found.items():
        row, percent = kinds.index(name) + (keys.index(key) - 1) / 4, 100 * np.array(chance)
        draw_interval(axes, row, Estimate(*percent), colours(keys)[key], "", NAMES[key])
    name_rows(axes, kinds)
    axes.axvline(50, color=GREY, linestyle="--", linewidth=1)
    axes.set(xlabel="Chance of a lower held-out error than with random rows (%)", xlim=(0, 100))
    legend_below(drawn, 3)
    return drawn
