"""The numbers by which a method knows trees. Each holds for one generation of one run."""

import zlib

import numpy as np

from coevo.domains.trees.pool import Pool
from coevo.domains.trees.spines import NOTHING
from coevo.errors import InputError

STAMP_BITS = 28


class Numbering:
    """A number is a tree's index in the pool, followed by a stamp that changes every generation.

    So a stale number, a cell's, or one made by arithmetic does not pass for some other tree's.
    """

    def __init__(self, pool: Pool, run: str) -> None:
        self.pool, self.stamp = pool, zlib.crc32(run.encode()) % 2**STAMP_BITS

    def advance(self) -> None:
        self.stamp = (self.stamp + 1) % 2**STAMP_BITS

    def numbers(self, trees: np.ndarray) -> np.ndarray:
        return trees.astype(np.int64, copy=False) << STAMP_BITS | self.stamp

    def check(self, numbers: np.ndarray, origin: str) -> None:
        trees = self.trees(numbers)
        is_stamped = (self.numbers(trees) == numbers).all()
        if not is_stamped or (
            trees.size and not NOTHING < trees.min() <= trees.max() < self.pool.count
        ):
            raise InputError(
                f"{origin}: these numbers are not hosts of this generation. To use a host "
                "later, save what arena.keep_hosts returns for it."
            )

    @staticmethod
    def trees(numbers: np.ndarray) -> np.ndarray:
        return numbers >> STAMP_BITS
