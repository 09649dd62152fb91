"""Phenotype entropy (section 4.2)."""

from collections.abc import Iterator

import numpy as np
import xarray as xr
from scipy.special import entr

from coevo.analysis.moments import around_discovery
from coevo.analysis.outcomes import at_end, before_discovery, outcome_of
from coevo.analysis.run_set import RunSet

BESIDE_ENTROPY = ("first_correct_generation", "success", "generation", "monitored_problems")


def outcomes_and_entropy(runs: RunSet) -> Iterator[tuple[str, xr.Dataset]]:
    """Both from one reading of each history."""
    both = runs.reduce(
        lambda history: outcome_of(history).assign(entropy=entropy_of(history)["entropy"]),
        check=True,
    )
    yield "outcomes", both.drop_vars("entropy")
    yield "entropy", both[[name for name in (*BESIDE_ENTROPY, "entropy") if name in both]]


def gather_entropy(runs: RunSet) -> xr.Dataset:
    return runs.reduce(entropy_of)


def entropy(counts: np.ndarray) -> np.ndarray:
    """The entropy in bits of each row of counts."""
    return entr(counts / counts.sum(axis=-1, keepdims=True)).sum(axis=-1) / np.log(2)


def entropy_of(history: xr.Dataset) -> xr.Dataset:
    recorded = "phenotype_counts" in history  # a summary has none
    bits = np.full(history.sizes["generation"], np.nan)
    if recorded:
        bits = entropy(history["phenotype_counts"].values)
    result = history[[name for name in BESIDE_ENTROPY if name in history]].drop_attrs(deep=False)
    return result.assign(entropy=("generation", bits, {"long_name": "phenotype entropy in bits"}))


def aligned_on_discovery(diversity: xr.Dataset, before: int, after: int) -> xr.DataArray:
    """Entropy by generations since the first correct host; NaN where a run has no such value."""
    offsets = np.arange(-before, after + 1)
    return around_discovery(
        diversity["entropy"], diversity, xr.DataArray(offsets, {"offset": offsets})
    )


def entropy_levels(diversity: xr.Dataset, span: int) -> xr.Dataset:
    """Each run's entropy at the moments that section 4.2 speaks of, in windows of `span`.

    All but `start` and `final` are taken before the run's first correct host.
    """
    bits = diversity["entropy"]
    searching = before_discovery(bits, diversity)
    windows = searching.rolling(generation=span).mean()
    return xr.Dataset(
        {
            "start": bits.isel(generation=0, drop=True),
            "early": searching.sel(generation=slice(1, span)).mean("generation"),
            "mean": searching.mean("generation"),
            "highest": windows.reduce(np.fmax.reduce, "generation"),
            "last": at_end(windows),
            "final": at_end(bits),
        }
    )
