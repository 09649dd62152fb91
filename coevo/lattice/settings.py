"""What defines a spatial run. The defaults are the thesis's."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, JsonValue, field_validator, model_validator

from coevo.errors import InputError
from coevo.lattice.variables import OUTCOME_NAMES, RESERVED_NAMES
from coevo.support.validation import Integer, Number, Probability, Section, Seed, unknown

FUNCTION_NAMES = ("+", "-", "*", "%", "sin", "cos", "exp", "log", "sqrt", "inv", "neg")
MAX_PROBLEMS = 10_000_000
MAX_VARIABLES = 1_000
MAX_TREE_SIZE = 10_000_000
# Every host is evaluated on every problem up to so many, or if its method asks for all anyway.
FEW_PROBLEMS, FEW_FOR_COMPLETE_METHODS = 4_096, 100_000
IN_MEMORY = "memory:"  # the start of a name that stands for a Python object
COMPLETE_FITNESSES = ("complete_error", "shared_credit", "boosted_complete_error")
SAMPLING = ("random_error", "boosted_sample_error", "boosted_complete_error")
BUILT_IN = {
    "host_fitness": (
        "local_error",
        "random_error",
        "global_error",
        "boosted_sample_error",
        *COMPLETE_FITNESSES,
    ),
    "parasite_fitness": ("own_host_error",),
    "selection": ("rank_selection",),
    "parasite_selection": ("rank_selection",),
    "host_variation": ("crossover_and_mutation",),
    "parasite_variation": ("parasite_mutation", "redrawn", "unchanged"),
}
KINDS_OF_PROBLEM = ({"formula", "variables"}, {"csv", "target"}, {"domain"})
TREE_SETTINGS = (
    *("functions", "constant_range", "constant_deviation", "initial_depth", "initial_root"),
    *("max_size", "held_out", "parasite_start", "parasite_step", "nearby_points"),
)


def _optional(default: Any = None) -> Any:
    """A setting that a history mentions only if it is used."""
    return Field(default=default, exclude_if=lambda value: value == default)


def _is_users(function: str) -> bool:
    return ".py:" in function or function.startswith(IN_MEMORY)


def _files(names: Iterable[str | None]) -> list[str]:
    return [name for name in names if name and not name.startswith(IN_MEMORY)]


class Settings(Section):
    """The algorithm's numbers and readings; `config/README.md` describes each."""

    generations: Annotated[Integer, Field(ge=0, le=1_000_000)] = 500
    lattice_size: Annotated[Integer, Field(ge=3, le=1_000)] = 50
    neighbourhood_radius: Annotated[Integer, Field(ge=1, le=5)] = 1
    tolerance: Annotated[Number, Field(ge=0)] = 0.01
    held_out: Annotated[Number, Field(ge=0, le=0.9)] = 0.0

    functions: tuple[str, ...] = ("+", "-", "*", "%")
    constant_range: tuple[Number, Number] | None = (-1.0, 1.0)
    constant_deviation: Annotated[Number, Field(gt=0)] | None = _optional()
    initial_depth: Annotated[Integer, Field(ge=1, le=10)] = 3
    initial_root: Literal["any", "function"] = "any"
    max_size: Annotated[Integer, Field(ge=1, le=MAX_TREE_SIZE)] = MAX_TREE_SIZE

    rank_probability: Annotated[Number, Field(gt=0, le=1)] = 0.5
    rank_ties: Literal["random", "neighbour_order", "smaller_tree"] = "random"
    crossover_rate: Probability = 0.4
    mutation_rate: Probability = 0.2
    variation: Literal["with_replacement", "independent"] = "with_replacement"
    sample_size: Annotated[Integer, Field(ge=1, le=1_000)] = 9

    parasite_start: tuple[Number, ...] | None = None
    parasite_mutation_rate: Probability = 0.1
    parasite_step: Annotated[Integer, Field(ge=1, le=MAX_PROBLEMS)] = 1
    nearby_points: Annotated[Integer, Field(ge=1, le=100)] = 8
    shuffle: Literal["none", "parasites", "both"] = "none"

    stable_generations: Annotated[Integer, Field(ge=0, le=1_000_000)] = 50
    stability: Literal["age", "lineage", "presence"] = "age"
    record: Literal["full", "summary"] = "full"

    @field_validator("functions")
    @classmethod
    def _known_functions(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        names = tuple("%" if name == "/" else name for name in names)
        for name in names:
            if name not in FUNCTION_NAMES:
                raise ValueError(unknown("function", name, FUNCTION_NAMES))
        if not names:
            raise ValueError(f"needs at least one of {', '.join(FUNCTION_NAMES)}")
        return tuple(name for name in FUNCTION_NAMES if name in names)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (side := 2 * self.neighbourhood_radius + 1) > self.lattice_size:
            raise ValueError(f"lattice_size must be at least {side}, the neighbourhood's side")
        if (largest := 2**self.initial_depth - 1) > self.max_size:
            raise ValueError(f"max_size must be at least {largest}, the largest initial tree")
        if self.constant_range and self.constant_range[0] > self.constant_range[1]:
            raise ValueError("constant_range must be [low, high]")
        if self.initial_root == "function" and self.initial_depth == 1:
            raise ValueError("initial_depth must be at least 2 when initial_root is function")
        return self

    @property
    def cells(self) -> int:
        return self.lattice_size**2


class ProblemSource(Section):
    """Where the problems come from: a formula, a data set, or a domain other than trees."""

    formula: Annotated[str, Field(max_length=10_000)] | None = None
    variables: dict[str, tuple[Number, ...]] = Field(default={}, max_length=MAX_VARIABLES)
    samples: Annotated[Integer, Field(ge=2, le=MAX_PROBLEMS)] | None = None

    csv: str | None = None
    target: str | None = None
    inputs: tuple[str, ...] = ()
    decimal: Literal[".", ","] = "."
    encoding: str = "utf-8-sig"

    data_seed: Seed = 0

    data: str | None = _optional()  # in memory
    test: str | None = _optional()
    domain: str | None = _optional()
    parameters: dict[str, JsonValue] = _optional({})
    monitor: Annotated[Integer, Field(ge=1, le=FEW_PROBLEMS)] = _optional(256)

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        kinds = ("formula", "variables", "csv", "target", "data", "domain")
        given = {key for key in kinds if getattr(self, key)}
        if given - {"target"} != {"data"} and given not in KINDS_OF_PROBLEM:
            raise ValueError("needs either formula and variables, or csv and target, or domain")
        if (self.samples and (self.csv or self.data)) or (self.inputs and not self.target):
            raise ValueError("samples goes with formula or domain, and inputs with csv")
        if self.parameters and not self.domain:
            raise ValueError("parameters go with domain")
        if self.test and (self.domain or not (self.target or self.test.startswith(IN_MEMORY))):
            raise ValueError("test goes with csv and target")
        if self.domain and not (self.domain == "density" or _is_users(f"{self.domain}:")):
            raise ValueError(unknown("domain", self.domain, ["density", "file.py"]))
        shape = ("low", "high") if self.samples else ("low", "high", "step")
        for name, span in self.variables.items():
            if len(span) != len(shape) or span[0] >= span[1] or min(span[2:], default=1) <= 0:
                raise ValueError(
                    f"variables.{name} must be [low, high, step] for a grid, or [low, high] "
                    "beside samples, with low below high and a positive step"
                )
        return self


class MethodSource(Section):
    """A method's functions, each a built-in name or `file.py:function`."""

    host_fitness: str | None = None
    parasite_fitness: str | None = None
    selection: str = "rank_selection"
    parasite_selection: str = "rank_selection"
    parameters: dict[str, JsonValue] = Field(default={})
    host_variation: str = _optional("crossover_and_mutation")
    parasite_variation: str | None = _optional()
    measurements: dict[str, str] = _optional({})

    @model_validator(mode="after")
    def _known_functions(self) -> Self:
        for role, name in self.functions.items():
            if name and name not in BUILT_IN[role] and not _is_users(name):
                raise ValueError(unknown(role, name, [*BUILT_IN[role], "file.py:function"]))
        for label, name in self.measurements.items():
            if label in RESERVED_NAMES | OUTCOME_NAMES or not (
                label.isidentifier() and label.isascii()
            ):
                raise ValueError(f"measurements: '{label}' is taken or is not a name")
            if not _is_users(name):
                raise ValueError(f"measurements.{label} must be file.py:function")
        if self.host_fitness is None and not _is_users(self.selection):
            raise ValueError("needs a host_fitness, or a selection of your own")
        if self.host_fitness in ("local_error", "global_error") and not self.has_parasites:
            raise ValueError(f"{self.host_fitness} needs parasites: add a parasite_fitness")
        return self

    @property
    def has_parasites(self) -> bool:
        return bool(self.parasite_fitness or self.parasite_variation)

    @property
    def functions(self) -> dict[str, str | None]:
        names = {role: getattr(self, role) for role in BUILT_IN}
        return names | {"parasite_variation": self.parasite_variation or "parasite_mutation"}

    @property
    def own_functions(self) -> list[str]:
        names = [*self.functions.values(), *self.measurements.values()]
        return [name for name in names if name and _is_users(name)]

    @property
    def files(self) -> list[str]:
        return sorted({name.rpartition(":")[0] for name in _files(self.own_functions)})


class SpatialRun(Settings):
    """Everything that decides a history."""

    engine: ClassVar[str] = "spatial"

    method: str
    seed: Seed
    definition: MethodSource
    problem: ProblemSource

    @model_validator(mode="after")
    def _one_test_set(self) -> Self:
        if self.held_out and self.problem.test:
            raise ValueError("give either a test set or held_out, not both")
        return self

    @property
    def own_domain(self) -> str | None:
        return None if self.problem.domain == "density" else self.problem.domain

    @property
    def code_files(self) -> list[str]:
        return [*self.definition.files, *_files([self.own_domain])]

    @property
    def files(self) -> list[str]:
        """The user's own files that the settings name."""
        return [*self.code_files, *_files([self.problem.csv, self.problem.test])]

    @property
    def asks_for_all_problems(self) -> bool:
        return self.definition.host_fitness in COMPLETE_FITNESSES

    def monitored(self, problems: int) -> int:
        """Of so many problems in all, how many every host is evaluated on."""
        few = FEW_FOR_COMPLETE_METHODS if self.asks_for_all_problems else FEW_PROBLEMS
        return problems if problems <= few else self.problem.monitor

    def refuse_tree_settings(self) -> None:
        for key in TREE_SETTINGS:
            if getattr(self, key) != Settings.model_fields[key].default:
                raise InputError(
                    f"{key} is a setting of trees, and means nothing to {self.problem.domain}; "
                    "put it under the settings of the problem that it is meant for"
                )

    def without_unused_settings(self) -> Self:
        """Reset the settings that the method never reads, so that changing them reruns nothing."""
        unused = []
        if not self.definition.own_functions and self.definition.host_fitness not in SAMPLING:
            unused += ["sample_size"]
        if not self.definition.has_parasites:
            unused += ["parasite_start", "parasite_mutation_rate"]
            unused += [] if self.definition.own_functions else ["parasite_step", "nearby_points"]
            unused += ["shuffle"] if self.shuffle == "parasites" else []
        return self.model_copy(update={key: Settings.model_fields[key].default for key in unused})
