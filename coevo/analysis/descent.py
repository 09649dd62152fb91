"""How strategies spread (chapter 6): each cell's parent and phenotype, through a watched run."""

import numpy as np
import xarray as xr

from coevo.lattice.evolve import World
from coevo.support.memory import Demand
from coevo.support.rows import rows_of

BYTES_PER_CELL = 60  # of each generation, with its share of the table of phenotypes
LATTICE = ("generation", "row", "column")


class Genealogist:
    """Watches a run. A phenotype keeps its number when it dies out and comes back."""

    def __init__(self) -> None:
        self.numbers: dict[bytes, int] = {}
        self.parents: list[np.ndarray] = []
        self.phenotypes: list[np.ndarray] = []

    def __call__(self, world: World) -> None:
        self.world, scoring = world, world.hosts.scoring
        if not world.generation:
            needed = BYTES_PER_CELL * world.settings.cells * world.settings.generations
            Demand(needed, "to trace every cell, lattice_size and generations").check()
        solved = scoring.scores.table.solved[scoring.phenotypes.rows]
        known = self.numbers
        numbers = [known.setdefault(row, len(known)) for row in rows_of(solved).tolist()]
        self.phenotypes.append(np.array(numbers, np.int32)[scoring.phenotypes.of_cell])
        self.parents.append(world.hosts.parents.astype(np.int32))

    def dataset(self) -> xr.Dataset:
        """Call this once the run has ended."""
        settings, line = self.world.settings, [self.world.recorder.final_cell]
        for parents in self.parents[:0:-1]:
            line.append(parents[line[-1]])
        self.parents[0][:] = -1
        shape = (-1, settings.lattice_size, settings.lattice_size)
        solved = [int.from_bytes(bits).bit_count() for bits in self.numbers]
        variables = {
            "parent": (LATTICE, np.reshape(self.parents, shape), "cell of the host's parent"),
            "phenotype": (LATTICE, np.reshape(self.phenotypes, shape), "index into strategy"),
            "solved": ("strategy", solved, "problems that the phenotype solves"),
            "ancestor": ("generation", line[::-1], "cell of the final host's ancestor"),
            "problems": ((), len(self.world.hosts.scoring.monitor), "problems monitored"),
            "sampled": ((), self.world.hosts.scoring.sampled, "whether they are a sample"),
        }
        return xr.Dataset(
            {name: (*parts, {"long_name": text}) for name, (*parts, text) in variables.items()},
            {"generation": range(len(line)), "method": settings.method, "seed": settings.seed},
        )


def leading_strategies(descent: xr.Dataset, count: int) -> xr.Dataset:
    """The shares of the phenotypes with the highest peaks, and the final host's line among them."""
    lattices = descent["phenotype"].values.reshape(descent.sizes["generation"], -1)
    peaks = np.zeros(descent.sizes["strategy"], int)
    for lattice in lattices:
        present, hosts = np.unique(lattice, return_counts=True)
        peaks[present] = np.maximum(peaks[present], hosts)
    solved = descent["solved"].values
    leading = np.argsort(-peaks, kind="stable")[:count]
    leading = leading[np.argsort(solved[leading], kind="stable")]
    shares = [(lattices == strategy).mean(axis=1) for strategy in leading]
    line = lattices[np.arange(len(lattices)), descent["ancestor"].values]
    return xr.Dataset(
        {
            "share": (("strategy", "generation"), shares),
            "solved": ("strategy", solved[leading]),
            "ancestor_strategy": ("generation", line),
            "ancestor_solved": ("generation", solved[line]),
            "most_solved": ("generation", solved[lattices].max(axis=1)),
            "median_solved": ("generation", np.median(solved[lattices], axis=1)),
        },
        {"strategy": leading, "generation": descent["generation"].values},
    )
