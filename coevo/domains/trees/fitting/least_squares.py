"""Linear scaling, and the Levenberg-Marquardt method, for one tree in normal form.

The Jacobian comes from reverse-mode differentiation. All sums run in a fixed order.
"""

import math
from typing import NamedTuple

import numpy as np

from coevo.domains.trees.compiled import FIRST_SLOPE, VALUE, apply
from coevo.domains.trees.fitting.terms import NO_NODE
from coevo.domains.trees.primitives import ADD, CONSTANT
from coevo.support.jit import helper, subroutine
from coevo.support.lanes import GROUP, empty_vectors, load, splat, store, total

# The rows of the memory: a few for the whole tree, and then four for each node.
SCRATCH, REAL, TARGET, RESIDUAL, FIRST_NODE = range(5)  # REAL is 1, and 0 in the padding
RAW, OUTPUT, BY_OFFSET, BY_WEIGHT, PER_NODE = range(5)  # RAW is before the weight and offset
FIRST_DAMPING, DAMPING_FALLS, DAMPING_RISES = 1e-3, 0.03, 20.0
NEGLIGIBLE = 1e-9  # a constant's effect, as a share of the targets' spread
EXACT = 1e-28  # a sum of squares that only rounding leaves, as a share of theirs


class Workspace(NamedTuple):
    memory: np.ndarray  # row × problem
    columns: np.ndarray  # for each free constant, the memory's row of the output's slopes by it
    normal: np.ndarray  # the lower triangle of JᵀJ, with Jᵀ × residual as a further row
    factor: np.ndarray  # its Cholesky factor
    vectors: np.ndarray  # the free constants, and a step


