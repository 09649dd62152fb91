"""The settings of the algorithm on the lattice, in any domain. The defaults are the thesis's."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from coevo.support.validation import Integer, Number, Probability, Section


class Settings(Section):
    """`config/README.md` describes each. A domain may add its own."""

    generations: Annotated[Integer, Field(ge=0, le=1_000_000)] = 500
    restart_every: Annotated[Integer, Field(ge=1, le=1_000_000)] | None = None
    max_evaluations: Annotated[Integer, Field(ge=1)] | None = None
    lattice_size: Annotated[Integer, Field(ge=3, le=1_000)] = 50
    neighbourhood_radius: Annotated[Integer, Field(ge=1, le=5)] = 1
    evaluation_radius: Annotated[Integer, Field(ge=0, le=5)] | None = None
    tolerance: Annotated[Number, Field(ge=0)] = 0.01

    rank_probability: Annotated[Number, Field(gt=0, le=1)] = 0.5
    rank_ties: Literal["random", "neighbour_order", "smaller_tree"] = "random"
    crossover_rate: Probability = 0.4
    mutation_rate: Probability = 0.2
    variation: Literal["with_replacement", "independent"] = "with_replacement"
    partners: Literal["competitors", "selected"] = "competitors"
    sample_size: Annotated[Integer, Field(ge=1, le=1_000)] = 9

    parasite_mutation_rate: Probability = 0.1
    parasite_crossover_rate: Probability = 0.0
    shuffle: Literal["none", "parasites", "both"] = "none"

    stable_generations: Annotated[Integer, Field(ge=0, le=1_000_000)] = 50
    stability: Literal["age", "lineage", "presence"] = "age"
    goal: Literal["stable", "smallest"] = "stable"
    monitor_every: Annotated[Integer, Field(ge=1, le=1_000_000)] = 1
    record: Literal["full", "summary"] = "full"

    @model_validator(mode="after")
    def _neighbourhood_fits(self) -> Self:
        if (
            side := 2 * max(self.neighbourhood_radius, self.evaluation_radius or 0) + 1
        ) > self.lattice_size:
            raise ValueError(f"lattice_size must be at least {side}, the neighbourhood's side")
        return self

    @property
    def reach(self) -> int:
        """How far away the parasites that a host meets can be."""
        return (
            self.neighbourhood_radius if self.evaluation_radius is None else self.evaluation_radius
        )

    @property
    def cells(self) -> int:
        return self.lattice_size**2
