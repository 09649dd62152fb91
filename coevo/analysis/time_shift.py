"""Time shifts: the hosts of each time, tested on the parasites of each other time."""

from collections.abc import Iterator
from numbers import Integral

import numpy as np
import xarray as xr

from coevo.errors import InputError
from coevo.lattice.domain import pairwise
from coevo.lattice.evolve import World
from coevo.lattice.kept import Kept
from coevo.lattice.scores import Scores
from coevo.support.memory import Demand
from coevo.support.progress import progress

# Every host meets every distinct problem if that makes at most so many pairs: for one generation
# of hosts (the thesis has 2,500 × 676), and where problems are not listed, for all together.
TABLE_PAIRS, UNLISTED_PAIRS = 2**21, 2**25
SAMPLE_PAIRS, FEWEST_CELLS = 2**23, 25
BYTES_PER_MEETING = 32
TIMES = ("host_generation", "parasite_generation")
Means = list[np.ndarray]  # for each time of the parasites, in the order of the result's variables


class Archivist:
    """Watches a run, and keeps both populations of every so many generations."""

    def __init__(self, every: int) -> None:
        if not isinstance(every, Integral) or every < 1:
            raise InputError(f"every must be a whole number of generations from 1, not {every!r}")
        self.every: int = int(every)
        self.hosts: list[Kept] = []
        self.parasites: list[np.ndarray] = []

    def __call__(self, world: World) -> None:
        self.world, arena = world, world.arena
        if world.parasites is None:
            raise InputError(
                f"a time shift tests hosts on parasites, and the method {world.settings.method} "
                "has none"
            )
        if world.generation % self.every == 0:
            self.hosts.append(arena.keep_hosts(arena.hosts))
            self.parasites.append(world.domain.preserve_problems(world.parasites))
        if not world.generation:
            self._memory().check()

    def _memory(self) -> Demand:
        run, meetings = self.world.settings, self.world.arena.neighbours.size
        times = run.longest // self.every + 1
        kept = self.hosts[0].lasting.nbytes + 4 * self.parasites[0].nbytes
        needed = times * kept + BYTES_PER_MEETING * (times * (meetings + 2 * times) + TABLE_PAIRS)
        return Demand(
            self.world.domain.memory.bytes + needed,
            f"for a time shift, lattice_size {run.lattice_size} and {times:,} kept generations "
            f"(one in every {self.every})",
        )

    def dataset(self) -> xr.Dataset:
        """Call this once the run has ended."""
        run, domain = self.world.settings, self.world.domain
        problems, places = self._distinct_problems()
        times, pairs = len(self.hosts), run.cells * len(problems)
        exact = pairs <= TABLE_PAIRS and (domain.enumerable or pairs * times <= UNLISTED_PAIRS)
        cells = run.cells if exact else self._sample_size()
        rows = self._of_all(problems, places) if exact else self._of_sample(problems[places], cells)
        with (
            self.world.code.running(run),  # which seeds whatever a game draws
            np.errstate(over="ignore", invalid="ignore"),
            progress(times, "generation") as step,
        ):
            means = np.stack([(row, step())[0] for row in rows], axis=1)

        meanings = {"error": "minus the hosts' mean payoff" if domain.is_game else "mean error"}
        meanings |= {} if domain.is_game else {"solved": "share solved"}
        reaches = {"": "parasites anywhere", "local_": "parasites of the host's neighbourhood"}
        names = {
            prefix + name: {"long_name": f"{meaning}, on {reach}"}
            for prefix, reach in reaches.items()
            for name, meaning in meanings.items()
        }
        variables = {
            name: (TIMES, values, names[name]) for name, values in zip(names, means, strict=True)
        }
        declared = {
            "sampled": ((), not exact, {"long_name": "whether the means are those of a sample"}),
            "cells": ((), cells, {"long_name": "cells whose hosts were tested"}),
        }
        return xr.Dataset(
            {**variables, **declared},
            {time: self.every * np.arange(times) for time in TIMES}
            | {"method": run.method, "seed": run.seed},
        )

    def _distinct_problems(self) -> tuple[np.ndarray, np.ndarray]:
        """Their numbers, and by time and cell, each parasite's place among them."""
        lasting = np.concatenate(self.parasites)
        if lasting.dtype.hasobject:  # which need not have an order
            first = places = np.arange(len(lasting))
        else:
            rows = np.ascontiguousarray(lasting.reshape(len(lasting), -1))
            _, first, places = np.unique(rows.view(f"V{rows[0].nbytes}"), True, True)
        problems = self.world.domain.revive_problems(lasting[first])
        return problems, places.reshape(len(self.parasites), -1)

    def _of_all(self, problems: np.ndarray, places: np.ndarray) -> Iterator[Means]:
        neighbours = self.world.arena.neighbours
        near = places[:, neighbours] + len(problems) * np.arange(len(neighbours))[:, None]
        for hosts in self.hosts:
            errors = self._table(hosts.current(), problems)
            anywhere = [each.mean(axis=0)[places].mean(axis=1) for each in self._measures(errors)]
            yield anywhere + self._means(errors.take(near))

    def _table(self, hosts: np.ndarray, problems: np.ndarray) -> np.ndarray:
        """The error of each host on each problem."""
        domain, tolerance = self.world.domain, self.world.settings.tolerance
        if domain.is_game:
            return pairwise(domain.errors, hosts, np.arange(len(hosts))[:, None], problems)
        empty = Scores(len(hosts), problems, domain.targets, tolerance, domain.block)
        (scores,) = domain.score_blocks(hosts, [empty])
        return domain.errors_of(scores.table.outputs[:, : len(problems)], problems)

    def _sample_size(self) -> int:
        cells, near = self.world.arena.neighbours.shape
        return min(cells, max(SAMPLE_PAIRS // (2 * near * len(self.hosts) ** 2), FEWEST_CELLS))

    def _of_sample(self, parasites: np.ndarray, count: int) -> Iterator[Means]:
        """The same cells at all times. Each host meets its neighbours, and as many others."""
        rng, neighbours = np.random.default_rng(0), self.world.arena.neighbours
        cells = rng.choice(len(neighbours), count, replace=False)
        near = neighbours[cells]
        # Dealt from a shuffled deck, so that all parasites count as equally as they can.
        anywhere = np.resize(rng.permutation(len(neighbours)), near.shape)
        for hosts in self.hosts:
            pairs = [(hosts.current(), cells[:, None], parasites[:, at]) for at in (anywhere, near)]
            errors = [pairwise(self.world.domain.errors, *each) for each in pairs]
            yield self._means(errors[0]) + self._means(errors[1])

    def _measures(self, errors: np.ndarray) -> list[np.ndarray]:
        is_game, tolerance = self.world.domain.is_game, self.world.settings.tolerance
        return [errors] if is_game else [errors, errors <= tolerance]

    def _means(self, errors: np.ndarray) -> Means:
        return [each.mean(axis=(1, 2)) for each in self._measures(errors)]
