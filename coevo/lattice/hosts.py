"""The host population: one host a cell, with its age and its scores."""

from functools import cached_property

import numpy as np

from coevo.lattice.games import Playing
from coevo.lattice.scoring import Scoring
from coevo.lattice.settings import Settings
from coevo.support.rows import rows_of


class Hosts:
    """Each array has one entry a cell, row after row of the lattice."""

    def __init__(self, scoring: Scoring | Playing, genomes: np.ndarray, settings: Settings) -> None:
        self.scoring, self.domain = scoring, scoring.domain
        self.genomes, self.settings, count = genomes, settings, len(genomes)
        self.cells = self.parents = np.arange(count)
        self.changed = self.cells  # those whose host differs from its parent
        self.ages = np.zeros(count, np.int64)
        self._lasted = np.full(count, -1 if settings.stability == "lineage" else 0)
        self._evaluate()

    def replace(self, parents: np.ndarray, genomes: np.ndarray, offspring: np.ndarray) -> None:
        """Become the next generation: `offspring`, made from the `genomes` of the parent cells."""
        self.parents = parents
        is_same = self.domain.same(offspring, genomes)
        self.changed = np.flatnonzero(~is_same)
        rows_of(genomes)[self.changed] = rows_of(offspring.take(self.changed, axis=0))
        self.genomes = self.domain.carry_hosts(genomes)
        self.ages = (self.ages.take(parents) + 1) * is_same
        vars(self).pop("sizes", None)
        self._evaluate()

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.domain.sizes(self.genomes)

    def stable(self) -> np.ndarray:
        """The cells whose host is correct and has lasted long enough."""
        old_enough = np.flatnonzero(self._lasted >= self.settings.stable_generations)
        return self.scoring.correct(old_enough)

    def best(self) -> int:
        """The first cell of `ranked`, without sorting."""
        cells = self.cells
        for key in self._merit():
            values = key.take(cells)
            cells = cells[values == values.min()]
        return int(cells[0])

    def ranked(self, cells: np.ndarray) -> np.ndarray:
        """One of `cells` for each distinct host among them, from the best on."""
        cells = cells[np.lexsort([key[cells] for key in reversed(self._merit())])]
        return cells[np.sort(np.unique(self.scoring.rows[cells], return_index=True)[1])]

    def _merit(self) -> tuple[np.ndarray, ...]:
        """By true fitness, then oldest, smallest and first (section 3.3)."""
        return self.scoring.monitored_error, -self.ages, self.sizes

    def _evaluate(self) -> None:
        self.scoring.update(self.genomes, self.parents, self.changed)
        match self.settings.stability:
            case "age":
                self._lasted = self.ages
            case "presence":
                self._lasted = (self._lasted + 1) * self.scoring.any_correct()
            case "lineage":
                correct = self.scoring.correct(self.cells)
                inherited = self._lasted[self.parents[correct]]
                self._lasted = np.full(len(self.cells), -1)
                self._lasted[correct] = inherited + 1
