"""Expand the config's experiments into runs."""

import hashlib
import itertools
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from coevo.config.lattice import ProblemSource, Settings, SpatialRun
from coevo.config.reading import Config, Experiment
from coevo.config.schema import SCHEMA_METHODS, SchemaRun, SchemaSettings
from coevo.config.validation import unknown
from coevo.errors import InputError

THESIS_PROBLEM = "pagie"
PARAMETER = "parameters."  # the prefix of a key that sets a method's parameter
MAX_POINTS = 10_000
LONGEST_NAME = 120


@dataclass(frozen=True)
class Point:
    """One problem under one choice of settings: a folder of histories."""

    name: str
    labels: dict[str, str]  # its problem, variant and swept values
    runs: dict[str, SpatialRun]  # by method, with seed 0
    seeds: range

    def run(self, method: str, seed: int) -> SpatialRun:
        return self.runs[method].model_copy(update={"seed": seed})


def spatial_run(
    config: Config, method: str, problem: str, changes: Mapping[str, Any], *place: str
) -> SpatialRun:
    """A run with seed 0. `changes` override the problem's settings, and those the top level's."""
    definition = _named(config.methods, "method", method, place)
    source = _named(config.problems, "problem", problem, place)
    values = {**config.model_dump(include=set(Settings.model_fields)), **source.settings, **changes}
    parameters = dict(definition.parameters)
    for key in [key for key in values if key.startswith(PARAMETER)]:
        value = values.pop(key)
        if (name := key.removeprefix(PARAMETER)) in parameters:
            parameters[name] = value
        elif not any(name in other.parameters for other in config.methods.values()):
            raise InputError(f"{'.'.join(place)}: no method declares the parameter '{name}'")
    fields = {
        **dict(Settings.checked(values, *place)),
        "method": method,
        "seed": 0,
        "definition": {**dict(definition), "parameters": parameters},
        "problem": source.model_dump(include=set(ProblemSource.model_fields)),
    }
    return SpatialRun.checked(fields, *place).without_unused_settings()


def points(config: Config, name: str) -> list[Point]:
    """The points of an experiment: problems × variants × swept values."""
    experiment, place = _named(config.experiments, "experiment", name, ()), ("experiments", name)
    first = experiment.first_seed
    seeds = range(first, first + (experiment.seeds or config.seeds))
    found: dict[str, Point] = {}
    for problem, variant, swept in _combinations(config, experiment, name):
        changes = {**experiment.settings, **experiment.variants.get(variant, {}), **swept}
        methods = changes.pop("methods", experiment.methods)
        if not isinstance(methods, list | tuple) or not methods:
            raise InputError(f"experiments.{name}: a variant's methods must be a list of names")
        runs = {method: spatial_run(config, method, problem, changes, *place) for method in methods}
        values = {key: _as_text(value) for key, value in swept.items()}
        parts = [name, problem if problem != THESIS_PROBLEM else "", variant]
        parts += [f"{key}~{value}" for key, value in sorted(values.items())]
        labels = {"problem": problem, **({"variant": variant} if variant else {}), **values}
        point = Point(_folder_name("__".join(filter(None, parts))), labels, runs, seeds)
        if found.setdefault(point.name, point) is not point:
            raise InputError(f"experiments.{name}: the point {point.name} is listed twice")
    return list(found.values())


def schema_run(config: Config, name: str, method: str, changes: Mapping[str, Any]) -> SchemaRun:
    """All seeds of one method of a bit-string experiment."""
    experiment = _named(config.schema_experiments, "experiment", name, ())
    place = ("schema_experiments", name, "settings")
    settings = SchemaSettings.checked({**experiment.settings, **changes}, *place)
    run = SchemaRun.checked({**dict(settings), "method": method, "seeds": experiment.seeds}, *place)
    return run.without_unused_settings()


def single_run(
    config: Config, method: str, seed: int, experiment: str | None, changes: Mapping[str, Any]
) -> SpatialRun | SchemaRun:
    """One run, alone or as an experiment has it. `changes` have the last word."""
    _named({**config.methods, **dict.fromkeys(SCHEMA_METHODS)}, "method", method, ())
    if method not in config.methods:
        run = schema_run(config, experiment or "false_peaks", method, changes)
        return SchemaRun.checked({**dict(run), "first_seed": seed, "seeds": 1})
    settings = {key: value for key, value in changes.items() if key in Settings.model_fields}
    problem = config.problem
    if experiment:
        if len(expanded := points(config, experiment)) > 1:
            raise InputError(
                f"{experiment} has several points; give the settings of the one to run"
            )
        settings = {**config.experiments[experiment].settings, **settings}
        problem = changes.get("problem", expanded[0].labels["problem"])
    return SpatialRun.checked(
        {**dict(spatial_run(config, method, problem, settings)), "seed": seed}
    )


def _combinations(
    config: Config, experiment: Experiment, name: str
) -> Iterator[tuple[str, str, dict[str, Any]]]:
    problems = experiment.problems or [config.problem]
    axes = [problems, list(experiment.variants) or [""], *experiment.sweep.values()]
    if math.prod(map(len, axes)) > MAX_POINTS:
        raise InputError(f"experiments.{name}: more than the limit of {MAX_POINTS:,} points")
    for problem, variant, *values in itertools.product(*axes):
        yield problem, variant, dict(zip(experiment.sweep, values, strict=True))


def _named(entries: Mapping[str, Any], kind: str, name: str, place: tuple[str, ...]) -> Any:
    if name not in entries:
        prefix = f"{'.'.join(place)}: " if place else ""
        raise InputError(prefix + unknown(kind, name, entries))
    return entries[name]


def _as_text(value: Any) -> str:
    """One spelling for a value, whether YAML read it as a number or as text."""
    if isinstance(value, list | tuple):
        return " ".join(map(_as_text, value))
    try:
        return repr(float(str(value))).removesuffix(".0")
    except ValueError:
        return str(value)


def _folder_name(text: str) -> str:
    """The text itself if every file system takes it; otherwise a digest keeps it distinct."""
    safe = re.sub(r"[^A-Za-z0-9_.~-]+", "-", text)[:LONGEST_NAME]
    return safe if safe == text else f"{safe}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
