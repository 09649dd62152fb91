"""Whole rows of an array as single values, which NumPy moves and sorts several times faster."""

import math

import numpy as np


def rows_of(array: np.ndarray) -> np.ndarray:
    """A view of a contiguous array, with one entry for each row."""
    if array.ndim == 1 or array.dtype.hasobject:
        return array
    width = math.prod(array.shape[1:])
    return array.reshape(len(array), width).view(f"V{width * array.itemsize}")[:, 0]
