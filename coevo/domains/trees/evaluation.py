"""Evaluate a tree along its changed path, from the cached values of the path's siblings.

The cache evicts by the clock (second chance) algorithm: a hand goes round the slots, and takes the
first that has not been used since its last pass. A pinned slot is never taken.
"""

from typing import NamedTuple

import numpy as np
from numba import int64

from coevo.domains.trees.pool import FIRST_VARIABLE_SLOT, NO_VECTOR, NOT_CACHED, NOTHING, Pool
from coevo.domains.trees.primitives import DIVIDE
from coevo.domains.trees.tape import (
    BLOCK,
    FETCHED,
    LOAD,
    SCALAR,
    STEP,
    STORE,
    SWAPPED,
    padded,
    run_tape,
)
from coevo.lattice.scores import Scores, Table, Targets, score
from coevo.support.jit import helper, kernel
from coevo.support.lanes import empty_vectors

WARM_TAPES = 50  # a vector that none of so many tapes has touched is taken to be in main memory
USED, PINNED = 1, 2
FROM_RIGHT, FORKED = 1, 2
FEWEST_SLOTS = 64  # more than can be pinned at once: one for each halving of a tree's size


class Cache(NamedTuple):
    """A fixed number of slots for subtrees' values. Losing one costs time, and nothing else."""

    vectors: np.ndarray  # slot × problem
    owners: np.ndarray  # the node whose values each slot holds
    flags: np.ndarray  # USED since the hand last passed, or PINNED while a step waits for it
    hand: np.ndarray  # the last slot given out, the first that may be, and one past the last
    last_tape: np.ndarray  # the number of the last tape to touch each slot; in [0], of all


class Evaluator:
    """Computes the values of a pool's trees at fixed points."""

    def __init__(self, pool: Pool, points: np.ndarray, slots: int = FEWEST_SLOTS) -> None:
        variables, self.problems = points.shape
        first = FIRST_VARIABLE_SLOT + variables
        end = first + max(slots, FEWEST_SLOTS)
        vectors = empty_vectors(end, padded(self.problems))
        vectors[:first] = 1.0
        vectors[FIRST_VARIABLE_SLOT:first, : self.problems] = points
        owners, flags = np.full(end, NOTHING, np.uint32), np.zeros(end, np.uint8)
        self.pool = pool
        self.cache = Cache(
            vectors, owners, flags, np.array([first, first, end]), np.zeros(end, int)
        )
        self.tapes = np.empty((2, 0), STEP)
        self.steps = 0  # vector steps taken so far, for the benchmark

    def arguments(self, trees: np.ndarray) -> tuple[np.ndarray, Cache, np.ndarray, np.ndarray]:
        """What a kernel needs to plan and run any of `trees`."""
        longest = 3 * int(self.pool.sizes(trees).max(initial=1))
        if longest > self.tapes.shape[1]:
            self.tapes = np.empty((2, 2 * longest), STEP)
        return self.pool.nodes, self.cache, self.tapes, self.pool.workspace()

    def values(self, tree: int) -> np.ndarray:
        _evaluate(*self.arguments(np.array([tree])), tree)
        return self.cache.vectors[NO_VECTOR, : self.problems].copy()

    def score(self, trees: np.ndarray, rows: np.ndarray, scores: Scores) -> None:
        """Evaluate each tree into its row."""
        self.steps += _score(*self.arguments(trees), trees, rows, scores.targets, scores.table)

    def use_slots(self, slots: int) -> None:
        """Cycle through this many slots, if there are that many. Fewer stay warmer."""
        first = self.cache.hand[1]
        self.cache.hand[2] = min(first + max(slots, FEWEST_SLOTS), len(self.cache.owners))

    def follow(self, moved: np.ndarray) -> None:
        """Catch up with a collection of the pool."""
        owners = self.cache.owners
        owners[:] = moved[owners]
        self.cache.flags[owners == NOTHING] = 0


@helper
def _claim_slot(nodes: np.ndarray, cache: Cache, node: int) -> int:
    """Give `node` the next slot that has not been used since the hand last passed it."""
    slot, first, end = cache.hand[0], cache.hand[1], cache.hand[2]
    while True:
        slot = slot + 1 if slot + 1 < end else first
        if not cache.flags[slot]:
            break
        cache.flags[slot] &= PINNED
    if cache.owners[slot] != NOTHING:
        nodes[cache.owners[slot]].slot = NOT_CACHED
    cache.hand[0], cache.owners[slot], nodes[node].slot = slot, node, slot
    return slot


