"""Write down what happens in a game. Its own encounters are neither counted nor felt by the run."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any

import numpy as np

from coevo.lattice.hosts import Hosts
from coevo.lattice.settings import Settings

FINAL_OPPONENTS = 100


class GameRecorder:
    def __init__(
        self, hosts: Hosts, settings: Settings, unfelt: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self.hosts, self.domain, self.settings, self.unfelt = hosts, hosts.domain, settings, unfelt
        self.curves: dict[str, list[Any]] = defaultdict(list)

    def observe(self, generation: int, parasites: np.ndarray | None) -> None:
        """Each host plays the parasite of its cell, or without parasites a random problem."""
        hosts, self.parasites = self.hosts, parasites
        with self.unfelt():
            opponents = self.domain.draw(len(hosts.cells)) if parasites is None else parasites
            of_hosts, of_parasites = hosts.scoring.payoffs(hosts.cells, opponents)
            self.add({"host_payoff": of_hosts.mean(), "parasite_payoff": of_parasites.mean()})
        hosts.scoring.monitored_error = -of_hosts
        self.add({"mean_size": hosts.sizes.sum() / len(hosts.cells)})
        if parasites is not None and self.domain.enumerable and self.settings.record == "full":
            self.add({"parasites": parasites.reshape(self.settings.lattice_size, -1).astype("i4")})

    def add(self, seen: Mapping[str, Any]) -> None:
        for name, value in seen.items():
            self.curves[name].append(value)

    def finish(self, evaluations: int) -> dict[str, Any]:
        """The final host is the one that does best against opponents from all over the lattice."""
        hosts, count = self.hosts, min(FINAL_OPPONENTS, len(self.hosts.cells))
        if self.parasites is None:
            opponents = self.domain.draw(count)
        else:
            opponents = self.parasites[np.arange(count) * len(hosts.cells) // count]
        with np.errstate(all="ignore"):
            errors = hosts.scoring.weighted_errors(opponents, np.ones(count)) / count
        hosts.scoring.monitored_error = np.fmin(errors, np.inf)
        self.final_cell = hosts.best()
        return {
            "generation": np.arange(len(self.curves["mean_size"])),
            **{name: np.array(values) for name, values in self.curves.items()},
            "final_host": self.domain.text(hosts.genomes[self.final_cell]),
            "final_size": hosts.sizes[self.final_cell],
            "final_payoff": -errors[self.final_cell],
            "evaluations": evaluations,
        }
