"""Load a method's functions, built in or a user's, and check what they return."""

from collections.abc import Callable
from typing import Any

import numpy as np

from coevo.errors import InputError
from coevo.lattice.arena import Arena
from coevo.lattice.built_in import REGISTER
from coevo.lattice.domain import indices
from coevo.lattice.kept import current
from coevo.lattice.run import MethodSource
from coevo.lattice.user.code import UserCode
from coevo.lattice.user.parameters import Parameters, signature_of


class Method:
    def __init__(self, source: MethodSource, code: UserCode) -> None:
        self.names = source.functions
        parameters = Parameters(source.parameters, code)

        def bound(name: str, positional: int, **offered: Any) -> Callable[..., Any]:
            found = REGISTER[name].function if name in REGISTER else code.function(name)
            function = parameters.bind(found, positional, **offered)
            try:
                signature_of(function).bind(*range(positional))
            except TypeError as error:
                raise InputError(
                    f"{name} is called with {positional} argument(s), and with the method's "
                    f"parameters by name: {error}"
                ) from None
            return function

        self.functions = {
            role: code.observed(
                bound(
                    name,
                    1 if role.endswith("fitness") else 2,
                    of_hosts=not role.startswith("parasite"),
                )
            )
            for role, name in self.names.items()
            if name
        }
        self.measurements = {label: bound(name, 1) for label, name in source.measurements.items()}
        parameters.refuse_unused("method")

    def select_hosts(self, arena: Arena) -> np.ndarray:
        """For each cell, the cell of the host that takes it."""
        fitness = self._fitness("host_fitness", arena, 1) if self.names["host_fitness"] else None
        return self._cells("selection", arena, fitness)

    def select_parasites(self, arena: Arena) -> np.ndarray:
        """Parasites that have no fitness stay where they are."""
        if not self.names["parasite_fitness"]:
            return np.arange(arena.cells)
        # Negated, so that one selection, which prefers low values, serves both populations.
        fitness = self._fitness("parasite_fitness", arena, -1)
        return self._cells("parasite_selection", arena, fitness)

    def vary_hosts(self, arena: Arena, winners: np.ndarray) -> np.ndarray:
        offspring = self.functions["host_variation"](arena, winners)
        return arena.domain.checked_hosts(offspring, arena.cells, str(self.names["host_variation"]))

    def vary_parasites(self, arena: Arena, winners: np.ndarray) -> np.ndarray:
        origin = f"the problems that {self.names['parasite_variation']} returns"
        return arena.domain.checked_problems(
            self._call("parasite_variation", arena, winners), origin
        )

    def measure(self, arena: Arena) -> dict[str, float]:
        values = {name: np.asarray(measure(arena)) for name, measure in self.measurements.items()}
        for name, value in values.items():
            if value.shape or value.dtype.kind not in "biuf":
                raise InputError(
                    f"the measurement {name} must return one number; it returned {value.dtype} "
                    f"of shape {value.shape}"
                )
        return {name: float(value) for name, value in values.items()}

    def _fitness(self, role: str, arena: Arena, sign: int) -> np.ndarray:
        fitness = np.fmin(sign * self._call(role, arena).astype(float), np.inf)  # NaN ranks last
        arena.last_fitness[role] = fitness
        return fitness

    def _cells(self, role: str, arena: Arena, fitness: np.ndarray | None) -> np.ndarray:
        origin = f"the cells that {self.names[role]} returns"
        return indices(self._call(role, arena, fitness), arena.cells, origin)

    def _call(self, role: str, arena: Arena, *arguments: Any) -> np.ndarray:
        with np.errstate(all="ignore"):  # infinite errors are routine
            result = self.functions[role](arena, *arguments)
        result = np.asarray(current(result, "problems", arena.domain, role))
        if result.shape != (arena.cells,) or result.dtype.kind not in "biuf":
            raise InputError(
                f"{self.names[role]} must return one number a cell, an array of shape "
                f"({arena.cells},); it returned {result.dtype} of shape {result.shape}"
            )
        return result
