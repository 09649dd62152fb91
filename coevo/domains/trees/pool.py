"""Every tree of a run. Hosts share their subtrees, and a host is the index of its tree."""

import numpy as np
from numba import uintp

from coevo.domains.trees.compiled import Compiled
from coevo.domains.trees.primitives import ADD, BUILT_IN, CONSTANT, MULTIPLY, Table, arities
from coevo.domains.trees.spines import (
    LINK,
    LINKS,
    MOST_SPINES,
    NO_VECTOR,
    NOT_CACHED,
    NOTHING,
    ONE,
    SWAPPED,
    TREE,
    TREES,
    Forest,
    below,
    extend,
    new_leaf,
    put_link,
    top_of,
)
from coevo.domains.trees.tape import IN_REGISTERS
from coevo.support.jit import helper, kernel

PROCESSOR_CACHE_BYTES = 16e6


class Pool:
    def __init__(self, trees: int = 1024, links: int = 1024, table: Table = BUILT_IN) -> None:
        self.table, self.arities, self.code = table, arities(table), Compiled(table)
        self.admitted = {ADD, MULTIPLY}  # which a fit puts into any tree
        self.forest = _empty_forest(trees, links)
        self.path = np.empty(links, LINK)  # scratch space; memory is taken only as it is written
        self._spare: Forest | None = None  # where the next collection copies to

    @property
    def count(self) -> int:
        """The trees in use."""
        return int(self.forest.counts[TREES])

    @property
    def nbytes(self) -> int:
        return sum(map(len, self._in_use()))

    def admit(self, symbols: np.ndarray) -> None:
        """Make these symbols ready to be evaluated."""
        self.admitted.update(np.flatnonzero(np.bincount(symbols)[:CONSTANT]).tolist())
        self.code.load(self.admitted - IN_REGISTERS)

    def sizes(self, trees: np.ndarray) -> np.ndarray:
        return self.forest.trees["size"][trees].astype(np.int64)

    def warm(self) -> None:
        """Read a small pool in order, so that random walks find it in the processor's cache."""
        if self.nbytes < PROCESSOR_CACHE_BYTES:
            for part in self._in_use():
                part.max(initial=0)

    def grow(self) -> None:
        grown = Pool(2 * len(self.forest.trees), 2 * len(self.forest.links))
        grown.forest.counts[:] = self.forest.counts
        for source, target in zip(self._in_use(), grown._in_use(), strict=True):
            target[:] = source
        self.forest, self.path, self._spare = grown.forest, grown.path, None

    def add(self, symbols: np.ndarray, constants: np.ndarray) -> np.ndarray:
        """Add trees that follow one another in prefix order, and return them."""
        while any(self.forest.counts + len(symbols) > (len(self.forest.trees), len(self.path))):
            self.grow()
        self.admit(symbols := symbols.astype(np.int64))
        stack = np.empty(len(symbols), np.int64)
        count = _add_prefix(self.forest, symbols, constants, self.arities, self.path, stack)
        return stack[:count][::-1].copy()

    def collect(self, trees: np.ndarray) -> np.ndarray:
        """Drop all but `trees`. Returns each old tree's new index, NOTHING if it is gone."""
        old, moved = self.forest, np.zeros(self.count, np.uint32)
        new = self._spare or _empty_forest(len(old.trees), len(old.links))
        self.forest, self._spare = new, old
        _copy(old, trees, new, moved)
        return moved

    def copy_of(self, trees: np.ndarray) -> tuple["Pool", np.ndarray]:
        """A pool of just these trees, with no values cached, and their indices in it."""
        pool, moved = Pool(*self.forest.counts), np.zeros(self.count, np.uint32)
        pool.table, pool.arities, pool.code = self.table, self.arities, self.code
        _copy(self.forest, trees, pool.forest, moved)
        pool.forget_values()
        return pool, moved[trees].astype(np.int64)

    def forget_values(self) -> None:
        """Make way for an evaluator on other points."""
        trees = self.forest.trees[: self.count]
        trees["slot"][trees["size"] > 1] = NOT_CACHED

    def nodes(self, trees: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """The trees as one table of nodes, with zeros for what a node lacks, and their roots."""
        pool, trees = self.copy_of(trees)
        sizes = pool.sizes(np.arange(pool.count))
        rows = 1 + np.count_nonzero(sizes == 1) + pool.forest.counts[LINKS]
        symbols, constants = np.full(rows, CONSTANT), np.zeros(rows)
        children, roots = np.zeros((2, rows), np.int32), np.zeros(pool.count, np.int32)
        order = np.argsort(sizes, kind="stable")[1:]  # so that children come before parents
        _list_nodes(pool.forest, order, symbols, constants, children, roots)
        left, right = children
        table = {"symbol": symbols, "constant": constants, "left": left, "right": right}
        return table, roots[trees]

    def same(self, trees: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Whether each tree equals the other in structure, constants included."""
        same = np.empty(len(trees), np.bool_)
        _compare(self.forest, trees, others, np.empty((MOST_SPINES, 4), np.int64), same)
        return same

    def _in_use(self) -> list[np.ndarray]:
        """The trees and the links, as bytes: NumPy would go through records field by field."""
        trees, links, counts = self.forest
        return [trees[: counts[TREES]].view(np.uint8), links[: counts[LINKS]].view(np.uint8)]


def _empty_forest(trees: int, links: int) -> Forest:
    forest = Forest(np.empty(trees, TREE), np.empty(links, LINK), np.array([1, 0]))
    forest.trees[NOTHING] = 0
    forest.trees["slot"][ONE], forest.trees["constant"][ONE] = NO_VECTOR, 1.0
    return forest


@kernel
def _add_prefix(
    forest: Forest,
    symbols: np.ndarray,
    constants: np.ndarray,
    arities: np.ndarray,
    path: np.ndarray,
    stack: np.ndarray,
) -> int:
    depth = 0
    for position in range(len(symbols) - 1, -1, -1):
        symbol = symbols[position]
        if symbol >= CONSTANT:
            tree = new_leaf(forest, symbol, constants[position])
        else:
            left, right = stack[depth - 1], stack[depth - 2] if arities[symbol] == 2 else NOTHING
            depth -= arities[symbol]
            put_link(path, 0, symbol, right)
            tree = extend(forest, left, path, 1)
        stack[depth] = tree
        depth += 1
    return depth


@helper
def _forward(old: Forest, tree: int, new: Forest, moved: np.ndarray) -> int:
    if tree != NOTHING and moved[tree] == NOTHING:
        moved[tree], new.trees[new.counts[TREES]] = new.counts[TREES], old.trees[tree]
        new.counts[TREES] += 1
    return moved[tree]


@kernel
def _copy(old: Forest, roots: np.ndarray, new: Forest, moved: np.ndarray) -> None:
    """Cheney's copying collector: the copied trees are the queue of a breadth-first search."""
    new.counts[TREES] = 1
    for root in roots:
        _forward(old, root, new, moved)
    scanned, end = 1, 0
    while scanned < new.counts[TREES]:
        tree, first = new.trees[scanned], end
        for link in old.links[tree.first : tree.end]:
            put_link(new.links, end, link.operation, _forward(old, link.operand, new, moved))
            end += 1
        tree.base, tree.first, tree.end = _forward(old, tree.base, new, moved), first, end
        scanned += 1
    new.counts[LINKS] = end


@kernel
def _list_nodes(
    forest: Forest,
    order: np.ndarray,
    symbols: np.ndarray,
    constants: np.ndarray,
    children: np.ndarray,
    roots: np.ndarray,
) -> None:
    node = 0
    for index in order:
        tree = forest.trees[index]
        if tree.size == 1:
            node += 1
            symbols[node], constants[node] = tree.symbol, tree.constant
        for at in range(tree.first, tree.end):
            node += 1
            side, symbols[node] = divmod(forest.links[at].operation, SWAPPED)
            children[side, node] = roots[tree.base] if at == tree.first else node - 1
            children[1 - side, node] = roots[forest.links[at].operand]
        roots[index] = node


@kernel
def _compare(
    forest: Forest, trees: np.ndarray, others: np.ndarray, stack: np.ndarray, same: np.ndarray
) -> None:
    for i in range(len(trees)):
        same[i] = trees[i] == others[i] or _equal(forest, trees[i], others[i], stack)


@helper
def _equal(forest: Forest, a: int, b: int, stack: np.ndarray) -> bool:
    """Equal trees have equal spines, so go down both, and into each operand that is not shared."""
    trees, depth = forest.trees, 0
    if trees[a].size != trees[b].size:
        return False
    (a, i), (b, j) = top_of(forest, a), top_of(forest, b)
    while True:
        first, second = trees[uintp(a)], trees[uintp(b)]
        if (a == b and i == j) or first.size == 1:
            if a != b and (first.symbol != second.symbol or first.constant != second.constant):
                return False
            if not depth:
                return True
            depth -= 1
            a, i, b, j = stack[depth, 0], stack[depth, 1], stack[depth, 2], stack[depth, 3]
            continue
        link, other = forest.links[uintp(i - 1)], forest.links[uintp(j - 1)]
        if link.operation != other.operation:
            return False
        (a, i), (b, j) = below(forest, a, i), below(forest, b, j)
        if link.operand != other.operand:
            if trees[link.operand].size != trees[other.operand].size:
                return False
            stack[depth, 0], stack[depth, 1], stack[depth, 2], stack[depth, 3] = a, i, b, j
            depth += 1
            (a, i), (b, j) = top_of(forest, link.operand), top_of(forest, other.operand)
