"""Expand the config's experiments into runs."""

import hashlib
import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from coevo.config.model import Config, Experiment, Seeds
from coevo.config.names import JUDGES, check_labels
from coevo.config.reading import PARAMETER, Layer, read_config
from coevo.config.runs import parameter_keys, schema_run, spatial_run
from coevo.domains.catalogue import AllSettings
from coevo.errors import InputError
from coevo.lattice.run import SpatialRun
from coevo.schema.settings import SCHEMA_METHODS, SchemaRun
from coevo.support.validation import Section, named, unknown

THESIS_PROBLEM = "pagie"
MAX_CONDITIONS = 10_000
MOST_PANELS = 36  # the conditions that an experiment's figures show
LONGEST_NAME = 120


class _Selection(Section):
    """What a variant may choose besides settings."""

    methods: tuple[str, ...] = Field(min_length=1)
    seeds: Seeds


@dataclass(frozen=True)
class Condition:
    """One problem under one choice of settings: a folder of histories."""

    name: str
    labels: dict[str, str]  # its problem, variant and swept values
    runs: dict[str, SpatialRun]  # by method, with seed 0
    seeds: dict[str, range]  # by method
    # By method, the first condition with the same runs: one that ignores what varies runs once.
    folders: dict[str, str]

    def run(self, method: str, seed: int) -> SpatialRun:
        return self.runs[method].model_copy(update={"seed": seed})

    def own_runs(self, most_seeds: int | None = None) -> int:
        """The number of histories in this condition's own folder."""
        own = [method for method, folder in self.folders.items() if folder == self.name]
        return sum(len(self.seeds[method][:most_seeds]) for method in own)


def conditions(config: Config, name: str) -> list[Condition]:
    """The conditions of an experiment: problems × variants × swept values."""
    experiment, place = named(config.experiments, "experiment", name), ("experiments", name)
    found: list[Condition] = []
    first_with: dict[tuple[str, range], str] = {}
    for folder, labels, changes in _combinations(config, experiment, name):
        own = _Selection.checked({key: changes.pop(key) for key in _Selection.model_fields}, *place)
        if isinstance(counts := own.seeds, int):
            counts = dict.fromkeys(own.methods, counts)
        first = experiment.first_seed
        seeds = {m: range(first, first + counts.get(m, config.seeds)) for m in own.methods}
        problem, measured = labels["problem"], experiment.measurements
        runs = {
            method: spatial_run(config, method, problem, changes, *place, measurements=measured)
            for method in own.methods
        }
        folders = {
            method: first_with.setdefault((run.model_dump_json(), seeds[method]), folder)
            for method, run in runs.items()
        }
        _refuse_shared_folders((method, f"the method {method} of {name}") for method in runs)
        found.append(Condition(folder, labels, runs, seeds, folders))
    _refuse_shared_folders((each.name, f"the experiment {name}") for each in found)

    shared = {"seeds": experiment.seeds, **experiment.settings, **experiment.sweep}
    every_run = [run for each in found for run in each.runs.values()]
    _refuse_idle_keys(shared, every_run, *place)
    check_labels(experiment.labels, (run.method for run in every_run), f"experiments.{name}.labels")
    judges = {key: 0 for run in every_run for key in run.definition.measurements}
    if experiment.judge_by not in (None, *(allowed := ["success", *JUDGES, *judges])):
        message = unknown("measure", experiment.judge_by, allowed)
        raise InputError(f"experiments.{name}.judge_by: {message}")
    for variant, keys in experiment.variants.items():
        within = [each.runs.values() for each in found if each.labels["variant"] == variant]
        _refuse_idle_keys(keys, list(itertools.chain(*within)), *place, "variants", variant)
    return found


def experiment_of_folders(config: Config) -> dict[str, str]:
    """The experiment that each folder of histories belongs to. No two may share one."""
    folders = [
        (folder, name)
        for name, experiment in config.experiments.items()
        for folder, _, _ in _combinations(config, experiment, name)
    ]
    _refuse_shared_folders((name, f"the experiment {name}") for name in config.experiments)
    owners = [(name, f"the bit-string experiment {name}") for name in config.schema_experiments]
    _refuse_shared_folders(
        owners + [(folder, f"the experiment {name}") for folder, name in folders]
    )
    return dict(folders)


def plan_run(
    method: str,
    seed: int,
    layers: Iterable[Layer] = (),
    experiment: str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> SpatialRun | SchemaRun:
    """One run, alone or as the workflow plans it for an experiment. `settings` come last."""
    layers, settings = list(layers), dict(settings or {})
    if method in SCHEMA_METHODS and method not in (config := read_config(*layers)).methods:
        name = experiment or "false_peaks"
        on_strings = named(config.schema_experiments, "experiment", name)
        every_seed = schema_run(on_strings, name, method, settings)
        return SchemaRun.checked({**dict(every_seed), "first_seed": seed, "seeds": 1})

    if "seeds" in settings:
        raise InputError("seeds is a key of experiments; a single run takes a seed")
    given = settings.pop("parameters") if isinstance(settings.get("parameters"), Mapping) else {}
    parameters = {PARAMETER + name: value for name, value in given.items()}
    config = read_config(*layers, settings)
    named({**config.methods, **dict.fromkeys(SCHEMA_METHODS)}, "method", method)
    problem = config.problem
    changes: dict[str, Any] = {}
    measured: dict[str, str] = {}
    if experiment:
        definition = named(config.experiments, "experiment", experiment)
        (_, labels, changes), *others = _combinations(config, definition, experiment)
        if others:
            raise InputError(
                f"{experiment} has several problems, variants or swept values, and a run has one; "
                "leave the experiment out, and give the settings themselves"
            )
        measured = definition.measurements
        problem = config.problem if "problem" in settings else labels["problem"]
        changes = {key: changes[key] for key in changes if key not in _Selection.model_fields}
    changes |= {key: value for key, value in settings.items() if key in AllSettings.model_fields}
    run = spatial_run(config, method, problem, changes | parameters, measurements=measured)
    _refuse_idle_keys(parameters, [run])
    return run.checked({**dict(run), "seed": seed})


def _refuse_idle_keys(keys: Mapping[str, Any], runs: list[SpatialRun], *place: str) -> None:
    """A parameter, or a method's count of seeds, must concern one of the runs."""
    declared = set().union(*map(parameter_keys, runs))
    for key in keys:
        if key.startswith(PARAMETER) and key not in declared:
            raise InputError(
                f"{'.'.join(place) or key}: no method declares the parameter "
                f"'{key.removeprefix(PARAMETER)}' in these runs, nor does a problem"
            )
    for method in keys["seeds"] if isinstance(keys.get("seeds"), Mapping) else ():
        named({run.method: run for run in runs}, "method", method, *place, "seeds")


def _combinations(
    config: Config, experiment: Experiment, name: str
) -> Iterator[tuple[str, dict[str, str], dict[str, Any]]]:
    """Each condition's folder, its labels, and what it changes."""
    problems = experiment.problems or [config.problem]
    axes = [problems, list(experiment.variants) or [""], *experiment.sweep.values()]
    if math.prod(map(len, axes)) > MAX_CONDITIONS:
        raise InputError(
            f"experiments.{name}: its problems, variants and swept values make more than the "
            f"limit of {MAX_CONDITIONS:,} combinations"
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
