"""What the schema theorems promise for the next generation."""

from typing import NamedTuple

import numpy as np
import xarray as xr

KEYS = ["method", "bound", "group"]  # of a row of the bounds' test
OWN = "parasites' own"  # the schemata that section 3.4 speaks of
SHORT = 3  # the largest order and defining length of a building block
SHORTS = (2, SHORT, 4, 5)  # and other fair limits


class SchemaState(NamedTuple):
    """The quantities of sections 2 and 3.4. Each is an array, and they broadcast."""

    instances: np.ndarray  # m(H)
    total_fitness: np.ndarray  # of those instances
    mean_fitness: np.ndarray | float  # of all hosts
    improved: np.ndarray  # m̂(H), eq. 13
    improved_fitness: np.ndarray  # the second sum of eq. 14
    selected_after: np.ndarray  # eq. 2, on the hosts after parasitizing
    survival: np.ndarray  # the bracket of eq. 9


def bounds(state: SchemaState) -> dict[str, np.ndarray]:
    """A schema with no instance has no f(H), so eq. 16 promises it nothing."""
    schema_fitness = state.total_fitness / np.maximum(state.instances, 1)
    scale = state.survival / state.mean_fitness
    return {
        "eq. 9": state.total_fitness * scale,
        "eq. 15": (state.total_fitness + state.improved_fitness) * scale,
        "eq. 16": (state.instances + state.improved) * schema_fitness * scale,
        "corrected": state.selected_after * state.survival,
    }


def tested(checked: xr.Dataset, method: str, bound: str, group: str) -> xr.Dataset:
    """One row of what `check_bounds` found."""
    return checked.drop_vars("row").set_index(row=KEYS).sel(row=(method, bound, group))


def short_kind(most: float) -> str:
    """What `check_bounds` calls the building blocks under one limit."""
    return f"at most {most:g}"
