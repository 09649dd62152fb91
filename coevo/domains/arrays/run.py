"""What defines a run in a domain of NumPy functions, and the memory that it needs."""

from typing import ClassVar

from pydantic import Field, JsonValue, field_validator

from coevo.lattice.run import INTERPRETER_BYTES, ProblemSource, SpatialRun, is_users
from coevo.support.memory import Demand
from coevo.support.validation import unknown
from coevo.support.variable import CURVE, Variable

BUILT_IN_DOMAINS = ("density",)
BYTES_PER_PAIR = 40  # while every host of generation 0 is scored


class ArraySource(ProblemSource):
    domain: str
    parameters: dict[str, JsonValue] = Field(default={})

    @field_validator("domain")
    @classmethod
    def _known(cls, name: str) -> str:
        if name not in BUILT_IN_DOMAINS and not is_users(f"{name}:"):
            raise ValueError(unknown("domain", name, [*BUILT_IN_DOMAINS, "file.py"]))
        return name

    @property
    def code(self) -> str | None:
        return None if self.domain in BUILT_IN_DOMAINS else self.domain

    @property
    def title(self) -> str:
        return ", ".join([self.domain, *(f"{k}: {v}" for k, v in self.parameters.items())])


class ArrayRun(SpatialRun):
    recorded: ClassVar[dict[str, Variable]] = SpatialRun.recorded | {
        "best_genome": Variable((*CURVE, "genome_entry"), "the best host, flattened")
    }

    problem: ArraySource


def memory(run: ArrayRun, monitored: int) -> Demand:
    return Demand(
        INTERPRETER_BYTES + BYTES_PER_PAIR * run.cells * monitored + run.history_bytes(monitored),
        f"lattice_size {run.lattice_size}, {monitored:,} monitored problems and "
        f"{run.generations:,} generations (record: {run.record})",
    )
