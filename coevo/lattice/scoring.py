"""The hosts' errors, from a table of every host on every problem."""

from functools import cached_property

import numpy as np

from coevo.lattice.domain import Domain
from coevo.lattice.phenotypes import Phenotypes, count_solved, group_phenotypes
from coevo.lattice.scores import Scores, totals
from coevo.support.lanes import GROUP


class Scoring:
    """Scores each new host on the monitor, the problems on which a run is recorded, when asked.

    Here they are all the problems. Each array has one entry a cell.
    """

    sampled = False

    def __init__(self, domain: Domain, cells: int, monitor: np.ndarray, tolerance: float) -> None:
        self.domain, self.monitor, self.tolerance = domain, monitor, tolerance
        self._scores = Scores(cells, monitor, domain.targets, tolerance, domain.block)
        self.cells = self.rows = np.arange(cells)
        self._unscored = np.zeros(cells, bool)  # by row

    def update(self, hosts: np.ndarray, parents: np.ndarray, new: np.ndarray) -> None:
        """Take on a generation. A host keeps its parent's row, unless its cell is `new`."""
        self.hosts, self.rows = hosts, self.rows.take(parents)
        self.rows[new] = len(hosts)
        is_free = np.ones(len(hosts) + 1, bool)
        is_free[self.rows] = False
        self.rows[new] = free = np.flatnonzero(is_free)[: len(new)]
        self._unscored[free] = True
        for name in ("scores", "monitored_error", "phenotypes", "cell_of_row"):
            vars(self).pop(name, None)

    @cached_property
    def cell_of_row(self) -> np.ndarray:
        """One cell that holds each row's host, or -1."""
        cells = np.full(len(self.rows), -1)
        cells[self.rows] = self.cells
        return cells

    @cached_property
    def scores(self) -> Scores:
        if len(rows := np.flatnonzero(self._unscored & (self.cell_of_row >= 0))):
            self.domain.score(self._hosts_of(rows), rows, self._scores)
        self._unscored[:] = False
        return self._scores

    @cached_property
    def monitored_error(self) -> np.ndarray:
        return self.scores.table.mean_error[self.rows]

    @cached_property
    def phenotypes(self) -> Phenotypes:
        return group_phenotypes(self.scores, self.rows)

    def _hosts_of(self, rows: np.ndarray) -> np.ndarray:
        return self.hosts.take(self.cell_of_row[rows], axis=0)

    def outputs(self, cells: np.ndarray, problems: np.ndarray) -> np.ndarray:
        """The outputs of the cells' hosts. The two arrays broadcast."""
        return self.scores.table.outputs.take(self.rows[cells] * self.scores.width + problems)

    def errors(self, cells: np.ndarray, problems: np.ndarray) -> np.ndarray:
        return self.scores.errors(self.rows[cells], problems)

    def payoffs(self, cells: np.ndarray, problems: np.ndarray) -> np.ndarray:
        return self.domain.payoffs_of(self.errors(cells, problems), problems)

    def true_fitness(self) -> np.ndarray:
        return self.monitored_error.copy()

    def weighted_errors(self, problems: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Each host's sum of weight × error, over distinct problems in rising order."""
        spread = np.zeros(len(self.monitor))
        spread[problems] = weights
        rows = np.flatnonzero(np.bincount(self.rows))
        sums, by_row = np.zeros((len(rows), GROUP)), np.empty(len(self.rows))
        self.scores.add_errors(rows, spread, sums)
        by_row[rows] = totals(sums)
        return by_row[self.rows]

    def weighted_solved(self, weights: np.ndarray) -> np.ndarray:
        sums = np.zeros((len(self.phenotypes.rows), GROUP))
        self.scores.add_solved(self.phenotypes.rows, weights, sums)
        return totals(sums)[self.phenotypes.of_cell]

    def solved_by(self) -> np.ndarray:
        return self.phenotypes.solved_by

    def correct(self, cells: np.ndarray) -> np.ndarray:
        """Those of `cells` whose host solves every problem."""
        return cells[self.scores.table.all_solved[self.rows[cells]]]

    def one_correct(self, cells: np.ndarray) -> int | None:
        """Any one of them, which can be much cheaper to find."""
        return next(map(int, self.correct(cells)), None)

    def any_correct(self) -> bool:
        return self.one_correct(self.cells) is not None

    def parasites_solved(
        self, parasites: np.ndarray, neighbours: np.ndarray
    ) -> tuple[float, float]:
        """The share solved of the parasites in each host's neighbourhood, and of all parasites."""
        solved = count_solved(self.scores.table.solved, self.rows, parasites, neighbours)
        anywhere = self.phenotypes.solved_by.take(parasites).sum()
        return solved / neighbours.size, anywhere / len(parasites) ** 2

    def winner(self, hosts: np.ndarray, monitored_errors: np.ndarray) -> tuple[int, float]:
        """Of hosts in their order of merit on the monitor, the best's place and true fitness."""
        return 0, monitored_errors[0]

    def mean_errors(self, hosts: np.ndarray) -> np.ndarray:
        """The true fitness of hosts that need not be on the lattice."""
        domain = self.domain
        empty = Scores(len(hosts), self.monitor, domain.targets, self.tolerance, domain.block)
        return next(domain.score_blocks(hosts, [empty])).table.mean_error
