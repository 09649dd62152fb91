"""The final hosts on points that no run has seen."""

import numpy as np
import xarray as xr

from coevo.analysis.run_set import RunSet
from coevo.domains.trees.display.host import Host
from coevo.domains.trees.problems import load_problems
from coevo.history.file import stored_settings
from coevo.lattice.settings import ProblemSource

STEP, OFFSET = 0.1, 0.05


def on_denser_grid(runs: RunSet) -> xr.Dataset:
    return runs.reduce(_measure)


def _measure(history: xr.Dataset) -> xr.Dataset:
    settings = stored_settings(history)
    spans = settings["problem"]["variables"]
    denser = {name: (round(low + OFFSET, 9), high, STEP) for name, (low, high, _) in spans.items()}
    grid, _ = load_problems(ProblemSource(formula=settings["problem"]["formula"], variables=denser))
    errors = grid.errors(Host(history["final_host"].item(), grid.variables))
    with np.errstate(over="ignore"):
        error, solved = errors.mean(), (errors <= settings["tolerance"]).mean()
    outcome = history[["success", "final_true_fitness"]].drop_attrs(deep=False)
    return outcome.assign(dense_error=error, dense_solved=solved)
