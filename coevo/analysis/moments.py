"""The moments of a run at which the thesis describes it. One rule serves all methods."""

import xarray as xr

from coevo.analysis.outcomes import before_discovery


def window(runs: xr.Dataset | xr.DataArray) -> int:
    """The generations in a tenth of the longest run, and so of the axis of the thesis's plots."""
    return max((runs.sizes["generation"] - 1) // 10, 1)


def search_mean(curve: xr.DataArray, runs: xr.Dataset) -> xr.DataArray:
    """Each run's mean, from generation 1 until its first correct host."""
    return before_discovery(curve, runs).mean("generation")


def around_discovery(
    curve: xr.DataArray, runs: xr.Dataset, offset: int | xr.DataArray = 0
) -> xr.DataArray:
    """A curve `offset` generations after the first correct host; NaN if there is no such value."""
    first = runs["first_correct_generation"].fillna(-1).astype(int)
    wanted, last = first + offset, curve.sizes["generation"] - 1
    values = curve.isel(generation=wanted.clip(0, last)).drop_vars("generation")
    return values.where((first >= 0) & (wanted >= 0) & (wanted <= last))
