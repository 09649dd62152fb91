"""How often, and at what cost, each method finds a correct sorting network."""

from matplotlib.figure import Figure

from coevo.analysis.arms import arms, cost, interval
from coevo.analysis.conditions import Conditions, Labels
from coevo.render.intervals import draw_cost, name_rows, rate_row
from coevo.render.style import colours, panels
from coevo.render.table import Table, interval_columns, number


def table(outcomes: Conditions, labels: Labels) -> Table:
    rows = []
    for arm in arms(outcomes, labels):
        correct = arm.runs["success"].values
        data, shown = rate_row(arm, arm.success, "Correct networks")
        sizes = arm.runs["final_size"].to_series()[correct]
        spent = interval(*cost(arm, correct))
        data |= {"median_size": sizes.median(), "smallest": sizes.min()}
        data |= interval_columns("evaluations_per_success", spent)
        shown |= {"Median comparators": number(sizes.median()), "Fewest": number(sizes.min())}
        shown["Million evaluations per correct network"] = spent.text(".1f", 1e-6)
        rows.append((data, {"Problem": arm.labels["problem"], **shown}))
    return Table.of(rows)


def figure(outcomes: Conditions, labels: Labels) -> Figure:
    drawn, grid = panels(1, len(outcomes), 2.4, sharex=True, sharey=True)
    for axes, (condition, data) in zip(grid.flat, outcomes.items(), strict=True):
        found = list(arms({condition: data}, labels))
        palette = colours(arm.key for arm in found)
        for row, arm in enumerate(found):
            count = "{}/{} correct".format(*arm.success)
            draw_cost(axes, row, arm, arm.runs["success"].values, palette[arm.key], count)
        name_rows(axes, [arm.name for arm in found])
        axes.set_title(labels[condition]["problem"], parse_math=False)
    drawn.supxlabel("Million evaluations per correct network", size="medium")
    return drawn