def workspace(size: int, problems: int) -> Workspace:
    memory = empty_vectors(FIRST_NODE + PER_NODE * size, -(-problems // GROUP) * GROUP)
    memory[REAL] = np.arange(memory.shape[1]) < problems
    most = 2 * size + 1
    normal, factor = np.empty((2, most, most))
    return Workspace(memory, np.empty(most, int), normal, factor, np.empty((2, most)))


@helper
def row_of(place: int, kind: int) -> int:
    return FIRST_NODE + PER_NODE * place + kind


@helper
def _dot(memory: np.ndarray, first: int, second: int) -> float:
    width, sums = memory.shape[1], splat(0.0, GROUP)
    for i in range(0, width, GROUP):
        sums = sums + load(memory, first * width + i, GROUP) * load(
            memory, second * width + i, GROUP
        )
    return total(sums)


@helper
def _affine(memory: np.ndarray, into: int, source: int, weight: float, offset: float) -> None:
    width = memory.shape[1]
    for i in range(0, width, GROUP):
        scaled = load(memory, source * width + i, GROUP) * splat(weight, GROUP)
        store(memory, into * width + i, scaled + splat(offset, GROUP))


@helper
def _product(memory: np.ndarray, into: int, first: int, second: int, weight: float) -> None:
    width = memory.shape[1]
    for i in range(0, width, GROUP):
        product = load(memory, first * width + i, GROUP) * load(memory, second * width + i, GROUP)
        store(memory, into * width + i, product * splat(weight, GROUP))


@helper
def _call(address: int, memory: np.ndarray, left: int, right: int, place: int, into: int) -> None:
    width = memory.shape[1]
    a, b = row_of(left, OUTPUT) * width, row_of(max(left, right), OUTPUT) * width
    apply(address, memory, a, b, row_of(place, RAW) * width, into * width, width)


@subroutine
def _forward(nodes: np.ndarray, order: np.ndarray, code: np.ndarray, memory: np.ndarray) -> None:
    for i in range(len(order) - 1, -1, -1):
        node, raw = nodes[order[i]], row_of(order[i], RAW)
        if node.symbol < CONSTANT:
            _call(code[node.symbol, VALUE], memory, node.left, node.right, order[i], raw)
        weight, source = (0.0, REAL) if node.symbol == CONSTANT else (node.weight, raw)
        _affine(memory, row_of(order[i], OUTPUT), source, weight, node.offset)


@helper
def _cost(memory: np.ndarray, root: int) -> float:
    width, output = memory.shape[1], row_of(root, OUTPUT)
    for i in range(0, width, GROUP):
        miss = load(memory, TARGET * width + i, GROUP) - load(memory, output * width + i, GROUP)
        store(memory, RESIDUAL * width + i, miss * load(memory, REAL * width + i, GROUP))
    return _dot(memory, RESIDUAL, RESIDUAL)


@helper
def _backward(nodes: np.ndarray, order: np.ndarray, code: np.ndarray, memory: np.ndarray) -> None:
    _affine(memory, row_of(order[0], BY_OFFSET), REAL, 1.0, 0.0)
    for place in order:
        node, adjoint = nodes[place], row_of(place, BY_OFFSET)
        if node.free_weight:
            _product(memory, row_of(place, BY_WEIGHT), adjoint, row_of(place, RAW), 1.0)
        for side in range(2 * (node.symbol < CONSTANT)):
            child = node.right if side else node.left
            if child == NO_NODE:
                break
            into, slopes = row_of(child, BY_OFFSET), REAL
            if node.symbol != ADD:
                address, slopes = code[node.symbol, FIRST_SLOPE + side], into
                _call(address, memory, node.left, node.right, place, into)
            _product(memory, into, adjoint, slopes, node.weight)


@helper
def _centre(memory: np.ndarray, into: int, source: int) -> float:
    mean = _dot(memory, source, REAL) / _dot(memory, REAL, REAL)
    _affine(memory, into, source, 1.0, -mean)
    _product(memory, into, into, REAL, 1.0)
    return mean


@helper
def _exchange(nodes: np.ndarray, columns: np.ndarray, values: np.ndarray, setting: bool) -> None:
    """Copy the free constants to the nodes, or from them."""
    for i in range(len(columns)):
        place, kind = divmod(columns[i] - FIRST_NODE, PER_NODE)
        node = nodes[place]
        if not setting:
            values[i] = node.weight if kind == BY_WEIGHT else node.offset
        elif kind == BY_WEIGHT:
            node.weight = values[i]
        else:
            node.offset = values[i]


@helper
def _solve(space: Workspace, count: int, damping: float) -> None:
    """The step, by Cholesky's method. Marquardt's damping grows with each constant's own effect."""
    normal, factor, step = space.normal, space.factor, space.vectors[1]
    for j in range(count):
        inverse = 0.0
        for i in range(j, count + 1):
            rest = normal[i, j] * (1 + damping * (i == j))
            for k in range(j):
                rest -= factor[i, k] * factor[j, k]
            if i == j and 0 < rest < np.inf:  # otherwise this constant stays as it is
                inverse = 1 / math.sqrt(rest)
            factor[i, j] = inverse if i == j or inverse == 0 else rest * inverse
    for j in range(count - 1, -1, -1):
        rest = factor[count, j]
        for i in range(j + 1, count):
            rest -= factor[i, j] * step[i]
        step[j] = rest * factor[j, j]


@subroutine
def fit(
    nodes: np.ndarray,
    order: np.ndarray,
    code: np.ndarray,
    space: Workspace,
    steps: int,
    least_gain: float,
) -> int:
    """Fit a tree to the TARGET row, and return the passes over the problems that it took.

    It stops once a step lowers the sum of squares by less than the share `least_gain`.
    """
    memory, root = space.memory, nodes[order[0]]
    _forward(nodes, order, code, memory)
    level = _centre(memory, RESIDUAL, TARGET)
    mean = _centre(memory, SCRATCH, row_of(order[0], OUTPUT))
    slope = _dot(memory, SCRATCH, RESIDUAL) / _dot(memory, SCRATCH, SCRATCH)
    if root.symbol == CONSTANT or not 1e-100 < abs(slope) < 1e100:
        root.symbol, root.offset = CONSTANT, level
        return 1
    # The targets take the inverse of the scaling, which saves evaluating the tree again.
    _affine(memory, TARGET, RESIDUAL, 1 / slope, mean)
    spread = _dot(memory, RESIDUAL, RESIDUAL) / (slope * slope)
    passes = _descend(nodes, order, code, space, steps, least_gain, spread)
    root.offset -= mean
    root.weight, root.offset = root.weight * slope, root.offset * slope + level
    if root.offset**2 * _dot(memory, REAL, REAL) < NEGLIGIBLE**2 * spread * slope * slope:
        root.offset = 0.0
    return 1 + passes


@helper
def _descend(
    nodes: np.ndarray,
    order: np.ndarray,
    code: np.ndarray,
    space: Workspace,
    steps: int,
    least_gain: float,
    spread: float,
) -> int:
    memory, normal, count = space.memory, space.normal, 0
    for place in order:
        for kind, free in (
            (BY_OFFSET, nodes[place].free_offset),
            (BY_WEIGHT, nodes[place].free_weight),
        ):
            space.columns[count] = row_of(place, kind)
            count += free
    space.columns[count] = RESIDUAL
    columns, values, trial = space.columns[:count], space.vectors[0], space.vectors[1]
    _exchange(nodes, columns, values, False)
    cost, damping, passes, has_moved = _cost(memory, order[0]), FIRST_DAMPING, 0, True
    for _ in range(steps if count > 2 else 0):  # two are the scaling's
        if has_moved:
            _backward(nodes, order, code, memory)
            for i in range(count + 1):
                for j in range(min(i + 1, count)):
                    normal[i, j] = _dot(memory, space.columns[i], space.columns[j])
        _solve(space, count, damping)
        for i in range(count):
            trial[i] += values[i]
        _exchange(nodes, columns, trial, True)
        _forward(nodes, order, code, memory)
        passes += 1 + has_moved
        before, after = cost, _cost(memory, order[0])
        has_moved = after < before
        if has_moved:
            cost = after
            _exchange(nodes, columns, values, False)
        damping *= DAMPING_FALLS if has_moved else DAMPING_RISES
        if abs(before - after) < least_gain * before:
            break
        if cost < EXACT * spread:
            break
    dropped = 0
    for i in range(count if passes else 0):
        is_idle = i > 0 and values[i] ** 2 * normal[i, i] < NEGLIGIBLE**2 * spread
        trial[i] = 0.0 if is_idle else values[i]
        dropped += is_idle
    if dropped:  # which is safe only if the function is not merely flat there
        _exchange(nodes, columns, trial, True)
        _forward(nodes, order, code, memory)
        passes += 1
        if _cost(memory, order[0]) <= cost + (dropped * NEGLIGIBLE) ** 2 * spread:
            return passes
    _exchange(nodes, columns, values, True)
    return passes
