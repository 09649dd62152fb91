"""The front of size against error: a run's hosts that no other beats on both (a Pareto front)."""

import numpy as np
import xarray as xr

from coevo.errors import InputError
from coevo.lattice.evolve import World
from coevo.lattice.kept import Kept
from coevo.lattice.scoring import Scoring


def undominated(sizes: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """The places of those with a lower error than any that is no larger, from the smallest on."""
    order = np.lexsort((errors, sizes))
    to_beat = np.minimum.accumulate(np.append(np.inf, errors[order]))[:-1]
    return order[errors[order] < to_beat]


class Collector:
    """Watches a run, and keeps the front of all its generations."""

    def __init__(self) -> None:
        self.sizes, self.errors = np.zeros(0, np.int64), np.zeros(0)
        self.hosts: Kept | None = None

    def __call__(self, world: World) -> None:
        scoring = world.hosts.scoring
        if not isinstance(scoring, Scoring):
            raise InputError("a front needs errors, and a game has none")
        self.world, self.scoring = world, scoring
        arena, known = world.arena, len(self.sizes)
        sizes = np.append(self.sizes, arena.sizes)
        errors = np.append(self.errors, scoring.monitored_error)
        front = undominated(sizes, errors)
        old, new = front[front < known], front[front >= known]
        if len(new):
            found = arena.keep_hosts(arena.hosts[new - known])
            self.hosts = self.hosts[old] + found if self.hosts and len(old) else found
            self.sizes, self.errors = sizes[[*old, *new]], errors[[*old, *new]]

    def dataset(self) -> xr.Dataset:
        """Call this once the run has ended."""
        if self.hosts is None:
            raise InputError("no host of the run had a finite error")
        domain, hosts = self.world.domain, np.asarray(self.hosts)
        errors = self.scoring.mean_errors(hosts)  # on all problems, monitored or not
        front = undominated(self.sizes, errors)
        columns = {
            "error": errors[front],
            "held_out_error": [domain.held_out_error(host) for host in hosts[front]],
            "host": np.array([domain.text(host) for host in hosts[front]], object),
        }
        described = {
            "settings": self.world.settings.model_dump_json(),
            "engine": "spatial",
            "variables": " ".join(domain.variables),
        }
        present = {
            name: ("size", values) for name, values in columns.items() if values[0] is not None
        }
        return xr.Dataset(present, {"size": self.sizes[front]}, described)
