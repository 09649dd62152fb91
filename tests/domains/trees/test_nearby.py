"""The nearest other problems, against slow and obvious twins."""

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from coevo.domains.trees import nearby
from coevo.domains.trees.nearby import Nearby


def all_moves(points, count):
    moves = Nearby(points, count)
    problems, directions = np.indices((points.shape[1], moves.count))
    return moves.move(problems.ravel(), directions.ravel()).reshape(problems.shape)


def scaled(points):
    return points / np.array([[np.ptp(values) or 1] for values in points])


def nearest_among(points, problem, candidates, count):
    distances = sum((values - values[problem]) ** 2 for values in points)
    return sorted(set(candidates) - {problem}, key=lambda other: (distances[other], other))[:count]


def leaves_of(points, members, level=0):
    """`members` past the last problem are spare places, which sort last."""
    if len(members) <= nearby.LEAF_SIZE:
        return [[member for member in members if member < points.shape[1]]]
    values = [*points[level % len(points)], *[np.inf] * 100]
    members = sorted(members, key=lambda member: (values[member], member))
    halves = members[: len(members) // 2], members[len(members) // 2 :]
    return [leaf for half in halves for leaf in leaves_of(points, half, level + 1)]


@pytest.mark.parametrize("seed", range(12))
def test_the_nearest_are_exact_and_ties_go_by_index(seed):
    rng = np.random.default_rng(seed)
    shape, count = (rng.integers(1, 6), rng.choice([2, 9, 65, 259])), rng.choice([1, 8, 100])
    points = rng.integers(rng.choice([1, 3, 1000]), size=shape) * rng.normal(size=(shape[0], 1))
    everyone = range(shape[1])
    expected = [nearest_among(scaled(points), problem, everyone, count) for problem in everyone]
    assert all_moves(points, count).tolist() == expected


def test_without_ties_the_nearest_are_scipys():
    points = np.random.default_rng(0).normal(size=(4, 3000)) * [[1], [1e6], [1e-6], [3]]
    _, expected = KDTree(scaled(points).T).query(scaled(points).T, k=9)
    assert (all_moves(points, 8) == expected[:, 1:]).all()


def test_moves_do_not_depend_on_what_was_asked_before():
    rng = np.random.default_rng(0)
    points = rng.random((3, 500))
    moves, expected = Nearby(points, 8), all_moves(points, 8)
    for size in (0, 1, 300, 300):
        problems, directions = rng.integers(500, size=size), rng.integers(8, size=size)
        assert (moves.move(problems, directions) == expected[problems, directions]).all()


@pytest.mark.parametrize("levels", [4, 10**6])
def test_beyond_the_exact_size_the_nearest_leaves_are_searched(monkeypatch, levels):
    monkeypatch.setattr(nearby, "MAX_EXACT_PROBLEMS", 1000)
    points = scaled(np.random.default_rng(0).integers(levels, size=(6, 2001)))
    leaves, moves = leaves_of(points, range(2016)), all_moves(points, 8)
    boxes = [(points[:, leaf].min(axis=1), points[:, leaf].max(axis=1)) for leaf in leaves]
    for problem in range(0, 2001, 20):
        centre = points[:, problem]
        distances = [sum((centre.clip(*box) - centre) ** 2) for box in boxes]
        searched = np.argsort(distances, kind="stable")[: nearby.LEAVES_SEARCHED]
        candidates = [member for leaf in searched for member in leaves[leaf]]
        assert moves[problem].tolist() == nearest_among(points, problem, candidates, 8)


def test_beyond_the_exact_size_no_parasite_is_shut_in(monkeypatch):
    monkeypatch.setattr(nearby, "MAX_EXACT_PROBLEMS", 1000)
    moves = all_moves(np.random.default_rng(0).random((5, 5000)), 8).ravel()
    graph = coo_array((np.ones(moves.size), (np.arange(5000).repeat(8), moves)))
    assert connected_components(graph, directed=False)[0] == 1
