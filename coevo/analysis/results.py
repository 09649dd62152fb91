"""The rates and sizes of the thesis's tables: published, and ours."""

import numpy as np
import xarray as xr

from coevo.analysis.statistics import Rate, present
from coevo.config.published import WILLIAMS


def our_rate(outcomes: xr.Dataset, method: str) -> Rate:
    return Rate.of(outcomes["success"].sel({"method": method}))


def published_rate(method: str, paper: dict = WILLIAMS) -> Rate:
    return Rate(paper["methods"][method]["successes"], paper["runs"])


def quality_rates(clusters: xr.Dataset, method: str) -> tuple[Rate, Rate]:
    """High-quality hosts among the stable correct ones: published, and ours."""
    theirs, ours = WILLIAMS["methods"][method], clusters.sel({"method": method})
    return (
        Rate(theirs["high_quality"], theirs["successes"]),
        Rate.among(ours["true_fitness"], ours["high_quality"]),
    )


def sizes(outcomes: xr.Dataset, method: str, which: str) -> np.ndarray:
    """`which` is "final_size" for all runs, or "stable_size" for the successful ones."""
    runs = outcomes.sel({"method": method})
    return present(runs["final_size"].where((runs["success"] == 1) | (which == "final_size")))


def by_reading(outcomes: xr.Dataset, reruns: xr.Dataset) -> dict[str, xr.Dataset]:
    """How the runs end under each reading of "stable", their own first."""
    return {reruns.attrs["own_reading"]: outcomes, reruns.attrs["reading"]: reruns}
