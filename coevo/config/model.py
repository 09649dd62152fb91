"""The shape of a config. `config/README.md` describes every key."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from coevo.domains.catalogue import AllSettings
from coevo.lattice.run import MethodSource
from coevo.schema.settings import SchemaMethod
from coevo.support.validation import Integer, Number, Section, Seed, SeedCount


def _usable_in_paths(name: str) -> str:
    if not (name.isascii() and name.replace("-", "_").isidentifier()) or "__" in name:
        raise ValueError("a name has letters, digits, - and single _, and starts with a letter")
    return name


Name = Annotated[str, Field(max_length=60), AfterValidator(_usable_in_paths)]
Seeds = SeedCount | dict[str, SeedCount]  # for all methods, or for each


class Experiment(Section):
    description: str = ""
    methods: tuple[str, ...] = Field(min_length=1)
    problems: tuple[str, ...] = ()
    seeds: Seeds | None = None
    first_seed: Seed = 0
    settings: dict[str, Any] = Field(default={})
    variants: dict[Name, dict[str, Any]] = Field(default={})
    sweep: dict[str, Annotated[list[Any], Field(min_length=1)]] = Field(default={})
    measurements: dict[str, str] = Field(default={})  # for all its methods
    labels: dict[str, str] = Field(default={})  # by method
    judge_by: str | None = None
    study: str | None = None  # the folder of the shipped study that defines it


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


class Config(AllSettings):
    results_dir: Annotated[str, Field(pattern=r"^[^{}]+$")]
    seeds: SeedCount
    problem: str
    high_quality: Annotated[Number, Field(gt=0)]
    verify_seeds: SeedCount | None
    reference_dir: str | None
    reference_studies: tuple[str, ...]
    methods: dict[Name, MethodSource]
    problems: dict[Name, dict[str, Any]]  # each is checked by its domain
    experiments: dict[Name, Experiment]
    schema_experiments: dict[Name, SchemaExperiment]
    theorem_test: TheoremTest

    @property
    def results(self) -> str:
        return Path(self.results_dir).expanduser().as_posix()
