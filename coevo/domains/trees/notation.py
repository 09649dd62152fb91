"""Hosts as text. In prefix notation each function comes before its arguments: `+ % x y 2`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from coevo.domains.trees.infix import to_prefix
from coevo.domains.trees.primitives import BUILT_IN, CONSTANT, Table, arities
from coevo.domains.trees.settings import TreeSettings
from coevo.errors import InputError

Parsed = tuple[np.ndarray, np.ndarray]  # symbols and constants, in prefix order


def as_prefix(text: str, variables: Sequence[str], table: Table = BUILT_IN) -> str:
    """A text is in prefix notation if it is one token, or starts with a bare function."""
    first, *rest = text.split(maxsplit=1) or ["+"]
    is_function = first in (primitive.name for primitive in table) and first not in variables
    is_leaf = not rest and first in (*variables, "inf", "-inf", "nan")
    is_prefix = is_leaf or (is_function and "(" not in text)
    return text if is_prefix else to_prefix(text, variables, table)


def parse(prefix: str, variables: Sequence[str], table: Table = BUILT_IN) -> Parsed:
    """One whole tree."""
    known = {name: i for i, name in enumerate(_names(variables, table))}
    tokens = prefix.split()
    try:
        constants = [0.0 if token in known else float(token) for token in tokens]
    except ValueError as error:
        allowed = " ".join(filter(None, known))
        raise InputError(f"host: {error}; tokens are numbers and {allowed}") from None
    symbols = np.array([known.get(token, CONSTANT) for token in tokens], int)
    missing = np.cumsum(np.append(1, arities(table).take(symbols, mode="clip") - 1))
    if not missing[:-1].all():
        raise InputError(f"host: the tree is complete after {(missing == 0).argmax()} tokens")
    if missing[-1]:
        advice = "; in infix, put no space after a leading minus" * (tokens[:1] == ["-"])
        raise InputError(f"host: the tree lacks {missing[-1]} argument(s){advice}")
    return symbols, np.array(constants)


def initial_hosts(settings: TreeSettings, variables: Sequence[str]) -> list[Parsed]:
    """The hosts that a run is given, once its primitives are known not to hide a variable."""
    if taken := set(settings.primitives) & set(variables):
        raise InputError(f"primitives: '{min(taken)}' is the name of an input")
    table, hosts = settings.table, []
    for text in settings.initial_hosts:
        try:
            hosts.append(parse(as_prefix(text, variables, table), variables, table))
        except InputError as error:
            raise InputError(f"initial_hosts: {error}") from None
        if (size := len(hosts[-1][0])) > settings.largest:
            raise InputError(f"initial_hosts: a host of {size:,} nodes needs a larger max_size")
    return hosts


def spell(nodes: Any, root: int, variables: Sequence[str], table: Table = BUILT_IN) -> str:
    """The tree at `root` in a table with the columns symbol, constant, left and right."""
    names = _names(variables, table)
    symbols, constants, left, right = (nodes[k] for k in ("symbol", "constant", "left", "right"))
    tokens, waiting = [], [root]
    while waiting:
        if node := waiting.pop():  # 0 stands for a missing argument
            tokens.append(names[symbols[node]] or repr(float(constants[node])))
            if symbols[node] < CONSTANT:
                waiting += [right[node], left[node]]
    return " ".join(tokens)


def _names(variables: Sequence[str], table: Table) -> tuple[str, ...]:
    """By symbol. A constant has none."""
    return *(primitive.name for primitive in table), *[""] * (CONSTANT + 1 - len(table)), *variables
