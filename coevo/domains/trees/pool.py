"""Every tree of a run, as immutable nodes that hosts share.

A tree is the index of its root. Nodes are only ever appended, so children come before their
parents, and two sweeps over the pool find the live nodes and close the gaps between them.
"""

from typing import Any

import numpy as np

from coevo.domains.trees.primitives import CONSTANT, FIRST_VARIABLE, SIN
from coevo.support.jit import helper, kernel

FIELDS: Any = {  # each with its type and its offset
    "left": ("u4", 0),
    "right": ("u4", 4),
    "constant": ("f8", 0),  # a leaf has this in the place of children
    "size": ("i4", 8),
    "left_size": ("i4", 12),  # repeated here, so that a walk touches no node off its path
    "symbol": ("u2", 16),
    # Only these two ever change. They hold for the points of one evaluator.
    "is_zero": ("?", 18),  # whether the subtree is known to be 0 on every problem
    "slot": ("u4", 20),  # where its values are cached
}
NODE = np.dtype(FIELDS, align=True)
NOTHING = 0  # the node that stands for a missing child; its size is 0
# A constant needs no cached values, and each variable's are there from the start.
NOT_CACHED, NO_VECTOR, FIRST_VARIABLE_SLOT = range(3)


class Pool:
    def __init__(self, capacity: int = 1024) -> None:
        self.nodes = np.empty(capacity, NODE)
        self.nodes[:1].view(np.uint8)[:] = 0
        self.nodes["slot"][NOTHING], self.nodes["symbol"][NOTHING] = NO_VECTOR, CONSTANT
        self.count = 1
        self._workspace = np.empty(0, np.uint32)

    def sizes(self, trees: np.ndarray) -> np.ndarray:
        return self.nodes["size"][trees].astype(np.int64)

    def workspace(self) -> np.ndarray:
        """Scratch indices for a kernel: room for two per node of the pool."""
        if len(self._workspace) < 2 * len(self.nodes):
            self._workspace = np.empty(2 * len(self.nodes), np.uint32)
        return self._workspace

    def grow(self) -> None:
        grown = np.empty(2 * len(self.nodes), NODE)
        # As bytes, because NumPy copies records field by field.
        grown[: self.count].view(np.uint8)[:] = self.nodes[: self.count].view(np.uint8)
        self.nodes = grown

    def add(self, symbols: np.ndarray, constants: np.ndarray) -> np.ndarray:
        """Add trees that follow one another in prefix order, and return their roots."""
        while self.count + len(symbols) > len(self.nodes):
            self.grow()
        stack = self.workspace()
        trees = _add_prefix(self.nodes, self.count, symbols.astype(np.int64), constants, stack)
        self.count += len(symbols)
        return stack[:trees][::-1].astype(np.int64)

    def collect(self, trees: np.ndarray) -> np.ndarray:
        """Drop all but `trees`. Returns each old node's new index, NOTHING if it is gone."""
        moved, _ = self._marked(trees)
        self.count = _compact(self.nodes, moved, self.nodes)
        return moved

    def copy_of(self, trees: np.ndarray) -> tuple["Pool", np.ndarray]:
        """A pool of just these trees, with no values cached, and their roots in it."""
        moved, live = self._marked(trees)
        pool = Pool(1 + live)
        pool.count = _compact(self.nodes, moved, pool.nodes)
        pool.forget_values()
        return pool, moved[trees].astype(np.int64)

    def forget_values(self) -> None:
        """Make way for an evaluator on other points."""
        _forget(self.nodes[: self.count])

    def _marked(self, trees: np.ndarray) -> tuple[np.ndarray, int]:
        marks = self.workspace()[: self.count]
        marks[:] = False
        marks[trees] = True
        return marks, _mark(self.nodes, marks)

    def table(self) -> dict[str, np.ndarray]:
        """The nodes as plain columns, with zeros for what a node does not have."""
        nodes = self.nodes[: self.count]
        is_leaf = nodes["size"] == 1
        children = {side: np.where(is_leaf, 0, nodes[side]) for side in ("left", "right")}
        return {
            "symbol": nodes["symbol"],
            "constant": np.where(is_leaf, nodes["constant"], 0),
            **children,
        }

    def same(self, trees: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Whether each tree equals the other in structure, constants included."""
        same = np.empty(len(trees), np.bool_)
        _compare(self.nodes, trees, others, self.workspace(), same)
        return same


@helper
def put_function(nodes: np.ndarray, index: int, symbol: int, left: int, right: int) -> None:
    node = nodes[index]
    node.left, node.right, node.symbol = left, right, symbol
    node.size, node.left_size = 1 + nodes[left].size + nodes[right].size, nodes[left].size
    node.slot, node.is_zero = NOT_CACHED, False


@helper
def put_terminal(nodes: np.ndarray, index: int, symbol: int, constant: float) -> None:
    node = nodes[index]
    node.symbol, node.size, node.left_size, node.is_zero = symbol, 1, 0, False
    node.constant = constant if symbol == CONSTANT else 0.0
    node.slot = NO_VECTOR if symbol == CONSTANT else FIRST_VARIABLE_SLOT + symbol - FIRST_VARIABLE


@kernel
def _add_prefix(
    nodes: np.ndarray, count: int, symbols: np.ndarray, constants: np.ndarray, stack: np.ndarray
) -> int:
    depth = 0
    for position in range(len(symbols) - 1, -1, -1):
        symbol = symbols[position]
        if symbol >= CONSTANT:
            put_terminal(nodes, count, symbol, constants[position])
            depth += 1
        elif symbol >= SIN:
            put_function(nodes, count, symbol, int(stack[depth - 1]), int(NOTHING))
        else:
            put_function(nodes, count, symbol, int(stack[depth - 1]), int(stack[depth - 2]))
            depth -= 1
        stack[depth - 1] = count
        count += 1
    return depth


@kernel
def _forget(nodes: np.ndarray) -> None:
    for node in nodes:
        if node.size > 1:
            node.slot, node.is_zero = NOT_CACHED, False


@kernel
def _mark(nodes: np.ndarray, marks: np.ndarray) -> int:
    live = 0
    for node in range(len(marks) - 1, NOTHING, -1):
        if marks[node]:
            live += 1
            if nodes[node].size > 1:
                marks[nodes[node].left] = marks[nodes[node].right] = True
    marks[NOTHING] = False
    return live


@kernel
def _compact(nodes: np.ndarray, moved: np.ndarray, target: np.ndarray) -> int:
    count = 1
    for old in range(1, len(moved)):
        if moved[old]:
            target[count] = nodes[old]
            node = target[count]
            if node.size > 1:
                node.left, node.right = moved[node.left], moved[node.right]
            moved[old] = count
            count += 1
    return count


@kernel
def _compare(
    nodes: np.ndarray, trees: np.ndarray, others: np.ndarray, stack: np.ndarray, same: np.ndarray
) -> None:
    for i in range(len(trees)):
        same[i] = True
        stack[0], stack[1] = trees[i], others[i]
        depth = 2 * (trees[i] != others[i])
        while depth:
            depth -= 2
            a, b = nodes[stack[depth]], nodes[stack[depth + 1]]
            if (
                a.size != b.size
                or a.symbol != b.symbol
                or (a.size == 1 and a.constant != b.constant)
            ):
                same[i] = False
                break
            if a.size == 1:
                continue
            stack[depth], stack[depth + 1] = a.left, b.left
            depth += 2 * (a.left != b.left)
            stack[depth], stack[depth + 1] = a.right, b.right
            depth += 2 * (a.right != b.right)
