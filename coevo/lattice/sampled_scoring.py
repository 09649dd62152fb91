"""The hosts' errors where problems are too many for a table: computed when asked for."""

from collections import deque
from collections.abc import Iterator
from itertools import chain

import numpy as np

from coevo.lattice.domain import Domain
from coevo.lattice.scores import GAP, Scores, totals
from coevo.lattice.scoring import Scoring
from coevo.support.jit import kernel
from coevo.support.lanes import GROUP

UNKNOWN, WRONG, CORRECT = range(3)
LARGEST_SAMPLE = 2**16
ROUND_SHRINKS, SAMPLE_GROWS = 8, 4
PAIRS_AT_ONCE, BLOCK_LIMITS = 2**20, (256, 2**14)


class SampledScoring(Scoring):
    """The monitor is a fixed sample. Every answer equals the one that a full table would give."""

    sampled = True

    def __init__(self, domain: Domain, cells: int, monitored: int, tolerance: float) -> None:
        count = domain.problem_count
        self._sample = np.random.default_rng(0).choice(count, min(count, LARGEST_SAMPLE), False)
        super().__init__(domain, cells, np.sort(self._sample[:monitored]), tolerance)
        self._true_fitness, self._verdicts = np.empty(cells), np.empty(cells, np.int8)  # by row
        self._counterexamples: deque[int] = deque(maxlen=64)  # problems that refuted a near miss

    def update(self, hosts: np.ndarray, parents: np.ndarray, new: np.ndarray) -> None:
        super().update(hosts, parents, new)
        new_rows = self.rows[new]
        self._true_fitness[new_rows] = np.nan
        self._verdicts[new_rows] = UNKNOWN
        self._met = np.empty((len(hosts), 0), np.int64), np.empty((len(hosts), 0))
        self._solved_by: np.ndarray | None = None

    def outputs(self, cells: np.ndarray, problems: np.ndarray) -> np.ndarray:
        """The first question about every cell's host is remembered, since parasites repeat it."""
        shape = np.broadcast_shapes(cells.shape, problems.shape)
        is_first = not self._met[0].size and shape[:1] == cells.shape[:1] == self.cells.shape
        is_first = is_first and np.array_equal(cells.ravel(), self.cells)
        cells, problems = (np.broadcast_to(part, shape).flatten() for part in (cells, problems))
        if is_first:
            outputs = self._evaluate(cells, problems)
            self._met = problems.reshape(len(self.cells), -1), outputs.reshape(len(self.cells), -1)
            return outputs.reshape(shape)
        outputs, new = np.empty(len(cells)), np.empty(len(cells), np.bool_)
        _recall(*self._met, cells, problems, outputs, new)
        if new.any():
            outputs[new] = self._evaluate(cells[new], problems[new])
        return outputs.reshape(shape)

    def _evaluate(self, cells: np.ndarray, problems: np.ndarray) -> np.ndarray:
        return self.domain.outputs(self.hosts, self.cell_of_row[self.rows[cells]], problems)

    def errors(self, cells: np.ndarray, problems: np.ndarray) -> np.ndarray:
        return self.domain.errors_of(self.outputs(cells, problems), problems)

    def true_fitness(self) -> np.ndarray:
        rows = np.unique(self.rows[np.isnan(self._true_fitness[self.rows])])
        if len(rows):
            self._true_fitness[rows] = self.mean_errors(self._hosts_of(rows))
        return self._true_fitness[self.rows]

    def weighted_errors(self, problems: np.ndarray, weights: np.ndarray) -> np.ndarray:
        rows, of_cell = np.unique(self.rows, return_inverse=True)
        columns = _in_own_lanes(problems)
        spread = np.zeros(columns.max(initial=0) + 1)
        listed = np.full(len(spread), GAP)
        spread[columns], listed[columns] = weights, problems
        return self._sum_errors(self._hosts_of(rows), listed, spread)[of_cell]

    def weighted_solved(self, weights: np.ndarray) -> np.ndarray:
        rows, of_cell = np.unique(self.rows, return_inverse=True)
        sums = np.zeros((len(rows), GROUP))
        for part, scores in self._blocks(self._hosts_of(rows), self._all()):
            scores.add_solved(np.arange(len(rows)), weights[part], sums)
        return totals(sums)[of_cell]

    def solved_by(self) -> np.ndarray:
        if self._solved_by is None:
            rows, copies = np.unique(self.rows, return_counts=True)
            blocks = self._blocks(self._hosts_of(rows), self._all())
            counts = [scores.count_solvers(np.arange(len(rows)), copies) for _, scores in blocks]
            self._solved_by = np.concatenate(counts)
        return self._solved_by

    def correct(self, cells: np.ndarray) -> np.ndarray:
        for _ in self._confirm(self.rows[cells]):
            pass
        return cells[self._verdicts[self.rows[cells]] == CORRECT]

    def one_correct(self, cells: np.ndarray) -> int | None:
        rows = self.rows[cells]
        row = next(chain(rows[self._verdicts[rows] == CORRECT], self._confirm(rows)), None)
        return None if row is None else int(cells[(rows == row).argmax()])

    def parasites_solved(
        self, parasites: np.ndarray, neighbours: np.ndarray
    ) -> tuple[float, float]:
        """One distant parasite a host stands for all. Selection will ask for the local ones."""
        met = np.column_stack([parasites[neighbours], np.roll(parasites, len(parasites) // 2)])
        solved = self.errors(self.cells[:, None], met) <= self.tolerance
        return solved[:, :-1].mean(), solved[:, -1].mean()

    def winner(self, hosts: np.ndarray, monitored_errors: np.ndarray) -> tuple[int, float]:
        """Successive halving: ever fewer hosts on ever more problems, and the last on all."""
        places = np.arange(len(hosts))[: max(len(hosts) // ROUND_SHRINKS, ROUND_SHRINKS)]
        size = len(self.monitor)
        while len(places) > 1:
            size *= SAMPLE_GROWS
            errors = self._mean_errors(hosts[places], np.sort(self._sample[:size]))
            places = places[np.argsort(errors, kind="stable")][: -(-len(places) // ROUND_SHRINKS)]
        return int(places[0]), self.mean_errors(hosts[places])[0]

    def mean_errors(self, hosts: np.ndarray) -> np.ndarray:
        return self._mean_errors(hosts, self._all())

    def _confirm(self, rows: np.ndarray) -> Iterator[int]:
        """Settle the hosts that solve the whole monitor, and yield the row of each correct one."""
        if not len(rows):
            return
        rows = np.unique(rows[self.scores.table.all_solved[rows]])
        rows, untried = rows[self._verdicts[rows] == UNKNOWN], list(self._counterexamples)
        while len(rows):
            if untried:  # the newest first, since they refute the most
                errors = self.errors(self.cell_of_row[rows, None], np.array(untried[-GROUP:]))
                refuted = (errors > self.tolerance).any(axis=1)
                self._verdicts[rows[refuted]], rows = WRONG, rows[~refuted]
                del untried[-GROUP:]
            elif untried := self._first_unsolved(rows[:1]):
                self._counterexamples += untried
                self._verdicts[rows[0]], rows = WRONG, rows[1:]
            else:
                self._verdicts[rows[0]] = CORRECT
                yield rows[0]
                rows = rows[1:]

    def _first_unsolved(self, row: np.ndarray) -> list[int]:
        for _, scores in self._blocks(self._hosts_of(row), self._all()):
            if not scores.table.all_solved[0]:
                return [int(scores.problems[scores.solved(np.arange(1)).argmin()])]
        return []

    def _all(self) -> np.ndarray:
        return np.arange(self.domain.problem_count)

    def _mean_errors(self, hosts: np.ndarray, problems: np.ndarray) -> np.ndarray:
        ones = np.broadcast_to(1.0, len(problems))
        return self._sum_errors(hosts, problems, ones) / len(problems)

    def _sum_errors(
        self, hosts: np.ndarray, problems: np.ndarray, weights: np.ndarray
    ) -> np.ndarray:
        sums = np.zeros((len(hosts), GROUP))
        for part, scores in self._blocks(hosts, problems):
            scores.add_errors(np.arange(len(hosts)), weights[part], sums)
        with np.errstate(over="ignore"):
            return totals(sums)

    def _blocks(self, hosts: np.ndarray, problems: np.ndarray) -> Iterator[tuple[slice, Scores]]:
        """The hosts' scores on one part of the problems after another, in bounded memory."""
        domain = self.domain
        size = int(np.clip(PAIRS_AT_ONCE // len(hosts), *BLOCK_LIMITS))
        size = -(-size // domain.block) * domain.block
        parts = [slice(start, start + size) for start in range(0, len(problems), size)]
        tables = (
            Scores(len(hosts), problems[part], domain.targets, self.tolerance, domain.block)
            for part in parts
        )
        return zip(parts, domain.score_blocks(hosts, tables), strict=True)


def _in_own_lanes(problems: np.ndarray) -> np.ndarray:
    """Columns that give each problem the accumulator that it would have in a full table."""
    lanes = problems % GROUP
    earlier = np.cumsum(lanes[:, None] == np.arange(GROUP), axis=0) - 1
    return GROUP * earlier[np.arange(len(problems)), lanes] + lanes


@kernel
def _recall(
    met: np.ndarray,
    met_outputs: np.ndarray,
    cells: np.ndarray,
    problems: np.ndarray,
    outputs: np.ndarray,
    new: np.ndarray,
) -> None:
    for i in range(len(cells)):
        place = -1
        for j in range(met.shape[1]):
            place = j if met[cells[i], j] == problems[i] else place
        new[i] = place < 0
        if place >= 0:
            outputs[i] = met_outputs[cells[i], place]
