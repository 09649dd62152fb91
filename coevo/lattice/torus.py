"""The toroidal lattice. Cells are numbered row after row."""

import numpy as np


def neighbourhoods(size: int, radius: int) -> np.ndarray:
    """For each cell, the cells of the square around it in reading order, itself in the middle."""
    rows, columns = np.divmod(np.arange(size * size), size)
    offsets = range(-radius, radius + 1)
    return np.column_stack(
        [(rows + i) % size * size + (columns + j) % size for i in offsets for j in offsets]
    )
