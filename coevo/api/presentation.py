"""An experiment's tables and figures, one call each."""

import io
from typing import TYPE_CHECKING

import pandas as pd
import xarray as xr

from coevo.analysis.conditions import by_condition
from coevo.errors import InputError
from coevo.support.validation import unknown

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TABLES = ("summary", "success", "comparisons", "runs")
FIGURES = (
    *("success_by_generation", "success_by_evaluations", "true_fitness", "entropy"),
    *("measurements", "strategies"),
)


def table(outcomes: xr.Dataset, name: str = "summary", *, numbers: bool = False) -> pd.DataFrame:
    """A table of what `run_many` or `load_experiment` returned.

    `name` is summary, success, comparisons or runs.
    The table holds text for people, or with `numbers=True` the columns of the workflow's CSV file.
    """
    from coevo.render import experiment_tables

    if name not in TABLES:
        raise InputError(unknown("table", name, TABLES))
    made = getattr(experiment_tables, name)(*by_condition(outcomes))
    return made.data if numbers else made.shown


def figure(result: xr.Dataset, name: str | None = None) -> "Figure":
    """A figure of what `run_many`, `load_experiment` or `descent` returned.

    Outcomes have success_by_generation (the default), success_by_evaluations, true_fitness,
    entropy and measurements. A descent has strategies.
    """
    from coevo.render import experiment_figures

    if name not in (None, *FIGURES):
        raise InputError(unknown("figure", name, FIGURES))
    if "parent" in result and name in (None, "strategies"):
        from coevo.render.strategies import strategies

        drawn = strategies(result)
    elif name == "strategies":
        raise InputError("the figure strategies is drawn from what coevo.descent returns")
    else:
        drawn = getattr(experiment_figures, name or FIGURES[0])(*by_condition(result))

    def as_png() -> bytes:
        drawn.savefig(buffer := io.BytesIO(), format="png", dpi=110)
        return buffer.getvalue()

    vars(drawn)["_repr_png_"] = as_png  # Jupyter shows a figure by itself only under pyplot
    return drawn
