"""What an exact solution costs in evaluations."""

import numpy as np
from matplotlib.figure import Figure

from coevo.analysis.arms import Arm, arms, cost, interval
from coevo.analysis.conditions import Conditions, Labels
from coevo.analysis.statistics import Estimate, Rate
from coevo.render.intervals import draw_cost, name_rows, rate_row
from coevo.render.style import BLACK, BLUE, panels
from coevo.render.table import Table, interval_columns


def exact(arm: Arm, high_quality: float) -> np.ndarray:
    return (arm.runs["success"] & (arm.runs["final_true_fitness"] < high_quality)).values


def cost_ratio(arm: Arm, baseline: Arm, high_quality: float) -> Estimate:
    """Evaluations per exact solution, over the baseline's."""
    ours, our_samples = cost(arm, exact(arm, high_quality))
    theirs, their_samples = cost(baseline, exact(baseline, high_quality), seed=1)
    with np.errstate(invalid="ignore"):
        return interval(ours / theirs, our_samples / their_samples)


def swept(arm: Arm) -> str:
    """Such as ", tax 0.01"."""
    values = {key: text for key, text in arm.labels.items() if key not in ("problem", "variant")}
    return "".join(f", {key.rpartition('.')[2]} {text}" for key, text in values.items())


def table(outcomes: Conditions, labels: Labels, high_quality: float) -> Table:
    """The first method at the first condition is the baseline."""
    baseline, *others = arms(outcomes, labels)
    rows = []
    for arm in [baseline, *(arm for arm in others if arm.method != baseline.method)]:
        solved = exact(arm, high_quality)
        data, shown = rate_row(arm, Rate.of(solved), "Exact")
        spent = interval(*cost(arm, solved))
        data |= interval_columns("evaluations_per_exact", spent)
        shown |= {"Success": arm.success.text()}
        shown["Million evaluations per exact solution"] = spent.text(".1f", 1e-6)
        if arm is not baseline:
            ratio = cost_ratio(arm, baseline, high_quality)
            data, shown["Ratio"] = data | interval_columns("ratio", ratio), ratio.text()
            shown["Method"] += swept(arm)
        rows.append((data, shown))
    return Table.of(rows)


def figure(outcomes: Conditions, labels: Labels, high_quality: float) -> Figure:
    baseline, *others = arms(outcomes, labels)
    others = [arm for arm in others if arm.method != baseline.method]
    drawn, ((axes,),) = panels(1, 1, 1.3 + 0.3 * len(others))
    for row, arm in enumerate([baseline, *others]):
        solved = exact(arm, high_quality)
        colour, count = BLUE if row == 0 else BLACK, f"{solved.sum()}/{solved.size} exact"
        draw_cost(axes, row, arm, solved, colour, count)
    name_rows(axes, [baseline.name, *(arm.name + swept(arm) for arm in others)])
    axes.set_xlabel("Million evaluations per exact solution")
    return drawn
