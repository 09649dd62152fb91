"""Evaluate whole trees, each on a few problems of its own."""

import numpy as np
from numba import int64

from coevo.domains.trees.evaluation import FEWEST_SLOTS, FORKED, FROM_RIGHT
from coevo.domains.trees.pool import FIRST_VARIABLE_SLOT, NO_VECTOR, NOTHING, Pool
from coevo.domains.trees.tape import LOAD, SCALAR, STEP, STORE, SWAPPED, machine
from coevo.support.jit import helper, kernel
from coevo.support.lanes import empty_vectors

LANES = 16
run_short_tape = machine(LANES, 0)


def evaluate_pairs(
    pool: Pool, points: np.ndarray, trees: np.ndarray, which: np.ndarray, problems: np.ndarray
) -> np.ndarray:
    """The value of each `trees[which[i]]` at `points[:, problems[i]]`."""
    # Grouped by tree; NumPy sorts 16-bit keys by radix, in linear time.
    order = np.argsort(which.astype(np.uint16) if len(trees) < 2**16 else which, kind="stable")
    vectors = empty_vectors(FIRST_VARIABLE_SLOT + len(points) + FEWEST_SLOTS, LANES)
    vectors[:] = 1.0
    tape = np.empty(2 * pool.sizes(trees).max(), STEP)
    machinery = tape, pool.workspace(), vectors, np.full(len(vectors), -1)
    values = np.empty(len(which))
    _evaluate(pool.nodes, machinery, points, trees[which], problems, order, values)
    return values


@helper
def _write(tape: np.ndarray, length: int, operation: int, slot: int, constant: float) -> int:
    step = tape[length]
    step.operation, step.slot = operation + SCALAR * (slot == NO_VECTOR), slot
    step.constant, step.zero_node = constant, NOTHING
    return length + 1


@helper
def _plan(nodes: np.ndarray, tape: np.ndarray, stack: np.ndarray, node: int, spare: int) -> int:
    """Write the tape that computes `node` from its leaves, and return its length.

    The larger child goes first, so few values ever wait in the slots from `spare` on
    (Sethi and Ullman's order).
    """
    length = depth = 0
    while True:
        while nodes[node].size > 1:
            from_right = 2 * nodes[node].left_size < nodes[node].size - 1
            stack[depth] = 4 * node + from_right
            depth += 1
            node = int64(nodes[node].right if from_right else nodes[node].left)
        length = _write(tape, length, int64(LOAD), int64(nodes[node].slot), nodes[node].constant)

        while depth:
            entry = int64(stack[depth - 1])
            parent, from_right = nodes[entry >> 2], entry & FROM_RIGHT
            node = int64(parent.left if from_right else parent.right)
            operation, slot = parent.symbol + SWAPPED * from_right, int64(nodes[node].slot)
            if entry & FORKED:
                spare = slot = spare - 1
            elif nodes[node].size > 1:
                length = _write(tape, length, int64(STORE), spare, 0.0)
                spare += 1
                stack[depth - 1] ^= FROM_RIGHT + FORKED
                break
            length = _write(tape, length, operation, slot, nodes[node].constant)
            depth -= 1
        if not depth:
            return length


@kernel
def _evaluate(
    nodes: np.ndarray,
    machinery: tuple[np.ndarray, ...],
    points: np.ndarray,
    trees: np.ndarray,
    problems: np.ndarray,
    order: np.ndarray,
    values: np.ndarray,
) -> None:
    tape, stack, vectors, gathered_for = machinery
    spare, start, length, planned = FIRST_VARIABLE_SLOT + len(points), 0, 0, -1
    while start < len(order):
        tree, count = trees[order[start]], 1
        while count < min(LANES, len(order) - start) and trees[order[start + count]] == tree:
            count += 1
        if tree != planned:
            length, planned = _plan(nodes, tape, stack, tree, spare), tree
        for i in range(length):  # only the variables that the tree reads
            slot = int64(tape[i].slot)
            if (slot >= FIRST_VARIABLE_SLOT) & (slot < spare) & (gathered_for[slot] != start):
                gathered_for[slot], column = start, points[slot - FIRST_VARIABLE_SLOT]
                for lane in range(count):
                    vectors[slot, lane] = column[problems[order[start + lane]]]
        run_short_tape(tape[:length], vectors)
        for lane in range(count):
            values[order[start + lane]] = vectors[NO_VECTOR, lane]
        start += count
