"""The tables of any spatial experiment."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import xarray as xr

from coevo.analysis.conditions import Conditions, Labels, label_of, measurement_names
from coevo.analysis.outcomes import at_end, is_game, quartiles, runs_of, settings_of
from coevo.analysis.statistics import Estimate, Rate, chance_lower, holm, present
from coevo.config.names import JUDGES
from coevo.errors import InputError
from coevo.render.table import Table, interval_columns, number
from coevo.support.validation import unknown

Row = tuple[dict[str, Any], dict[str, Any]]  # as numbers, and as text
PAYOFFS = ("host_payoff", "parasite_payoff")
SCALARS = [
    "success",
    "last_generation",
    "first_correct_generation",
    "evaluations",
    "final_true_fitness",
    "best_true_fitness",
    "held_out_error",
    "best_found_held_out_error",
    "model_held_out_error",
    "final_payoff",
    "final_size",
    "oversize_offspring",
    *(f"{model}_{on}" for model in ("constant", "linear") for on in ("error", "held_out_error")),
]
MEDIANS = {
    "final_true_fitness": "True fitness, final host",
    "best_true_fitness": "True fitness, best found",
    "constant_error": "True fitness, constant",
    "linear_error": "True fitness, linear",
    "held_out_error": None,  # only among the numbers
    "best_found_held_out_error": None,
    "model_held_out_error": JUDGES["held_out_error"],
    "constant_held_out_error": "Held-out error, constant",
    "linear_held_out_error": "Held-out error, linear",
    "final_size": "Final size",
}


class Group(NamedTuple):
    """The runs of one method at one condition."""

    condition: str
    labels: dict[str, str]
    method: str
    label: str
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
        return {**labels, "Method": self.label}

    def values(self, measure: str) -> np.ndarray:
        """Of the runs that have one."""
        column = "model_held_out_error" if measure == "held_out_error" else measure
        return present(self.runs.get(column, []))


def _groups(outcomes: Conditions, labels: Labels) -> list[Group]:
    groups = []
    for condition, data in outcomes.items():
        scalars = _scalars(data)
        for method in map(str, data["method"].values):
            frame = runs_of(scalars, method).to_dataframe().reset_index()
            label, settings = label_of(data, method), settings_of(data, method)
            groups.append(Group(condition, labels[condition], method, label, frame, settings))
    return groups


def _scalars(data: xr.Dataset) -> xr.Dataset:
    """One value for each run. Of a payoff or a measurement, that is the last."""
    curves = [name for name in (*PAYOFFS, *measurement_names(data)) if name in data]
    data = data.assign({name: at_end(data[name]) for name in curves})
    if not is_game(data):
        lowest = data["best_true_fitness"].min("generation")
        found = data.get("best_found_true_fitness", lowest)  # on all problems, never on a sample
        data["best_true_fitness"] = found.fillna(lowest)
    if "best_found_held_out_error" in data:
        stable, best = data["held_out_error"], data["best_found_held_out_error"]
        data["model_held_out_error"] = stable.where(data["success"] == 1, best)
    return data[[name for name in SCALARS if name in data] + curves]


def _measures(outcomes: Conditions, groups: list[Group]) -> list[str]:
    """What the runs are judged by in place of success, if anything."""
    first = next(iter(outcomes.values()))
    own = [name for data in outcomes.values() for name in measurement_names(data)]
    offered = [m for m in dict.fromkeys([*JUDGES, *own]) if any(g.values(m).size for g in groups)]
    if (by := first.attrs.get("judge_by")) is None:
        return offered if is_game(first) else []
    if by not in (allowed := ["success"] * (not is_game(first)) + offered):
        raise InputError(f"these runs have no such values: {unknown('measure', by, allowed)}")
    return [] if by == "success" else [by]


def runs(outcomes: Conditions, labels: Labels) -> Table:
    groups = _groups(outcomes, labels)
    frame = pd.concat(pd.DataFrame({**group.keys, **group.runs}) for group in groups)
    return Table(frame, frame)


def success(outcomes: Conditions, labels: Labels) -> Table:
    """Conditions down, methods across."""
    if any(map(is_game, outcomes.values())):
        raise InputError("a game has no success; the table summary shows its payoffs")
    rows: dict[str, Row] = {}
    for group in _groups(outcomes, labels):
        headings = {key: value for key, value in group.headings.items() if key != "Method"}
        column = group.label + " (method)" * (group.label in headings)
        data, shown = rows.setdefault(group.condition, (dict(group.labels), headings))
        data |= interval_columns(group.method, group.rate.estimate())
        shown[column] = group.rate.text()
    return Table.of(list(rows.values()))


def summary(outcomes: Conditions, labels: Labels) -> Table:
    groups, rows = _groups(outcomes, labels), []
    measures = _measures(outcomes, groups)
    for group in groups:
        data, shown = _levels(group, measures) if measures else _successes(group)
        median = group.runs.median()
        for name in [name for name in MEDIANS if name in median]:
            data.setdefault(f"median_{name}", median[name])
            if heading := MEDIANS[name]:
                form = ",.0f" if name == "final_size" else ".3g"
                shown.setdefault(heading, number(median[name], form))
        rows.append((group.keys | data, group.headings | shown))
    return Table.of(rows)


def _successes(group: Group) -> Row:
    rate, ever = group.rate, Rate.of(group.runs["first_correct_generation"] >= 0)
    cost = group.runs["evaluations"].sum() / rate.successes if rate.successes else np.nan
    data = {**rate._asdict(), **interval_columns("rate", rate.estimate())}
    return data | {"ever_correct": ever.successes, "evaluations_per_success": cost}, {
        "Success": rate.text(),
        "Ever correct": f"{ever.successes}/{ever.runs}",
        "Evaluations per success": number(cost),
    }


def _levels(group: Group, measures: list[str]) -> Row:
    """Each measure's median and quartiles, and how many runs have it if not all do."""
    data: dict[str, Any] = {"runs": len(group.runs)}
    shown = {"Runs": str(len(group.runs))}
    for measure in measures:
        values = group.values(measure)
        level = Estimate(*quartiles(values if values.size else np.array([np.nan])))
        parts = ("median", "lower_quartile", "upper_quartile", "runs")
        data |= {
            f"{measure}_{part}": x for part, x in zip(parts, (*level, values.size), strict=True)
        }
        some = f" in {values.size}" * (0 < values.size < len(group.runs))
        shown[JUDGES.get(measure, measure)] = level.text(".3g") + some
    return data, shown


