"""Rank selection within a neighbourhood (section 2.3)."""

from functools import cache

import numpy as np
from numba import uintp

from coevo.support.jit import helper, kernel
from coevo.support.lanes import GROUP, at_most, choose, keep, load, splat, store

TILE = 15 * GROUP  # cells whose competitors stay in the processor's first cache


@cache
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
    keys, places = np.fmin(fitness, np.inf), neighbours  # NaN ranks last
    if tie_break is not None:
        order = np.unique(keys, return_inverse=True)[1][neighbours]
        keys = (order * (tie_break.max() + 1) + tie_break).astype(float).ravel()
        places = np.arange(keys.size).reshape(neighbours.shape)
    cells, count = neighbours.shape
    # A row for each neighbour, two for the draws and one for the winner's place in the square.
    table, winners = np.zeros((count + 3, TILE)), np.empty(cells, np.int64)
    _pick(keys, places, neighbours, probabilities.cumsum(), rng.random((2, cells)), table, winners)
    return winners


@kernel
def _pick(
    keys: np.ndarray,
    places: np.ndarray,
    neighbours: np.ndarray,
    cumulative: np.ndarray,
    draws: np.ndarray,
    table: np.ndarray,
    winners: np.ndarray,
) -> None:
    cells, count = neighbours.shape
    for first in range(0, cells, TILE):
        tile = min(TILE, cells - first)
        for cell in range(first, first + tile):
            column = uintp(cell - first)
            for i in range(count):
                table[i, column] = keys[uintp(places[cell, i])]
            table[count, column], table[count + 1, column] = draws[0, cell], draws[1, cell]
        for start in range(0, tile, GROUP):
            _pick_eight(table, start, cumulative)
        for column in range(tile):
            winners[first + column] = neighbours[first + column, uintp(table[-1, column])]


@helper
def _pick_eight(table: np.ndarray, start: int, cumulative: np.ndarray) -> None:
    """Cells go side by side in vector lanes, since a branch on a drawn rank is mispredicted."""
    count, width = len(cumulative), table.shape[1]
    zero, one, infinity = splat(0.0, GROUP), splat(1.0, GROUP), splat(np.inf, GROUP)
    competitors = range(start, count * width, width)
    rank, draw = zero, load(table, count * width + start, GROUP)
    for i in range(count - 1):
        rank = rank + keep(at_most(splat(cumulative[i], GROUP), draw), one)

    # Take the groups of equal keys from the best on, until one holds the drawn rank.
    better, ranked, value = zero, zero, splat(np.nan, GROUP)
    for _ in competitors:
        searching = at_most(ranked, rank)
        if searching == 0:
            break
        lowest = infinity
        for place in competitors:
            key = load(table, place, GROUP)
            lowest = choose(at_most(key, lowest) & ~at_most(key, value), key, lowest)
        better, value = choose(searching, ranked, better), choose(searching, lowest, value)
        ranked = zero
        for place in competitors:
            ranked = ranked + keep(at_most(load(table, place, GROUP), value), one)

    chosen = load(table, (count + 1) * width + start, GROUP) * (ranked - better)
    seen, position = zero, zero
    for place in competitors:
        key = load(table, place, GROUP)
        seen = seen + keep(at_most(key, value) & at_most(value, key), one)
        position = position + keep(at_most(seen, chosen), one)
    store(table, (count + 2) * width + start, position)
