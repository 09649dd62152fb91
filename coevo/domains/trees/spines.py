"""How a tree is stored: by heavy-path decomposition.

A tree's spine runs from its root into the larger argument of each function, and into the left one
of two equals. Each function on the spine is a link, which names its other argument: the operand.
A tree is a leaf, or a row of links above a smaller tree, its base. A bloated tree is mostly spine,
so walking, copying and evaluating it all read memory in order.

A place on a spine is a tree and an `end`: the subtree that has only the tree's links before `end`.
"""

from typing import NamedTuple

import numpy as np
from numba import int64, uintp

from coevo.domains.trees.primitives import CONSTANT, FIRST_VARIABLE
from coevo.support.jit import helper

TREE = np.dtype(
    [
        ("base", "u4"),
        ("first", "u4"),  # its links, from the base upward, are links[first:end]
        ("end", "u4"),
        ("size", "u4"),
        ("slot", "u4"),  # where one evaluator has cached its values
        ("symbol", "u4"),  # of a leaf
        ("constant", "f8"),  # its value on every problem, if the slot is NO_VECTOR
    ]
)
LINK = np.dtype([("operand", "u4"), ("operation", "u1")])
SWAPPED = 32  # added to a link's symbol if the spine is the right-hand argument
NOTHING = ONE = 0  # the tree that stands for a missing argument; its size is 0 and its value 1
# A constant needs no cached values, and each variable's are there from the start.
NOT_CACHED, NO_VECTOR, FIRST_VARIABLE_SLOT = range(3)
TREES, LINKS = range(2)
MOST_SPINES = 32  # on the way down a tree, since each operand is under half of its parent's size


class Forest(NamedTuple):
    trees: np.ndarray
    links: np.ndarray
    counts: np.ndarray  # of the TREES and the LINKS in use


@helper
def _new_tree(forest: Forest, base: int, first: int, end: int, size: int) -> int:
    index = forest.counts[TREES]
    forest.counts[TREES] += 1
    tree = forest.trees[index]
    tree.base, tree.first, tree.end, tree.size, tree.slot = base, first, end, size, NOT_CACHED
    return index


@helper
def new_leaf(forest: Forest, symbol: int, constant: float) -> int:
    index = _new_tree(forest, NOTHING, 0, 0, 1)
    leaf = forest.trees[index]
    leaf.symbol, leaf.constant = symbol, constant if symbol == CONSTANT else 0.0
    leaf.slot = NO_VECTOR if symbol == CONSTANT else FIRST_VARIABLE_SLOT + symbol - FIRST_VARIABLE
    return index


@helper
def put_link(links: np.ndarray, index: int, operation: int, operand: int) -> None:
    link = links[uintp(index)]
    link.operation, link.operand = operation, operand


@helper
def extend(forest: Forest, tree: int, path: np.ndarray, depth: int) -> int:
    """A new tree, with the links of `path[:depth]` above `tree`. The path starts at the root."""
    first = end = forest.counts[LINKS]
    size = int64(forest.trees[tree].size)
    for level in range(depth - 1, -1, -1):
        link = path[uintp(level)]
        operand_size = int64(forest.trees[link.operand].size)
        if operand_size + (link.operation >= SWAPPED) <= size:
            put_link(forest.links, end, link.operation, link.operand)
        else:  # the operand takes over as the spine
            lighter = _new_tree(forest, tree, first, end, size) if end > first else tree
            put_link(forest.links, end, link.operation ^ SWAPPED, lighter)
            tree, first = int64(link.operand), end
        end += 1
        size += 1 + operand_size
    forest.counts[LINKS] = end
    return _new_tree(forest, tree, first, end, size) if end > first else tree


@helper
def split(forest: Forest, tree: int, end: int, size: int) -> int:
    """The subtree of `size` nodes at a place. If it is part of `tree`, it becomes the base."""
    whole = forest.trees[tree]
    if end == whole.end:
        return tree
    whole.base, whole.first = _new_tree(forest, whole.base, whole.first, end, size), end
    return int64(whole.base)


@helper
def below(forest: Forest, tree: int, end: int) -> tuple[int, int]:
    """The place one link down."""
    if end - 1 > forest.trees[uintp(tree)].first:
        return tree, end - 1
    return top_of(forest, forest.trees[uintp(tree)].base)


@helper
def top_of(forest: Forest, tree: int) -> tuple[int, int]:
    return int64(tree), int64(forest.trees[uintp(tree)].end)
