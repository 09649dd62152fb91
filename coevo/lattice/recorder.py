"""Write down what happens in a run. Recording draws no random numbers."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np

from coevo.lattice.hosts import Hosts
from coevo.lattice.kept import Kept
from coevo.lattice.scoring import Scoring
from coevo.lattice.settings import Settings

NEVER = -1


class Recorder:
    def __init__(self, hosts: Hosts, neighbours: np.ndarray, settings: Settings) -> None:
        assert isinstance(hosts.scoring, Scoring)
        self.hosts, self.scoring, self.domain = hosts, hosts.scoring, hosts.domain
        self.neighbours, self.settings = neighbours, settings
        self.is_full = settings.record == "full"
        self.curves: dict[str, list[Any]] = defaultdict(list)
        self.first_correct_generation = self.final_cell = NEVER
        self.remembered: list[Kept] = []  # best hosts
        self.records: list[tuple[int, float]] = []  # place among the remembered hosts, and error
        self.host_count = np.int16 if settings.cells < 2**15 else np.int32
        self.problem_index = np.int16 if self.domain.problem_count < 2**15 else np.int32

    def observe(self, generation: int, parasites: np.ndarray | None) -> None:
        hosts, scoring, best = self.hosts, self.scoring, self.hosts.best()
        if self.first_correct_generation == NEVER and scoring.any_correct():
            self.first_correct_generation = generation
        error = scoring.monitored_error[best]
        if is_record := not self.records or error < self.records[-1][1]:
            self.records.append((len(self.remembered), error))
        if is_record or self.is_full:
            lasting = self.domain.preserve_hosts(hosts.genomes[best : best + 1])
            self.remembered.append(Kept(self.domain, "hosts", lasting, np.array(0)))

        seen: dict[str, Any] = {
            "best_true_fitness": error,
            "best_size": hosts.sizes[best],
            "mean_size": hosts.sizes.sum() / len(hosts.cells),
        }
        if parasites is not None:
            shares = scoring.parasites_solved(parasites, self.neighbours)
            seen["solved_local"], seen["solved_any_parasite"] = shares
        if self.is_full:
            phenotypes = scoring.phenotypes
            seen["solved_by"] = phenotypes.solved_by.astype(self.host_count)
            seen["phenotype_counts"] = np.sort(phenotypes.counts.astype(self.host_count))[::-1]
            if parasites is not None and self.domain.enumerable:
                lattice = parasites.reshape(self.settings.lattice_size, -1)
                seen["parasites"] = lattice.astype(self.problem_index)
        self.add(seen)

    def add(self, seen: Mapping[str, Any]) -> None:
        for name, value in seen.items():
            self.curves[name].append(value)

    def finish(self, evaluations: int) -> dict[str, Any]:
        """The history's variables. After this, the domain may have freed the hosts."""
        hosts, domain, stable = self.hosts, self.domain, self.hosts.stable()
        cells = hosts.ranked(stable if stable.size else hosts.cells)
        place, final_fitness = self.scoring.winner(
            hosts.genomes[cells], self.scoring.monitored_error[cells]
        )
        self.final_cell = int(cells[place])
        final = hosts.genomes[self.final_cell]
        final_text, (best, best_fitness) = domain.text(final), self._best_found()
        if final_fitness <= best_fitness:
            best, best_fitness = final, final_fitness
        counts = self.curves.pop("phenotype_counts", [])
        history: dict[str, Any] = {
            "generation": np.arange(len(self.curves["best_size"])),
            **{name: np.array(values) for name, values in self.curves.items()},
            "success": bool(stable.size),
            "final_true_fitness": final_fitness,
            "final_size": hosts.sizes[self.final_cell],
            "final_host": final_text,
            "best_found_true_fitness": best_fitness,
            "best_found_host": final_text if best is final else domain.text(best),
            "first_correct_generation": self.first_correct_generation,
            "evaluations": evaluations,
            **domain.report(final, best),
        }
        if self.scoring.sampled:
            history["monitored_problems"] = len(self.scoring.monitor)
        if self.is_full:
            history["phenotype_counts"] = self._padded(counts)
            history |= domain.archive(self._recalled(self.remembered), self.scoring.monitor)
            if self.scoring.sampled:
                history["problem"] = self.scoring.monitor
        return history

    def _best_found(self) -> tuple[Any, float]:
        """The best of the hosts that each beat all before them."""
        places, errors = zip(*reversed(self.records), strict=True)
        holders = self._recalled([self.remembered[place] for place in places])
        place, fitness = self.scoring.winner(holders, np.array(errors))
        return holders[place], fitness

    def _recalled(self, hosts: list[Kept]) -> np.ndarray:
        return self.domain.revive_hosts(np.concatenate([host.lasting for host in hosts]))

    def _padded(self, counts: list[np.ndarray]) -> np.ndarray:
        table = np.zeros((len(counts), max(map(len, counts))), self.host_count)
        for row, present in zip(table, counts, strict=True):
            row[: len(present)] = present
        return table
