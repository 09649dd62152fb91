"""Expand the config's experiments into runs."""

import hashlib
import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from coevo.config.reading import Config, Experiment, Layer, Seeds, laid_over, layered
from coevo.errors import InputError
from coevo.lattice.settings import ProblemSource, Settings, SpatialRun
from coevo.schema.settings import SCHEMA_METHODS, SchemaRun, SchemaSettings
from coevo.support.validation import Section, named

THESIS_PROBLEM = "pagie"
PARAMETER = "parameters."  # the prefix of a key that sets a parameter of a method or a domain
MAX_POINTS = 10_000
MOST_PANELS = 36  # the points that an experiment's figures show
LONGEST_NAME = 120


class _Selection(Section):
    """What a variant may choose besides settings."""

    methods: tuple[str, ...] = Field(min_length=1)
    seeds: Seeds


@dataclass(frozen=True)
class Point:
    """One problem under one choice of settings: a folder of histories."""

    name: str
    labels: dict[str, str]  # its problem, variant and swept values
    runs: dict[str, SpatialRun]  # by method, with seed 0
    seeds: dict[str, range]  # by method
    # By method, the first point with the same runs. A method that ignores what varies runs once.
    folders: dict[str, str]

    def run(self, method: str, seed: int) -> SpatialRun:
        return self.runs[method].model_copy(update={"seed": seed})

    def own_runs(self, most_seeds: int | None = None) -> int:
        """The number of histories in this point's own folder."""
        own = [method for method, folder in self.folders.items() if folder == self.name]
        return sum(len(self.seeds[method][:most_seeds]) for method in own)


def spatial_run(
    config: Config, method: str, problem: str, changes: Mapping[str, Any], *place: str
) -> SpatialRun:
    """A run with seed 0. `changes` override the problem's settings, and those the top level's."""
    definition = named(config.methods, "method", method, *place)
    source = named(config.problems, "problem", problem, *place)
    values = {**config.model_dump(include=set(Settings.model_fields)), **source.settings, **changes}
    parameters, of_domain = dict(definition.parameters), dict(source.parameters)
    declaring: list[Any] = [*config.methods.values(), *config.problems.values()]
    for key in [key for key in values if key.startswith(PARAMETER)]:
        value = values.pop(key)
        if (name := key.removeprefix(PARAMETER)) in parameters:
            parameters[name] = value
        elif name in of_domain:
            of_domain[name] = value
        elif not any(name in other.parameters for other in declaring):
            raise InputError(
                f"{'.'.join(place) or key}: no method declares the parameter '{name}', "
                "nor does a problem"
            )
    fields = {
        **dict(Settings.checked(values, *place)),
        "method": method,
        "seed": 0,
        "definition": {**dict(definition), "parameters": parameters},
        "problem": source.model_dump(include=set(ProblemSource.model_fields))
        | {"parameters": of_domain},
    }
    return SpatialRun.checked(fields, *place).without_unused_settings()


def points(config: Config, name: str) -> list[Point]:
    """The points of an experiment: problems × variants × swept values."""
    experiment, place = named(config.experiments, "experiment", name), ("experiments", name)
    found: list[Point] = []
    first_with: dict[tuple[str, range], str] = {}
    for folder, labels, changes in _combinations(config, experiment, name):
        own = _Selection.checked({key: changes.pop(key) for key in _Selection.model_fields}, *place)
        if isinstance(counts := own.seeds, int):
            counts = dict.fromkeys(own.methods, counts)
        for method in counts:
            named(config.methods, "method", method, *place)
        first = experiment.first_seed
        seeds = {m: range(first, first + counts.get(m, config.seeds)) for m in own.methods}
        runs = {m: spatial_run(config, m, labels["problem"], changes, *place) for m in own.methods}
        folders = {
            method: first_with.setdefault((run.model_dump_json(), seeds[method]), folder)
            for method, run in runs.items()
        }
        _refuse_shared_folders((method, f"the method {method} of {name}") for method in runs)
        found.append(Point(folder, labels, runs, seeds, folders))
    _refuse_shared_folders((point.name, f"the experiment {name}") for point in found)
    return found


