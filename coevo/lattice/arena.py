"""What a method's functions may see and ask for."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coevo.config.lattice import Settings
from coevo.domains.trees.moves import Parasites
from coevo.errors import InputError
from coevo.lattice.hosts import Hosts
from coevo.lattice.torus import neighbourhoods


class Arena:
    """The current generation. Each question about errors adds to `evaluations`."""

    def __init__(
        self,
        hosts: Hosts,
        parasites: Parasites | None,
        settings: Settings,
        rng: np.random.Generator,
    ) -> None:
        self._hosts, self._parasites = hosts, parasites
        self.settings, self.rng = settings, rng
        self.cells = settings.cells
        self.problem_count = hosts.scores.targets.problems
        self.neighbours = _read_only(
            neighbourhoods(settings.lattice_size, settings.neighbourhood_radius)
        )
        self.generation = 0
        self.evaluations = 0
        self.state: dict[str, Any] = {}  # the method's own, kept between generations

    @property
    def parasites(self) -> np.ndarray:
        """The problem of each cell's parasite."""
        if self._parasites is None:
            raise InputError("the method has no parasites: give it a parasite_fitness")
        return _read_only(self._parasites.problems)

    @property
    def sizes(self) -> np.ndarray:
        """The number of nodes in each cell's host."""
        return _read_only(self._hosts.sizes)

    @property
    def solved_by(self) -> np.ndarray:
        """How many hosts solve each problem."""
        return _read_only(self._hosts.phenotypes.solved_by)

    def errors(self, problems: ArrayLike, hosts: ArrayLike | None = None) -> np.ndarray:
        """Absolute errors on `problems`, whose first axis runs over the cells.

        To ask about other hosts than each cell's own, give their cells as `hosts`; the two
        arrays broadcast against each other.
        """
        problems = indices(problems, self.problem_count, "problems")
        if hosts is None:
            rows = self._hosts.rows.reshape(-1, *[1] * (problems.ndim - 1))
        else:
            rows = self._hosts.rows[indices(hosts, self.cells, "hosts")]
        table = self._hosts.scores.table.errors
        errors = table.take(rows * table.shape[1] + problems)
        self.evaluations += errors.size
        return errors

    def mean_error(self, problems: ArrayLike | None = None) -> np.ndarray:
        """Each host's mean error: on all problems, on one list of them, or on a row a cell."""
        if problems is None:
            self.evaluations += self.cells * self.problem_count
            return self._hosts.true_fitness.copy()
        problems = np.asarray(problems)
        if problems.ndim == 2:
            # Column by column: NumPy does not promise the order of its own sums.
            return sum(self.errors(problems).T) / problems.shape[1]
        repeats = np.bincount(
            indices(problems, self.problem_count, "problems"), minlength=self.problem_count
        )
        self.evaluations += self.cells * len(problems)
        return self._weigh_errors(repeats) / len(problems)

    def weighted_error(self, weights: ArrayLike) -> np.ndarray:
        """Each host's sum of weight × error, over the problems whose weight is not zero."""
        weights = self._per_problem(weights)
        self.evaluations += self.cells * int(np.count_nonzero(weights))
        return self._weigh_errors(weights)

    def weighted_solved(self, weights: ArrayLike) -> np.ndarray:
        """Each host's sum of the weights of the problems that it solves."""
        self.evaluations += self.cells * self.problem_count
        phenotypes = self._hosts.phenotypes
        sums = self._hosts.scores.weighted_solved(phenotypes.rows, self._per_problem(weights))
        return sums[phenotypes.of_cell]

    def _weigh_errors(self, weights: np.ndarray) -> np.ndarray:
        rows = np.flatnonzero(np.bincount(self._hosts.rows))
        sums = np.empty(self.cells)
        sums[rows] = self._hosts.scores.weighted_errors(rows, weights)
        return sums[self._hosts.rows]

    def _per_problem(self, weights: ArrayLike) -> np.ndarray:
        weights = np.asarray(weights, float)
        if weights.shape != (self.problem_count,):
            raise InputError(
                f"weights must have the shape ({self.problem_count},), not {weights.shape}"
            )
        return weights


def indices(values: ArrayLike, count: int, name: str) -> np.ndarray:
    """Check indices from a user's function before a kernel, which checks nothing, sees them."""
    array = np.asarray(values)
    if array.dtype.kind not in "iu" or not array.size or array.min() < 0 or array.max() >= count:
        raise InputError(f"{name} must be whole numbers from 0 to {count - 1}")
    return array.astype(np.int64, copy=False)


def _read_only(array: np.ndarray) -> np.ndarray:
    view = array.view()
    view.flags.writeable = False
    return view
