"""Random trees, crossover and point mutation (section 2.2). Only the changed path is copied."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import int64

from coevo.config.lattice import Settings
from coevo.domains.trees.pool import NOT_CACHED, Pool, put_function, put_terminal
from coevo.domains.trees.primitives import CONSTANT, FIRST_VARIABLE, FUNCTION_NAMES, arity
from coevo.support.jit import helper, kernel


class Variation:
    """The operators that make and change trees, with the random choices that they need."""

    def __init__(
        self, pool: Pool, variables: int, settings: Settings, rng: np.random.Generator
    ) -> None:
        self.pool, self.settings, self.rng = pool, settings, rng
        self.functions = np.array([FUNCTION_NAMES.index(name) for name in settings.functions])
        self.terminals = np.arange(FIRST_VARIABLE, FIRST_VARIABLE + variables)
        if settings.constant_range or settings.constant_deviation:
            self.terminals = np.append(self.terminals, CONSTANT)
        self.primitives = np.concatenate([self.functions, self.terminals])
        self.arity = np.array([arity(symbol) for symbol in range(FIRST_VARIABLE + variables)])
        self.of_arity = [self.primitives[self.arity[self.primitives] == n] for n in range(3)]
        self.refused = 0  # crossovers whose result would have passed max_size

    def random_trees(self, count: int) -> np.ndarray:
        """By the grow method."""
        positions = self._grow(1, np.ones(count, bool))
        present, symbols, constants = (np.array(part).T for part in zip(*positions, strict=True))
        return self.pool.add(symbols[present], constants[present])

    def crossover(self, trees: np.ndarray, cells: np.ndarray, partners: np.ndarray) -> None:
        """Give each `trees[cell]`, in place, a random subtree of its partner."""
        points, donor_points = self.rng.random((2, len(cells)))
        limit = self.settings.max_size
        self.refused += cross(self.pool, trees, cells, points, partners, donor_points, limit)

    def graft(self, trees: np.ndarray, subtrees: np.ndarray) -> None:
        """Give each tree, in place, the whole of its subtree."""
        cells, points, roots = (
            np.arange(len(trees)),
            self.rng.random(len(trees)),
            np.zeros(len(trees)),
        )
        self.refused += cross(
            self.pool, trees, cells, points, subtrees, roots, self.settings.max_size
        )

    def mutate(self, trees: np.ndarray, cells: np.ndarray) -> None:
        """Change one node in each `trees[cell]`, in place."""
        points, picks = self.rng.random((2, len(cells)))
        symbols = np.zeros((len(cells), 3), np.int64)
        for arguments, choices in enumerate(self.of_arity):
            if len(choices):
                symbols[:, arguments] = choices[(picks * len(choices)).astype(int)]
        mutate(self.pool, trees, cells, points, symbols, self._constants(len(cells)))

    def _constants(self, count: int) -> np.ndarray:
        if self.settings.constant_deviation:
            return self.settings.constant_deviation * self.rng.standard_normal(count)
        low, high = self.settings.constant_range or (0, 0)
        return low + (high - low) * self.rng.random(count)  # `uniform` may fuse the two roundings

    def _grow(self, level: int, present: np.ndarray) -> list[tuple[np.ndarray, ...]]:
        """Draw one position of all trees, and those below it, in prefix order."""
        choices = self.primitives
        if level == self.settings.initial_depth:
            choices = self.terminals
        elif level == 1 and self.settings.initial_root == "function":
            choices = self.functions
        symbols = choices[self.rng.integers(len(choices), size=len(present))]
        positions: list[tuple[np.ndarray, ...]] = [
            (present, symbols, self._constants(len(present)))
        ]
        if level < self.settings.initial_depth:
            for child in range(2):
                positions += self._grow(level + 1, present & (self.arity[symbols] > child))
        return positions


def cross(
    pool: Pool,
    trees: np.ndarray,
    cells: np.ndarray,
    points: np.ndarray,
    donors: np.ndarray,
    donor_points: np.ndarray,
    max_size: int,
) -> int:
    """Replace a subtree of each `trees[cell]`, in turn, by one of a donor's.

    A point is a share of the way through a tree's nodes in prefix order. Returns how many
    offspring were refused for their size.
    """
    grafts = np.empty(len(cells), np.int64)
    _find_subtrees(pool.nodes, donors, donor_points, pool.workspace(), grafts)
    refused = np.zeros(len(cells), np.bool_)
    _apply(_graft, pool, trees, max_size, cells, points, grafts, refused)
    return int(refused.sum())


def mutate(
    pool: Pool,
    trees: np.ndarray,
    cells: np.ndarray,
    points: np.ndarray,
    symbols: np.ndarray,
    constants: np.ndarray,
) -> None:
    """Give a node of each `trees[cell]`, in turn, the symbol that is offered for its arity."""
    _apply(_relabel, pool, trees, None, cells, points, symbols, constants)


def _apply(
    operator: Callable[..., Any], pool: Pool, trees: np.ndarray, option: Any, *columns: np.ndarray
) -> None:
    """Run an operator over its columns, growing the pool whenever it stops for lack of room."""
    while True:
        done, pool.count = operator(
            pool.nodes, pool.count, pool.workspace(), trees, option, *columns
        )
        if done == len(columns[0]):
            return
        columns = tuple(column[done:] for column in columns)
        pool.grow()


@helper
def _descend(nodes: np.ndarray, tree: int, point: float, path: np.ndarray) -> tuple[int, int]:
    """The node at `point` and its depth. `path` gets each ancestor, doubled, plus the side."""
    skip = int(point * nodes[tree].size)
    depth = 0
    while skip:
        node = nodes[tree]
        right = skip > node.left_size
        path[depth] = 2 * tree + right
        depth += 1
        # Arithmetic, because the side is a coin toss and a branch on it would be mispredicted.
        skip -= 1 + right * node.left_size
        tree = int64(node.left) + right * (int64(node.right) - int64(node.left))
    return tree, depth


@helper
def _copy_path(
    nodes: np.ndarray, count: int, path: np.ndarray, depth: int, subtree: int, growth: int
) -> int:
    """Append new ancestors above `subtree`, each `growth` nodes larger, and return the root."""
    for level in range(depth - 1, -1, -1):
        old, right = nodes[path[level] >> 1], path[level] & 1
        new = nodes[count]
        new.left = old.left if right else subtree
        new.right = subtree if right else old.right
        new.size, new.left_size = old.size + growth, old.left_size + (0 if right else growth)
        new.symbol, new.slot, new.is_zero = old.symbol, NOT_CACHED, False
        subtree = count
        count += 1
    return subtree


@kernel
def _find_subtrees(
    nodes: np.ndarray, trees: np.ndarray, points: np.ndarray, path: np.ndarray, found: np.ndarray
) -> None:
    for i in range(len(trees)):
        found[i], _ = _descend(nodes, trees[i], points[i], path)


@kernel
def _graft(
    nodes: np.ndarray,
    count: int,
    path: np.ndarray,
    trees: np.ndarray,
    max_size: int,
    cells: np.ndarray,
    points: np.ndarray,
    grafts: np.ndarray,
    refused: np.ndarray,
) -> tuple[int, int]:
    for i in range(len(cells)):
        tree = trees[cells[i]]
        cut, depth = _descend(nodes, tree, points[i], path)
        if count + depth > len(nodes):
            return i, count
        growth = nodes[grafts[i]].size - nodes[cut].size
        refused[i] = nodes[tree].size + growth > max_size
        if not refused[i]:
            trees[cells[i]] = _copy_path(nodes, count, path, depth, grafts[i], growth)
            count += depth
    return len(cells), count


@kernel
def _relabel(
    nodes: np.ndarray,
    count: int,
    path: np.ndarray,
    trees: np.ndarray,
    _: None,
    cells: np.ndarray,
    points: np.ndarray,
    symbols: np.ndarray,
    constants: np.ndarray,
) -> tuple[int, int]:
    for i in range(len(cells)):
        found, depth = _descend(nodes, trees[cells[i]], points[i], path)
        if count + depth + 1 > len(nodes):
            return i, count
        old = nodes[found]
        symbol = symbols[i, int(old.size > 1) + int(old.size > 1 + old.left_size)]
        if symbol == old.symbol and symbol != CONSTANT:
            continue
        if old.size == 1:
            put_terminal(nodes, count, symbol, constants[i])
        else:
            put_function(nodes, count, symbol, int64(old.left), int64(old.right))
        trees[cells[i]] = _copy_path(nodes, count + 1, path, depth, count, 0)
        count += depth + 1
    return len(cells), count
