"""A history's hosts, in the form that people read best."""

from typing import TYPE_CHECKING, Literal

from coevo.domains.trees.run import TreeRun

if TYPE_CHECKING:
    import xarray as xr


def formula_of(run: object, history: "xr.Dataset", which: Literal["final", "best"]) -> str | None:
    """One line for a host of this run, or None if its domain shows only the stored text."""
    if not isinstance(run, TreeRun):
        return None
    from coevo.domains.trees.display.host import Host

    return Host.from_history(history, which).describe()
