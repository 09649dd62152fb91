"""Write down what happens in a game. Its own encounters are neither counted nor felt by the run."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import numpy as np

from coevo.lattice.curves import Curves
from coevo.lattice.hosts import Hosts
from coevo.lattice.settings import Settings

FINAL_OPPONENTS = 100


class GameRecorder:
    def __init__(
        self, hosts: Hosts, settings: Settings, unfelt: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self.hosts, self.domain, self.settings, self.unfelt = hosts, hosts.domain, settings, unfelt
        has_lattices = self.domain.enumerable and settings.record == "full"
        self.curves = Curves(settings.lattice_size, np.int32 if has_lattices else None)

    def observe(self, generation: int, parasites: np.ndarray | None) -> None:
        """Each host plays the parasite of its cell, or without parasites a random problem."""
        hosts, self.parasites = self.hosts, parasites
        with self.unfelt():
            opponents = self.domain.draw(len(hosts.cells)) if parasites is None else parasites
            of_hosts, of_parasites = hosts.scoring.payoffs(hosts.cells, opponents)
            seen = {"host_payoff": of_hosts.mean(), "parasite_payoff": of_parasites.mean()}
        hosts.scoring.monitored_error = -of_hosts
        self.curves.add_observed(seen | {"mean_size": hosts.sizes.sum() / len(hosts.cells)})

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
            **self.curves.arrays(),
            "final_host": self.domain.text(hosts.genomes[self.final_cell]),
            "final_size": hosts.sizes[self.final_cell],
            "final_payoff": -errors[self.final_cell],
            "evaluations": evaluations,
        }
