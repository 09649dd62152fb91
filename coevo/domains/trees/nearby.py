"""Where a parasite can move when the problems lie on no grid: to the nearest other problems.

The problems are split at medians into a k-d tree, whose leaves are searched nearest first. Node 1
is its root, and the children of node i are 2i and 2i + 1.
"""

import heapq
from typing import NamedTuple

import numpy as np

from coevo.support.jit import allocating_kernel, helper

MAX_EXACT_PROBLEMS = 100_000
LEAF_SIZE = 64
LEAVES_SEARCHED = 4  # more than one, or no parasite could ever leave its leaf


class Tree(NamedTuple):
    members: np.ndarray  # leaf × place; numbers past the last problem fill the spare places
    points: np.ndarray  # leaf × variable × place, scaled; infinite in the spare places
    boxes: np.ndarray  # node × (lowest, highest) × variable


class Nearby:
    """Each problem's nearest others, found when first asked for.

    Distance is Euclidean, with every variable scaled to its range, and ties go to the lower index.
    Beyond MAX_EXACT_PROBLEMS, only the leaves with the nearest bounding boxes are searched (best
    bin first), so that a move costs the same however many problems there are.
    """

    def __init__(self, points: np.ndarray, count: int) -> None:
        problems = points.shape[1]
        self.count = min(count, problems - 1)
        ranges = np.ptp(points, axis=1)
        self._points, self._scales = points, np.where(ranges > 0, ranges, 1.0)
        members = _split_at_medians(points, np.flatnonzero(ranges > 0).tolist() or [0])
        self._tree = _build_tree(points, self._scales, members)
        self._leaves = len(members) if problems <= MAX_EXACT_PROBLEMS else LEAVES_SEARCHED
        self._nearest = np.empty((problems, self.count), np.int32)
        self._known = np.zeros(problems, bool)

    def move(self, problems: np.ndarray, directions: np.ndarray) -> np.ndarray:
        """The `directions`-th nearest other problem of each, counted from 0."""
        new = np.unique(problems[~self._known[problems]]).astype(np.int64)
        if new.size:
            centres = np.ascontiguousarray(self._points[:, new].T / self._scales)
            _search(self._tree, self._leaves, new, centres, self._nearest)
            self._known[new] = True
        return self._nearest[problems, directions].astype(np.int64)


def _split_at_medians(points: np.ndarray, variables: list[int]) -> np.ndarray:
    """Each leaf's problems. Each level halves by the next variable, and then by index."""
    problems = points.shape[1]
    levels = ((problems - 1) // LEAF_SIZE).bit_length()
    members = np.arange(problems + -problems % 2**levels, dtype=np.int32)[None]
    column = np.full(members.size, np.inf)
    for level in range(levels):
        column[:problems] = points[variables[level % len(variables)]]
        values, half = column.take(members), members.shape[1] // 2
        members = _halve(members, values, np.partition(values, half)[:, half].copy())
    return members


@allocating_kernel
def _halve(members: np.ndarray, values: np.ndarray, medians: np.ndarray) -> np.ndarray:
    """A stable partition of each row, so that members stay in the order of their indices."""
    nodes, size = members.shape
    halves = np.empty_like(members)
    for node in range(nodes):
        low, high, room_for_ties = 0, size // 2, size // 2
        for value in values[node]:
            room_for_ties -= value < medians[node]
        for place in range(size):
            tied = values[node, place] == medians[node]
            is_low = (values[node, place] < medians[node]) | (tied & (room_for_ties > 0))
            halves[node, low if is_low else high] = members[node, place]
            low, high, room_for_ties = low + is_low, high + 1 - is_low, room_for_ties - tied
    return halves.reshape(2 * nodes, size // 2)


def _build_tree(points: np.ndarray, scales: np.ndarray, members: np.ndarray) -> Tree:
    leaves, places = members.shape
    scaled = np.empty((leaves, len(points), places))
    boxes = np.empty((2 * leaves, 2, len(points)))
    spare = members >= points.shape[1]
    for variable, scale in enumerate(scales):
        values = points[variable].take(members, mode="clip") / scale
        values[spare] = -np.inf
        boxes[leaves:, 1, variable] = values.max(axis=1)
        values[spare] = np.inf
        boxes[leaves:, 0, variable] = values.min(axis=1)
        scaled[:, variable] = values
    while leaves := leaves // 2:
        left, right = boxes[2 * leaves : 4 * leaves : 2], boxes[2 * leaves + 1 : 4 * leaves : 2]
        boxes[leaves : 2 * leaves, 0] = np.minimum(left[:, 0], right[:, 0])
        boxes[leaves : 2 * leaves, 1] = np.maximum(left[:, 1], right[:, 1])
    return Tree(members, scaled, boxes)


@allocating_kernel
def _search(
    tree: Tree, budget: int, problems: np.ndarray, centres: np.ndarray, nearest: np.ndarray
) -> None:
    """Fill the problems' rows of `nearest`, from `budget` leaves or as many as that takes."""
    leaves, places = tree.members.shape
    distances, best = np.empty(places), np.empty(nearest.shape[1])
    for i, problem in enumerate(problems):
        centre, found, searched = centres[i], nearest[problem], 0
        best[:] = np.inf
        found[:] = -1
        waiting = [(0.0, 0, 1, leaves)]  # a node's distance, first leaf, number and leaf count
        while waiting and waiting[0][0] <= best[-1] and (searched < budget or found[-1] < 0):
            _, first, node, width = heapq.heappop(waiting)
            if width > 1:
                for side in range(2):
                    child, half = 2 * node + side, width // 2
                    distance = _distance_to_box(tree.boxes, child, centre)
                    if distance <= best[-1]:
                        heapq.heappush(waiting, (distance, first + side * half, child, half))
                continue
            searched += 1
            _measure(tree.points, first, centre, distances)
            for place in range(places):
                if distances[place] <= best[-1] and tree.members[first, place] != problem:
                    _insert(best, found, distances[place], tree.members[first, place])


@helper
def _distance_to_box(boxes: np.ndarray, node: int, centre: np.ndarray) -> float:
    """Summed in the order of `_measure`, so that even rounded it exceeds no member's distance."""
    total = 0.0
    for variable in range(len(centre)):
        value = centre[variable]
        gap = max(boxes[node, 0, variable] - value, value - boxes[node, 1, variable], 0.0)
        total += gap * gap
    return total


@helper
def _measure(points: np.ndarray, leaf: int, centre: np.ndarray, distances: np.ndarray) -> None:
    """The squared distances to a leaf's members."""
    distances[:] = 0.0
    for variable in range(len(centre)):
        value, values = centre[variable], points[leaf, variable]
        for place in range(len(distances)):
            gap = values[place] - value
            distances[place] += gap * gap


@helper
def _insert(best: np.ndarray, found: np.ndarray, distance: float, problem: int) -> None:
    """One step of an insertion sort by distance and then index, which drops the last."""
    rank = len(best)
    while rank and (distance, problem) < (best[rank - 1], found[rank - 1]):
        if rank < len(best):
            best[rank], found[rank] = best[rank - 1], found[rank - 1]
        rank -= 1
    if rank < len(best):
        best[rank], found[rank] = distance, problem
