"""Prefix notation, in which each function comes before its arguments: `+ % x y 2`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from coevo.domains.trees.primitives import CONSTANT, FUNCTION_NAMES, arity
from coevo.domains.trees.spines import NOTHING
from coevo.errors import InputError


def parse(prefix: str, variables: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The symbols and constants of one whole tree."""
    known = {name: i for i, name in enumerate((*FUNCTION_NAMES, "", *variables))}
    tokens = prefix.split()
    try:
        constants = [0.0 if token in known else float(token) for token in tokens]
    except ValueError as error:
        allowed = " ".join(filter(None, known))
        raise InputError(f"host: {error}; tokens are numbers and {allowed}") from None
    symbols = np.array([known.get(token, CONSTANT) for token in tokens], int)
    arities = np.array([arity(symbol) for symbol in range(CONSTANT + 1)])
    missing = np.cumsum(np.append(1, arities.take(symbols, mode="clip") - 1))
    if not missing[:-1].all():
        raise InputError(f"host: the tree is complete after {(missing == 0).argmax()} tokens")
    if missing[-1]:
        raise InputError(f"host: the tree lacks {missing[-1]} argument(s)")
    return symbols, np.array(constants)


def spell(nodes: Any, root: int, variables: Sequence[str]) -> str:
    """The tree at `root` in a table with the columns symbol, constant, left and right."""
    names = (*FUNCTION_NAMES, "", *variables)
    symbols, constants, left, right = (nodes[k] for k in ("symbol", "constant", "left", "right"))
    tokens, waiting = [], [root]
    while waiting:
        if (node := waiting.pop()) != NOTHING:
            tokens.append(names[symbols[node]] or repr(float(constants[node])))
            if symbols[node] < CONSTANT:
                waiting += [right[node], left[node]]
    return " ".join(tokens)
