"""How hosts do on a list of problems: their outputs, mean errors and phenotypes.

Every sum over problems runs in eight interleaved accumulators, which are then added in order.
That order is part of the results: changing it changes every history.
"""

from typing import NamedTuple

import numpy as np

from coevo.support.jit import helper, kernel
from coevo.support.lanes import (
    GROUP,
    at_most,
    empty_vectors,
    keep,
    load,
    magnitude,
    prefetch,
    splat,
    store,
    stream,
    total,
)

GAP = -1  # in a list of problems, a column that stays empty
ROWS_AHEAD, PAIRS_AHEAD = 8, 64  # the table is in main memory, so its readers fetch ahead


class Table(NamedTuple):
    """One row for each distinct host; the cells that hold copies of it share the row."""

    outputs: np.ndarray  # row × problem
    solved: np.ndarray  # row × group, a bit for each problem
    mean_error: np.ndarray
    all_solved: np.ndarray


class Targets(NamedTuple):
    values: np.ndarray
    real: np.ndarray  # a bit for each column, clear in the gaps and the padding
    columns: int  # with the gaps, but not the padding
    problems: int
    tolerance: float


class Scores:
    def __init__(
        self,
        rows: int,
        problems: np.ndarray,
        targets: np.ndarray | None,
        tolerance: float,
        block: int,
    ) -> None:
        self.problems, self.width = problems, -(-len(problems) // block) * block
        real = self.pad(problems != GAP) > 0
        values = self.pad(np.zeros(0) if targets is None else targets[problems])
        self.targets = Targets(values, _bits(real), len(problems), int(real.sum()), tolerance)
        solved = np.zeros((rows, -(-self.width // 64) * 8), np.uint8)  # whole 64-bit words
        outputs = empty_vectors(rows, self.width)
        self.table = Table(outputs, solved, np.empty(rows), np.empty(rows, np.bool_))

    def pad(self, values: np.ndarray) -> np.ndarray:
        padded = empty_vectors(1, self.width)[0]
        padded[: len(values)], padded[len(values) :] = values, 0.0
        return padded

    def fill(self, rows: np.ndarray, outputs: np.ndarray) -> None:
        padded = np.zeros((len(rows), self.width))
        padded[:, : outputs.shape[1]] = outputs
        _fill(padded, rows, self.targets, self.table)

    def errors(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """Single errors. The two arrays broadcast."""
        pairs = np.empty((2, *np.broadcast(rows, columns).shape), np.uint32)
        pairs[0], pairs[1] = rows, columns
        errors = np.empty(pairs.shape[1:])
        _look_up(self.table.outputs, self.targets.values, pairs.reshape(2, -1), errors.reshape(-1))
        return errors

    def solved(self, rows: np.ndarray) -> np.ndarray:
        """Whether each row solves each problem."""
        count = len(self.problems)
        return np.unpackbits(self.table.solved[rows], 1, count, "little").view(bool)

    def add_errors(self, rows: np.ndarray, weights: np.ndarray, sums: np.ndarray) -> None:
        """Add weight × error to each row's eight accumulators."""
        weights = self.pad(weights)
        counted = _bits(weights != 0)  # 0 × inf would be NaN
        groups = np.flatnonzero(counted)
        _add_errors(self.table.outputs, self.targets.values, rows, weights, counted, groups, sums)

    def add_solved(self, rows: np.ndarray, weights: np.ndarray, sums: np.ndarray) -> None:
        """Add the weights of the problems that each row solves to its eight accumulators."""
        _add_solved(self.table.solved, rows, self.pad(weights), sums)

    def count_solvers(self, rows: np.ndarray, copies: np.ndarray) -> np.ndarray:
        """How many hosts solve each problem, if each row stands for so many."""
        solved_by = self.pad(np.zeros(0))
        _count_solvers(self.table.solved, rows, copies, solved_by)
        return solved_by[: len(self.problems)].astype(np.int64)


def totals(sums: np.ndarray) -> np.ndarray:
    """Each row's accumulators, added in order. NumPy does not promise the order of its sums."""
    return sum(sums.T[1:], sums[:, 0])


def _bits(flags: np.ndarray) -> np.ndarray:
    return np.packbits(flags, bitorder="little")


@helper
def score(values: np.ndarray, targets: Targets, table: Table, row: int) -> None:
    """Write a host's outputs into its row, with all that follows from them."""
    solved, tolerance = table.solved[row], splat(targets.tolerance, GROUP)
    sums, missed = splat(0.0, GROUP), 0
    for group in range(len(targets.real)):
        start, real = GROUP * group, targets.real[group]
        outputs = load(values, start, GROUP)
        stream(table.outputs, row * len(values) + start, outputs)
        errors = magnitude(load(targets.values, start, GROUP) - outputs)
        sums = sums + keep(real, errors)
        solved[group] = bits = at_most(errors, tolerance) & real
        missed |= bits ^ real
    table.mean_error[row] = total(sums) / targets.problems
    table.all_solved[row] = not missed


@kernel
def _fill(outputs: np.ndarray, rows: np.ndarray, targets: Targets, table: Table) -> None:
    for i in range(len(rows)):
        score(outputs[i], targets, table, rows[i])


@kernel
def _look_up(
    outputs: np.ndarray, targets: np.ndarray, pairs: np.ndarray, errors: np.ndarray
) -> None:
    rows, columns = pairs[0], pairs[1]
    for i in range(len(errors)):
        ahead = min(i + PAIRS_AHEAD, len(errors) - 1)
        prefetch(outputs, rows[ahead] * outputs.shape[1] + columns[ahead])
        error = abs(targets[columns[i]] - outputs[rows[i], columns[i]])
        errors[i] = error if error < np.inf else np.inf


@kernel
def _add_errors(
    outputs: np.ndarray,
    targets: np.ndarray,
    rows: np.ndarray,
    weights: np.ndarray,
    counted: np.ndarray,
    groups: np.ndarray,
    results: np.ndarray,
) -> None:
    for i in range(len(rows)):
        sums, offset = load(results, GROUP * i, GROUP), rows[i] * len(weights)
        ahead = rows[min(i + ROWS_AHEAD, len(rows) - 1)] * len(weights)
        for group in groups:
            start = GROUP * group
            prefetch(outputs, ahead + start)
            errors = magnitude(load(targets, start, GROUP) - load(outputs, offset + start, GROUP))
            sums = sums + keep(counted[group], errors * load(weights, start, GROUP))
        store(results, GROUP * i, sums)


@kernel
def _add_solved(
    solved: np.ndarray, rows: np.ndarray, weights: np.ndarray, results: np.ndarray
) -> None:
    for i in range(len(rows)):
        sums, bits = load(results, GROUP * i, GROUP), solved[rows[i]]
        for group in range(len(weights) // GROUP):
            sums = sums + keep(bits[group], load(weights, GROUP * group, GROUP))
        store(results, GROUP * i, sums)


@kernel
def _count_solvers(
    solved: np.ndarray, rows: np.ndarray, copies: np.ndarray, solved_by: np.ndarray
) -> None:
    for i in range(len(rows)):
        bits, hosts = solved[rows[i]], splat(copies[i], GROUP)
        for group in range(len(solved_by) // GROUP):
            start = GROUP * group
            store(solved_by, start, load(solved_by, start, GROUP) + keep(bits[group], hosts))
