"""The tables of any spatial experiment."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from coevo.analysis.conditions import Conditions, Labels
from coevo.analysis.outcomes import runs_of, settings_of
from coevo.analysis.statistics import Rate, chance_lower, holm
from coevo.config.names import method_name
from coevo.render.table import Table, interval_columns, number

SCALARS = [
    "success",
    "last_generation",
    "first_correct_generation",
    "evaluations",
    "final_true_fitness",
    "best_true_fitness",
    "held_out_error",
    "best_found_held_out_error",
    "final_size",
    "oversize_offspring",
    *(f"{model}_{on}" for model in ("constant", "linear") for on in ("error", "held_out_error")),
]
MEDIANS = {
    "final_true_fitness": "True fitness, final host",
    "best_true_fitness": "True fitness, best found",
    "constant_error": "True fitness, constant",
    "linear_error": "True fitness, linear",
    "held_out_error": "Held-out error, final host",
    "best_found_held_out_error": "Held-out error, best found",
    "constant_held_out_error": "Held-out error, constant",
    "linear_held_out_error": "Held-out error, linear",
    "final_size": "Final size",
}


class Group(NamedTuple):
    """The runs of one method at one condition."""

    condition: str
    labels: dict[str, str]
    method: str
    runs: pd.DataFrame
    settings: dict

    @property
    def rate(self) -> Rate:
        return Rate.of(self.runs["success"].to_numpy())

    @property
    def keys(self) -> dict[str, Any]:
        return {"experiment": self.condition, **self.labels, "method": self.method}

    @property
    def headings(self) -> dict[str, Any]:
        labels = {key.capitalize(): value for key, value in self.labels.items()}
        return {**labels, "Method": method_name(self.method)}


def _groups(outcomes: Conditions, labels: Labels) -> list[Group]:
    groups = []
    for condition, data in outcomes.items():
        lowest = data["best_true_fitness"].min("generation")
        found = data.get("best_found_true_fitness", lowest)  # on all problems, never on a sample
        data = data.assign(best_true_fitness=found.fillna(lowest))
        scalars = data[[name for name in SCALARS if name in data]]
        for method in data["method"].values:
            frame = runs_of(scalars, method).to_dataframe().reset_index()
            groups.append(
                Group(condition, labels[condition], str(method), frame, settings_of(data, method))
            )
    return groups


def runs(outcomes: Conditions, labels: Labels) -> Table:
    groups = _groups(outcomes, labels)
    frame = pd.concat(pd.DataFrame({**group.keys, **group.runs}) for group in groups)
    return Table(frame, frame)


def success(outcomes: Conditions, labels: Labels) -> Table:
    """Conditions down, methods across."""
    rows: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {}
    for group in _groups(outcomes, labels):
        headings = {key: value for key, value in group.headings.items() if key != "Method"}
        data, shown = rows.setdefault(group.condition, (dict(group.labels), headings))
        data |= interval_columns(group.method, group.rate.estimate())
        shown[method_name(group.method)] = group.rate.text()
    return Table.of(list(rows.values()))


def summary(outcomes: Conditions, labels: Labels) -> Table:
    rows = []
    for group in _groups(outcomes, labels):
        rate, median = group.rate, group.runs.median()
        cost = group.runs["evaluations"].sum() / rate.successes if rate.successes else np.nan
        data = {**group.keys, **rate._asdict(), **interval_columns("rate", rate.estimate())}
        data["evaluations_per_success"] = cost
        shown = {**group.headings, "Success": rate.text(), "Evaluations per success": number(cost)}
        for name in [name for name in MEDIANS if name in median]:
            data[f"median_{name}"] = median[name]
            shown[MEDIANS[name]] = number(median[name], ",.0f" if name == "final_size" else ".3g")
        rows.append((data, shown))
    return Table.of(rows)


def comparisons(outcomes: Conditions, labels: Labels) -> Table:
    pairs = list(_pairs(_groups(outcomes, labels)))
    if not pairs:
        note = pd.DataFrame({"Note": ["There is only one set of runs, so nothing to compare."]})
        return Table(note, note)
    ranks = [chance_lower(*(group.runs["final_true_fitness"] for group in pair)) for pair in pairs]
    fisher = [group.rate.fisher(baseline.rate) for group, baseline in pairs]
    corrected = holm([*fisher, *(p for _, p in ranks)]).reshape(2, -1)
    rows = []
    for (group, baseline), (effect, _), (p_success, p_fitness) in zip(
        pairs, ranks, corrected.T, strict=True
    ):
        difference = group.rate.minus(baseline.rate)
        differing = [v for k, v in baseline.headings.items() if group.headings[k] != v]
        data = {
            **group.keys,
            "baseline_experiment": baseline.condition,
            "baseline_method": baseline.method,
        }
        data |= interval_columns("success_difference", difference)
        data |= {
            "success_p_holm": p_success,
            "true_fitness_a": effect,
            "true_fitness_p_holm": p_fitness,
        }
        shown = {
            **group.headings,
            "Against": ", ".join(differing),
            "Success": difference.text("+.0f", 100),
            "p": number(p_success, ".2g"),
            "True fitness, A": f"{effect:.2f}",
            "p of A": number(p_fitness, ".2g"),
        }
        rows.append((data, shown))
    return Table.of(rows)


def _pairs(groups: list[Group]) -> Iterator[tuple[Group, Group]]:
    first: dict[tuple[str, ...], Group] = {}
    for group in groups:
        for family in ((group.condition,), (group.labels["problem"], group.method)):
            baseline = first.setdefault(family, group)
            # A method that ignores what varies has the same runs at every condition.
            if baseline.settings != group.settings or not baseline.runs.equals(group.runs):
                yield group, baseline
