"""Write down what happens in a run. Recording draws no random numbers."""

from collections import defaultdict
from typing import Any

import numpy as np

from coevo.config.lattice import Settings
from coevo.domains.trees.expression import Host
from coevo.domains.trees.moves import Parasites
from coevo.domains.trees.primitives import to_stored
from coevo.domains.trees.problems import Problems
from coevo.lattice.hosts import Hosts
from coevo.lattice.phenotypes import count_solved

NEVER = -1


class Recorder:
    def __init__(
        self, problems: Problems, held_out: Problems, neighbours: np.ndarray, settings: Settings
    ) -> None:
        self.problems, self.held_out = problems, held_out
        self.neighbours, self.settings = neighbours, settings
        self.cells = np.arange(settings.cells)
        self.curves: dict[str, list[Any]] = defaultdict(list)
        self.first_correct_generation = NEVER
        self.host_count = np.int16 if settings.cells < 2**15 else np.int32
        self.problem_index = np.int16 if len(problems) < 2**15 else np.int32

    def observe(self, generation: int, hosts: Hosts, parasites: Parasites | None) -> None:
        best, phenotypes = hosts.best(self.cells), hosts.phenotypes
        if self.first_correct_generation == NEVER and hosts.correct.any():
            self.first_correct_generation = generation
        seen: dict[str, Any] = {
            "best_true_fitness": hosts.true_fitness[best],
            "best_size": hosts.sizes[best],
            "mean_size": hosts.sizes.sum() / len(self.cells),
        }
        if parasites is not None:
            local = parasites.problems[self.neighbours]
            solved = count_solved(hosts.scores.table.solved, hosts.rows, local)
            seen["solved_local"] = solved / local.size
            solved = phenotypes.solved_by[parasites.problems].sum()
            seen["solved_any_parasite"] = solved / len(self.cells) ** 2
        if self.settings.record == "full":
            hosts.remembered.append(int(hosts.trees[best]))
            seen["solved_by"] = phenotypes.solved_by.astype(self.host_count)
            seen["phenotype_counts"] = np.sort(phenotypes.counts.astype(self.host_count))[::-1]
            if parasites is not None:
                lattice = parasites.problems.reshape(self.settings.lattice_size, -1)
                seen["parasites"] = lattice.astype(self.problem_index)
        for name, value in seen.items():
            self.curves[name].append(value)

    def finish(self, hosts: Hosts, evaluations: int, refused: int) -> dict[str, Any]:
        """The history's variables. This empties the pool of all but the best hosts."""
        stable = hosts.stable()
        final = hosts.best(stable if stable.size else self.cells)
        host = Host.from_nodes(hosts.pool.nodes, hosts.trees[final], self.problems.variables)
        counts = self.curves.pop("phenotype_counts", [])
        history: dict[str, Any] = {
            "generation": np.arange(len(self.curves["best_size"])),
            **{name: np.array(values) for name, values in self.curves.items()},
            "success": bool(stable.size),
            "final_true_fitness": hosts.true_fitness[final],
            "final_size": hosts.sizes[final],
            "final_host": host.prefix,
            "first_correct_generation": self.first_correct_generation,
            "evaluations": evaluations,
            "oversize_offspring": refused,
        }
        if len(self.held_out):
            with np.errstate(over="ignore"):
                history["held_out_error"] = self.held_out.errors(host).mean()
        if self.settings.record == "full":
            history["phenotype_counts"] = self._padded(counts)
            history |= self._best_hosts(hosts)
            history |= dict(zip(self.problems.variables, self.problems.points, strict=True))
            history["target"] = self.problems.targets
        return history

    def _padded(self, counts: list[np.ndarray]) -> np.ndarray:
        table = np.zeros((len(counts), max(map(len, counts))), self.host_count)
        for row, present in zip(table, counts, strict=True):
            row[: len(present)] = present
        return table

    @staticmethod
    def _best_hosts(hosts: Hosts) -> dict[str, np.ndarray]:
        """The best hosts still share their subtrees, which keeps them small on disk."""
        moved = hosts.pool.collect(np.array(hosts.remembered))
        nodes = hosts.pool.nodes[: hosts.pool.count]
        return {
            "best_host": moved[hosts.remembered].astype(np.int32),
            "node_symbol": to_stored(nodes["symbol"]),
            "node_constant": nodes["constant"].copy(),
            "node_left": nodes["left"].astype(np.int32),
            "node_right": nodes["right"].astype(np.int32),
        }
