"""What a method's functions may see and ask for."""

import math
from collections.abc import Callable, MutableMapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coevo.errors import InputError
from coevo.lattice import kept
from coevo.lattice.domain import indices, pairwise
from coevo.lattice.hosts import Hosts
from coevo.lattice.kept import Kept
from coevo.lattice.scores import totals
from coevo.lattice.settings import Settings
from coevo.lattice.torus import neighbourhoods


class Arena:
    """The current generation. Each question about errors adds to `evaluations`."""

    def __init__(
        self,
        hosts: Hosts,
        parasites: np.ndarray | None,
        settings: Settings,
        rng: np.random.Generator,
    ) -> None:
        self._hosts, self._scoring, self._parasites = hosts, hosts.scoring, parasites
        self.domain, self.settings, self.rng = hosts.domain, settings, rng
        self.cells = settings.cells
        self.neighbours = _read_only(
            neighbourhoods(settings.lattice_size, settings.neighbourhood_radius)
        )
        # The cells whose parasites a host meets.
        self.opponents = _read_only(neighbourhoods(settings.lattice_size, settings.reach))
        self.generation = 0
        self.evaluations = 0
        self.state: MutableMapping[str, Any] = {}  # the method's own, kept between generations
        # By role, what the selection that made this generation went by. Lower is better.
        self.last_fitness: dict[str, np.ndarray] = {}

    def advance(self, parasites: np.ndarray | None) -> None:
        """For the generation loop alone."""
        self._parasites = parasites
        self.generation += 1

    # What is there

    @property
    def hosts(self) -> np.ndarray:
        """Each cell's host, in the domain's own form."""
        return _read_only(self._hosts.genomes)

    @property
    def sizes(self) -> np.ndarray:
        """The size of each cell's host."""
        return _read_only(self._hosts.sizes)

    @property
    def ages(self) -> np.ndarray:
        """The generations for which each cell's host has not changed."""
        return _read_only(self._hosts.ages)

    @property
    def parasites(self) -> np.ndarray:
        """The problem of each cell's parasite."""
        if self._parasites is None:
            raise InputError("the method has no parasites: give it a parasite_fitness")
        return _read_only(self._parasites)

    @property
    def problem_count(self) -> int:
        self._need_all_problems()
        return self.domain.problem_count

    @property
    def inputs(self) -> Any:
        """One row a problem, to be indexed by the problems' numbers."""
        return _read_only(self.domain.inputs) if self.domain.enumerable else self.domain.inputs

    @property
    def targets(self) -> np.ndarray:
        """The right output on each problem."""
        if self.domain.targets is None:
            raise InputError("this domain has no targets or outputs")
        return _read_only(self.domain.targets)

    @property
    def solved_by(self) -> np.ndarray:
        """How many hosts solve each problem."""
        self._need_all_problems()
        return _read_only(self._scoring.solved_by())

    @property
    def monitored_solved_by(self) -> np.ndarray:
        """How many hosts solve each monitored problem, which every domain with errors can tell."""
        return _read_only(self._scoring.phenotypes.solved_by)

    # Keeping

    def keep_hosts(self, hosts: Any) -> Kept:
        """Hosts of this generation, in a form that stays valid."""
        hosts, domain = (
            np.asarray(kept.current(hosts, "hosts", self.domain, "keep_hosts")),
            self.domain,
        )
        shape = hosts.shape[: hosts.ndim - len(domain.host_shape)]
        places = np.arange(math.prod(shape)).reshape(shape)
        rows = hosts.reshape(places.size, *hosts.shape[len(shape) :])
        rows = domain.checked_hosts(rows, places.size, "keep_hosts")
        return Kept(domain, "hosts", domain.preserve_hosts(rows), places)

    def keep_problems(self, problems: ArrayLike) -> Kept:
        """Problems of this generation, in a form that stays valid."""
        numbers = self._problems(problems) if np.size(problems) else np.zeros(0, np.int64)
        places = np.arange(numbers.size).reshape(numbers.shape)
        return Kept(self.domain, "problems", self.domain.preserve_problems(numbers.ravel()), places)

    # Questions about errors

    def errors(
        self, problems: ArrayLike, cells: ArrayLike | None = None, *, hosts: Kept | None = None
    ) -> np.ndarray:
        """Absolute errors on `problems`, whose first axis runs over the cells.

        To ask about other hosts than each cell's own, give their `cells`, or else kept `hosts`.
        Either broadcasts against `problems`. In a game, an error is minus the host's payoff.
        """
        return self._ask(self._scoring.errors, self.domain.errors, problems, cells, hosts)

    def outputs(
        self, problems: ArrayLike, cells: ArrayLike | None = None, *, hosts: Kept | None = None
    ) -> np.ndarray:
        """The hosts' signed outputs, asked for as `errors` are."""
        _ = self.targets
        # Adding 0 turns -0.0 into 0.0, since the engine does not keep the two apart.
        return self._ask(self._scoring.outputs, self.domain.outputs, problems, cells, hosts) + 0.0

    def payoffs(
        self, problems: ArrayLike, cells: ArrayLike | None = None, *, hosts: Kept | None = None
    ) -> np.ndarray:
        """The hosts' payoffs and then the parasites', asked for as `errors` are.

        Outside a game, they are minus the error, and the error times the problem's worth.
        """
        return self._ask(self._scoring.payoffs, self.domain.payoffs, problems, cells, hosts)

    def mean_error(self, problems: ArrayLike | None = None) -> np.ndarray:
        """Each host's mean error: on all problems, on one list of them, or on a row a cell."""
        if problems is None:
            self.evaluations += self.cells * self.problem_count
            return self._scoring.true_fitness()
        problems = np.asarray(kept.current(problems, "problems", self.domain, "mean_error"))
        if problems.ndim == 2:
            return totals(self.errors(problems)) / problems.shape[1]
        self.evaluations += self.cells * problems.size
        distinct, repeats = np.unique(self._problems(problems), return_counts=True)
        return self._scoring.weighted_errors(distinct, repeats) / problems.size

    def weighted_error(self, weights: ArrayLike) -> np.ndarray:
        """Each host's sum of weight × error, over the problems whose weight is not zero."""
        weights = self._per_problem(weights)
        problems = np.flatnonzero(weights)
        self.evaluations += self.cells * len(problems)
        return self._scoring.weighted_errors(problems, weights[problems])

    def weighted_solved(self, weights: ArrayLike) -> np.ndarray:
        """Each host's sum of the weights of the problems that it solves."""
        self.evaluations += self.cells * self.problem_count
        return self._scoring.weighted_solved(self._per_problem(weights))

    # Chance and variation

    def draw(self, *shape: int) -> np.ndarray:
        """An array of random problems."""
        return self.domain.draw(int(np.prod(shape))).reshape(shape)

    def move(self, problems: ArrayLike) -> np.ndarray:
        """A mutant of each problem."""
        if not np.size(problems):
            return np.zeros(np.shape(problems), int)
        return self.domain.move(self._problems(problems).ravel()).reshape(np.shape(problems))

    def cross_parasites(self, parasites: np.ndarray) -> np.ndarray:
        """Cross some of `parasites`, each with a partner from its neighbourhood."""
        parasites = self._problems(parasites).copy()
        cells = np.flatnonzero(self.rng.random(self.cells) < self.settings.parasite_crossover_rate)
        if len(cells):
            partners = self._partners(cells, self.parasites, parasites)
            parasites[cells] = self.domain.cross_problems(parasites[cells], partners)
        return parasites

    def choose(self, rate: float) -> np.ndarray:
        """Cells to vary, about `rate` of them; a cell may be chosen twice."""
        if self.settings.variation == "independent":
            return np.flatnonzero(self.rng.random(self.cells) < rate)
        # Cells vary independently, so their order is free; in lattice order, relatives follow
        # each other while what they share is still in the processor's cache.
        return np.sort(self.rng.integers(self.cells, size=round(rate * self.cells)))

    def crossover(self, offspring: np.ndarray) -> np.ndarray:
        """Cross some of `offspring`, each with a partner from its neighbourhood."""
        offspring = self.domain.checked_hosts(offspring, self.cells, "crossover").copy()
        cells = self.choose(self.settings.crossover_rate)
        self.domain.crossover(offspring, cells, self._partners(cells, self.hosts, offspring))
        return offspring

    def mutate(self, offspring: np.ndarray) -> np.ndarray:
        """Mutate some of `offspring`."""
        offspring = self.domain.checked_hosts(offspring, self.cells, "mutate").copy()
        self.domain.mutate(offspring, self.choose(self.settings.mutation_rate))
        return offspring

    def _partners(self, cells: np.ndarray, before: np.ndarray, selected: np.ndarray) -> np.ndarray:
        count = self.neighbours.shape[1]
        places = self.neighbours.take(count * cells + self.rng.integers(count, size=len(cells)))
        return (selected if self.settings.partners == "selected" else before).take(places, axis=0)

    def _ask(
        self,
        of_cells: Callable[..., np.ndarray],
        of_hosts: Callable[..., np.ndarray],
        problems: ArrayLike,
        cells: ArrayLike | None,
        hosts: Kept | None,
    ) -> np.ndarray:
        """The lattice's own hosts have been scored already; kept ones are evaluated now."""
        problems = self._problems(problems)
        if isinstance(cells, Kept) or not (cells is None or hosts is None):
            raise InputError("give either cells, or kept hosts as hosts=")
        if hosts is not None:
            which = kept.checked(hosts, "hosts", self.domain, "hosts=").places
        elif cells is not None:
            which = indices(cells, self.cells, "cells")
        else:
            which = self._hosts.cells.reshape(-1, *[1] * (problems.ndim - 1))
        try:
            self.evaluations += np.broadcast(which, problems).size
        except ValueError:
            raise InputError(
                f"problems of shape {problems.shape} do not fit hosts of shape {which.shape}; "
                "to ask every host about one list, write problems[None]"
            ) from None
        if hosts is None:
            return of_cells(which, problems)
        if not which.size:
            raise InputError("hosts= needs at least one host")
        return pairwise(of_hosts, hosts.current(), which, problems)

    def _problems(self, problems: ArrayLike) -> np.ndarray:
        problems = kept.current(problems, "problems", self.domain, "problems")
        return self.domain.checked_problems(problems, "problems")

    def _per_problem(self, weights: ArrayLike) -> np.ndarray:
        weights = np.asarray(weights, float)
        if weights.shape != (self.problem_count,):
            raise InputError(
                f"weights must have the shape ({self.problem_count},), not {weights.shape}"
            )
        return weights

    def _need_all_problems(self) -> None:
        if not self.domain.enumerable:
            raise InputError(
                "the method needs a list of all problems, but this domain has too many to list; "
                "choose a method that uses parasites or random draws, such as coevolution or random"
            )


def _read_only(array: np.ndarray) -> np.ndarray:
    view = array.view()
    view.flags.writeable = False
    return view
