"""The host population: one tree a cell, with its age and its scores."""

from typing import Any

import numpy as np

from coevo.config.lattice import Settings
from coevo.domains.trees.evaluation import Evaluator
from coevo.domains.trees.footprint import cache_slots
from coevo.domains.trees.pool import Pool
from coevo.domains.trees.problems import Problems
from coevo.lattice.phenotypes import group_phenotypes
from coevo.lattice.scores import Scores

# Both were measured. They trade time against memory and cannot change a result.
LIVE_NODES_PER_SLOT = 30
GARBAGE_PER_CELL = 120


class Hosts:
    """Each array has one entry a cell, row after row of the lattice."""

    def __init__(
        self, pool: Pool, trees: np.ndarray, problems: Problems, settings: Settings
    ) -> None:
        self.pool, self.trees, self.settings = pool, trees, settings
        self.evaluator = Evaluator(pool, problems.points, cache_slots(settings, len(problems)))
        self.scores = Scores(len(trees), problems.targets, settings.tolerance)
        self.rows = np.arange(len(trees))
        self.changed = np.ones(len(trees), bool)
        self.ages = np.zeros(len(trees), np.int64)
        self.remembered: list[int] = []  # trees that must outlive their hosts
        self._lineage_correct_for = np.zeros(len(trees), np.int64)  # generations, this one too
        self._any_correct_for = 0
        self._live_nodes = pool.count
        self._evaluate()

    def replace(self, parents: np.ndarray, offspring: np.ndarray) -> None:
        """Become the next generation: `offspring`, each made from the host in a parent cell."""
        inherited = self.trees[parents]
        self.changed = ~self.pool.same(offspring, inherited)
        self.trees = np.where(self.changed, offspring, inherited)
        self.ages = np.where(self.changed, 0, self.ages[parents] + 1)
        self._lineage_correct_for = self._lineage_correct_for[parents]

        self.rows = self.rows[parents]
        free = np.ones(len(self.rows), bool)
        free[self.rows[~self.changed]] = False
        self.rows[self.changed] = np.flatnonzero(free)[: np.count_nonzero(self.changed)]
        self._evaluate()
        self._collect_garbage()

    def stable(self) -> np.ndarray:
        """The cells whose host is correct and has lasted long enough."""
        lasted: Any = {
            "age": self.ages,
            "lineage": self._lineage_correct_for - 1,
            "presence": self._any_correct_for,
        }[self.settings.stability]
        return np.flatnonzero(self.correct & (lasted >= self.settings.stable_generations))

    def best(self, cells: np.ndarray) -> int:
        """The best of `cells`: by true fitness, then oldest, smallest and first (section 3.3)."""
        for key in (self.true_fitness, -self.ages, self.sizes):
            cells = cells[key[cells] == key[cells].min()]
        return int(cells[0])

    def _evaluate(self) -> None:
        self.evaluator.use_slots(2 * len(self.trees) + self._live_nodes // LIVE_NODES_PER_SLOT)
        self.scores.fill(self.rows[self.changed], self.trees[self.changed], self.evaluator)
        self.true_fitness = self.scores.table.true_fitness[self.rows]
        self.correct = self.scores.table.correct[self.rows]
        self.sizes = self.pool.sizes(self.trees)
        self.phenotypes = group_phenotypes(self.scores, self.rows)
        self._lineage_correct_for = (self._lineage_correct_for + 1) * self.correct
        self._any_correct_for = (self._any_correct_for + 1) * bool(self.correct.any())

    def _collect_garbage(self) -> None:
        if self.pool.count > 1.5 * self._live_nodes + GARBAGE_PER_CELL * len(self.trees):
            moved = self.pool.collect(np.append(self.trees, self.remembered).astype(np.int64))
            self.trees = moved[self.trees].astype(np.int64)
            self.remembered = moved[self.remembered].tolist()
            self.evaluator.follow(moved)
            self._live_nodes = self.pool.count
