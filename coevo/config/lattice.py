"""What defines a spatial run. The defaults are the thesis's."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, JsonValue, field_validator, model_validator

from coevo.config.validation import Integer, Number, Probability, Section, Seed, unknown

FUNCTION_NAMES = ("+", "-", "*", "%", "sin", "cos", "exp", "log", "sqrt", "inv", "neg")
MAX_PROBLEMS = 100_000
MAX_VARIABLES = 1_000
MAX_TREE_SIZE = 10_000_000
HOST_FITNESSES = ("local_error", "complete_error", "random_error", "global_error", "shared_credit")
PARASITE_FITNESSES = ("own_host_error",)
SELECTIONS = ("rank_selection",)


def _optional(default: Any = None) -> Any:
    """A setting that a history mentions only if it is used."""
    return Field(default=default, exclude_if=lambda value: value == default)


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
    """Where the problems come from: a formula on a grid or on samples, or a CSV file."""

    formula: Annotated[str, Field(max_length=10_000)] | None = None
    variables: dict[str, tuple[Number, ...]] = Field(default={}, max_length=MAX_VARIABLES)
    samples: Annotated[Integer, Field(ge=2, le=MAX_PROBLEMS)] | None = None

    csv: str | None = None
    target: str | None = None
    inputs: tuple[str, ...] = ()
    decimal: Literal[".", ","] = "."
    encoding: str = "utf-8-sig"

    data_seed: Seed = 0

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        given = {key for key in ("formula", "variables", "csv", "target") if getattr(self, key)}
        if given not in ({"formula", "variables"}, {"csv", "target"}):
            raise ValueError("needs either formula and variables, or csv and target")
        if (self.csv and self.samples) or (self.formula and self.inputs):
            raise ValueError("samples goes with formula, and inputs with csv")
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

    @model_validator(mode="after")
    def _known_functions(self) -> Self:
        built_in = (HOST_FITNESSES, PARASITE_FITNESSES, SELECTIONS, SELECTIONS)
        for (role, name), allowed in zip(self.functions.items(), built_in, strict=True):
            if name and name not in allowed and ".py:" not in name:
                raise ValueError(unknown(role, name, [*allowed, "file.py:function"]))
        if self.host_fitness is None and self.selection in SELECTIONS:
            raise ValueError("needs a host_fitness, or a selection of your own")
        if self.host_fitness in ("local_error", "global_error") and not self.parasite_fitness:
            raise ValueError(f"{self.host_fitness} needs parasites: add a parasite_fitness")
        return self

    @property
    def functions(self) -> dict[str, str | None]:
        return self.model_dump(exclude={"parameters"})

    @property
    def files(self) -> list[str]:
        names = self.functions.values()
        return sorted({name.rpartition(":")[0] for name in names if name and ".py:" in name})


class SpatialRun(Settings):
    """Everything that decides a history."""

    engine: ClassVar[str] = "spatial"

    method: str
    seed: Seed
    definition: MethodSource
    problem: ProblemSource

    @property
    def files(self) -> list[str]:
        """The user's own files that the run reads."""
        return [*self.definition.files, *filter(None, [self.problem.csv])]

    def without_unused_settings(self) -> Self:
        """Reset the settings that the method never reads, so that changing them reruns nothing."""
        unused = []
        if not self.definition.files and self.definition.host_fitness != "random_error":
            unused += ["sample_size"]
        if not self.definition.parasite_fitness:
            unused += ["parasite_start", "parasite_mutation_rate", "parasite_step", "nearby_points"]
            unused += ["shuffle"] if self.shuffle == "parasites" else []
        return self.model_copy(update={key: Settings.model_fields[key].default for key in unused})
