"""What defines a run on the lattice: its settings, its method and its problems."""

import math
from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from pydantic import Field, JsonValue, model_validator

from coevo.lattice import boosting, measurements, methods  # noqa: F401 (they fill the register)
from coevo.lattice.built_in import REGISTER, ROLES, Need
from coevo.lattice.settings import Settings
from coevo.lattice.variables import RECORDED, TAKEN_NAMES
from coevo.support.validation import Integer, Section, Seed, unknown
from coevo.support.variable import Variable

MAX_PROBLEMS = 10_000_000
# Every host is evaluated on every problem up to so many, or if its method asks for all anyway.
FEW_PROBLEMS, FEW_FOR_COMPLETE_METHODS = 4_096, 100_000
IN_MEMORY = "memory:"  # the start of a name that stands for a Python object
INTERPRETER_BYTES = 200_000_000


def is_users(function: str) -> bool:
    return ".py:" in function or function.startswith(IN_MEMORY)


def on_disk(names: Iterable[str | None]) -> list[str]:
    return [name for name in names if name and not name.startswith(IN_MEMORY)]


def _check_function(place: str, role: str, name: str | None) -> None:
    offered = [each for each, entry in REGISTER.items() if role in entry.roles]
    if name and name not in offered and not is_users(name):
        message = unknown(role, name, [*offered, "file.py:function"])
        raise ValueError(f"{place}: {message}" if place else message)


class MethodSource(Section):
    """A method's functions, each a built-in name or `file.py:function`."""

    host_fitness: str | None = None
    parasite_fitness: str | None = None
    selection: str = "rank_selection"
    parasite_selection: str = "rank_selection"
    host_variation: str = "crossover_and_mutation"
    parasite_variation: str | None = None
    measurements: dict[str, str] = Field(default={})
    parameters: dict[str, JsonValue] = Field(default={})

    @model_validator(mode="after")
    def _known_functions(self) -> Self:
        for role, name in self.functions.items():
            _check_function("", role, name)
        for label, name in self.measurements.items():
            _check_function(f"measurements.{label}", "measurement", name)
        if self.host_fitness is None and not is_users(self.selection):
            raise ValueError("needs a host_fitness, or a selection of your own")
        if self.needs("parasites") and not self.has_parasites:
            raise ValueError(f"{self.host_fitness} needs parasites: add a parasite_fitness")
        if is_users(self.parasite_selection) and not self.parasite_fitness:
            raise ValueError("parasite_selection needs a parasite_fitness")
        return self

    def needs(self, need: Need) -> bool:
        """Whether one of its built-in functions has this need."""
        used = [REGISTER[name] for name in self.functions.values() if name in REGISTER]
        return any(need in entry.needs for entry in used)

    @property
    def has_parasites(self) -> bool:
        return bool(self.parasite_fitness or self.parasite_variation)

    @property
    def functions(self) -> dict[str, str | None]:
        names = {role: getattr(self, role) for role in ROLES}
        return names | {"parasite_variation": self.parasite_variation or "parasite_mutation"}

    @property
    def own_functions(self) -> list[str]:
        names = [*self.functions.values(), *self.measurements.values()]
        return [name for name in names if name and is_users(name)]


class ProblemSource(Section):
    """Where the problems come from. Each domain adds the keys that say so."""

    samples: Annotated[Integer, Field(ge=2, le=MAX_PROBLEMS)] | None = None
    data_seed: Seed = 0
    monitor: Annotated[Integer, Field(ge=1, le=FEW_PROBLEMS)] = 256

    @property
    def code(self) -> str | None:
        """The name of the user's code that defines the problems, if any does."""
        return None

    @property
    def data_files(self) -> list[str]:
        return []

    @property
    def title(self) -> str:
        """The problems in a few words, for a report."""
        raise NotImplementedError


class SpatialRun(Settings):
    """Everything that decides a history. Each domain has a subclass, with its own settings."""

    engine: ClassVar[str] = "spatial"
    recorded: ClassVar[dict[str, Variable]] = RECORDED  # what its history may hold
    parasite_settings: ClassVar[tuple[str, ...]] = (
        "parasite_mutation_rate",
        "parasite_crossover_rate",
    )
    size_unit: ClassVar[str] = ""

    method: str
    seed: Seed
    definition: MethodSource
    problem: ProblemSource

    @model_validator(mode="after")
    def _free_measurement_names(self) -> Self:
        for label in self.definition.measurements:
            taken = label in TAKEN_NAMES or label in self.recorded
            if taken or not (label.isidentifier() and label.isascii()):
                raise ValueError(f"measurements: '{label}' is taken or is not a name")
        return self

    @property
    def has_user_code(self) -> bool:
        return bool(self.definition.own_functions or self.problem.code)

    @property
    def code_files(self) -> list[str]:
        functions = on_disk(self.definition.own_functions)
        of_method = sorted({name.rpartition(":")[0] for name in functions})
        return [*of_method, *on_disk([self.problem.code])]

    @property
    def files(self) -> list[str]:
        """The user's own files that the settings name."""
        return [*self.code_files, *self.problem.data_files]

    @property
    def slowdown(self) -> float:
        """How much slower a generation may be than in the thesis, as hosts grow."""
        return 1

    @property
    def longest(self) -> int:
        """The generations to plan for. Under a budget, each costs at least an evaluation a cell."""
        affordable = self.max_evaluations // self.cells + 1 if self.max_evaluations else math.inf
        return int(min(self.generations, affordable))

    def monitored(self, problems: int) -> int:
        """Of so many problems in all, how many every host is evaluated on."""
        few = FEW_FOR_COMPLETE_METHODS if self.definition.needs("all_problems") else FEW_PROBLEMS
        return problems if problems <= few else self.problem.monitor

    def history_bytes(self, monitored: int) -> int:
        of_lattice = 8 * (2 * self.cells + monitored) if self.record == "full" else 0
        return (self.longest + 1) * (of_lattice + 500)

    def without_unused_settings(self) -> Self:
        """Reset the settings that the method never reads, so that changing them reruns nothing."""
        if self.definition.own_functions:  # which may read any
            return self
        unused = [] if self.definition.needs("sample_size") else ["sample_size"]
        if not self.definition.has_parasites:
            unused += [*self.parasite_settings, *["shuffle"] * (self.shuffle == "parasites")]
        return self.model_copy(update={key: type(self).model_fields[key].default for key in unused})
