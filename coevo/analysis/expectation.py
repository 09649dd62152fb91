"""Exact expectations over all strings and all schemata of a short length.

A string is numbered as a binary number, and a schema as a ternary one with * for 2.
"""

import numpy as np


def all_strings(length: int, symbols: int = 2) -> np.ndarray:
    """Every string in order; with three symbols, every schema."""
    digits = np.indices((symbols,) * length, np.uint8).reshape(length, -1)
    return np.ascontiguousarray(digits.T)


def numbered(strings: np.ndarray, symbols: int = 2) -> np.ndarray:
    return strings @ symbols ** np.arange(strings.shape[-1])[::-1]


def by_string(hosts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each population (first axis) and each string, the weights of the hosts that equal it."""
    count, strings = len(hosts), 2 ** hosts.shape[-1]
    places = numbered(hosts) + strings * np.arange(count)[:, None]
    return np.bincount(places.ravel(), weights.ravel(), count * strings).reshape(count, strings)


def by_schema(values: np.ndarray) -> np.ndarray:
    """From a value for each string (last axis), the sum over each schema's instances."""
    leading, done, rest = values.shape[:-1], 1, values.shape[-1]
    while rest > 1:
        rest //= 2
        pairs = values.reshape(*leading, rest, 2, done)
        values = np.concatenate([pairs, pairs[..., :1, :] + pairs[..., 1:, :]], axis=-2)
        done *= 3
    return values.reshape(*leading, done)


def offspring_chances(
    selected: np.ndarray, crossover_rate: float, mutation_rate: float
) -> np.ndarray:
    """The chance of each string being a given child, averaged over populations.

    `selected` has a row for each population: the chance of each string being picked as a parent.
    """
    count, strings = selected.shape
    length = strings.bit_length() - 1
    heads, tails = [selected], [selected]
    for _ in range(length - 1):
        heads.append(heads[-1][:, ::2] + heads[-1][:, 1::2])
        tails.append(np.add(*np.split(tails[-1], 2, axis=1)))
    # The two parents are independent, so a cut joins any head with any tail.
    crossed = sum((heads[length - cut].T @ tails[cut]).ravel() for cut in range(1, length))
    chances = (1 - crossover_rate) * selected.mean(axis=0)
    chances = (chances + crossover_rate * crossed / count / (length - 1)).reshape((2,) * length)
    for position in range(length):
        chances = (1 - mutation_rate) * chances + mutation_rate * np.flip(chances, position)
    return chances.ravel()