@helper
def _write_step(
    nodes: np.ndarray, cache: Cache, tape: np.ndarray, length: int, operation: int, operand: int
) -> int:
    step, slot = tape[length], nodes[operand].slot
    step.operation = operation + SCALAR * (slot == NO_VECTOR)
    step.slot, step.constant, step.ahead = slot, nodes[operand].constant, 0
    cache.flags[slot] |= USED
    return length + 1


@helper
def _write_store(nodes: np.ndarray, cache: Cache, tape: np.ndarray, length: int, node: int) -> int:
    if nodes[node].slot != NOT_CACHED:
        return length
    step = tape[length]
    step.operation, step.slot, step.ahead = STORE, _claim_slot(nodes, cache, node), 0
    step.zero_node = node
    return length + 1


@helper
def plan(nodes: np.ndarray, cache: Cache, tape: np.ndarray, stack: np.ndarray, node: int) -> int:
    """Write the tape that computes `node`, and return its length.

    Values are cached only at forks, where neither child is known. Each ancestor on the stack
    carries two flags: the side that is being computed, and whether the other side is pinned.
    """
    length = depth = 0
    while True:
        while nodes[node].slot == NOT_CACHED:
            left, right = int64(nodes[node].left), int64(nodes[node].right)
            if nodes[right].is_zero & (nodes[node].symbol == DIVIDE):
                break  # much of a bloated tree can be the dead numerator of such a division
            from_right = 2 * nodes[node].left_size < nodes[node].size - 1
            child = left + from_right * (right - left)  # the larger one, unless only it is known
            if nodes[child].slot != NOT_CACHED and nodes[left + right - child].slot == NOT_CACHED:
                child, from_right = left + right - child, not from_right
            stack[depth] = 4 * node + from_right
            depth += 1
            node = child
        length = _write_step(nodes, cache, tape, length, int64(LOAD), node)
        if nodes[node].slot == NOT_CACHED:
            tape[length - 1].operation, tape[length - 1].constant = LOAD + SCALAR, 1.0

        while depth:
            entry = int64(stack[depth - 1])
            parent, from_right = entry >> 2, entry & FROM_RIGHT
            sibling = int64(nodes[parent].left if from_right else nodes[parent].right)
            if nodes[sibling].slot == NOT_CACHED:
                length = _write_store(nodes, cache, tape, length, node)
                cache.flags[nodes[node].slot] = PINNED
                stack[depth - 1] ^= FROM_RIGHT + FORKED
                node = sibling
                break
            if entry & FORKED:
                length = _write_store(nodes, cache, tape, length, node)
                cache.flags[nodes[sibling].slot] = USED
            operation = nodes[parent].symbol + SWAPPED * from_right
            length = _write_step(nodes, cache, tape, length, operation, sibling)
            node = parent
            depth -= 1
        if not depth:
            return length


@helper
def fetch_ahead(cache: Cache, tape: np.ndarray, following: np.ndarray) -> None:
    """Spread over the steps of `tape` the fetching of the cold vectors that `following` needs."""
    cache.last_tape[0] += 1
    now, step = cache.last_tape[0], 0
    for i in range(len(following)):
        slot = following[i].slot
        if cache.last_tape[slot] < now - WARM_TAPES:
            for offset in range(0, min(BLOCK, (len(tape) - step) * FETCHED), FETCHED):
                tape[step].ahead = slot * cache.vectors.shape[1] + offset
                step += 1
        cache.last_tape[slot] = now


@kernel
def _evaluate(
    nodes: np.ndarray, cache: Cache, tapes: np.ndarray, stack: np.ndarray, tree: int
) -> None:
    run_tape(tapes[0, : plan(nodes, cache, tapes[0], stack, tree)], cache.vectors)


@kernel
def _score(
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
            for step in tape:
                if step.operation == STORE and step.zero_node:
                    nodes[step.zero_node].is_zero = True
            score(cache.vectors[NO_VECTOR], targets, table, rows[i - 1], rows[i % len(rows)])
        steps, tape = steps + length, following
    return steps
