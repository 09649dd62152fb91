"""What defines a run of trees, and the memory that it needs."""

from typing import ClassVar, Self

from pydantic import model_validator

from coevo.domains.trees.settings import TreeSettings, TreeSource
from coevo.domains.trees.variables import RECORDED
from coevo.lattice.run import INTERPRETER_BYTES, SpatialRun
from coevo.support.memory import Demand
from coevo.support.variable import Variable

SLOTS_PER_CELL = 13
CACHE_BYTES = 1e9
# The most bloated runs seen reached 30 trees and 5,000 links a cell, garbage included.
TREES_PER_CELL, LINKS_PER_CELL = 200, 6_000
BYTES_PER_TREE, BYTES_PER_LINK = 68, 10  # with the collector's copy


class TreeRun(SpatialRun, TreeSettings):
    recorded: ClassVar[dict[str, Variable]] = RECORDED
    parasite_settings: ClassVar[tuple[str, ...]] = (
        *SpatialRun.parasite_settings,
        *("parasite_start", "parasite_step", "nearby_points"),
    )
    size_unit: ClassVar[str] = "nodes"

    problem: TreeSource

    @model_validator(mode="after")
    def _one_test_set(self) -> Self:
        if self.held_out and self.problem.test:
            raise ValueError("give either a test set or held_out, not both")
        return self

    @property
    def slowdown(self) -> float:
        return max(1, self.longest / 500)


def cache_slots(run: TreeRun, problems: int) -> int:
    """The most vectors of subtree values that a run keeps."""
    return int(min(SLOTS_PER_CELL * run.cells, CACHE_BYTES / (8 * problems)))


def pool_capacity(run: TreeRun) -> tuple[int, int]:
    """The trees and links to reserve. Only those written take memory; growing costs a copy."""
    possible = min(200 + 2 * run.largest, 2**run.initial_depth + 12 * run.longest)
    return run.cells * min(TREES_PER_CELL, possible), run.cells * min(LINKS_PER_CELL, possible)


def data_memory(problems: int, variables: int) -> Demand:
    cause = f"{problems:,} problems of {variables:,} variables"
    return Demand(INTERPRETER_BYTES + 16 * problems * (variables + 4), cause)


def memory(run: TreeRun, problems: int, variables: int) -> Demand:
    """A generous estimate of a run's peak, with trees as bloated as the thesis's worst."""
    monitored, data = run.monitored(problems), data_memory(problems, variables).bytes
    vectors = 8 * monitored * (run.cells + cache_slots(run, monitored))
    asked = 32 * run.cells * max(run.sample_size, (2 * run.neighbourhood_radius + 1) ** 2)
    asked += run.fit_constants * run.cells * (8 * min(run.fit_rows, problems) + 16 * run.largest)
    trees, links = pool_capacity(run)
    pool = BYTES_PER_TREE * trees + BYTES_PER_LINK * links
    return Demand(
        data + vectors + pool + asked + run.history_bytes(monitored),
        f"lattice_size {run.lattice_size}, {problems:,} problems and "
        f"{run.generations:,} generations (record: {run.record})",
    )
