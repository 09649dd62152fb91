"""Boosting, which chapter 6 asks to see beside coevolution: one weight a problem, no parasites.

The loss is that of AdaBoost.R2, and a share of all weight is spread evenly again in every
generation (Herbster and Warmuth's fixed share), so that no problem is forgotten for good.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from coevo.lattice.built_in import built_in

if TYPE_CHECKING:
    from coevo.lattice.arena import Arena


@built_in("host_fitness", needs=("sample_size",))
def boosted_sample_error(arena: Arena, rate: float, spread: float) -> np.ndarray:
    """The mean error on a few problems, drawn by weight for each host."""
    errors = _sample_and_reweigh(arena, rate, spread)
    return np.cumsum(errors, axis=1)[:, -1] / errors.shape[1]  # unlike `sum`, in a fixed order


@built_in("host_fitness", needs=("sample_size", "all_problems"))
def boosted_complete_error(arena: Arena, rate: float, spread: float) -> np.ndarray:
    """The weighted error on every problem."""
    fitness = arena.weighted_error(_weights(arena))
    _sample_and_reweigh(arena, rate, spread)
    return fitness


def _weights(arena: Arena) -> np.ndarray:
    if "weights" not in arena.state:
        arena.state["weights"] = np.full(arena.problem_count, 1 / arena.problem_count)
    return arena.state["weights"]


def _sample_and_reweigh(arena: Arena, rate: float, spread: float) -> np.ndarray:
    """Test each host on a sample, and raise the weights where the hosts err most."""
    weights = _weights(arena)
    wheel = np.cumsum(weights)
    spins = wheel[-1] * arena.rng.random((arena.cells, arena.settings.sample_size))
    problems = np.searchsorted(wheel[:-1], spins, side="right")
    errors = arena.errors(problems)

    # An error as a share of the host's worst. 0/0 is no loss, and inf/inf is a whole one.
    losses = np.where(np.isinf(errors), 1, np.nan_to_num(errors / errors.max(axis=1)[:, None]))
    draws = np.bincount(problems.ravel(), minlength=len(weights))
    sums = np.bincount(problems.ravel(), losses.ravel(), len(weights))
    usual = np.cumsum(sums)[-1] / problems.size  # for a problem that no host drew
    raised = weights * (1 + rate * np.where(draws, sums / np.maximum(draws, 1), usual))
    arena.state["weights"] = (1 - spread) * raised / np.cumsum(raised)[-1] + spread / len(weights)
    return errors
