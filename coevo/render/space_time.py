"""Space-time diagrams of a cellular automaton's rule."""

import numpy as np
from matplotlib.figure import Figure

from coevo.domains.automata.simulation import CELLS, from_hex, solves, space_time, to_hex
from coevo.render.style import BLACK, VERMILION, panels

RINGS, SEED = 4, 0


def diagrams(text: str) -> Figure:
    """A rule on a few unbiased rings, which are the same for every rule."""
    rule = from_hex(text)
    rings = np.random.default_rng(SEED).integers(2, size=(RINGS, CELLS), dtype=np.uint8)
    verdicts = solves(rule[None], rings, np.zeros(RINGS, np.int64), np.arange(RINGS))
    figure, (row,) = panels(1, RINGS, 4.3, sharey=True)
    for axes, ring, solved in zip(row, rings, verdicts, strict=True):
        axes.imshow(space_time(rule, ring), cmap="binary", vmin=0, vmax=1, interpolation="none")
        verdict, colour = ("solved", BLACK) if solved else ("not solved", VERMILION)
        axes.set_title(f"Density {ring.mean():.3f}\n{verdict}", color=colour)
        axes.set_xlabel("Cell")
        axes.spines[:].set_visible(True)  # a ring of zeros is as white as the page
    row[0].set_ylabel("Step")
    figure.suptitle(f"Rule {to_hex(rule)}, with ones in black")
    return figure
