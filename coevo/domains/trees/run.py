"""The memory that a run needs, known before it starts."""

from coevo.lattice.settings import Settings, SpatialRun
from coevo.support.memory import refuse_beyond_memory

INTERPRETER_BYTES = 200e6
SLOTS_PER_CELL = 13
CACHE_BYTES = 1e9
# The most bloated runs seen reached 30 trees and 5,000 links a cell, garbage included.
TREES_PER_CELL, LINKS_PER_CELL = 200, 6_000
BYTES_PER_TREE, BYTES_PER_LINK = 68, 10  # with the collector's copy


def cache_slots(settings: Settings, problems: int) -> int:
    """The most vectors of subtree values that a run keeps."""
    return int(min(SLOTS_PER_CELL * settings.cells, CACHE_BYTES / (8 * problems)))


def pool_capacity(settings: Settings) -> tuple[int, int]:
    """The trees and links to reserve. Only those written take memory; growing costs a copy."""
    possible = min(
        200 + 2 * settings.max_size, 2**settings.initial_depth + 12 * settings.generations
    )
    cells = settings.cells
    return cells * min(TREES_PER_CELL, possible), cells * min(LINKS_PER_CELL, possible)


def peak_bytes(run: SpatialRun, problems: int, variables: int) -> int:
    """A generous estimate of a run's peak memory, with trees as bloated as the thesis's worst."""
    monitored = run.monitored(problems)
    data = 16 * problems * (variables + 4)
    vectors = 8 * monitored * (run.cells + cache_slots(run, monitored))
    asked = 32 * max(run.sample_size, (2 * run.neighbourhood_radius + 1) ** 2)
    trees, links = pool_capacity(run)
    pool = BYTES_PER_TREE * trees + BYTES_PER_LINK * links
    recorded = 8 * (2 * run.cells + monitored) if run.record == "full" else 0
    history = (run.generations + 1) * (recorded + 500)
    return int(INTERPRETER_BYTES + data + vectors + pool + run.cells * asked + history)


def refuse_if_too_large(run: SpatialRun, problems: int, variables: int) -> None:
    refuse_beyond_memory(
        peak_bytes(run, problems, variables),
        f"lattice_size {run.lattice_size}, {problems:,} problems and "
        f"{run.generations:,} generations (record: {run.record})",
    )
