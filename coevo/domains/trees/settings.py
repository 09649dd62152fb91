"""The settings of trees, and where their problems come from. The defaults are the thesis's."""

from typing import Annotated, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from coevo.domains.trees.primitives import FUNCTION_NAMES, Table, table_with
from coevo.lattice.run import IN_MEMORY, MAX_PROBLEMS, ProblemSource, on_disk
from coevo.lattice.settings import Settings
from coevo.support.validation import Integer, Number, Probability, unknown

MAX_VARIABLES = 1_000
MAX_TREE_SIZE = 10_000_000
# A fit costs the cube of a tree's constants.
FITTED_SIZE, MAX_FITTED_SIZE = 50, 1_000
MAX_FIT_ROWS = 10_000


class TreeSettings(Settings):
    held_out: Annotated[Number, Field(ge=0, le=0.9)] = 0.0

    primitives: dict[str, Annotated[str, Field(max_length=1_000)]] = Field(default={})
    functions: tuple[str, ...] = ("+", "-", "*", "%")
    constant_range: tuple[Number, Number] | None = (-1.0, 1.0)
    constant_deviation: Annotated[Number, Field(gt=0)] | None = None
    initial_depth: Annotated[Integer, Field(ge=1, le=10)] = 3
    initial_root: Literal["any", "function"] = "any"
    initial_hosts: tuple[str, ...] = ()
    max_size: Annotated[Integer, Field(ge=1, le=MAX_TREE_SIZE)] | None = None
    subtree_mutation: Probability = 0.0

    fit_constants: bool = False
    fit_rows: Annotated[Integer, Field(ge=2, le=MAX_FIT_ROWS)] = 32
    fit_steps: Annotated[Integer, Field(ge=0, le=1_000)] = 10

    parasite_start: tuple[Number, ...] | None = None
    parasite_step: Annotated[Integer, Field(ge=1, le=MAX_PROBLEMS)] = 1
    nearby_points: Annotated[Integer, Field(ge=1, le=100)] = 8

    @field_validator("primitives")
    @classmethod
    def _valid_primitives(cls, own: dict[str, str]) -> dict[str, str]:
        table_with(own)
        return dict(sorted(own.items()))

    @field_validator("functions")
    @classmethod
    def _known_functions(cls, names: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        names = tuple("%" if name == "/" else name for name in names)
        known = (*FUNCTION_NAMES, *info.data.get("primitives", ()))
        for name in names:
            if name not in known:
                raise ValueError(unknown("function", name, known))
        if not names:
            raise ValueError(f"needs at least one of {', '.join(known)}")
        return tuple(name for name in known if name in names)

    @property
    def table(self) -> Table:
        return table_with(self.primitives)

    @property
    def largest(self) -> int:
        """The most nodes that a host may have."""
        return self.max_size or (FITTED_SIZE if self.fit_constants else MAX_TREE_SIZE)

    @model_validator(mode="after")
    def _trees_can_grow(self) -> Self:
        if (largest := 2**self.initial_depth - 1) > self.largest:
            raise ValueError(f"max_size must be at least {largest}, the largest initial tree")
        if self.fit_constants and self.largest > MAX_FITTED_SIZE:
            raise ValueError(f"with fit_constants, max_size can be at most {MAX_FITTED_SIZE:,}")
        if len(self.initial_hosts) > self.cells:
            raise ValueError(f"initial_hosts has more hosts than the lattice's {self.cells} cells")
        if self.constant_range and self.constant_range[0] > self.constant_range[1]:
            raise ValueError("constant_range must be [low, high]")
        if self.initial_root == "function" and self.initial_depth == 1:
            raise ValueError("initial_depth must be at least 2 when initial_root is function")
        return self


class TreeSource(ProblemSource):
    """A formula, a data file, or data in memory."""

    formula: Annotated[str, Field(max_length=10_000)] | None = None
    variables: dict[str, tuple[Number, ...]] = Field(default={}, max_length=MAX_VARIABLES)
    noise: Annotated[Number, Field(ge=0, le=100)] = 0.0

    csv: str | None = None
    decimal: Literal[".", ","] | None = None
    encoding: str = "utf-8-sig"
    data: str | None = None

    target: str | None = None
    inputs: tuple[str, ...] = ()
    test: str | None = None

    @field_validator("data")
    @classmethod
    def _not_a_file(cls, name: str | None) -> str | None:
        if name and not name.startswith(IN_MEMORY):
            raise ValueError("takes arrays or a DataFrame, from Python; name a file with csv")
        return name

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        keys = ("formula", "variables", "csv", "target", "data")
        given = {key for key in keys if getattr(self, key)}
        if given not in ({"formula", "variables"}, {"csv", "target"}, {"data", "target"}, {"data"}):
            raise ValueError("needs either formula and variables, or csv and target, or domain")
        if (self.samples and not self.formula) or (self.inputs and not self.target):
            raise ValueError("samples goes with formula or domain, and inputs with csv")
        if self.noise and not self.formula:
            raise ValueError("noise goes with formula")
        if self.test and not (self.target or self.test.startswith(IN_MEMORY)):
            raise ValueError("test goes with csv and target")
        if (self.decimal == "," or self.encoding != "utf-8-sig") and not self.data_files:
            raise ValueError("decimal and encoding go with csv")
        shape = ("low", "high") if self.samples else ("low", "high", "step")
        for name, span in self.variables.items():
            if len(span) != len(shape) or span[0] >= span[1] or min(span[2:], default=1) <= 0:
                raise ValueError(
                    f"variables.{name} must be [low, high, step] for a grid, or [low, high] "
                    "beside samples, with low below high and a positive step"
                )
        return self

    @property
    def data_files(self) -> list[str]:
        return on_disk([self.csv, self.test])

    @property
    def title(self) -> str:
        return self.formula or f"{self.target} in {self.csv}"
