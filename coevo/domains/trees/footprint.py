"""The memory that a run needs, known before it starts."""

from coevo.config.lattice import Settings, SpatialRun
from coevo.support.memory import refuse_beyond_memory

INTERPRETER_BYTES = 200e6
SLOTS_PER_CELL = 13
CACHE_BYTES = 1e9
NODES_PER_CELL = 6_000  # the most bloated run seen reached 5,000, garbage included
BYTES_PER_NODE = 36  # with its share of the workspace


def cache_slots(settings: Settings, problems: int) -> int:
    """The most vectors of subtree values that a run keeps."""
    return int(min(SLOTS_PER_CELL * settings.cells, CACHE_BYTES / (8 * problems)))


def pool_nodes(settings: Settings) -> int:
    """The nodes to reserve. Memory is taken only as they are written; growing costs a copy."""
    possible = min(
        200 + 2 * settings.max_size, 2**settings.initial_depth + 12 * settings.generations
    )
    return settings.cells * min(NODES_PER_CELL, possible)


def peak_bytes(run: SpatialRun, problems: int, variables: int) -> int:
    """A generous estimate of a run's peak memory, with trees as bloated as the thesis's worst."""
    monitored = run.monitored(problems)
    data = 16 * problems * (variables + 4)
    vectors = 8 * monitored * (run.cells + cache_slots(run, monitored))
    asked = 32 * max(run.sample_size, (2 * run.neighbourhood_radius + 1) ** 2)
    nodes = BYTES_PER_NODE * pool_nodes(run)
    recorded = 8 * (2 * run.cells + monitored) if run.record == "full" else 0
    history = (run.generations + 1) * (recorded + 500)
    return int(INTERPRETER_BYTES + data + vectors + nodes + run.cells * asked + history)


def refuse_if_too_large(run: SpatialRun, problems: int, variables: int) -> None:
    refuse_beyond_memory(
        peak_bytes(run, problems, variables),
        f"lattice_size {run.lattice_size}, {problems:,} problems and "
        f"{run.generations:,} generations (record: {run.record})",
    )
