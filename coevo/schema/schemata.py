"""Schemata (section 2): strings over 0, 1 and the don't-care symbol."""

import numpy as np

ANY = 2  # the symbol *


def parse(schema: str) -> np.ndarray:
    return np.array(["01*".index(symbol) for symbol in schema], np.uint8)


def order(schemata: np.ndarray) -> np.ndarray:
    """o(H): the number of fixed positions. Symbols run along the last axis."""
    return (schemata != ANY).sum(axis=-1)


def defining_length(schemata: np.ndarray) -> np.ndarray:
    """δ(H): the distance from the first fixed position to the last."""
    fixed = schemata != ANY
    span = fixed.shape[-1] - 1 - fixed[..., ::-1].argmax(axis=-1) - fixed.argmax(axis=-1)
    return span * fixed.any(axis=-1)


def is_instance(strings: np.ndarray, schema: np.ndarray) -> np.ndarray:
    matches = np.ones(strings.shape[:-1], bool)
    for position in np.flatnonzero(schema != ANY):
        matches &= strings[..., position] == schema[position]
    return matches


def survival(schemata: np.ndarray, crossover_rate: float, mutation_rate: float) -> np.ndarray:
    """The bracket of eq. 9: a lower bound on the chance of surviving crossover and mutation."""
    cut = defining_length(schemata) / (schemata.shape[-1] - 1)
    return 1 - crossover_rate * cut - mutation_rate * order(schemata)
