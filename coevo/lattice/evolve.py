"""The generation loop of section 2.3."""

from collections.abc import Callable
from typing import Any

import numpy as np

from coevo.config.lattice import SpatialRun
from coevo.domains.trees.footprint import pool_nodes, refuse_if_too_large
from coevo.domains.trees.moves import Parasites
from coevo.domains.trees.pool import Pool
from coevo.domains.trees.problems import load_problems
from coevo.domains.trees.variation import Variation
from coevo.lattice.arena import Arena
from coevo.lattice.hosts import Hosts
from coevo.lattice.recorder import Recorder
from coevo.lattice.roles import Method


class World:
    """A lattice of hosts, and of parasites if the method has them."""

    def __init__(self, settings: SpatialRun) -> None:
        self.settings = settings
        self.problems, held_out = load_problems(settings.problem, settings.held_out)
        refuse_if_too_large(settings, len(self.problems))
        self.method = Method(settings.definition)
        self.rng = rng = np.random.default_rng(settings.seed)

        pool = Pool(pool_nodes(settings))
        self.variation = Variation(pool, len(self.problems.variables), settings, rng)
        # The hosts are drawn first, so that every method starts from the same ones.
        self.hosts = Hosts(pool, self.variation.random_trees(), self.problems, settings)
        has_parasites = self.method.has_parasites
        self.parasites = Parasites(self.problems, settings, rng) if has_parasites else None
        self.arena = Arena(self.hosts, self.parasites, settings, rng)
        self.recorder = Recorder(self.problems, held_out, self.arena.neighbours, settings)

    @property
    def generation(self) -> int:
        return self.arena.generation

    def evolve(self, watch: Callable[["World"], object] | None = None) -> dict[str, Any]:
        """Run until a correct host is stable or time is up. `watch` sees every generation."""
        while True:
            self.recorder.observe(self.generation, self.hosts, self.parasites)
            if watch:
                watch(self)
            if self.hosts.stable().size or self.generation == self.settings.generations:
                break
            self.breed()
        return self.recorder.finish(self.hosts, self.arena.evaluations, self.variation.refused)

    def breed(self) -> None:
        """One generation: selection, crossover and mutation."""
        hosts, parasites, arena = self.hosts, self.parasites, self.arena

        winners = self.method.select_hosts(arena)
        if parasites:
            parasites.replace(self.method.select_parasites(arena))

        offspring = hosts.trees[winners]
        self.variation.crossover(offspring, arena.neighbours, hosts.trees)
        self.variation.mutate(offspring)
        if parasites:
            parasites.mutate()

        if self.settings.shuffle == "both":
            order = self.rng.permutation(arena.cells)
            winners, offspring = winners[order], offspring[order]
        if parasites and self.settings.shuffle != "none":
            parasites.replace(self.rng.permutation(arena.cells))

        hosts.replace(winners, offspring)
        arena.generation += 1
