"""Fit trees of a pool, each on its own rows of the data."""

import numpy as np
from numba import int64

from coevo.domains.trees.fitting import least_squares, terms
from coevo.domains.trees.fitting.least_squares import RAW, TARGET, Workspace, row_of, workspace
from coevo.domains.trees.pool import Pool
from coevo.domains.trees.primitives import CONSTANT, FIRST_VARIABLE
from coevo.domains.trees.problems import Problems
from coevo.domains.trees.spines import NOTHING, SWAPPED, Forest
from coevo.support.jit import helper, kernel
from coevo.support.memory import Demand

LEAST_GAIN = 0.15  # in a run, where most trees are hopeless and the rest are fitted again
FIT_BYTES = 32  # for each node and row
NO_FIT = -1  # as a count of steps: only fold the constants
SCALING = 2  # the nodes of the root's weight, until it has been handed down


class Fitter:
    def __init__(self, pool: Pool, problems: Problems, rows: int, largest: int) -> None:
        """For trees of up to `largest` nodes, before the fit and after it."""
        self.pool, self.problems, self.largest = pool, problems, largest
        self.row_count = min(rows, len(problems))
        self.traits = np.zeros(CONSTANT, terms.TRAIT)
        self.traits[: len(pool.table)] = [(f.arity, f.multiplicative) for f in pool.table]
        Demand(
            FIT_BYTES * largest * self.row_count,
            f"fitting {largest:,} nodes on {self.row_count:,} rows",
        ).check()
        self.space = workspace(largest, self.row_count)
        self.scratch = (
            np.empty(largest + SCALING, terms.NODE),
            *np.empty((2, 2 * largest + SCALING), np.int64),
        )

    def rows(self, rng: np.random.Generator, parasites: np.ndarray) -> np.ndarray:
        """For each row of parasites, those and then random problems; or all, if they are few."""
        shape = len(parasites), self.row_count
        if self.row_count == len(self.problems):
            return np.tile(np.arange(self.row_count), (len(parasites), 1))
        rows = rng.integers(len(self.problems), size=shape)
        rows[:, : parasites.shape[1]] = parasites[:, : self.row_count]
        return rows

    def fit(
        self, trees: np.ndarray, rows: np.ndarray, steps: int, least_gain: float = LEAST_GAIN
    ) -> tuple[np.ndarray, int]:
        """The fitted trees, with NOTHING for each that would be too large, and the evaluations."""
        pool, room = self.pool, len(trees) * self.largest + SCALING
        pool.code.load(pool.admitted, with_slopes=True)
        symbols, constants = np.empty(room, np.int64), np.empty(room)
        fitted = np.zeros(len(trees), np.int64)
        data = self.problems.points, self.problems.targets, rows
        size, passes = _fit_each(
            pool.forest,
            trees,
            data,
            (self.traits, pool.code.addresses),
            self.scratch,
            self.space,
            (steps, least_gain),
            (symbols, constants, fitted),
        )
        fitted[fitted != NOTHING] = pool.add(symbols[:size], constants[:size])
        return fitted, passes * self.row_count


@helper
def _unfold(
    forest: Forest, tree: int, stack: np.ndarray, symbols: np.ndarray, constants: np.ndarray
) -> None:
    """Write a tree in prefix order. The stack holds operands and their places, in turn."""
    stack[0], stack[1], depth = tree, 0, 2
    while depth:
        depth -= 2
        top, place = forest.trees[stack[depth]], stack[depth + 1]
        size = int64(top.size)
        while size > 1:
            for at in range(int64(top.end) - 1, int64(top.first) - 1, -1):
                link = forest.links[at]
                operand_size, swapped = (
                    int64(forest.trees[link.operand].size),
                    link.operation >= SWAPPED,
                )
                symbols[place], size = link.operation % SWAPPED, size - 1 - operand_size
                stack[depth], stack[depth + 1] = link.operand, place + 1 + (not swapped) * size
                depth += 2 * (operand_size > 0)
                place += 1 + swapped * operand_size
            top = forest.trees[top.base]
        symbols[place], constants[place] = top.symbol, top.constant


@helper
def _gather(memory: np.ndarray, into: int, column: np.ndarray, rows: np.ndarray) -> None:
    for i in range(memory.shape[1]):
        memory[into, i] = column[rows[min(i, len(rows) - 1)]]


@helper
def _normal_form(
    symbols: np.ndarray,
    constants: np.ndarray,
    functions: tuple[np.ndarray, ...],
    scratch: tuple[np.ndarray, ...],
    memory: np.ndarray,
) -> int:
    """Read a tree into the scratch nodes. Returns how many of them its order lists."""
    (traits, code), (nodes, stack, order) = functions, scratch
    root = terms.read(symbols, constants, traits, code, nodes, stack, memory)
    return terms.settle(nodes[: len(symbols)], root, traits, order)


@kernel
def _fit_each(
    forest: Forest,
    trees: np.ndarray,
    data: tuple[np.ndarray, ...],
    functions: tuple[np.ndarray, ...],
    scratch: tuple[np.ndarray, ...],
    space: Workspace,
    limits: tuple[int, float],
    results: tuple[np.ndarray, ...],
) -> tuple[int, int]:
    """Write the fitted trees one after another. Returns their nodes, and the passes over rows."""
    (points, targets, rows), (nodes, stack, order), memory = data, scratch, space.memory
    (steps, least_gain), (all_symbols, all_constants, sizes) = limits, results
    end, passes, largest = 0, 0, len(nodes) - SCALING
    for i in range(len(trees)):
        symbols, constants = all_symbols[end:], all_constants[end:]
        size = int64(forest.trees[trees[i]].size)
        if size > largest:
            continue
        _unfold(forest, trees[i], stack, symbols, constants)
        used = order[: _normal_form(symbols[:size], constants, functions, scratch, memory)]
        if terms.written_size(nodes, used) > largest:
            continue
        for place in used:
            variable = nodes[place].symbol - FIRST_VARIABLE
            if variable >= 0:
                _gather(memory, row_of(place, RAW), points[variable], rows[i])
        _gather(memory, TARGET, targets, rows[i])
        if steps != NO_FIT:
            passes += least_squares.fit(nodes, used, functions[1], space, steps, least_gain)
        is_constant = nodes[used[0]].symbol == CONSTANT
        size = terms.write(nodes, used[:1] if is_constant else used, symbols, constants)
        # Reading it again hands the scaling down, and drops each term whose weight is now 0.
        used = order[: _normal_form(symbols[:size], constants, functions, scratch, memory)]
        sizes[i] = terms.write(nodes, used, symbols, constants)
        end += sizes[i]
    return end, passes
