"""A history's hosts, in the form that people read best."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from coevo.domains.trees.run import TreeRun

if TYPE_CHECKING:
    import xarray as xr

Which = Literal["final", "best"]


def result_of(history: Mapping[Any, Any]) -> Which:
    """A success stands for its stable correct host, and any other run for the best that it kept."""
    has_best = "best_found_host" in history or "best_host" in history
    return "best" if has_best and not history["success"] else "final"


def formula_of(run: object, history: "xr.Dataset", which: Which) -> str | None:
    """One line for a host of this run, or None if its domain shows only the stored text."""
    if not isinstance(run, TreeRun):
        return None
    from coevo.history.host import Host

    return Host.from_history(history, which).describe()
