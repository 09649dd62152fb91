"""How parasites and hosts respond to each other, in a watched run on a grid of problems."""

import numpy as np
import xarray as xr
from scipy.stats import rankdata

from coevo.analysis.descent import Genealogist
from coevo.lattice.evolve import World

SHIFTS = (0, 1, 5, 9)  # generations by which the parasites are later than the hosts
EVERY, CELLS = 10, 100  # the hosts of so many cells are held fixed, in every so many generations
SURGES = (0.05, 0.1, 0.2)  # shares of the hosts at which a phenotype starts to dominate
DELAYS = (5, 10, 20)  # generations in which a phenotype is knocked back, or a problem forgotten


class Observer(Genealogist):
    """Also keeps the parasites, and at times every error of a sample of the hosts."""

    def __init__(self) -> None:
        super().__init__()
        self.parasites: list[np.ndarray] = []
        self.errors: dict[int, np.ndarray] = {}

    def __call__(self, world: World) -> None:
        super().__call__(world)
        arena = world.arena
        self.parasites.append(arena.parasites.copy())
        if not world.generation:
            self.cells = np.random.default_rng(0).permutation(arena.cells)[:CELLS]
        elif world.generation % EVERY == 0:
            problems = np.arange(arena.problem_count)
            self.errors[world.generation] = arena.errors(problems[None], self.cells[:, None])

    def dataset(self) -> xr.Dataset:
        """Call this once the run has ended. NaN stands for a run too short to tell."""
        parasites, phenotypes = np.array(self.parasites), np.array(self.phenotypes)
        solved = np.frombuffer(b"".join(self.numbers), np.uint8).reshape(len(self.numbers), -1)
        near, tolerance = self.world.arena.neighbours[self.cells], self.world.settings.tolerance
        held = {now: each for now, each in self.errors.items() if now + SHIFTS[-1] < len(parasites)}
        ranks = {now: (rankdata(each, axis=1) - 0.5) / each.shape[1] for now, each in held.items()}
        unsolved = {now: each > tolerance for now, each in held.items()}
        after = np.array(
            [[after_surges(phenotypes, solved, parasites, s, d) for d in DELAYS] for s in SURGES]
        )
        lost = [forgetting(phenotypes, solved, np.array(self.parents), d) for d in DELAYS]
        return xr.Dataset(
            {
                "rank_lead": ("shift", local_lead(ranks, parasites, near)),
                "unsolved_lead": ("shift", local_lead(unsolved, parasites, near)),
                "surge_growth": (("surge", "delay"), after[..., 0]),
                "surge_escape": (("surge", "delay"), after[..., 1]),
                "unlearned": ("delay", lost),
            },
            {"shift": list(SHIFTS), "surge": list(SURGES), "delay": list(DELAYS)},
        )


def rise(reruns: xr.Dataset, lead: str, shift: int) -> xr.DataArray:
    """In points, how much a lead has grown once the parasites are later by `shift`."""
    return 100 * (reruns[lead].sel(shift=shift, drop=True) - reruns[lead].sel(shift=0, drop=True))


def local_lead(hardness: dict[int, np.ndarray], parasites: np.ndarray, near: np.ndarray) -> list:
    """By shift, how much harder a fixed host's local parasites are for it than all parasites.

    For some generations, `hardness` has a row for each host and a column for each problem. `near`
    has each host's neighbourhood.
    """

    def lead(table: np.ndarray, lattice: np.ndarray) -> float:
        local = np.take_along_axis(table, lattice[near], axis=1)
        return local.mean() - table.mean(axis=0)[lattice].mean()

    return [
        _mean([lead(table, parasites[now + shift]) for now, table in hardness.items()])
        for shift in SHIFTS
    ]


def after_surges(
    phenotypes: np.ndarray, solved: np.ndarray, parasites: np.ndarray, share: float, delay: int
) -> tuple[float, float]:
    """What follows when a phenotype that solves something first rises to a share of the hosts.

    The first mean is the change in that share. The second is the rise in the share that it fails
    of the parasites in the cells that it held. `solved` has each phenotype's packed bits.
    """
    seen, growth, escape = set(), [], []
    for now, lattice in enumerate(phenotypes[:-delay]):
        for large in np.flatnonzero(np.bincount(lattice) >= share * lattice.size):
            if now and large not in seen and solved[large].any():
                held, solves = lattice == large, np.unpackbits(solved[large], bitorder="little")
                before, after = (solves[parasites[t, held]].mean() for t in (now, now + delay))
                growth.append((phenotypes[now + delay] == large).mean() - held.mean())
                escape.append(before - after)
            seen.add(large)
    return _mean(growth), _mean(escape)


def forgetting(
    phenotypes: np.ndarray, solved: np.ndarray, parents: np.ndarray, delay: int
) -> float:
    """Of the problems that the hosts' ancestors solved `delay` generations ago, the share lost."""
    known = lost = 0
    for now in range(DELAYS[-1], len(phenotypes), EVERY):
        ancestors = np.arange(phenotypes.shape[1])
        for step in range(delay):
            ancestors = parents[now - step, ancestors]
        before = solved[phenotypes[now - delay, ancestors]]
        known += int(np.unpackbits(before).sum())
        lost += int(np.unpackbits(before & ~solved[phenotypes[now]]).sum())
    return lost / known if known else np.nan


def _mean(values: list[float]) -> float:
    return float(np.mean(values)) if values else np.nan
