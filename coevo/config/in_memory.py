"""Plan a run whose method, domain or data are Python objects.

Settings stay plain text: each object gets a name that says what it was, and travels beside them.
"""

import hashlib
import os
import pickle
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from coevo.config.experiments import plan_run
from coevo.config.reading import Layer, merged, read_config
from coevo.errors import InputError
from coevo.lattice.built_in import ROLES
from coevo.lattice.run import IN_MEMORY, SpatialRun
from coevo.schema.settings import SchemaRun

MethodLike = str | Callable[..., Any] | Mapping[str, Any]
Objects = dict[str, Any]
OWN = "in-memory"  # the key in the config of a method or problem that the caller did not name
PROBLEM_KEYS, METHOD_KEYS = ("target", "inputs", "test"), ("parameters", "measurements")


class Problem(NamedTuple):
    name: str | None  # for tables and figures; None if the config chooses the problem
    entry: dict[str, Any] | None  # its keys, unless the config has them


class Planner:
    """Takes the keyword arguments of `coevo.run`, and plans any method and seed under them."""

    def __init__(self, config: Layer | None, experiment: str | None, **settings: Any) -> None:
        self.objects: Objects = {}
        self.experiment = experiment
        self.layers = [self._as_text(config) if isinstance(config, Mapping) else config or {}]
        self.of_method = {key: settings.pop(key) for key in METHOD_KEYS if key in settings}
        of_problem = {key: settings.pop(key) for key in PROBLEM_KEYS if key in settings}
        problem = _as_problem(settings.get("problem"))
        if problem.entry is not None:
            own = {"problem": OWN, "problems": {OWN: problem.entry | of_problem}}
            settings = merged({**settings, "problem": OWN}, own)
        elif of_problem:
            name = problem.name or self._default_problem()
            settings = merged(settings, {"problems": {name: of_problem}})
        self.problem, self.settings = problem, self._as_text(settings)

    @property
    def problem_name(self) -> str:
        return self.problem.name or self._default_problem()

    def _default_problem(self) -> str:
        """The experiment's problem if it names one, and otherwise the config's."""
        config = read_config(*self.layers)
        experiment = config.experiments.get(self.experiment or "")
        return next(iter(experiment.problems if experiment else ()), config.problem)

    def plan(
        self, method: MethodLike, seed: int, name: str | None = None
    ) -> SpatialRun | SchemaRun:
        definition: Mapping[str, Any]
        if isinstance(method, str):
            key, definition, name = method, {}, name or method
            if self.of_method:
                plan_run(key, seed, self.layers, self.experiment, self.settings)  # it must exist
        elif callable(method) or isinstance(method, Mapping):
            key, definition = OWN, {"host_fitness": method} if callable(method) else method
            name = name or self._name_of(definition)
        else:
            raise InputError(f"a method is a name, a function or a mapping, not {method!r}")
        settings = self.settings
        if definition := merged(definition, self.of_method):
            settings = merged(settings, self._as_text({"methods": {key: definition}}))
        run = plan_run(key, seed, self.layers, self.experiment, settings)
        return run.model_copy(update={"method": name}) if isinstance(run, SpatialRun) else run

    def _name_of(self, definition: Mapping[str, Any]) -> str:
        """The name of its first function, unless that would pass for a method of the config."""
        functions = [definition.get(role) for role in ROLES]
        name = getattr(next(filter(callable, functions), None), "__name__", "")
        if not name.isidentifier():
            return "own"
        return f"own_{name}" if name in read_config(*self.layers).methods else name

    def _as_text(self, layer: Mapping[str, Any]) -> dict[str, Any]:
        """A layer of config, with a name in the place of each object of a method or problem."""
        named = dict(layer)
        for section in ("methods", "problems"):
            if isinstance(entries := layer.get(section), Mapping):
                named[section] = {name: self._entry(entry) for name, entry in entries.items()}
        return named

    def _entry(self, entry: Any) -> Any:
        if not isinstance(entry, Mapping):
            return self._entry({"host_fitness": entry}) if callable(entry) else entry
        named = {}
        for key, value in entry.items():
            if key in METHOD_KEYS and isinstance(value, Mapping):
                value = {name: self._name(each) for name, each in value.items()}
            elif key in ("csv", "test", "domain") and isinstance(value, os.PathLike):
                value = os.fspath(value)
            elif key in (*ROLES, "data", "test", "domain"):
                value = self._name(value, plain=str | None)
            named[key] = value
        return named

    def _name(self, value: Any, plain: Any = None) -> Any:
        value = value.item() if isinstance(value, np.generic) else value
        if isinstance(value, plain) if plain else _is_json(value):
            return value
        name = IN_MEMORY + _described(value)
        while self.objects.setdefault(name, value) is not value:
            name += "'"
        return name


def _as_problem(problem: Any) -> Problem:
    """From any of the forms that `problem=` takes."""
    if problem is None or (isinstance(problem, str) and "." not in problem):  # only files have one
        return Problem(problem, None)
    if isinstance(problem, str | os.PathLike):
        entry = {"domain" if Path(problem).suffix == ".py" else "csv": problem}
    elif isinstance(problem, Mapping) and "random_hosts" not in problem:
        entry = dict(problem)
    else:
        is_data = isinstance(problem, tuple | list) or hasattr(problem, "shape")
        entry = {"data" if is_data else "domain": problem}
    source = entry.get("csv") or entry.get("domain")
    return Problem(Path(source).name if isinstance(source, str | os.PathLike) else OWN, entry)


def _is_json(value: Any) -> bool:
    if isinstance(value, dict):
        return all(isinstance(key, str) and _is_json(each) for key, each in value.items())
    if isinstance(value, list):
        return all(map(_is_json, value))
    return isinstance(value, str | int | None) or (isinstance(value, float) and np.isfinite(value))


def _described(value: Any) -> str:
    """A function by its name, and data by its shape and a digest."""
    first = value[0] if isinstance(value, tuple | list) and value else value
    if hasattr(first, "shape"):
        digest = hashlib.sha256()
        digest.update(pickle.dumps(value, 5, buffer_callback=lambda b: digest.update(b.raw())))
        return f"data of shape {first.shape}, digest {digest.hexdigest()[:16]}"
    return getattr(value, "__name__", None) or f"a {type(value).__name__}"
