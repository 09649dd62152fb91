"""Reading a config: the shipped files, under the user's files and assignments."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from coevo.config.model import Config, Experiment
from coevo.config.yaml_text import parse_yaml, read_yaml
from coevo.domains.catalogue import AllSettings, classes_for
from coevo.errors import InputError
from coevo.lattice.run import MethodSource, ProblemSource
from coevo.support.locations import PROJECT
from coevo.support.validation import unknown

Layer = str | Path | Mapping[str, Any]  # a config file, or what one would hold
PARAMETER = "parameters."  # the prefix of a key that sets a parameter of a method or a domain


def read_config(*layers: Layer) -> Config:
    """The shipped config under each layer in turn. A key keeps its place, and new ones go last."""
    own: dict[str, Any] = {}
    for layer in layers:
        own = merged(own, layer if isinstance(layer, Mapping) else read_yaml(Path(layer)))
    data = merged(_shipped(), own)
    for section, check in (
        ("experiments", Experiment.checked),
        ("methods", MethodSource.checked),
        ("problems", problem_source),
    ):
        for name, entry in own[section].items() if isinstance(own.get(section), Mapping) else ():
            with suppress(InputError):  # then it changes single keys, and is no full definition
                check(entry)
                data[section][name] = entry
    config = Config.checked(data)
    for name in own.get("problems", ()):
        problem_source(config.problems[str(name)], "problems", str(name))
    return config


def problem_source(entry: Any, *place: str) -> ProblemSource:
    """A problem's entry without its `settings`, checked by its domain."""
    where = ".".join(place)
    if not isinstance(entry, Mapping) or not isinstance(entry.get("settings", {}), Mapping):
        raise InputError(f"{where}: a problem and its settings are mappings")
    for key in entry.get("settings", ()):
        if key not in AllSettings.model_fields and not str(key).startswith(PARAMETER):
            raise InputError(f"{where}.settings: {unknown('key', key, AllSettings.model_fields)}")
    _, source = classes_for(entry)
    return source.checked({key: entry[key] for key in entry if key != "settings"}, *place)


@cache
def _shipped() -> dict[str, Any]:
    """The two papers, the benchmark problems, and each study."""
    data = merged(*(read_yaml(PROJECT / "config" / f"{n}.yaml") for n in ("config", "benchmarks")))
    for path in sorted(PROJECT.glob("studies/*/config.yaml")):
        folder, study = path.parent.name, read_yaml(path)
        for experiment in study["experiments"].values():
            experiment["study"] = folder
        data = merged(data, study | {"reference_studies": [*data["reference_studies"], folder]})
    return data


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for key, value in changes.items():
        both = isinstance(value, Mapping) and isinstance(result.get(key), Mapping)
        result[key] = merged(result[key], value) if both else value
    return result


def parse_assignments(assignments: Iterable[str], option: str = "--set") -> dict[str, Any]:
    """A mapping from texts such as `generations=100` or `problems.pagie.formula=x*y`."""
    data: dict[str, Any] = {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"{option} takes KEY=VALUE, not '{assignment}'")
        value = parse_yaml(text, f"{option} {key}")
        for part in reversed(key.strip().split(".")):
            value = {part: value}
        data = merged(data, value)
    return data
