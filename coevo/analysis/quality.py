"""The quality of the stable correct hosts (section 3.3), and how it was reached."""

import numpy as np
import xarray as xr

# Below any mean of rounding errors. An exact 0 stands here, so that it has a logarithm.
FLOOR = 1e-20
# A change of a tenth is about a pixel on a plot of true fitness that reaches down to 1e-16.
VISIBLE_CHANGE, CHANGES = 0.1, [0.01, 0.05, 0.1, 0.2]


def log_fitness(true_fitness: xr.DataArray) -> xr.DataArray:
    return xr.apply_ufunc(np.log10, true_fitness.clip(FLOOR, np.finfo(float).max))


def find_clusters(outcomes: xr.Dataset, high_quality: float) -> xr.Dataset:
    """Falls and losses are those of the best true fitness, from one generation to the next."""
    stable = outcomes["final_true_fitness"].where(outcomes["success"] == 1)
    below, above = natural_break(stable.values)
    curve = log_fitness(outcomes["best_true_fitness"]).transpose(..., "generation")
    start, before = curve.isel(generation=0, drop=True), curve.shift(generation=1)
    falls = (before - curve).fillna(0).where(start.notnull())
    # What follows the final host's own level belongs to other hosts.
    on_the_way = _lowest_so_far(before) > log_fitness(stable)
    way = start - curve.where(on_the_way).fillna(start).min("generation")
    lost = falls < -np.log10(1 + xr.DataArray(CHANGES, {"change": CHANGES}))
    best_later = _lowest_so_far(curve[..., ::-1])[..., ::-1]
    losses = lost.sum("generation").where(start.notnull())
    return xr.Dataset(
        {
            "true_fitness": stable,
            "high_quality": stable < high_quality,
            "whole_fall": start - curve.min("generation"),  # in powers of ten
            "largest_fall": falls.max("generation"),
            "jump_share": falls.where(on_the_way, 0).max("generation") / way.where(way > 0),
            "losses": losses,
            "regained": (lost & (best_later <= before)).sum("generation")
            / losses.where(losses > 0),
            "break_low": below,
            "break_high": above,
            "threshold": high_quality,
        }
    )


def _lowest_so_far(curve: xr.DataArray) -> xr.DataArray:
    return curve.copy(data=np.fmin.accumulate(curve.values, axis=-1))


def natural_break(true_fitness: np.ndarray) -> tuple[float, float]:
    """The values on either side of the widest gap in log true fitness; NaN if there is none."""
    values = np.unique(true_fitness[~np.isnan(true_fitness)])
    if len(values) < 2:
        return np.nan, np.nan
    widest = np.diff(np.log10(values.clip(FLOOR))).argmax()
    return values[widest], values[widest + 1]