def comparisons(outcomes: Conditions, labels: Labels) -> Table:
    groups = _groups(outcomes, labels)
    pairs, measures = list(_pairs(groups)), _measures(outcomes, groups)
    rows = list(_by_measures(pairs, measures) if measures else _by_success(pairs))
    note = {"Note": "There is only one set of runs, so nothing to compare."}
    return Table.of(rows or [(note, note)])


def _by_success(pairs: list[tuple[Group, Group]]) -> Iterator[Row]:
    ranks = [chance_lower(*(group.runs["final_true_fitness"] for group in pair)) for pair in pairs]
    fisher = [group.rate.fisher(baseline.rate) for group, baseline in pairs]
    corrected = holm([*fisher, *(p for _, p in ranks)]).reshape(2, len(pairs))
    for (group, baseline), (effect, _), (p_success, p_fitness) in zip(
        pairs, ranks, corrected.T, strict=True
    ):
        difference = group.rate.minus(baseline.rate)
        data, shown = _against(group, baseline)
        data |= interval_columns("success_difference", difference)
        data |= {
            "success_p_holm": p_success,
            "true_fitness_a": effect,
            "true_fitness_p_holm": p_fitness,
        }
        shown |= {
            "Success": difference.text("+.0f", 100),
            "p": number(p_success, ".2g"),
            "True fitness, A": f"{effect:.2f}",
            "p of A": number(p_fitness, ".2g"),
        }
        yield data, shown


def _by_measures(pairs: list[tuple[Group, Group]], measures: list[str]) -> Iterator[Row]:
    """Only the user knows whether more of a measure is better, so a row says which is higher."""
    cases = [(measure, pair) for measure in measures for pair in pairs]
    cases = [(m, pair) for m, pair in cases if all(group.values(m).size for group in pair)]
    ranks = [chance_lower(baseline.values(m), group.values(m)) for m, (group, baseline) in cases]
    corrected = holm([p for _, p in ranks])
    for (measure, pair), (higher, _), p in zip(cases, ranks, corrected, strict=True):
        ours, theirs = (quartiles(group.values(measure))[0] for group in pair)
        data, shown = _against(*pair)
        data |= {"measure": measure, "median": ours, "baseline_median": theirs}
        data |= {"chance_higher": higher, "p_holm": p}
        shown |= {"Measure": JUDGES.get(measure, measure), "Median": number(ours)}
        shown |= {"Baseline's median": number(theirs), "Chance higher": f"{higher:.2f}"}
        yield data, shown | {"p": number(p, ".2g")}


def _against(group: Group, baseline: Group) -> Row:
    differing = [v for k, v in baseline.headings.items() if group.headings[k] != v]
    keys = {"baseline_experiment": baseline.condition, "baseline_method": baseline.method}
    return group.keys | keys, group.headings | {"Against": ", ".join(differing)}


def _pairs(groups: list[Group]) -> Iterator[tuple[Group, Group]]:
    first: dict[tuple[str, ...], Group] = {}
    for group in groups:
        for family in ((group.condition,), (group.labels["problem"], group.method)):
            baseline = first.setdefault(family, group)
            # A method that ignores what varies has the same runs at every condition.
            if baseline.settings != group.settings or not baseline.runs.equals(group.runs):
                yield group, baseline
