"""The parasite population: one problem a cell."""

import numpy as np

from coevo.config.lattice import Settings
from coevo.domains.trees.problems import Problems


class Parasites:
    def __init__(self, problems: Problems, settings: Settings, rng: np.random.Generator) -> None:
        self.rng, self.mutation_rate = rng, settings.parasite_mutation_rate
        if problems.grid_shape:
            self.moves = grid_moves(problems.grid_shape, settings.parasite_step)
        else:
            self.moves = nearby_moves(problems.points, settings.nearby_points)
        if settings.parasite_start is None:
            self.problems = rng.integers(len(problems), size=settings.cells)
        else:
            self.problems = np.full(settings.cells, problems.index_of(settings.parasite_start))

    def replace(self, parents: np.ndarray) -> None:
        self.problems = self.problems[parents]

    def mutate(self) -> None:
        cells = np.flatnonzero(self.rng.random(len(self.problems)) < self.mutation_rate)
        directions = self.rng.integers(self.moves.shape[1], size=len(cells))
        self.problems[cells] = self.moves[self.problems[cells], directions]


def grid_moves(shape: tuple[int, ...], step: int) -> np.ndarray:
    """Where each problem can go: down or up each axis, or nowhere if that leaves the grid."""
    problems = np.arange(np.prod(shape))
    moves = []
    for axis, position in enumerate(np.unravel_index(problems, shape)):
        stride = int(np.prod(shape[axis + 1 :]))
        for change in (-step, step):
            inside = (position + change >= 0) & (position + change < shape[axis])
            moves.append(problems + inside * change * stride)
    return np.column_stack(moves)


def nearby_moves(points: np.ndarray, count: int) -> np.ndarray:
    """Each problem's nearest others, with every variable scaled to its range."""
    from scipy.spatial import KDTree  # a slow import, which runs on a grid never need

    ranges = np.ptp(points, axis=1)
    scaled = points.T / np.where(ranges > 0, ranges, 1)
    _, nearest = KDTree(scaled).query(scaled, k=min(count + 1, len(scaled)))
    # Among duplicate points, a problem need not come first in its own list.
    itself_last = np.argsort(nearest == np.arange(len(scaled))[:, None], axis=1, kind="stable")
    return np.take_along_axis(nearest, itself_last[:, :-1], axis=1)
