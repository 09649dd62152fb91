"""The arms of a study, and what a solution costs in each."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import xarray as xr

from coevo.analysis.conditions import Conditions, Labels
from coevo.analysis.outcomes import runs_of
from coevo.analysis.statistics import LEVEL, Estimate, Rate
from coevo.config.names import method_name

RESAMPLES = 10_000


class Arm(NamedTuple):
    """The runs of one method under one choice of settings."""

    method: str
    labels: dict[str, str]
    runs: xr.Dataset

    @property
    def key(self) -> str:
        """The variant, if it is not the default one, and otherwise the method."""
        variant = self.labels.get("variant", "default")
        return self.method if variant == "default" else variant

    @property
    def name(self) -> str:
        return method_name(self.key)

    @property
    def success(self) -> Rate:
        return Rate.of(self.runs["success"])


def arms(conditions: Conditions, labels: Labels) -> Iterator[Arm]:
    for condition, data in conditions.items():
        for method in data["method"].values:
            yield Arm(str(method), labels[condition], runs_of(data, method))


def cost(arm: Arm, solved: np.ndarray, seed: int = 0) -> tuple[float, np.ndarray]:
    """All runs' evaluations for each run that is `solved`, and the same for bootstrap samples."""
    spent = arm.runs["evaluations"].values
    samples = np.random.default_rng(seed).integers(len(spent), size=(RESAMPLES, len(spent)))
    with np.errstate(divide="ignore", invalid="ignore"):
        return spent.sum() / solved.sum(), spent[samples].sum(axis=1) / solved[samples].sum(axis=1)


def interval(value: float, resampled: np.ndarray) -> Estimate:
    """The percentile interval. Without a solution a cost is infinite."""
    tails = [LEVEL / 2, 1 - LEVEL / 2]
    return Estimate(value, *np.quantile(resampled, tails, method="nearest"))
