"""ε-lexicase selection among a cell's neighbours: an example of a method of your own."""

import numpy as np


def on_random_problems(arena, fitness):
    return lexicase(arena, arena.draw(arena.cells, arena.settings.sample_size))


def on_local_parasites(arena, fitness):
    return lexicase(arena, arena.rng.permuted(arena.parasites[arena.neighbours], axis=1))


def lexicase(arena, problems):
    """Problem by problem, keep the neighbours within ε of the best one that is left."""
    neighbours = arena.neighbours.T
    left = np.ones(neighbours.shape, bool)
    for problem in problems.T:
        errors = np.minimum(arena.errors(problem, cells=neighbours), 1e300)  # inf - inf is NaN
        epsilon = median(abs(errors - median(errors)))
        left &= errors <= np.where(left, errors, np.inf).min(axis=0) + epsilon
    winner = (left * (1 + arena.rng.random(left.shape))).argmax(axis=0)
    return neighbours[winner, np.arange(arena.cells)]


def median(values):
    """Over the neighbours, whose number is odd. Several times faster than np.median."""
    return np.sort(values, axis=0)[len(values) // 2]