def plan_run(
    method: str,
    seed: int,
    layers: Iterable[Layer] = (),
    experiment: str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> SpatialRun | SchemaRun:
    """One run, alone or as the workflow plans it for an experiment. `settings` come last."""
    data, settings = layered(*layers), settings or {}
    if method in SCHEMA_METHODS and method not in (config := Config.checked(data)).methods:
        run = schema_run(config, experiment or "false_peaks", method, settings)
        return SchemaRun.checked({**dict(run), "first_seed": seed, "seeds": 1})

    if "seeds" in settings:
        raise InputError("seeds is a key of experiments; a single run takes a seed")
    given = settings.get("parameters")
    parameters = given if isinstance(given, Mapping) else {}
    settings = {k: v for k, v in settings.items() if k != "parameters" or v is not parameters}
    config = Config.checked(laid_over(data, settings))
    named({**config.methods, **dict.fromkeys(SCHEMA_METHODS)}, "method", method)
    problem = config.problem
    changes: dict[str, Any] = {}
    if experiment:
        definition = named(config.experiments, "experiment", experiment)
        (_, labels, changes), *others = _combinations(config, definition, experiment)
        if others:
            raise InputError(
                f"{experiment} has several problems, variants or swept values, and a run has one; "
                "leave the experiment out, and give the settings themselves"
            )
        problem = config.problem if "problem" in settings else labels["problem"]
        changes = {key: changes[key] for key in changes if key not in _Selection.model_fields}
    changes |= {key: value for key, value in settings.items() if key in Settings.model_fields}
    changes |= {PARAMETER + name: value for name, value in parameters.items()}
    return SpatialRun.checked({**dict(spatial_run(config, method, problem, changes)), "seed": seed})


def all_points(config: Config) -> dict[str, list[Point]]:
    """The points of every experiment, each with a folder of its own."""
    found = {name: points(config, name) for name in config.experiments}
    _refuse_shared_folders((name, f"the experiment {name}") for name in found)
    owners = [(name, f"the bit-string experiment {name}") for name in config.all_schema_experiments]
    owners += [(point.name, f"the experiment {name}") for name in found for point in found[name]]
    _refuse_shared_folders(owners)
    return found


def schema_run(config: Config, name: str, method: str, changes: Mapping[str, Any]) -> SchemaRun:
    """All seeds of one method of a bit-string experiment."""
    experiment = named(config.all_schema_experiments, "experiment", name)
    place = ("schema_experiments", name, "settings")
    settings = SchemaSettings.checked({**experiment.settings, **changes}, *place)
    seeds = experiment.model_dump(include={"seeds", "first_seed"})
    run = SchemaRun.checked({**dict(settings), "method": method, **seeds}, *place)
    return run.without_unused_settings()


def _combinations(
    config: Config, experiment: Experiment, name: str
) -> Iterator[tuple[str, dict[str, str], dict[str, Any]]]:
    """Each point's folder, its labels, and what it changes."""
    problems = experiment.problems or [config.problem]
    axes = [problems, list(experiment.variants) or [""], *experiment.sweep.values()]
    if math.prod(map(len, axes)) > MAX_POINTS:
        raise InputError(
            f"experiments.{name}: its problems, variants and swept values make more than the "
            f"limit of {MAX_POINTS:,} combinations"
        )
    shared = {"methods": experiment.methods, "seeds": experiment.seeds or config.seeds}
    for problem, variant, *values in itertools.product(*axes):
        swept = dict(zip(experiment.sweep, values, strict=True))
        texts = {key: _as_text(value) for key, value in swept.items()}
        parts = [name, problem if problem != THESIS_PROBLEM else "", variant]
        parts += [f"{key}~{text}" for key, text in sorted(texts.items())]
        yield (
            _folder_name("__".join(filter(None, parts))),
            {"problem": problem, **({"variant": variant} if variant else {}), **texts},
            {**shared, **experiment.settings, **experiment.variants.get(variant, {}), **swept},
        )


def _refuse_shared_folders(owners: Iterable[tuple[str, str]]) -> None:
    """Takes each folder and its owner. Case is ignored, as macOS and Windows ignore it."""
    taken: dict[str, str] = {}
    for folder, owner in owners:
        if other := taken.get(folder.casefold()):
            if other == owner:
                raise InputError(f"{owner}: {folder} is listed twice")
            raise InputError(f"{other} and {owner} would share the folder {folder}; rename one")
        taken[folder.casefold()] = owner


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
