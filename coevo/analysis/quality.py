"""The quality of the stable correct hosts (section 3.3), and how it was reached."""

import numpy as np
import xarray as xr

# Below any mean of rounding errors. An exact 0 stands here, so that it has a logarithm.
FLOOR = 1e-20


def log_fitness(true_fitness: xr.DataArray) -> xr.DataArray:
    return xr.apply_ufunc(np.log10, true_fitness.clip(FLOOR, np.finfo(float).max))


def find_clusters(outcomes: xr.Dataset, high_quality: float) -> xr.Dataset:
    stable = outcomes["final_true_fitness"].where(outcomes["success"])
    below, above = natural_break(stable.values)
    curve = log_fitness(outcomes["best_true_fitness"])
    falls = curve.shift(generation=1) - curve
    largest_fall = falls.fillna(0).max("generation")
    whole_fall = curve.isel(generation=0, drop=True) - curve.min("generation")
    return xr.Dataset(
        {
            "true_fitness": stable,
            "high_quality": stable < high_quality,
            "largest_fall": largest_fall,  # in one generation, in powers of ten
            "jump_share": largest_fall / whole_fall.where(whole_fall > 0),
            "ever_worsens": (falls < 0).any("generation"),
            "break_low": below,
            "break_high": above,
            "threshold": high_quality,
        }
    )


def natural_break(true_fitness: np.ndarray) -> tuple[float, float]:
    """The values on either side of the widest gap in log true fitness; NaN if there is none."""
    values = np.unique(true_fitness[~np.isnan(true_fitness)])
    if len(values) < 2:
        return np.nan, np.nan
    widest = np.diff(np.log10(values.clip(FLOOR))).argmax()
    return values[widest], values[widest + 1]
