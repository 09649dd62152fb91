"""Write down what happens in a run. Recording draws no random numbers."""

from operator import itemgetter
from typing import Any

import numpy as np

from coevo.lattice.curves import Curves
from coevo.lattice.hosts import Hosts
from coevo.lattice.kept import Kept
from coevo.lattice.scoring import Scoring
from coevo.lattice.settings import Settings

NEVER = -1


class Recorder:
    def __init__(self, hosts: Hosts, opponents: np.ndarray, settings: Settings) -> None:
        assert isinstance(hosts.scoring, Scoring)
        self.hosts, self.scoring, self.domain = hosts, hosts.scoring, hosts.domain
        self.opponents, self.settings = opponents, settings
        self.is_full = settings.record == "full"
        self.first_correct_generation = self.final_cell = NEVER
        self.candidates: list[tuple[Kept, float]] = []  # for the best found, with their errors
        self.smallest: Kept | None = None  # of the correct hosts
        self.smallest_size = np.nan
        self.host_count = np.int16 if settings.cells < 2**15 else np.int32
        problem_index = np.int16 if self.domain.problem_count < 2**15 else np.int32
        has_lattices = self.is_full and self.domain.enumerable
        self.curves = Curves(settings.lattice_size, problem_index if has_lattices else None)

    def observe(self, generation: int, parasites: np.ndarray | None) -> None:
        hosts, scoring, best = self.hosts, self.scoring, self.hosts.best()
        if self.first_correct_generation == NEVER and scoring.any_correct():
            self.first_correct_generation = generation
        error = scoring.monitored_error[best]
        # On a sample, a lucky host's record could shut out the better ones that follow.
        if scoring.sampled or not self.candidates or error < self.candidates[-1][1]:
            self.candidates.append((self._kept(best), error))

        seen: dict[str, Any] = {
            "best_true_fitness": error,
            "best_size": hosts.sizes[best],
            "mean_size": hosts.sizes.sum() / len(hosts.cells),
        }
        if self.settings.goal == "smallest":
            self._seek_smaller()
            seen["smallest_correct_size"] = self.smallest_size
        if parasites is not None:
            shares = scoring.parasites_solved(parasites, self.opponents)
            seen["solved_local"], seen["solved_any_parasite"] = shares
        if self.is_full:
            phenotypes = scoring.phenotypes
            seen["solved_by"] = phenotypes.solved_by.astype(self.host_count)
            seen["phenotype_counts"] = np.sort(phenotypes.counts.astype(self.host_count))[::-1]
            seen["best_hosts"] = self._kept(best)
        self.curves.add_observed(seen)

    def _seek_smaller(self) -> None:
        sizes = self.hosts.sizes
        for size in np.unique(sizes[~(sizes >= self.smallest_size)]):
            if (cell := self.scoring.one_correct(np.flatnonzero(sizes == size))) is not None:
                self.smallest, self.smallest_size = self._kept(cell), float(size)
                return

    def _kept(self, cell: int) -> Kept:
        lasting = self.domain.preserve_hosts(self.hosts.genomes[cell : cell + 1])
        return Kept(self.domain, "hosts", lasting, np.array(0))

    def finish(self, evaluations: int) -> dict[str, Any]:
        """The history's variables. After this, the domain may have freed the hosts."""
        domain, (final, final_fitness, success) = self.domain, self._final()
        final_text, (best, best_fitness) = domain.text(final[0]), self._best_found()
        if is_final := final_fitness <= best_fitness:
            best, best_fitness = final[0], final_fitness
        counts, best_hosts = (self.curves.pop(n, []) for n in ("phenotype_counts", "best_hosts"))
        history: dict[str, Any] = {
            **self.curves.arrays(),
            "success": success,
            "final_true_fitness": final_fitness,
            "final_size": domain.sizes(final)[0],
            "final_host": final_text,
            "best_found_true_fitness": best_fitness,
            "best_found_host": final_text if is_final else domain.text(best),
            "first_correct_generation": self.first_correct_generation,
            "evaluations": evaluations,
            **domain.report(final[0], best),
        }
        if self.scoring.sampled:
            history["monitored_problems"] = len(self.scoring.monitor)
        if self.is_full:
            history["phenotype_counts"] = self._padded(counts)
            history |= domain.archive(self._recalled(best_hosts), self.scoring.monitor)
            if self.scoring.sampled:
                history["problem"] = self.scoring.monitor
        return history

    def _final(self) -> tuple[np.ndarray, float, bool]:
        """The final host as an array of one, its true fitness, and whether it meets the goal."""
        hosts, scoring = self.hosts, self.scoring
        stable = hosts.stable() if self.settings.goal == "stable" else hosts.cells[:0]
        cells = hosts.ranked(stable if stable.size else hosts.cells)
        place, fitness = scoring.winner(hosts.genomes[cells], scoring.monitored_error[cells])
        self.final_cell = int(cells[place])
        if self.smallest is None:
            return hosts.genomes[[self.final_cell]], fitness, bool(stable.size)
        return (smallest := self.smallest.current()), scoring.mean_errors(smallest)[0], True

    def _best_found(self) -> tuple[Any, float]:
        """Of candidates that are equal on the monitor, the later one comes first."""
        latest_first = self.candidates[::-1]
        kept, errors = zip(*sorted(latest_first, key=itemgetter(1)), strict=True)
        hosts = self._recalled(list(kept))
        place, fitness = self.scoring.winner(hosts, np.array(errors))
        return hosts[place], fitness

    def _recalled(self, hosts: list[Kept]) -> np.ndarray:
        return self.domain.revive_hosts(np.concatenate([host.lasting for host in hosts]))

    def _padded(self, counts: list[np.ndarray]) -> np.ndarray:
        table = np.zeros((len(counts), max(map(len, counts))), self.host_count)
        for row, present in zip(table, counts, strict=True):
            row[: len(present)] = present
        return table
