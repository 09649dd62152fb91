"""The config file: its shape, and reading it. `config/README.md` describes every key."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, field_validator

from coevo.config.yaml_text import parse_yaml, read_yaml
from coevo.errors import InputError
from coevo.lattice.settings import IN_MEMORY, MethodSource, ProblemSource, Settings
from coevo.schema.settings import SchemaMethod
from coevo.support.locations import PROJECT
from coevo.support.validation import Integer, Number, Section, Seed, SeedCount

Layer = str | Path | Mapping[str, Any]  # a config file, or what one would hold
# A user may well choose these ordinary words as names. An entry of theirs that has one of the
# defining keys replaces the shipped one, since a mixture of the two is never what they mean.
YIELDING = {
    "experiments": ("methods", "confirmation mechanisms search challenge automata sorting"),
    "methods": ("host_fitness selection", "standard boosting thrifty"),
    "problems": ("formula csv data domain", "density"),
}


def _usable_in_paths(name: str) -> str:
    if not (name.isascii() and name.replace("-", "_").isidentifier()) or "__" in name:
        raise ValueError("a name has letters, digits, - and single _, and starts with a letter")
    return name


Name = Annotated[str, Field(max_length=60), AfterValidator(_usable_in_paths)]
Seeds = SeedCount | dict[str, SeedCount]  # for all methods, or for each


class Problem(ProblemSource):
    settings: dict[str, Any] = Field(default={})

    @field_validator("data")
    @classmethod
    def _not_a_file(cls, name: str | None) -> str | None:
        if name and not name.startswith(IN_MEMORY):
            raise ValueError("takes arrays or a DataFrame, from Python; name a file with csv")
        return name


class Experiment(Section):
    description: str = ""
    answer: (
        Literal["verdicts", "success_and_entropy", "costs", "performance", "networks"] | None
    ) = None
    methods: tuple[str, ...] = Field(min_length=1)
    problems: tuple[str, ...] = ()
    seeds: Seeds | None = None
    first_seed: Seed = 0
    settings: dict[str, Any] = Field(default={})
    variants: dict[Name, dict[str, Any]] = Field(default={})
    sweep: dict[str, Annotated[list[Any], Field(min_length=1)]] = Field(default={})


class SchemaExperiment(Section):
    methods: tuple[SchemaMethod, ...] = Field(min_length=1)
    seeds: SeedCount
    first_seed: Seed = 0
    settings: dict[str, Any] = Field(default={})


class TheoremTest(Section):
    tracked_seeds: SeedCount
    seeds: SeedCount
    generations: tuple[Annotated[Integer, Field(ge=0)], ...] = Field(min_length=1)
    batches: Annotated[Integer, Field(ge=2, le=1_000)]
    batch_size: Annotated[Integer, Field(ge=1, le=10_000)]


class Config(Settings):
    results_dir: Annotated[str, Field(pattern=r"^[^{}]+$")]
    seeds: SeedCount
    problem: str
    high_quality: Annotated[Number, Field(gt=0)]
    verify_seeds: SeedCount | None
    reference_dir: str | None
    reference_studies: tuple[str, ...]
    methods: dict[Name, MethodSource]
    problems: dict[Name, Problem]
    experiments: dict[Name, Experiment]
    schema_experiments: dict[Name, SchemaExperiment]
    theorem_test: TheoremTest

    @property
    def all_schema_experiments(self) -> dict[str, SchemaExperiment]:
        """Each bit-string experiment, and its twin on the seeds of the study `confirmation`."""
        fresh = {"first_seed": self.experiments["confirmation"].first_seed}
        own = self.schema_experiments
        return {f"confirmation_{k}": v.model_copy(update=fresh) for k, v in own.items()} | own

    @property
    def results(self) -> str:
        return Path(self.results_dir).expanduser().as_posix()


def read_config(*layers: Layer) -> Config:
    return Config.checked(layered(*layers))


def layered(*layers: Layer) -> dict[str, Any]:
    """The default config under each layer in turn. A key keeps its place, and new ones go last."""
    data = _defaults()
    for layer in layers:
        data = laid_over(data, layer if isinstance(layer, Mapping) else read_yaml(Path(layer)))
    return data


def laid_over(data: Mapping[str, Any], layer: Mapping[str, Any]) -> dict[str, Any]:
    result = merged(data, layer)
    for section, (defining_keys, names) in YIELDING.items():
        entries = layer.get(section)
        for name in set(names.split()) & set(entries if isinstance(entries, Mapping) else ()):
            own = layer[section][name]
            is_shipped = data[section][name] == _defaults()[section][name]
            if is_shipped and isinstance(own, Mapping) and own.keys() & defining_keys.split():
                result[section][name] = own
    return result


@cache
def _defaults() -> dict[str, Any]:
    return read_yaml(PROJECT / "config" / "config.yaml")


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
