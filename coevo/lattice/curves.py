"""What a run has recorded so far, by generation."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np


class Curves(defaultdict[str, list[Any]]):
    def __init__(self, side: int, parasite_type: type | None) -> None:
        """With a type for their numbers, the parasites of a lattice of this side are recorded."""
        super().__init__(list)
        self._side, self._parasite_type = side, parasite_type
        self._observed: Mapping[str, Any] = {}

    def add(self, seen: Mapping[str, Any]) -> None:
        for name, value in seen.items():
            self[name].append(value)

    def add_observed(self, seen: Mapping[str, Any]) -> None:
        self.add(seen)
        self._observed = seen

    def hold(self) -> None:
        """For a generation that is not monitored, repeat what was observed last."""
        self.add(self._observed)

    def add_parasites(self, parasites: np.ndarray | None) -> None:
        if parasites is not None and self._parasite_type:
            self["parasites"].append(parasites.reshape(self._side, -1).astype(self._parasite_type))

    def arrays(self) -> dict[str, np.ndarray]:
        arrays = {name: np.array(values) for name, values in self.items()}
        return {"generation": np.arange(len(self["mean_size"])), **arrays}
