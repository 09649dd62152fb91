"""The final hosts on points that no run has seen."""

import numpy as np
import xarray as xr

from coevo.analysis.run_set import RunSet
from coevo.analysis.statistics import Rate
from coevo.config.names import method_name
from coevo.config.published import WILLIAMS
from coevo.domains.trees.problems import load_problems
from coevo.domains.trees.settings import TreeSource
from coevo.history.file import stored_settings
from coevo.history.host import Host
from coevo.render.table import Table, number

STEP, OFFSET = 0.1, 0.05


def on_denser_grid(runs: RunSet) -> xr.Dataset:
    return runs.reduce(_measure)


def _measure(history: xr.Dataset) -> xr.Dataset:
    settings = stored_settings(history)
    spans = settings["problem"]["variables"]
    denser = {name: (round(low + OFFSET, 9), high, STEP) for name, (low, high, _) in spans.items()}
    grid, _ = load_problems(TreeSource(formula=settings["problem"]["formula"], variables=denser))
    errors = grid.errors(Host(history["final_host"].item(), grid.variables)(grid.points.T))
    with np.errstate(over="ignore"):
        error, solved = errors.mean(), (errors <= settings["tolerance"]).mean()
    outcome = history[["success", "final_true_fitness"]].drop_attrs(deep=False)
    return outcome.assign(dense_error=error, dense_solved=solved)


def table(generalisation: xr.Dataset) -> Table:
    rows = []
    frame = generalisation.to_dataframe().reset_index()
    for method in WILLIAMS["methods"]:
        for success, runs in reversed(list(frame[frame["method"] == method].groupby("success"))):
            median = runs[["final_true_fitness", "dense_error", "dense_solved"]].median()
            correct = Rate.of(runs["dense_solved"].to_numpy() == 1)
            data = {"method": method, "success": success, "runs": correct.runs}
            data |= {**median.add_prefix("median_"), "dense_correct": correct.successes}
            shown = {
                "Method": method_name(method),
                "Runs": "successful" if success else "failed",
                "Median true fitness": number(median["final_true_fitness"], ".2g"),
                "Median error, denser grid": number(median["dense_error"], ".2g"),
                "Median share solved": f"{median['dense_solved']:.1%}",
                "Correct everywhere": correct.text(),
            }
            rows.append((data, shown))
    return Table.of(rows)
