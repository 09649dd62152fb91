"""An experiment's tables and figures, one call each."""

import io
import math
from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd
import xarray as xr

from coevo.analysis.conditions import by_condition, label_of, measurement_names, presented
from coevo.analysis.outcomes import is_game
from coevo.config.names import check_labels
from coevo.errors import InputError
from coevo.support.validation import unknown

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TABLES = ("summary", "success", "comparisons", "runs", "hosts")
# By what they are drawn from. The first of each is its default.
FIGURES = {
    "the outcomes of problems with a true fitness": (
        *("success_by_generation", "success_by_evaluations"),
        *("true_fitness", "true_fitness_by_evaluations", "entropy", "measurements"),
    ),
    "the outcomes of a game": ("payoffs", "measurements"),
    "what coevo.descent returns": ("strategies",),
    "what coevo.front returns": ("front",),
    "what coevo.time_shift returns": ("time_shift",),
}


def table(
    outcomes: xr.Dataset,
    name: str = "summary",
    *,
    by: str | None = None,
    labels: Mapping[str, str] | None = None,
    numbers: bool = False,
) -> pd.DataFrame:
    """A table of what `run_many`, `load_experiment` or `front` returned.

    `name` is summary, success, comparisons, runs or hosts. The summary and the comparisons judge
    `by` success, held_out_error, or the last value of a measurement or a payoff.
    `labels` maps names of methods to the text that stands for them.
    The table holds text for people, or with `numbers=True` the columns of the workflow's CSV file.
    """
    from coevo.render import experiment_tables, front

    if isinstance(outcomes, xr.Dataset) and "size" in outcomes.dims:
        made = front.table(outcomes)
        return made.data if numbers else made.shown
    if name not in TABLES:
        raise InputError(unknown("table", name, TABLES))
    if by is not None and name not in ("summary", "comparisons"):
        raise InputError(f"by= is for the tables summary and comparisons, not for {name}")
    conditions, points = by_condition(_presented(outcomes, labels, by))
    if name == "hosts":
        from coevo.analysis.hosts import best_of_outcomes
        from coevo.render.hosts import best

        hosts = {k: best_of_outcomes(v).assign_attrs(v.attrs) for k, v in conditions.items()}
        made = best(hosts, points)
    else:
        made = getattr(experiment_tables, name)(conditions, points)
    return made.data if numbers else made.shown


def figure(
    result: xr.Dataset,
    name: str | None = None,
    *,
    ax: Any = None,
    labels: Mapping[str, str] | None = None,
    size: tuple[float, float] | None = None,
) -> "Figure":
    """A figure of what `run_many`, `load_experiment`, `descent`, `front` or `time_shift` returned.

    Outcomes have success_by_generation (the default), success_by_evaluations, true_fitness,
    true_fitness_by_evaluations, entropy and measurements. Those of a game have payoffs (the
    default) and measurements. A measurement's name draws it alone.
    `ax` is matplotlib axes to draw on, or a list with one for each panel. Otherwise `size` is the
    width and height in inches. `labels` is as in `table`.
    """
    from coevo.render import style

    if size is not None:
        size = _as_size(size, ax)
    result = _presented(result, labels)
    with style.look() if ax is None else nullcontext():  # the user's axes keep the user's look
        drawn = _draw(result, name, ax=ax, size=size)
    style.save_with(drawn, style.LOOK if ax is None else style.TRUE_TYPE)
    if ax is None:  # Jupyter shows a figure by itself only under pyplot
        vars(drawn)["_repr_png_"] = partial(_as_png, drawn)
    return drawn


def _draw(result: xr.Dataset, name: str | None, **where: Any) -> "Figure":
    of_fitness, of_game, of_descent, of_front, of_shift = FIGURES.values()
    if "host_generation" in result.dims:
        from coevo.render.ciao import ciao

        _chosen(name, of_shift)
        return ciao(result, **where)
    if "size" in result.dims:
        from coevo.render import front

        _chosen(name, of_front)
        return front.figure(result, **where)
    if "parent" in result:
        from coevo.render.strategies import strategies

        _chosen(name, of_descent)
        return strategies(result, **where)
    from coevo.render import experiment_figures

    conditions, points = by_condition(result)
    usual = of_game if is_game(result) else of_fitness
    own = {each: 0 for data in conditions.values() for each in measurement_names(data)}
    if (name := _chosen(name, (*usual, *own))) in usual:
        return getattr(experiment_figures, name)(conditions, points, **where)
    return experiment_figures.measurements(conditions, points, only=name, **where)


def _chosen(name: str | None, offered: tuple[str, ...]) -> str:
    if name is None or name in offered:
        return name or offered[0]
    for source, names in FIGURES.items():
        if name in names:
            raise InputError(f"the figure {name} is drawn from {source}")
    raise InputError(unknown("figure", name, offered))


def _presented(result: xr.Dataset, labels: Any, by: str | None = None) -> xr.Dataset:
    if not isinstance(result, xr.Dataset):
        raise InputError(f"expected an xarray Dataset of results, not {type(result).__name__}")
    if labels is None:
        return presented(result, {}, by)
    if not isinstance(labels, Mapping):
        raise InputError(f"labels maps names of methods to text, and cannot be {labels!r}")
    methods = result["method"].values.ravel().tolist() if "method" in result else []
    known = {method: label_of(result, method) for method in methods}
    check_labels(known | dict(labels), methods, "labels")
    return presented(result, labels, by)


def _as_size(size: Any, ax: Any) -> tuple[float, float]:
    if ax is not None:
        raise InputError("give ax or size, not both: the figure of your axes has its size already")
    try:
        width, height = map(float, size)
    except TypeError, ValueError:
        width = height = math.nan
    if not (0 < width < math.inf and 0 < height < math.inf):
        raise InputError(f"size is (width, height) in inches, such as (3.35, 2.6), not {size!r}")
    return width, height


def _as_png(drawn: "Figure") -> bytes:
    drawn.savefig(buffer := io.BytesIO(), format="png", dpi=110)
    return buffer.getvalue()
