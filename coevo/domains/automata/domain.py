"""Density classification, written much as a user writes a domain (see `docs/domains.md`)."""

import numpy as np
from numpy.random import Generator

from coevo.domains.arrays.domain import ArrayDomain
from coevo.domains.arrays.problems import Generated
from coevo.domains.arrays.run import ArrayRun
from coevo.domains.automata.simulation import CELLS, ENTRIES, solves, to_hex
from coevo.lattice.user.code import UserCode

text = to_hex


class Automata(ArrayDomain):
    def __init__(self, run: ArrayRun, rng: Generator, code: UserCode) -> None:
        super().__init__(globals(), run, rng, code)

    def outputs(self, hosts: np.ndarray, which: np.ndarray, problems: np.ndarray) -> np.ndarray:
        """A user's `errors` would get a copy of the rule and of the ring for every pair."""
        assert isinstance(self.table, Generated)
        rings, places = self.table.distinct(problems)
        return 1.0 - solves(hosts, rings, which, places)


def random_hosts(rng: Generator, count: int) -> np.ndarray:
    return rng.integers(2, size=(count, ENTRIES), dtype=np.uint8)


def mutate(rng: Generator, hosts: np.ndarray, host_flip: float) -> np.ndarray:
    return _flipped(rng, hosts, host_flip)


def first_parasites(_: Generator, count: int) -> np.ndarray:
    return np.zeros((count, CELLS), np.uint8)


def mutate_problems(rng: Generator, problems: np.ndarray, parasite_flip: float) -> np.ndarray:
    return _flipped(rng, problems, parasite_flip)


def parasite_worth(problems: np.ndarray) -> np.ndarray:
    """Rings near one half stump every rule, so an easy ring that stumps one is worth more."""
    return abs(problems.sum(axis=1, dtype=np.uint8) / CELLS - 0.5)


def random_problems(rng: Generator, count: int) -> np.ndarray:
    """Rings to train on: every density is as likely as any other."""
    # Four 16-bit numbers from each 64-bit draw: several times faster than a float for each cell.
    draws = rng.integers(2**64, size=(count, CELLS // 4 + 1), dtype=np.uint64).view(np.uint16)
    return (draws[:, :CELLS] < draws[:, CELLS : CELLS + 1]).view(np.uint8)


def test_problems(rng: Generator, count: int) -> np.ndarray:
    """Unbiased rings, whose cells are fair coins. Their density is near one half."""
    return rng.integers(2, size=(count, CELLS), dtype=np.uint8)


def _flipped(rng: Generator, bits: np.ndarray, chance: float) -> np.ndarray:
    """Drawing how many bits flip, and then which, is much faster than a draw for each bit."""
    bits.flat[rng.choice(bits.size, rng.binomial(bits.size, chance), replace=False)] ^= 1
    return bits
