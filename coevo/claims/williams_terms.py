"""What the claims about the thesis's two hypotheses share."""

import xarray as xr

from coevo.config.names import method_name

LOCAL, GLOBAL = COEVOLUTIONARY = ("coevolution", "global_coevolution")
BEFORE = "before the first correct host"


def of_methods(values: xr.DataArray, *methods: str) -> dict[str, xr.DataArray]:
    return {method_name(method).lower(): values.sel({"method": method}) for method in methods}
