"""A tree's normal form, in which each node is `weight * function(arguments) + offset`.

Constants are folded into weights and offsets, and a weight is free only where no other one has
the same effect: a product has one, and each term of a sum has its own.
"""

from typing import Any

import numpy as np

from coevo.domains.trees.compiled import VALUE, apply
from coevo.domains.trees.primitives import ADD, CONSTANT, DIVIDE, MULTIPLY, NEG, SUBTRACT
from coevo.support.jit import helper, subroutine

NODE = np.dtype(
    [
        ("symbol", "i8"),
        ("left", "i8"),
        ("right", "i8"),
        ("weight", "f8"),
        ("offset", "f8"),  # which is all that a constant has
        ("has_sum", "?"),  # whether it is a sum, or a product with one among its factors
        ("is_used", "?"),
        ("free_weight", "?"),
        ("free_offset", "?"),
    ],
    align=True,
)
# By symbol: what the normal form needs to know of a function.
TRAIT = np.dtype([("arity", "i8"), ("multiplicative", "?")], align=True)
NO_NODE = -1


@subroutine
def read(
    symbols: np.ndarray,
    constants: np.ndarray,
    traits: np.ndarray,
    code: np.ndarray,
    nodes: np.ndarray,
    stack: np.ndarray,
    memory: np.ndarray,
) -> int:
    """From a tree in prefix order. Each node keeps its place, and the root's is returned."""
    depth = 0
    for place in range(len(symbols) - 1, -1, -1):
        node, symbol = nodes[place], symbols[place]
        arity = traits[symbol].arity if symbol < CONSTANT else 0
        node.symbol, node.weight = symbol, 1.0
        node.offset = constants[place] if symbol == CONSTANT else 0.0
        node.left = stack[depth - 1] if arity else NO_NODE
        node.right = stack[depth - 2] if arity == 2 else NO_NODE
        node.has_sum = node.is_used = node.free_weight = False
        depth -= arity
        stack[depth] = _folded(nodes, place, traits, code, memory) if arity else place
        depth += 1
    return stack[0]


@helper
def _folded(
    nodes: np.ndarray, place: int, traits: np.ndarray, code: np.ndarray, memory: np.ndarray
) -> int:
    """The node that stands for this function of its arguments."""
    node = nodes[place]
    symbol, a, b = node.symbol, nodes[node.left], nodes[max(node.left, node.right)]
    if a.symbol == CONSTANT and b.symbol == CONSTANT:
        node.symbol, node.offset = CONSTANT, _value(code, memory, symbol, a.offset, b.offset)
    elif symbol == NEG:
        _rescale(a, -1.0)
        return node.left
    elif symbol in (ADD, SUBTRACT):
        _rescale(b, 1.0 if symbol == ADD else -1.0)
        if a.symbol == CONSTANT or b.symbol == CONSTANT:
            a.offset = b.offset = a.offset + b.offset
            return node.right if a.symbol == CONSTANT else node.left
        node.symbol, node.offset, node.has_sum = ADD, a.offset + b.offset, True
        a.offset = b.offset = 0.0
    elif symbol == MULTIPLY and a.symbol == CONSTANT:
        _rescale(b, a.offset)
        return node.right
    elif symbol == DIVIDE and b.symbol == CONSTANT and b.offset == 0:
        node.symbol, node.offset = CONSTANT, 1.0
    elif symbol in (MULTIPLY, DIVIDE) and b.symbol == CONSTANT:
        _rescale(a, b.offset if symbol == MULTIPLY else 1 / b.offset)
        return node.left
    elif symbol in (MULTIPLY, DIVIDE) or traits[symbol].multiplicative:
        node.has_sum = traits[symbol].arity == 2 and (a.has_sum or b.has_sum)
        _rescale(node, _value(code, memory, symbol, _take_weight(a), _take_weight(b)))
    return place


@helper
def _value(code: np.ndarray, memory: np.ndarray, symbol: int, a: float, b: float) -> float:
    memory[0, 0], memory[0, 1] = a, b
    apply(code[symbol, VALUE], memory, 0, 1, 0, 0, 1)
    return memory[0, 0]


@helper
def _rescale(node: Any, factor: float) -> None:
    node.weight *= factor
    node.offset *= factor
    if node.weight == 0:
        node.symbol, node.has_sum = CONSTANT, False


@helper
def _take_weight(node: Any) -> float:
    if node.symbol == CONSTANT:
        weight, node.offset = node.offset, 1.0
    else:
        weight, node.weight, node.offset = node.weight, 1.0, node.offset / node.weight
    return weight


@subroutine
def settle(nodes: np.ndarray, root: int, traits: np.ndarray, order: np.ndarray) -> int:
    """Hand the weights of sums and products down, and list the nodes in prefix order.

    Returns their count.
    """
    count, nodes[root].is_used, nodes[root].free_weight = 0, True, True
    for place in range(root, len(nodes)):
        node = nodes[place]
        if not node.is_used:
            continue
        order[count], symbol = place, node.symbol
        count += 1
        node.free_offset = place == root or node.offset != 0
        if symbol == CONSTANT:
            node.free_offset, node.free_weight = node.free_weight, False
        if symbol >= CONSTANT:
            continue
        a, b = nodes[node.left], nodes[max(node.left, node.right)]
        a.is_used = b.is_used = True
        if symbol == ADD:
            a.weight, b.weight = a.weight * node.weight, b.weight * node.weight
            a.free_weight = b.free_weight = True
        elif symbol in (MULTIPLY, DIVIDE):
            bearer = b if b.has_sum and not a.has_sum else a
            inverse = symbol == DIVIDE and b.has_sum and not a.has_sum
            factor = 1 / node.weight if inverse else node.weight
            bearer.weight, bearer.offset = bearer.weight * factor, bearer.offset * factor
            bearer.free_weight = node.free_weight
        else:
            a.free_weight = b.free_weight = not traits[symbol].multiplicative
            continue
        node.weight, node.free_weight = 1.0, False
    return count


@helper
def written_size(nodes: np.ndarray, order: np.ndarray) -> int:
    """The most nodes that `write` can need, whatever values the constants take."""
    size = 0
    for place in order:
        node = nodes[place]
        size += 1 + 2 * (node.symbol != CONSTANT) * (node.free_offset + _has_weight(node))
    return size


@helper
def _has_weight(node: Any) -> bool:
    return node.free_weight or node.weight != 1


@subroutine
def write(nodes: np.ndarray, order: np.ndarray, symbols: np.ndarray, constants: np.ndarray) -> int:
    """An ordinary tree in prefix order, and its size."""
    size = 0
    for place in order:
        node = nodes[place]
        for symbol, constant, neutral in ((ADD, node.offset, 0.0), (MULTIPLY, node.weight, 1.0)):
            if constant != neutral and node.symbol != CONSTANT:
                symbols[size], symbols[size + 1], constants[size + 1] = symbol, CONSTANT, constant
                size += 2
        symbols[size], constants[size] = node.symbol, node.offset
        size += 1
    return size
