"""Evaluate whole trees, with no cache: one on many points, or each on a few problems of its own."""

from collections.abc import Sequence

import numpy as np
from numba import int64

from coevo.domains.trees.planning import plan, scratch
from coevo.domains.trees.pool import Pool
from coevo.domains.trees.spines import FIRST_VARIABLE_SLOT, NO_VECTOR, Forest
from coevo.domains.trees.tape import machine, run_tape, vectors_for
from coevo.support.jit import kernel

POINTS_AT_ONCE = 2**14
LANES = 16
run_short_tape = machine(LANES, 0)


def evaluate_tree(pool: Pool, tree: int, points: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
    """The tree's value at each of `points`, which are variable × point."""
    values, (tape, stack) = np.empty(len(points[0])), scratch(pool.sizes(np.array([tree]))[0])
    for start in range(0, len(values), POINTS_AT_ONCE):
        part = np.array([column[start : start + POINTS_AT_ONCE] for column in points])
        vectors, count = vectors_for(part), part.shape[1]
        _evaluate_tree(pool.forest, (tape, stack, pool.code.addresses), tree, vectors, count)
        values[start : start + count] = vectors[NO_VECTOR, :count]
    return values


def evaluate_pairs(
    pool: Pool, points: np.ndarray, trees: np.ndarray, which: np.ndarray, problems: np.ndarray
) -> np.ndarray:
    """The value of each `trees[which[i]]` at `points[:, problems[i]]`."""
    # Grouped by tree; NumPy sorts 16-bit keys by radix, in linear time.
    order = np.argsort(which.astype(np.uint16) if len(trees) < 2**16 else which, kind="stable")
    vectors = vectors_for(np.ones((len(points), LANES)), block=LANES)
    tape, stack = scratch(pool.sizes(trees).max())
    machinery = tape, stack, pool.code.addresses, vectors, np.full(len(vectors), -1)
    values = np.empty(len(which))
    _evaluate_pairs(pool.forest, machinery, points, trees[which], problems, order, values)
    return values


@kernel
def _evaluate_tree(
    forest: Forest, machinery: tuple[np.ndarray, ...], tree: int, vectors: np.ndarray, count: int
) -> None:
    tape, stack, code = machinery
    length = plan(forest, None, tape, stack, tree, len(vectors))
    run_tape(tape[:length], code, vectors, count)


@kernel
def _evaluate_pairs(
    forest: Forest,
    machinery: tuple[np.ndarray, ...],
    points: np.ndarray,
    trees: np.ndarray,
    problems: np.ndarray,
    order: np.ndarray,
    values: np.ndarray,
) -> None:
    tape, stack, code, vectors, gathered_for = machinery
    inputs_end, start, length, planned = FIRST_VARIABLE_SLOT + len(points), 0, 0, -1
    while start < len(order):
        tree, count = trees[order[start]], 1
        while count < min(LANES, len(order) - start) and trees[order[start + count]] == tree:
            count += 1
        if tree != planned:
            length, planned = plan(forest, None, tape, stack, tree, len(vectors)), tree
        for i in range(length):  # only the variables that the tree reads
            slot = int64(tape[i].slot)
            if (slot >= FIRST_VARIABLE_SLOT) & (slot < inputs_end) & (gathered_for[slot] != start):
                gathered_for[slot], column = start, points[slot - FIRST_VARIABLE_SLOT]
                for lane in range(count):
                    vectors[slot, lane] = column[problems[order[start + lane]]]
        run_short_tape(tape[:length], code, vectors, count)
        for lane in range(count):
            values[order[start + lane]] = vectors[NO_VECTOR, lane]
        start += count
