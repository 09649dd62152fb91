"""The measures of the studies. Each was fixed before its runs; `docs/studies.md` has them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import xarray as xr
from scipy.stats import spearmanr

from coevo.analysis.conditions import Labels, Points
from coevo.analysis.outcomes import before_discovery, runs_of
from coevo.analysis.statistics import LEVEL, Estimate, Rate, mean_estimate
from coevo.config.names import method_name

ENTROPY_WINDOW = slice(51, 100)
HIGH_PERFORMANCE = 0.70  # the share of unbiased rings that a high-fitness rule solves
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


def arms(points: Points, labels: Labels) -> Iterator[Arm]:
    for point, data in points.items():
        for method in data["method"].values:
            yield Arm(str(method), labels[point], runs_of(data, method))


def early_entropy(arm: Arm) -> Estimate:
    """Every method has the same window, which closes before most discoveries."""
    bits = before_discovery(arm.runs["entropy"], arm.runs).sel(generation=ENTROPY_WINDOW)
    return mean_estimate(bits.mean("generation"))


def rank_correlation(first: list[float], second: list[float]) -> float:
    return float(spearmanr(first, second).statistic)


def performance(arm: Arm) -> np.ndarray:
    """The share of unbiased rings that each run's final rule solves."""
    return 1 - arm.runs["final_true_fitness"].values


def high_performance(arm: Arm) -> Rate:
    return Rate.of(performance(arm).round(9) >= HIGH_PERFORMANCE)


def exact(arm: Arm, high_quality: float) -> np.ndarray:
    return (arm.runs["success"] & (arm.runs["final_true_fitness"] < high_quality)).values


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


def cost_ratio(arm: Arm, baseline: Arm, high_quality: float) -> Estimate:
    """Evaluations per exact solution, over the baseline's."""
    ours, our_samples = cost(arm, exact(arm, high_quality))
    theirs, their_samples = cost(baseline, exact(baseline, high_quality), seed=1)
    with np.errstate(invalid="ignore"):
        return interval(ours / theirs, our_samples / their_samples)


def swept(arm: Arm) -> str:
    """Such as ", tax 0.01"."""
    values = {key: text for key, text in arm.labels.items() if key not in ("problem", "variant")}
    return "".join(f", {key.rpartition('.')[2]} {text}" for key, text in values.items())
