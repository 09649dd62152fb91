"""Random trees, crossover and point mutation (section 2.2). Only the changed path is copied."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import int64, uintp

from coevo.domains.trees.pool import Pool
from coevo.domains.trees.primitives import CONSTANT, FIRST_VARIABLE
from coevo.domains.trees.settings import TreeSettings
from coevo.domains.trees.spines import (
    LINKS,
    MOST_SPINES,
    NOTHING,
    SWAPPED,
    TREES,
    Forest,
    below,
    extend,
    new_leaf,
    put_link,
    split,
    top_of,
)
from coevo.support.jit import helper, kernel

ENCLOSING, PRUNING = 0.65, 0.2  # shares of the mutations of subtrees
NO_CHOICE = -1  # a given host can hold a function of an arity that the run has none of


class Variation:
    """The operators that make and change trees, with the random choices that they need."""

    def __init__(
        self, pool: Pool, variables: int, settings: TreeSettings, rng: np.random.Generator
    ) -> None:
        self.pool, self.settings, self.rng = pool, settings, rng
        chosen = {*settings.functions, *settings.primitives}
        self.functions = np.flatnonzero([primitive.name in chosen for primitive in pool.table])
        pool.admit(self.functions)
        self.terminals = np.arange(FIRST_VARIABLE, FIRST_VARIABLE + variables)
        if settings.constant_range or settings.constant_deviation:
            self.terminals = np.append(self.terminals, CONSTANT)
        self.primitives = np.concatenate([self.functions, self.terminals])
        self.arity = np.append(pool.arities, np.zeros(variables, int))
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
        limit = self.settings.largest
        self.pool.warm()
        self.refused += cross(self.pool, trees, cells, points, partners, donor_points, limit)

    def graft(self, trees: np.ndarray, subtrees: np.ndarray) -> None:
        """Give each tree, in place, the whole of its subtree."""
        cells, points, limit = (
            np.arange(len(trees)),
            self.rng.random(len(trees)),
            self.settings.largest,
        )
        self.refused += cross(
            self.pool, trees, cells, points, subtrees, np.zeros(len(trees)), limit
        )

    def mutate(self, trees: np.ndarray, cells: np.ndarray) -> None:
        """Change one node in each `trees[cell]`, or grow a new subtree there, in place."""
        if share := self.settings.subtree_mutation:
            regrows = self.rng.random(len(cells)) < share
            self._regrow(trees, cells[regrows])
            cells = cells[~regrows]
        points, picks = self.rng.random((2, len(cells)))
        symbols = np.full((len(cells), 3), NO_CHOICE)
        for arguments, choices in enumerate(self.of_arity):
            if len(choices):
                symbols[:, arguments] = choices[(picks * len(choices)).astype(int)]
        mutate(self.pool, trees, cells, points, symbols, self._constants(len(cells)))

    def _regrow(self, trees: np.ndarray, cells: np.ndarray) -> None:
        """Replace a subtree by a leaf, by a random tree, or by one that has it as a part."""
        points, inner_points, kinds = self.rng.random((3, len(cells)))
        grown, limit = self.random_trees(len(cells)), self.settings.largest
        around = np.flatnonzero(kinds < ENCLOSING)
        cross(
            self.pool,
            grown,
            around,
            inner_points[around],
            trees[cells[around]],
            points[around],
            limit,
        )
        pruned = np.flatnonzero(kinds >= 1 - PRUNING)
        leaves = self.terminals[-1:] if CONSTANT in self.terminals else self.terminals
        symbols = leaves[(inner_points[pruned] * len(leaves)).astype(int)]
        grown[pruned] = self.pool.add(symbols, self._constants(len(pruned)))
        self.refused += cross(self.pool, trees, cells, points, grown, np.zeros(len(cells)), limit)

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
    refused = np.zeros(len(cells), np.bool_)
    _apply(_graft, pool, trees, max_size, cells, points, donors, donor_points, refused)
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
    while (done := operator(pool.forest, pool.path, trees, option, *columns)) < len(columns[0]):
        columns = tuple(column[done:] for column in columns)
        pool.grow()


@helper
def _has_room(forest: Forest, parent: int) -> bool:
    """For one offspring. Walking down and building up each add a tree for each spine."""
    trees, links = forest.counts[TREES] + 3 * MOST_SPINES, forest.counts[LINKS]
    return trees <= len(forest.trees) and links + forest.trees[parent].size <= len(forest.links)


@helper
def _descend(
    forest: Forest, tree: int, point: float, path: np.ndarray | None
) -> tuple[int, int, int, int]:
    """The place, size and depth of the subtree at `point`. `path` gets the links above it."""
    size, (tree, end) = int64(forest.trees[tree].size), top_of(forest, tree)
    skip, depth = int(point * size), 0
    while skip:
        link = forest.links[uintp(end - 1)]
        operation, operand_size = link.operation, int64(forest.trees[link.operand].size)
        tree, end = below(forest, tree, end)
        size -= 1 + operand_size
        skip -= 1 + (operation >= SWAPPED) * operand_size
        if uintp(skip) < uintp(size):  # which a negative number is not
            if path is not None:
                put_link(path, depth, operation, link.operand)
        else:
            if path is not None:
                put_link(path, depth, operation ^ SWAPPED, split(forest, tree, end, size))
            skip += operand_size if skip < 0 else -size
            size, (tree, end) = operand_size, top_of(forest, link.operand)
        depth += 1
    return tree, end, size, depth


@kernel
def _graft(
    forest: Forest,
    path: np.ndarray,
    trees: np.ndarray,
    max_size: int,
    cells: np.ndarray,
    points: np.ndarray,
    donors: np.ndarray,
    donor_points: np.ndarray,
    refused: np.ndarray,
) -> int:
    for i in range(len(cells)):
        if not _has_room(forest, trees[cells[i]]):
            return i
        donor, end, size, _ = _descend(forest, donors[i], donor_points[i], None)
        graft, tree = split(forest, donor, end, size), trees[cells[i]]
        _, _, cut_size, depth = _descend(forest, tree, points[i], path)
        refused[i] = forest.trees[tree].size + size - cut_size > max_size
        if not refused[i]:
            trees[cells[i]] = extend(forest, graft, path, depth)
    return len(cells)


@kernel
def _relabel(
    forest: Forest,
    path: np.ndarray,
    trees: np.ndarray,
    _: None,
    cells: np.ndarray,
    points: np.ndarray,
    symbols: np.ndarray,
    constants: np.ndarray,
) -> int:
    for i in range(len(cells)):
        if not _has_room(forest, trees[cells[i]]):
            return i
        tree, end, size, depth = _descend(forest, trees[cells[i]], points[i], path)
        if size == 1:
            if symbols[i, 0] == CONSTANT or symbols[i, 0] != forest.trees[tree].symbol:
                leaf = new_leaf(forest, symbols[i, 0], constants[i])
                trees[cells[i]] = extend(forest, leaf, path, depth)
            continue
        link = forest.links[end - 1]
        symbol = symbols[i, 1 + (link.operand != NOTHING)]
        operation = symbol + (link.operation & SWAPPED)
        if operation != link.operation and symbol != NO_CHOICE:
            put_link(path, depth, operation, link.operand)
            tree, end = below(forest, tree, end)
            argument = split(forest, tree, end, size - 1 - forest.trees[link.operand].size)
            trees[cells[i]] = extend(forest, argument, path, depth + 1)
    return len(cells)
