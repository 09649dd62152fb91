"""Phenotype entropy (section 4.2)."""

import numpy as np
import xarray as xr
from scipy.special import entr

from coevo.analysis.run_set import RunSet


def gather_entropy(runs: RunSet) -> xr.Dataset:
    return runs.reduce(_entropy_of)


def entropy(counts: np.ndarray) -> np.ndarray:
    """The entropy in bits of each row of counts."""
    return entr(counts / counts.sum(axis=-1, keepdims=True)).sum(axis=-1) / np.log(2)


def _entropy_of(history: xr.Dataset) -> xr.Dataset:
    recorded = "phenotype_counts" in history  # a summary has none
    bits = np.full(history.sizes["generation"], np.nan)
    if recorded:
        bits = entropy(history["phenotype_counts"].values)
    result = history[["first_correct_generation", "success", "generation"]].drop_attrs(deep=False)
    return result.assign(entropy=("generation", bits, {"long_name": "phenotype entropy in bits"}))


def aligned_on_discovery(diversity: xr.Dataset, before: int, after: int) -> xr.DataArray:
    """Entropy by generations since the first correct host; NaN where a run has no such value."""
    offsets = np.arange(-before, after + 1)
    first = diversity["first_correct_generation"]
    wanted = first + xr.DataArray(offsets, {"offset": offsets})
    last = diversity.sizes["generation"] - 1
    values = diversity["entropy"].isel(generation=wanted.clip(0, last)).drop_vars("generation")
    return values.where((first >= 0) & (wanted >= 0) & (wanted <= last))
