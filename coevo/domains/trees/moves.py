"""Where a parasite on a grid can go."""

import math

import numpy as np


class GridMoves:
    """Down or up one axis, or nowhere if that leaves the grid."""

    def __init__(self, shape: tuple[int, ...], step: int) -> None:
        self.count = 2 * len(shape)
        strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
        self._lengths, self._strides = np.repeat(shape, 2), np.repeat(strides, 2)
        self._changes = np.tile([-step, step], len(shape))

    def move(self, problems: np.ndarray, directions: np.ndarray) -> np.ndarray:
        length, stride = self._lengths[directions], self._strides[directions]
        change = self._changes[directions]
        position = problems // stride % length + change
        return problems + ((position >= 0) & (position < length)) * change * stride
