"""Write the tape that computes a tree: its links in order, from a subtree whose values are known.

An operand that is not known needs a detour, during which the spine's values wait in a slot.
Operands are the smaller arguments, so few slots ever wait at once (Sethi and Ullman's order).
Without a cache, only leaves are known.
"""

from typing import Any

import numpy as np
from numba import int64, uintp

from coevo.domains.trees.cache import PINNED, USED, Cache, claim_slot
from coevo.domains.trees.primitives import DIVIDE
from coevo.domains.trees.spines import NO_VECTOR, NOT_CACHED, NOTHING, ONE, SWAPPED, Forest
from coevo.domains.trees.tape import LOAD, SCALAR, STEP, STORE
from coevo.support.jit import helper

FRAME = np.dtype(
    [
        ("tree", "u4"),
        ("at", "u4"),  # its next link
        ("waiting", "u4"),  # the slot of the spine's values, during a detour
    ]
)
NO_DETOUR = NOT_CACHED


def scratch(size: int, more_steps: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """A tape and a stack for trees of up to this size."""
    return np.empty(3 * size + more_steps, STEP), np.empty(size, FRAME)


@helper
def plan(
    forest: Forest, cache: Cache | None, tape: np.ndarray, stack: np.ndarray, tree: int, spare: int
) -> int:
    """Returns the tape's length. The slots below `spare` are free for waiting in."""
    trees, links = forest.trees, forest.links
    length = depth = 0
    while True:
        while not _is_known(cache, trees[tree]):
            tree = _enter(forest, cache, stack[depth], tree)
            depth += 1
        length = _use(cache, tape, length, int64(LOAD), trees[tree])

        while depth:
            frame = stack[depth - 1]
            top, at = trees[frame.tree], int64(frame.at)
            if frame.waiting != NO_DETOUR:
                if not _is_above_base(cache, top, at):
                    length = _keep(cache, tape, length, trees, links[at].operand)
                    spare += 1
                _flag(cache, frame.waiting, USED)
                operation, constant = links[at].operation ^ SWAPPED, trees[top.base].constant
                length = _write(tape, length, operation, int64(frame.waiting), constant)
                at += 1
            while at < top.end and _is_known(cache, trees[links[uintp(at)].operand]):
                link = links[uintp(at)]
                length = _use(cache, tape, length, int64(link.operation), trees[link.operand])
                at += 1
            if at == top.end:
                depth -= 1
                continue
            if _is_above_base(cache, top, at):
                length = _keep(cache, tape, length, trees, top.base)
                frame.waiting = _flag(cache, trees[top.base].slot, PINNED)
            else:
                frame.waiting = spare = spare - 1
                length = _write(tape, length, int64(STORE), spare, 0.0)
            frame.at, tree = at, int64(links[at].operand)
            break
        if not depth:
            return length


@helper
def _enter(forest: Forest, cache: Cache | None, frame: Any, tree: int) -> int:
    """Start on a tree that is not known, and return the subtree to compute first."""
    trees, top = forest.trees, forest.trees[tree]
    frame.tree, frame.at, frame.waiting = tree, top.first, NO_DETOUR
    if cache is None:
        return int64(top.base)
    for at in range(int64(top.end), int64(top.first), -1):
        link = forest.links[uintp(at - 1)]
        operand = trees[link.operand]
        if (link.operation == DIVIDE) & (operand.slot == NO_VECTOR) & (operand.constant == 0):
            frame.at = at
            return ONE  # much of a bloated tree can be the dead numerator of such a division
    first_operand = forest.links[top.first].operand
    if _is_known(cache, trees[top.base]) and not _is_known(cache, trees[first_operand]):
        frame.waiting = _flag(cache, trees[top.base].slot, PINNED)
        return int64(first_operand)
    return int64(top.base)


@helper
def _is_known(cache: Cache | None, tree: Any) -> bool:
    return tree.size <= 1 if cache is None else tree.slot != NOT_CACHED


@helper
def _is_above_base(cache: Cache | None, tree: Any, at: int) -> bool:
    """Whether the spine's values are the base's, and so can wait in the cache."""
    return cache is not None and at == tree.first


@helper
def _flag(cache: Cache | None, slot: int, flag: int) -> int:
    if cache is not None:
        cache.flags[slot] = flag
    return slot


@helper
def _use(cache: Cache | None, tape: np.ndarray, length: int, operation: int, tree: Any) -> int:
    if cache is not None:
        cache.flags[tree.slot] |= USED
    return _write(tape, length, operation, int64(tree.slot), tree.constant)


@helper
def _keep(cache: Cache | None, tape: np.ndarray, length: int, trees: np.ndarray, tree: int) -> int:
    """Cache the accumulator as the values of `tree`."""
    if cache is not None and trees[tree].slot == NOT_CACHED:
        length = _write(tape, length, int64(STORE), claim_slot(cache, trees, tree), 0.0)
        tape[length - 1].uniform = tree
    return length


@helper
def _write(tape: np.ndarray, length: int, operation: int, slot: int, constant: float) -> int:
    step = tape[uintp(length)]
    step.operation, step.slot = operation + SCALAR * (slot == NO_VECTOR), slot
    step.constant, step.ahead, step.uniform = constant, 0, NOTHING
    return length + 1
