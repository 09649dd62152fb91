"""The final hosts on points that no run has seen."""

import numpy as np
import xarray as xr

from coevo.analysis.outcomes import settings_of
from coevo.spatial.host import Host
from coevo.spatial.problems import load_problems
from coevo.spatial.settings import ProblemSource

STEP, OFFSET = 0.1, 0.05


def on_denser_grid(outcomes: xr.Dataset) -> xr.Dataset:
    settings = settings_of(outcomes, outcomes["method"].values[0])
    spans = settings["problem"]["variables"]
    denser = {name: (round(low + OFFSET, 9), high, STEP) for name, (low, high, _) in spans.items()}
    grid, _ = load_problems(ProblemSource(formula=settings["problem"]["formula"], variables=denser))

    def measure(prefix: str) -> tuple[float, float]:
        errors = grid.errors(Host(prefix, grid.variables))
        with np.errstate(over="ignore"):
            return errors.mean(), (errors <= settings["tolerance"]).mean()

    error, solved = xr.apply_ufunc(
        measure, outcomes["final_host"], vectorize=True, output_core_dims=[[], []]
    )
    return outcomes[["success", "final_true_fitness"]].assign(
        dense_error=error, dense_solved=solved
    )
