"""What defines a run on bit strings. The defaults are those of the paper's section 4.1."""

from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field, model_validator

from coevo.schema.variables import RECORDED
from coevo.support.memory import Demand
from coevo.support.validation import Integer, Probability, Section, Seed, SeedCount
from coevo.support.variable import Variable

SchemaMethod = Literal[
    "sga",
    "host_parasite",
    "random_parasites",
    "frozen_parasites",
    "sga_equal_cost",
    "random_search",
]
SCHEMA_METHODS: tuple[str, ...] = get_args(SchemaMethod)
GENOME_LENGTHS = {"plain": 204, "presence": 254}
Population = Annotated[Integer, Field(ge=2, le=10_000)]


class SchemaSettings(Section):
    problem: Literal["false_peaks", "traps", "cart_pole"] = "false_peaks"
    length: Annotated[Integer, Field(ge=2, le=10_000)] = 10
    trap_size: Annotated[Integer, Field(ge=2, le=10_000)] = 4
    encoding: Literal["plain", "presence"] = "plain"
    generations: Annotated[Integer, Field(ge=0, le=100_000)] = 200
    hosts: Population = 20
    sga_hosts: Population | None = None
    parasites: Population = 20
    sample_size: Annotated[Integer, Field(ge=1, le=10_000)] = 3
    crossover_rate: Probability = 0.6
    mutation_rate: Probability = 0.02
    elite: bool = False
    replace: Literal["most_improved", "all_improved"] = "most_improved"
    gains: Literal["sum", "sum_of_squares"] = "sum"
    tracked: tuple[Annotated[str, Field(pattern=r"^[01*]+$")], ...] = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.sample_size > self.hosts:
            raise ValueError(f"sample_size must be at most hosts, {self.hosts}")
        if self.problem == "traps" and self.length % self.trap_size:
            raise ValueError(f"length must be a multiple of trap_size, {self.trap_size}")
        if any(len(schema) != self.bits for schema in self.tracked):
            raise ValueError(f"each tracked schema must have {self.bits} symbols")
        return self

    @property
    def bits(self) -> int:
        return GENOME_LENGTHS[self.encoding] if self.problem == "cart_pole" else self.length

    @property
    def schemata(self) -> tuple[str, ...]:
        """The tracked schemata; by default, those of Figure 2."""
        free = "*" * (self.bits - 1)
        return self.tracked or (f"1{free}", f"0{free}", "1" * self.bits)


class SchemaRun(SchemaSettings):
    """Everything that decides a history, which holds a range of seeds."""

    engine: ClassVar[str] = "schema"
    recorded: ClassVar[dict[str, Variable]] = RECORDED
    files: ClassVar[tuple[str, ...]] = ()
    has_user_code: ClassVar[bool] = False

    method: SchemaMethod
    first_seed: Seed = 0
    seeds: SeedCount

    @property
    def has_parasites(self) -> bool:
        return "parasite" in self.method

    @property
    def population(self) -> int:
        """The number of hosts. Two controls get as many evaluations as hosts and parasites use."""
        if self.method in ("sga_equal_cost", "random_search"):
            return self.hosts + self.parasites * self.sample_size
        return self.sga_hosts or self.hosts if self.method == "sga" else self.hosts

    def memory(self) -> Demand:
        trace = 2 * (self.bits + 8) * (self.population + self.parasites)
        curves = 3 * self.seeds * (24 + 4 * len(self.schemata))
        needed = 300_000_000 + (self.generations + 1) * (trace + curves)
        return Demand(needed, "these seeds, generations, hosts and length")

    def without_unused_settings(self) -> Self:
        """Reset the settings that the method never reads, so that changing them reruns nothing."""
        unused = [] if self.has_parasites else ["replace", "gains"]
        if self.method != "sga":
            unused += ["sga_hosts"]
        elif self.hosts >= SchemaRun.model_fields["sample_size"].default:
            unused += ["parasites", "sample_size"]
        if self.method == "random_search":
            unused += ["crossover_rate", "mutation_rate", "elite"]
        return self.model_copy(update={key: SchemaRun.model_fields[key].default for key in unused})
