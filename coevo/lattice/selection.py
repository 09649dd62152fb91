"""Rank selection within a neighbourhood (section 2.3)."""

import numpy as np

from coevo.support.jit import kernel


def rank_probabilities(first: float, competitors: int) -> np.ndarray:
    """1/2, 1/4, 1/8 and so on for `first` = 1/2; the last rank takes what is left."""
    remaining = np.cumprod([1.0] + [1 - first] * (competitors - 1))
    return np.append(first * remaining[:-1], remaining[-1])


def select_by_rank(
    fitness: np.ndarray,
    neighbours: np.ndarray,
    probabilities: np.ndarray,
    rng: np.random.Generator,
    tie_break: np.ndarray | None = None,
) -> np.ndarray:
    """A winner for each cell. Lower fitness ranks first, then lower `tie_break`, then chance.

    `tie_break` has a value for each neighbour of each cell. Drawing a rank and then one of the
    competitors that tie for it is the same as shuffling and sorting them, and much cheaper.
    """
    keys = np.fmin(fitness, np.inf).take(neighbours)  # NaN ranks last
    if tie_break is not None:
        places = np.unique(keys, return_inverse=True)[1]
        keys = (places * (tie_break.max() + 1) + tie_break).astype(float)
    winners = np.empty(len(neighbours), np.int64)
    draws = rng.random((2, len(neighbours)))
    # A tuple's length is known when the kernel is compiled, so its loops are unrolled.
    _pick(keys, neighbours, tuple(np.cumsum(probabilities).tolist()), draws, winners)
    return winners


@kernel
def _pick(
    keys: np.ndarray,
    neighbours: np.ndarray,
    cumulative: tuple[float, ...],
    draws: np.ndarray,
    winners: np.ndarray,
) -> None:
    count = len(cumulative)
    for cell in range(len(keys)):
        # Take the groups of equal keys from the best on, until one holds the drawn rank.
        rank = 0
        for i in range(count - 1):
            rank += cumulative[i] <= draws[0, cell]
        ranked, value = 0, np.nan
        while ranked <= rank:
            previous, value, tied = value, np.inf, 0
            for i in range(count):
                candidate = np.inf if keys[cell, i] <= previous else keys[cell, i]
                value = candidate if candidate < value else value
            for i in range(count):
                tied += keys[cell, i] == value
            ranked += tied
        chosen, seen, position = int(draws[1, cell] * tied), 0, 0
        for i in range(count):
            seen += keys[cell, i] == value
            position += seen <= chosen
        winners[cell] = neighbours[cell, position]
