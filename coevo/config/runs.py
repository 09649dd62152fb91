"""From a config to single runs."""

from collections.abc import Mapping
from typing import Any

from coevo.config.model import Config, SchemaExperiment
from coevo.config.reading import PARAMETER, problem_source
from coevo.domains.catalogue import AllSettings, classes_for
from coevo.errors import InputError
from coevo.lattice.run import SpatialRun
from coevo.schema.settings import SchemaRun, SchemaSettings
from coevo.support.validation import named


def spatial_run(
    config: Config,
    method: str,
    problem: str,
    changes: Mapping[str, Any],
    *place: str,
    measurements: Mapping[str, str] | None = None,
) -> SpatialRun:
    """A run with seed 0. `changes` override the problem's settings, and those the top level's.

    `measurements` join the method's own.
    A parameter that neither the method nor the domain has is left for the caller to judge.
    """
    definition = named(config.methods, "method", method, *place).model_dump()
    entry = dict(named(config.problems, "problem", problem, *place))
    top = config.model_dump(include=set(AllSettings.model_fields))
    values, prefix = {**top, **entry.get("settings", {}), **changes}, f"{'.'.join(place)}: "
    for name, function in (measurements or {}).items():
        if definition["measurements"].setdefault(name, function) != function:
            raise InputError(
                f"{prefix * bool(place)}the experiment and the method {method} have different "
                f"measurements called '{name}'; rename one"
            )
    for key in [key for key in values if key.startswith(PARAMETER)]:
        name, value = key.removeprefix(PARAMETER), values.pop(key)
        owners = [each for each in (definition, entry) if name in each.get("parameters", ())]
        if len(owners) > 1:
            raise InputError(
                f"{prefix * bool(place)}{key} could be that of the method {method} or of the "
                f"problem {problem}; rename one of the two parameters"
            )
        for owner in owners:
            owner["parameters"] = owner["parameters"] | {name: value}

    kind, source = classes_for(entry)[0], problem_source(entry, "problems", problem)
    settings = dict(AllSettings.checked(values, *place))
    for key in [key for key in settings if key not in kind.model_fields]:
        if settings.pop(key) != AllSettings.model_fields[key].default:
            raise InputError(
                f"{key} is a setting of another domain, and means nothing to {problem}; "
                "put it under the settings of the problem that it is meant for"
            )
    fields = {**settings, "method": method, "seed": 0, "definition": definition, "problem": source}
    return kind.checked(fields, *place).without_unused_settings()


def parameter_keys(run: SpatialRun) -> set[str]:
    """The keys that set the parameters of a run's method and domain."""
    names = [*run.definition.parameters, *dict(run.problem).get("parameters", ())]
    return {PARAMETER + name for name in names}


def schema_run(
    experiment: SchemaExperiment, name: str, method: str, changes: Mapping[str, Any]
) -> SchemaRun:
    """All seeds of one method of a bit-string experiment."""
    place = ("schema_experiments", name, "settings")
    settings = SchemaSettings.checked({**experiment.settings, **changes}, *place)
    seeds = experiment.model_dump(include={"seeds", "first_seed"})
    run = SchemaRun.checked({**dict(settings), "method": method, **seeds}, *place)
    return run.without_unused_settings()
