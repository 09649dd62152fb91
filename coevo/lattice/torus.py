"""The toroidal lattice. Cells are numbered row after row."""

import numpy as np


def neighbourhoods(size: int, radius: int) -> np.ndarray:
    """For each cell, the cells of the square around it in reading order, itself in the middle."""
    near = (np.arange(size)[:, None] + np.arange(-radius, radius + 1)) % size
    return (near[:, None, :, None] * size + near[None, :, None, :]).reshape(size * size, -1)
