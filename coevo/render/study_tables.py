"""The table that answers each study's question."""

from pathlib import Path
from typing import Any

import numpy as np

from coevo.analysis import studies
from coevo.analysis.conditions import Labels, Points
from coevo.analysis.statistics import Rate
from coevo.analysis.studies import Arm, arms
from coevo.claims.findings import Answers
from coevo.config.published import PAGIE_MITCHELL
from coevo.render.table import Table, interval_columns, number

Row = tuple[dict[str, Any], dict[str, Any]]


def confirmation(claims: Path, fresh: Path) -> Table:
    rows = []
    for claim in Answers(claims, fresh).rows():
        again = claim["fresh"] or {"verdict": "", "replicated": ""}
        data = {key: claim[key] for key in ("paper", "id", "claim", "data_in_view", "verdict")}
        shown = {"Claim": claim["claim"], "First runs": claim["verdict"]}
        shown |= {"Fresh runs": again["verdict"], "Found in the fresh runs": again["replicated"]}
        shown["Measure chosen with data in view"] = "yes" if claim["data_in_view"] else "no"
        rows.append(({**data, "fresh_verdict": again["verdict"]}, shown))
    return Table.of(rows)


def mechanisms(entropy: Points, labels: Labels) -> Table:
    rows = []
    for arm in arms(entropy, labels):
        data, shown = _counted(arm, arm.success, "Success")
        bits = studies.early_entropy(arm)
        rows.append(
            (data | interval_columns("entropy", bits), shown | {"Entropy": bits.text(".1f")})
        )
    return Table.of(rows)


def costs(outcomes: Points, labels: Labels, high_quality: float) -> Table:
    """The first method at the first point is the baseline."""
    baseline, *others = arms(outcomes, labels)
    rows = []
    for arm in [baseline, *(arm for arm in others if arm.method != baseline.method)]:
        exact = studies.exact(arm, high_quality)
        data, shown = _counted(arm, Rate.of(exact), "Exact")
        cost = studies.interval(*studies.cost(arm, exact))
        data |= interval_columns("evaluations_per_exact", cost)
        shown |= {"Success": arm.success.text()}
        shown["Million evaluations per exact solution"] = cost.text(".1f", 1e-6)
        if arm is not baseline:
            ratio = studies.cost_ratio(arm, baseline, high_quality)
            data, shown["Ratio"] = data | interval_columns("ratio", ratio), ratio.text()
            shown["Method"] += studies.swept(arm)
        rows.append((data, shown))
    return Table.of(rows)


def automata(outcomes: Points, labels: Labels) -> Table:
    rows = []
    for arm in arms(outcomes, labels):
        data, shown = _counted(arm, studies.high_performance(arm), "High-fitness rules")
        quoted = PAGIE_MITCHELL["high_fitness"].get(arm.key)
        shown["Quoted in the thesis"] = number(quoted, ".0%")
        low, median, high = np.quantile(studies.performance(arm), [0, 0.5, 1])
        data |= {"quoted": quoted, "lowest": low, "median": median, "highest": high}
        shown |= {"Median performance": f"{median:.3f}", "Range": f"{low:.3f} to {high:.3f}"}
        rows.append((data, shown))
    return Table.of(rows)


def sorting(outcomes: Points, labels: Labels) -> Table:
    rows = []
    for arm in arms(outcomes, labels):
        correct = arm.runs["success"].values
        data, shown = _counted(arm, arm.success, "Correct networks")
        sizes = arm.runs["final_size"].to_series()[correct]
        cost = studies.interval(*studies.cost(arm, correct))
        data |= {"median_size": sizes.median(), "smallest": sizes.min()}
        data |= interval_columns("evaluations_per_success", cost)
        shown |= {"Median comparators": number(sizes.median()), "Fewest": number(sizes.min())}
        shown["Million evaluations per correct network"] = cost.text(".1f", 1e-6)
        rows.append((data, {"Problem": arm.labels["problem"], **shown}))
    return Table.of(rows)


def _counted(arm: Arm, rate: Rate, heading: str) -> Row:
    data = {**arm.labels, "method": arm.method, "count": rate.successes, "runs": rate.runs}
    return data | interval_columns("rate", rate.estimate()), {
        "Method": arm.name,
        heading: rate.text(),
    }
