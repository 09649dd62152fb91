"""The generation loop of section 2.3."""

from collections import ChainMap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np

from coevo.lattice.arena import Arena
from coevo.lattice.domain import Domain
from coevo.lattice.game_recorder import GameRecorder
from coevo.lattice.games import Playing
from coevo.lattice.hosts import Hosts
from coevo.lattice.recorder import Recorder
from coevo.lattice.roles import Method
from coevo.lattice.run import SpatialRun
from coevo.lattice.sampled_scoring import SampledScoring
from coevo.lattice.scoring import Scoring
from coevo.lattice.torus import neighbourhoods
from coevo.lattice.user.code import UserCode
from coevo.lattice.user.files import listening
from coevo.lattice.user.state import Copies

Watch = Callable[["World"], object]


class World:
    """A lattice of hosts, and of parasites if the method has them."""

    def __init__(
        self, settings: SpatialRun, domain: Domain, rng: np.random.Generator, code: UserCode
    ) -> None:
        self.settings, self.domain, self.rng, self.code = settings, domain, rng, code
        self.method = Method(settings.definition, code)
        # The hosts are drawn first, so that every method starts from the same ones.
        hosts, has_parasites = domain.first_hosts(settings.cells), settings.definition.has_parasites
        self.parasites = domain.first_parasites(settings.cells) if has_parasites else None
        hosts, evaluations = domain.trained(hosts, None, self._parasites_met)
        self.hosts = Hosts(_scoring(domain, settings), hosts, settings)
        self.arena = Arena(self.hosts, self.parasites, settings, rng)
        self.arena.evaluations, self.last_generation = evaluations, settings.generations
        self.recorder = (
            GameRecorder(self.hosts, settings, self._draws_undone)
            if domain.is_game
            else Recorder(self.hosts, self.arena.opponents, settings)
        )
        self._observers_state = ChainMap[str, Any]({}, Copies(self.arena.state))

    @property
    def generation(self) -> int:
        return self.arena.generation

    def evolve(self, watch: Watch | None = None) -> dict[str, Any]:
        """Run until a correct host is stable or the budget is spent. `watch` sees each step."""
        while True:
            self.observe(watch)
            if self._is_spent() or self._has_succeeded():
                return self.recorder.finish(self.arena.evaluations)
            self.breed()

    def stop(self) -> None:
        """For a watch: make the next generation the last."""
        self.last_generation = min(self.last_generation, self.generation + 1)

    def _has_succeeded(self) -> bool:
        ends_early = self.settings.goal == "stable" and self._is_monitored()
        return ends_early and bool(self.hosts.stable().size)

    def _is_monitored(self) -> bool:
        return self.generation % self.settings.monitor_every == 0 or self._is_spent()

    def _is_spent(self) -> bool:
        budget = self.settings.max_evaluations or np.inf
        return self.generation == self.last_generation or self.arena.evaluations >= budget

    def breed(self) -> None:
        """One generation: selection, crossover and mutation."""
        method, arena, parasites = self.method, self.arena, self.parasites
        self.code.start_generation(self.settings.seed, self.generation)

        winners = method.select_hosts(arena)
        if parasites is not None:
            parasites = parasites[method.select_parasites(arena)]

        if (every := self.settings.restart_every) and (self.generation + 1) % every == 0:
            offspring = self.domain.random_hosts(arena.cells)
        else:
            offspring = method.vary_hosts(arena, self.hosts.genomes.take(winners, axis=0))
        if parasites is not None:
            parasites = method.vary_parasites(arena, parasites)

        if self.settings.shuffle == "both":
            order = self.rng.permutation(arena.cells)
            winners, offspring = winners[order], offspring[order]
        if parasites is not None and self.settings.shuffle != "none":
            parasites = parasites[self.rng.permutation(arena.cells)]

        self.parasites, parents = parasites, self.hosts.genomes.take(winners, axis=0)
        offspring, evaluations = self.domain.trained(offspring, parents, self._parasites_met)
        arena.evaluations += evaluations
        self.hosts.replace(winners, parents, offspring)
        self.parasites = self.domain.carry_problems(parasites)
        arena.advance(self.parasites)

    def _parasites_met(self, cells: np.ndarray) -> np.ndarray:
        if self.parasites is None:
            return np.empty((len(cells), 0), np.int64)
        return self.parasites[self._opponents[cells]]

    @cached_property
    def _opponents(self) -> np.ndarray:
        return neighbourhoods(self.settings.lattice_size, self.settings.reach)

    def observe(self, watch: Watch | None) -> None:
        if self._is_monitored():
            self.recorder.observe(self.generation, self.parasites)
        else:
            self.recorder.curves.hold()
        self.recorder.curves.add_parasites(self.parasites)
        self.recorder.curves.add({"cumulative_evaluations": self.arena.evaluations})
        if self.method.measurements:
            with self._without_trace():
                self.recorder.curves.add(self.method.measure(self.arena))
        if watch:
            with self._without_trace(), listening(None):
                watch(self)

    def host(self, cell: int | None = None) -> str:
        """The text of a cell's host; by default, of the best one."""
        return self.domain.text(self.hosts.genomes[self.hosts.best() if cell is None else cell])

    @contextmanager
    def _without_trace(self) -> Iterator[None]:
        """An observer may ask and draw as a method does, and the run goes on as if it had not."""
        before = self.arena.evaluations, self.arena.state
        self.arena.state = self._observers_state
        with self.code.generators_restored(), self._draws_undone():
            yield
        self.arena.evaluations, self.arena.state = before

    @contextmanager
    def _draws_undone(self) -> Iterator[None]:
        state = self.rng.bit_generator.state
        with self.domain.unrecorded_draws(), np.errstate(all="ignore"):
            yield
        self.rng.bit_generator.state = state


def _scoring(domain: Domain, run: SpatialRun) -> Scoring | Playing:
    if domain.is_game:
        return Playing(domain, run.cells)
    if domain.enumerable and run.monitored(domain.problem_count) == domain.problem_count:
        return Scoring(domain, run.cells, np.arange(domain.problem_count), run.tolerance)
    return SampledScoring(domain, run.cells, run.problem.monitor, run.tolerance)
