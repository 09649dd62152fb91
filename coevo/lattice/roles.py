"""Load a method's functions, built in or a user's, and check what they return."""

import inspect
import runpy
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from coevo.config.lattice import MethodSource
from coevo.config.validation import unknown
from coevo.errors import InputError
from coevo.lattice import methods
from coevo.lattice.arena import Arena, indices
from coevo.support.locations import find_file


class Method:
    def __init__(self, source: MethodSource) -> None:
        self.names = source.functions
        files = {name: runpy.run_path(str(find_file(name))) for name in source.files}
        self.functions: dict[str, Callable[..., Any]] = {}
        unused = set(source.parameters)
        for role, name in self.names.items():
            if name:
                file, _, attribute = name.rpartition(":")
                function = _find(files[file] if file else vars(methods), attribute, file)
                accepted = inspect.signature(function).parameters
                offered = {**source.parameters, "of_hosts": not role.startswith("parasite")}
                given = {key: value for key, value in offered.items() if key in accepted}
                self.functions[role] = partial(function, **given)
                unused -= set(given)
        if unused:
            raise InputError(f"parameters: no function of the method takes '{min(unused)}'")

    @property
    def has_parasites(self) -> bool:
        return "parasite_fitness" in self.functions

    def select_hosts(self, arena: Arena) -> np.ndarray:
        """For each cell, the cell of the host that takes it."""
        fitness = self._fitness("host_fitness", arena) if self.names["host_fitness"] else None
        return self._select("selection", arena, fitness)

    def select_parasites(self, arena: Arena) -> np.ndarray:
        # Negated, so that one selection, which prefers low values, serves both populations.
        return self._select("parasite_selection", arena, -self._fitness("parasite_fitness", arena))

    def _fitness(self, role: str, arena: Arena) -> np.ndarray:
        fitness = self._call(role, arena).astype(float, copy=False)
        return np.where(np.isnan(fitness), np.inf, fitness)

    def _select(self, role: str, arena: Arena, fitness: np.ndarray | None) -> np.ndarray:
        winners = self._call(role, arena, fitness)
        return indices(winners, arena.cells, f"the cells that {self.names[role]} returns")

    def _call(self, role: str, arena: Arena, *arguments: Any) -> np.ndarray:
        with np.errstate(over="ignore", invalid="ignore"):  # infinite errors are routine
            result = np.asarray(self.functions[role](arena, *arguments))
        if result.shape != (arena.cells,) or result.dtype.kind not in "biuf":
            raise InputError(
                f"{self.names[role]} must return one number a cell, an array of shape "
                f"({arena.cells},); it returned {result.dtype} of shape {result.shape}"
            )
        return result


def _find(namespace: dict[str, Any], name: str, file: str) -> Callable[..., Any]:
    if not callable(namespace.get(name)):
        defined = [key for key, value in namespace.items() if inspect.isfunction(value)]
        raise InputError(f"{file}: {unknown('function', name, defined)}")
    return namespace[name]
