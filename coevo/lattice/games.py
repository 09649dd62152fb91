"""Games: each encounter is played anew, since it may be random, and there is no true fitness."""

from typing import NoReturn

import numpy as np

from coevo.errors import InputError
from coevo.lattice.domain import Domain, pairwise

PAIRS_AT_ONCE = 2**18


class Playing:
    """Takes the place of `Scoring`. No host is ever correct."""

    def __init__(self, domain: Domain, cells: int) -> None:
        self.domain, self.rows = domain, np.arange(cells)
        self.monitored_error = np.zeros(cells)  # minus the payoffs that were recorded last

    def update(self, hosts: np.ndarray, parents: np.ndarray, new: np.ndarray) -> None:
        self.hosts = hosts

    def payoffs(self, cells: np.ndarray, problems: np.ndarray) -> np.ndarray:
        return pairwise(self.domain.payoffs, self.hosts, cells, problems)

    def errors(self, cells: np.ndarray, problems: np.ndarray) -> np.ndarray:
        return pairwise(self.domain.errors, self.hosts, cells, problems)

    def true_fitness(self) -> np.ndarray:
        count = self.domain.problem_count
        return self.weighted_errors(np.arange(count), np.ones(count)) / count

    def weighted_errors(self, problems: np.ndarray, weights: np.ndarray) -> np.ndarray:
        sums, step = np.zeros(len(self.rows)), PAIRS_AT_ONCE // len(self.rows) + 1
        for start in range(0, len(problems), step):
            part = slice(start, start + step)
            errors = self.errors(self.rows, problems[part, None]) * weights[part, None]
            sums += np.cumsum(errors, axis=0)[-1]  # unlike `sum`, in a fixed order
        return sums

    def correct(self, cells: np.ndarray) -> np.ndarray:
        return cells[:0]

    def any_correct(self) -> bool:
        return False

    def _refuse(self, *_: object) -> NoReturn:
        raise InputError(
            "this needs to know which problems a host solves, but a game has only payoffs"
        )

    outputs = solved_by = weighted_solved = _refuse
    phenotypes = scores = monitor = sampled = property(_refuse)
