"""Rank selection within a neighbourhood (section 2.3)."""

import numpy as np

from coevo.jit import kernel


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
    rank_draws, tie_draws = rng.random((2, len(neighbours)))
    ranks = np.searchsorted(np.cumsum(probabilities)[:-1], rank_draws, side="right")
    fitness = np.where(np.isnan(fitness), np.inf, fitness)
    keys = fitness[neighbours]
    if tie_break is not None:
        order = np.lexsort((tie_break, keys))
        ordered = [np.take_along_axis(key, order, axis=1) for key in (keys, tie_break)]
        steps = (ordered[0][:, 1:] != ordered[0][:, :-1]) | (ordered[1][:, 1:] != ordered[1][:, :-1])
        np.put_along_axis(keys, order, np.pad(steps, ((0, 0), (1, 0))).cumsum(axis=1), axis=1)
    winners = np.empty(len(neighbours), np.int64)
    _pick(keys, neighbours, ranks, tie_draws, winners)
    return winners


@kernel
def _pick(
    keys: np.ndarray,
    neighbours: np.ndarray,
    ranks: np.ndarray,
    tie_draws: np.ndarray,
    winners: np.ndarray,
) -> None:
    count = keys.shape[1]
    for cell in range(len(keys)):
        value, tied = 0.0, 0
        for i in range(count):
            better = equal = 0
            for j in range(count):
                better += keys[cell, j] < keys[cell, i]
                equal += keys[cell, j] == keys[cell, i]
            if better <= ranks[cell] < better + equal:
                value, tied = keys[cell, i], equal
        skip = int(tie_draws[cell] * tied)
        for i in range(count):
            if keys[cell, i] == value:
                if skip == 0:
                    winners[cell] = neighbours[cell, i]
                skip -= 1
