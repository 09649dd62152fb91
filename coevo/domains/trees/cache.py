"""The cache of subtrees' values. Losing an entry costs time, and nothing else.

It evicts by the clock (second chance) algorithm: a hand goes round the slots, and takes the first
that has not been used since its last pass. A pinned slot is never taken.
"""

from typing import NamedTuple

import numpy as np

from coevo.domains.trees.spines import MOST_SPINES, NOT_CACHED
from coevo.domains.trees.tape import BLOCK, FETCHED
from coevo.support.jit import helper

WARM_TAPES = 50  # a vector that none of so many tapes has touched is taken to be in main memory
USED, PINNED = 1, 2
FEWEST_SLOTS = 2 * MOST_SPINES  # more than can be pinned at once


class Cache(NamedTuple):
    vectors: np.ndarray  # slot × problem
    owners: np.ndarray  # the tree whose values each slot was last given
    flags: np.ndarray  # USED since the hand last passed, or PINNED while a step waits for it
    hand: np.ndarray  # the last slot given out, the first that may be, and one past the last
    last_tape: np.ndarray  # the number of the last tape to touch each slot; in [0], of all


@helper
def claim_slot(cache: Cache, trees: np.ndarray, tree: int) -> int:
    """Give `tree` the next slot that has not been used since the hand last passed it."""
    slot, first, end = cache.hand[0], cache.hand[1], cache.hand[2]
    while True:
        slot = slot + 1 if slot + 1 < end else first
        if not cache.flags[slot]:
            break
        cache.flags[slot] &= PINNED
    if trees[cache.owners[slot]].slot == slot:
        trees[cache.owners[slot]].slot = NOT_CACHED
    cache.hand[0], cache.owners[slot], trees[tree].slot = slot, tree, slot
    return slot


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
