"""The functions that the thesis's five methods are made of (section 3.1).

`config/config.yaml` combines them. Hosts minimise their fitness, and parasites maximise theirs.
A user's own functions look just like these, without the decorator.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from coevo.lattice.built_in import built_in

if TYPE_CHECKING:  # checking a config reads this file, and must not wait for Numba
    from coevo.lattice.arena import Arena


@built_in("host_fitness", needs=("parasites",))
def local_error(arena: Arena) -> np.ndarray:
    """Coevolution: the mean error on the parasites of the neighbourhood."""
    return arena.mean_error(arena.parasites[arena.opponents])


@built_in("host_fitness", needs=("all_problems",))
def complete_error(arena: Arena) -> np.ndarray:
    """Complete evaluation: the mean error on every problem."""
    return arena.mean_error()


@built_in("host_fitness", needs=("sample_size",))
def random_error(arena: Arena) -> np.ndarray:
    """Random evaluation: the mean error on a few problems, drawn anew for each host."""
    return arena.mean_error(arena.draw(arena.cells, arena.settings.sample_size))


@built_in("host_fitness", needs=("parasites",))
def global_error(arena: Arena) -> np.ndarray:
    """Global evaluation coevolution: the mean error on all parasites."""
    return arena.mean_error(arena.parasites)


@built_in("host_fitness", needs=("all_problems",))
def shared_credit(arena: Arena) -> np.ndarray:
    """Resource sharing: a problem's credit is split among its solvers. More credit is better."""
    return -arena.weighted_solved(1 / np.maximum(arena.solved_by, 1))


@built_in("parasite_fitness")
def own_host_error(arena: Arena) -> np.ndarray:
    """A parasite's fitness: the error that it causes in the host of its own cell."""
    return arena.payoffs(arena.parasites)[1]


@built_in("selection", "parasite_selection")
def rank_selection(arena: Arena, fitness: np.ndarray, of_hosts: bool = True) -> np.ndarray:
    """Each cell takes the best of its neighbourhood half of the time, the next a quarter, ..."""
    from coevo.lattice.selection import rank_probabilities, select_by_rank

    neighbours, ties = arena.neighbours, arena.settings.rank_ties
    tie_break = None
    if ties == "neighbour_order":
        tie_break = np.broadcast_to(np.arange(neighbours.shape[1]), neighbours.shape)
    elif ties == "smaller_tree" and of_hosts:
        tie_break = arena.sizes[neighbours]
    probabilities = rank_probabilities(arena.settings.rank_probability, neighbours.shape[1])
    return select_by_rank(fitness, neighbours, probabilities, arena.rng, tie_break)


@built_in("host_variation")
def crossover_and_mutation(arena: Arena, hosts: np.ndarray) -> np.ndarray:
    """The hosts' variation. `hosts` holds the winner of each cell."""
    return arena.mutate(arena.crossover(hosts))


@built_in("parasite_variation")
def parasite_mutation(arena: Arena, parasites: np.ndarray) -> np.ndarray:
    """Each parasite may cross over, and then has its own chance of moving to a similar one."""
    if arena.settings.parasite_crossover_rate:
        parasites = arena.cross_parasites(parasites)
    moving = arena.rng.random(arena.cells) < arena.settings.parasite_mutation_rate
    parasites[moving] = arena.move(parasites[moving])
    return parasites


@built_in("parasite_variation")
def redrawn(arena: Arena, parasites: np.ndarray) -> np.ndarray:
    """Standard evolution: new problems take the parasites' places in every generation."""
    return arena.draw(len(parasites))


@built_in("parasite_variation")
def unchanged(arena: Arena, parasites: np.ndarray) -> np.ndarray:
    """A control: every parasite keeps its problem."""
    return parasites
