"""What the claims about the thesis's two hypotheses share."""

from collections.abc import Callable

import xarray as xr

from coevo.claims.evidence import Evidence, across
from coevo.config.names import method_name

LOCAL, GLOBAL = COEVOLUTIONARY = ("coevolution", "global_coevolution")
DRIFT, BLIND = "drifting_parasites", "parasites_selected_at_random"
BEFORE = "before the first correct host"


def of_methods(
    values: xr.DataArray, *methods: str, along: str = "method"
) -> dict[str, xr.DataArray]:
    return {method_name(method).lower(): values.sel({along: method}) for method in methods}


def by_window(span: int, test: Callable[[int], Evidence], name: str = "window") -> Evidence:
    """The evidence for so many generations, with that for half and for twice as many."""
    return across(name, test, max(span, 1), (max(span // 2, 1), max(2 * span, 1)))
