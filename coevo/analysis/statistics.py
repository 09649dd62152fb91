"""Estimates with 95% intervals, and how they are written."""

from typing import NamedTuple

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike
from scipy import special

LEVEL = 0.05


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def text(self, form: str = ".2f", scale: float = 1, unit: str = "") -> str:
        """Such as "78% [65, 87]"."""
        if np.isnan(self.value):
            return "–"
        form = form.replace(".", "z.")  # no negative zero
        value, low, high = (format(scale * number, form).replace("-", "−") for number in self)
        return f"{value}{unit}" + ("" if np.isnan(self.low) else f" [{low}, {high}]")


class Rate(NamedTuple):
    successes: int
    runs: int

    @classmethod
    def of(cls, outcomes: ArrayLike) -> "Rate":
        """NaN stands for a run that was not made."""
        made = present(outcomes)
        return cls(int(made.sum()), made.size)

    @classmethod
    def among(cls, measured: xr.DataArray, holds: xr.DataArray) -> "Rate":
        """How often something holds, in the runs for which `measured` is not NaN."""
        return cls.of(holds.where(measured.notnull()))

    def estimate(self) -> Estimate:
        """With Wilson's interval."""
        from scipy.stats import binomtest  # a slow import, which most figures do not need

        if not self.runs:
            return Estimate(np.nan, np.nan, np.nan)
        interval = binomtest(*self).proportion_ci(1 - LEVEL, method="wilson")
        return Estimate(self.successes / self.runs, *interval)

    def text(self, interval: bool = True) -> str:
        """Such as "39/50, 78% [65, 87]"."""
        if not self.runs:
            return "0/0"
        share = self.estimate().text(".0f", 100, "%")
        return f"{self.successes}/{self.runs}, {share if interval else share.split()[0]}"

    def minus(self, other: "Rate") -> Estimate:
        """The difference between two independent rates, with Newcombe's interval."""
        from statsmodels.stats.proportion import confint_proportions_2indep

        interval = confint_proportions_2indep(*self, *other, method="newcomb", alpha=LEVEL)
        return Estimate(self.successes / self.runs - other.successes / other.runs, *interval)

    def fisher(self, other: "Rate") -> float:
        from scipy.stats import fisher_exact

        table = [[rate.successes, rate.runs - rate.successes] for rate in (self, other)]
        return float(fisher_exact(table).pvalue)


def chance_lower(ours: ArrayLike, theirs: ArrayLike) -> tuple[float, float]:
    """Vargha and Delaney's A, the chance that one of ours is the lower; and Mann-Whitney's p."""
    from scipy.stats import mannwhitneyu

    a, b = present(ours), present(theirs)
    test = mannwhitneyu(b, a)
    return test.statistic / (a.size * b.size), float(np.nan_to_num(test.pvalue, nan=1))


def holm(p_values: ArrayLike) -> np.ndarray:
    """Statsmodels collects garbage in each call, which is too slow for every margin tried."""
    p = np.asarray(p_values, float)
    order = np.argsort(p)
    return np.maximum.accumulate(p[order] * np.arange(p.size, 0, -1)).clip(max=1)[order.argsort()]


def present(values: ArrayLike) -> np.ndarray:
    array = np.ravel(values).astype(float)
    return array[~np.isnan(array)]


def mean_band(values: xr.DataArray) -> tuple[xr.DataArray, xr.DataArray, xr.DataArray]:
    """The mean over seeds, and the ends of Student's interval. NaN stands for no observation."""
    count = values.count("seed")
    mean = values.sum("seed") / count.where(count > 0)
    freedom = (count - 1).where(count > 1)
    error = (((values - mean) ** 2).sum("seed") / freedom / count) ** 0.5
    margin = error * special.stdtrit(freedom, 1 - LEVEL / 2)
    return mean, mean - margin, mean + margin


def labelled_band(values: xr.DataArray) -> xr.DataArray:
    """`mean_band` as one array, along the dimension `statistic`."""
    band = xr.concat(mean_band(values), "statistic")
    return band.assign_coords(statistic=["mean", "low", "high"])


def mean_estimate(values: ArrayLike) -> Estimate:
    return Estimate(*map(float, mean_band(xr.DataArray(present(values), dims="seed"))))
