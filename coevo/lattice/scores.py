"""How each distinct host does on every problem: its errors, true fitness and phenotype.

Every sum over problems runs in eight interleaved accumulators, which are then added in order.
That order is part of the results: changing it changes every history.
"""

from typing import NamedTuple

import numpy as np

from coevo.domains.trees.evaluation import Cache, Evaluator, fetch_ahead, plan
from coevo.domains.trees.pool import NO_VECTOR
from coevo.domains.trees.tape import empty_vectors, padded, run_tape
from coevo.support.jit import helper, kernel
from coevo.support.lanes import GROUP, at_most, keep, load, magnitude, prefetch, splat, store, total


class Table(NamedTuple):
    """One row for each distinct host; the cells that hold copies of it share the row."""

    errors: np.ndarray  # row × problem
    solved: np.ndarray  # row × group, a bit for each problem
    true_fitness: np.ndarray
    correct: np.ndarray


class Targets(NamedTuple):
    values: np.ndarray
    real: np.ndarray  # a bit for each problem, clear in the padding
    problems: int
    tolerance: float


class Scores:
    def __init__(self, rows: int, targets: np.ndarray, tolerance: float) -> None:
        self.width = padded(len(targets))
        real = np.packbits(np.arange(self.width) < len(targets), bitorder="little")
        self.targets = Targets(self.pad(targets), real, len(targets), tolerance)
        solved = np.zeros((rows, -(-len(real) // 8) * 8), np.uint8)  # whole 64-bit words
        errors = empty_vectors(rows, self.width)
        self.table = Table(errors, solved, np.empty(rows), np.empty(rows, np.bool_))
        self.steps = 0  # vector steps taken so far, for the benchmark

    def pad(self, values: np.ndarray) -> np.ndarray:
        padded_values = empty_vectors(1, self.width)[0]
        padded_values[: len(values)], padded_values[len(values) :] = values, 0.0
        return padded_values

    def fill(self, rows: np.ndarray, trees: np.ndarray, evaluator: Evaluator) -> None:
        """Evaluate each tree into its row."""
        self.steps += _fill(*evaluator.arguments(trees), trees, rows, self.targets, self.table)

    def weighted_errors(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        weights = self.pad(weights)
        counted = np.packbits(weights != 0, bitorder="little")  # 0 × inf would be NaN
        sums = np.empty(len(rows))
        _weigh_errors(self.table.errors, rows, weights, counted, np.flatnonzero(counted), sums)
        return sums

    def weighted_solved(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        sums = np.empty(len(rows))
        _weigh_solved(self.table.solved, rows, self.pad(weights), sums)
        return sums


@helper
def _score(values: np.ndarray, targets: Targets, table: Table, row: int, next_row: int) -> None:
    solved, tolerance = table.solved[row], splat(targets.tolerance, GROUP)
    sums, missed = splat(0.0, GROUP), 0
    for group in range(len(targets.real)):
        start, real = GROUP * group, targets.real[group]
        errors = magnitude(load(targets.values, start, GROUP) - load(values, start, GROUP))
        store(table.errors, row * len(values) + start, errors)
        prefetch(table.errors, next_row * len(values) + start)
        sums = sums + keep(real, errors)
        solved[group] = bits = at_most(errors, tolerance) & real
        missed |= bits ^ real
    table.true_fitness[row] = total(sums) / targets.problems
    table.correct[row] = not missed


@kernel
def _fill(
    nodes: np.ndarray,
    cache: Cache,
    tapes: np.ndarray,
    stack: np.ndarray,
    trees: np.ndarray,
    rows: np.ndarray,
    targets: Targets,
    table: Table,
) -> int:
    steps, tape = 0, tapes[1, :0]
    for i in range(len(trees) + 1):
        # Plan one tree ahead, so that its vectors arrive from memory while this one runs.
        length = plan(nodes, cache, tapes[i % 2], stack, trees[i]) if i < len(trees) else 0
        following = tapes[i % 2, :length]
        if i:
            fetch_ahead(cache, tape, following)
            run_tape(tape, cache.vectors)
            _score(cache.vectors[NO_VECTOR], targets, table, rows[i - 1], rows[i % len(rows)])
        steps, tape = steps + length, following
    return steps


@kernel
def _weigh_errors(
    errors: np.ndarray,
    rows: np.ndarray,
    weights: np.ndarray,
    counted: np.ndarray,
    groups: np.ndarray,
    results: np.ndarray,
) -> None:
    for i in range(len(rows)):
        sums, offset = splat(0.0, GROUP), rows[i] * len(weights)
        for group in groups:
            start = GROUP * group
            terms = load(errors, offset + start, GROUP) * load(weights, start, GROUP)
            sums = sums + keep(counted[group], terms)
        results[i] = total(sums)


@kernel
def _weigh_solved(
    solved: np.ndarray, rows: np.ndarray, weights: np.ndarray, results: np.ndarray
) -> None:
    for i in range(len(rows)):
        sums, bits = splat(0.0, GROUP), solved[rows[i]]
        for group in range(len(weights) // GROUP):
            sums = sums + keep(bits[group], load(weights, GROUP * group, GROUP))
        results[i] = total(sums)
