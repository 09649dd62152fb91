"""Score trees from the cached values of their subtrees, so that a host costs only its new path."""

import numpy as np

from coevo.domains.trees.cache import FEWEST_SLOTS, Cache, fetch_ahead
from coevo.domains.trees.planning import plan, scratch
from coevo.domains.trees.pool import Pool
from coevo.domains.trees.spines import NO_VECTOR, NOTHING, Forest
from coevo.domains.trees.tape import first_free_slot, run_tape, vectors_for
from coevo.lattice.scores import Scores, Table, Targets, score
from coevo.support.jit import kernel

# Many tapes are planned before any runs, since running them drives the pool out of the processor's
# caches. A batch ends at so many steps.
BATCH = 200_000


class Evaluator:
    """Computes the values of a pool's trees at fixed points."""

    def __init__(self, pool: Pool, points: np.ndarray, slots: int) -> None:
        vectors = vectors_for(points, max(slots, FEWEST_SLOTS))
        first, end = first_free_slot(len(points)), len(vectors)
        owners, flags = np.full(end, NOTHING, np.uint32), np.zeros(end, np.uint8)
        self.pool = pool
        self.cache = Cache(
            vectors, owners, flags, np.array([first, first, end]), np.zeros(end, int)
        )
        self.tape, self.stack = scratch(0)
        self.steps = 0  # vector steps taken so far, for the benchmark

    def score(self, trees: np.ndarray, rows: np.ndarray, scores: Scores) -> None:
        """Evaluate each tree into its row."""
        if (largest := self.pool.sizes(trees).max(initial=0)) > len(self.stack):
            self.tape, self.stack = scratch(2 * largest, BATCH)
        forest, cache, tape = self.pool.forest, self.cache, self.tape
        starts = np.zeros(len(trees) + 1, np.int64)
        while len(trees):
            count = _plan_batch(forest, cache, tape, self.stack, trees, starts)
            batch = tape, self.pool.code.addresses, starts, rows[:count]
            _run_batch(forest.trees, cache.vectors, *batch, scores.targets, scores.table)
            self.steps += int(starts[count])
            trees, rows = trees[count:], rows[count:]

    def use_slots(self, slots: int) -> None:
        """Cycle through this many slots, if there are that many. Fewer stay warmer."""
        first = self.cache.hand[1]
        self.cache.hand[2] = min(first + max(slots, FEWEST_SLOTS), len(self.cache.owners))

    def follow(self, moved: np.ndarray) -> None:
        """Catch up with a collection of the pool."""
        owners = self.cache.owners
        owners[:] = moved[owners]
        self.cache.flags[owners == NOTHING] = 0


@kernel
def _plan_batch(
    forest: Forest,
    cache: Cache,
    tape: np.ndarray,
    stack: np.ndarray,
    trees: np.ndarray,
    starts: np.ndarray,
) -> int:
    count = 0
    while count < len(trees) and starts[count] < BATCH:
        start = starts[count]
        end = start + plan(forest, cache, tape[start:], stack, trees[count], cache.hand[1])
        fetch_ahead(cache, tape[starts[max(count - 1, 0)] : start], tape[start:end])
        count += 1
        starts[count] = end
    return count


@kernel
def _run_batch(
    trees: np.ndarray,
    vectors: np.ndarray,
    tape: np.ndarray,
    code: np.ndarray,
    starts: np.ndarray,
    rows: np.ndarray,
    targets: Targets,
    table: Table,
) -> None:
    for i in range(len(rows)):
        steps = tape[starts[i] : starts[i + 1]]
        if run_tape(steps, code, vectors, targets.columns):
            for step in steps:
                if step.uniform:  # from now on it is a constant, and needs no slot
                    tree = trees[step.uniform]
                    tree.slot, tree.constant = NO_VECTOR, step.constant
        score(vectors[NO_VECTOR], targets, table, rows[i])
