"""What the lattice needs to know about hosts and problems."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from typing import Any
from weakref import WeakSet

import numpy as np

from coevo.errors import InputError
from coevo.lattice.scores import Scores
from coevo.support.lanes import GROUP
from coevo.support.memory import Demand

Met = Callable[[np.ndarray], np.ndarray]  # from cells to a row of the parasites that each meets


class Domain(ABC):
    """Hosts are the rows of an array, and problems are indices into `inputs`.

    The first `problem_count` problems are fixed, and true fitness is measured on them. If the
    domain is not `enumerable` they are only a test set, and parasites and draws come after them.
    A game has `payoffs` in place of `outputs`, and no true fitness.
    """

    problem_count: int
    memory: Demand  # of the whole run
    enumerable = True
    is_game = False
    host_shape: tuple[int, ...] = ()
    variables: tuple[str, ...] = ()  # the names of the inputs, if they have any
    block = GROUP  # a table of scores is a whole number of these wide

    @property
    @abstractmethod
    def inputs(self) -> Any:
        """One row a problem, to be indexed by the problems' numbers."""

    @cached_property
    def kept(self) -> dict[str, WeakSet[Any]]:
        """Each `Kept` array that a method or an observer still refers to."""
        return {"hosts": WeakSet(), "problems": WeakSet()}

    @property
    def targets(self) -> np.ndarray | None:
        """The right output on each problem; None if a host's output is itself its error."""
        return None

    # Hosts

    @abstractmethod
    def random_hosts(self, count: int) -> np.ndarray: ...

    def first_hosts(self, count: int) -> np.ndarray:
        return self.random_hosts(count)

    def trained(
        self, hosts: np.ndarray, parents: np.ndarray | None, parasites: Met
    ) -> tuple[np.ndarray, int]:
        """The hosts once those that differ from their parents have learnt, and the cost of that."""
        return hosts, 0

    @abstractmethod
    def crossover(self, hosts: np.ndarray, cells: np.ndarray, partners: np.ndarray) -> None:
        """Cross each `hosts[cell]` in turn, in place, with its partner."""

    @abstractmethod
    def mutate(self, hosts: np.ndarray, cells: np.ndarray) -> None:
        """Mutate each `hosts[cell]` in turn, in place."""

    @abstractmethod
    def checked_hosts(self, hosts: Any, count: int, origin: str) -> np.ndarray:
        """What a user's function returned, or an InputError if it is not that many hosts."""

    @abstractmethod
    def same(self, hosts: np.ndarray, others: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def sizes(self, hosts: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def text(self, host: Any) -> str: ...

    def preserve_hosts(self, hosts: np.ndarray) -> np.ndarray:
        """A record of each host that `revive_hosts` can read in any later generation."""
        return hosts.copy()

    def revive_hosts(self, lasting: np.ndarray) -> np.ndarray:
        return lasting

    def carry_hosts(self, hosts: np.ndarray) -> np.ndarray:
        """Take `hosts` into the next generation, and free all others that are not kept."""
        return hosts

    # Problems

    @abstractmethod
    def draw(self, count: int) -> np.ndarray:
        """Random problems."""

    @abstractmethod
    def first_parasites(self, count: int) -> np.ndarray: ...

    @abstractmethod
    def move(self, problems: np.ndarray) -> np.ndarray:
        """A mutant of each problem."""

    def worth(self, problems: np.ndarray) -> np.ndarray | float:
        """What a parasite gains for each unit of error that it causes."""
        return 1.0

    def cross_problems(self, problems: np.ndarray, partners: np.ndarray) -> np.ndarray:
        """One child of each problem and its partner."""
        raise InputError("this domain's problems cannot cross over; set parasite_crossover_rate: 0")

    def checked_problems(self, problems: Any, origin: str) -> np.ndarray:
        return indices(problems, self.problem_count, origin)

    def preserve_problems(self, problems: np.ndarray) -> np.ndarray:
        """A record of each problem that `revive_problems` can read in any later generation."""
        return problems.copy()

    def revive_problems(self, lasting: np.ndarray) -> np.ndarray:
        return lasting

    def unrecorded_draws(self) -> AbstractContextManager[None]:
        """Problems made meanwhile are forgotten, and so shift the numbers of no later ones."""
        return nullcontext()

    def carry_problems(self, parasites: np.ndarray | None) -> np.ndarray | None:
        """Take `parasites` into the next generation, and free all other generated problems."""
        return parasites

    # Evaluation

    @abstractmethod
    def outputs(self, hosts: np.ndarray, which: np.ndarray, problems: np.ndarray) -> np.ndarray:
        """The output of each `hosts[which[i]]` on `problems[i]`."""

    def errors(self, hosts: np.ndarray, which: np.ndarray, problems: np.ndarray) -> np.ndarray:
        return self.errors_of(self.outputs(hosts, which, problems), problems)

    def errors_of(self, outputs: np.ndarray, problems: np.ndarray) -> np.ndarray:
        if self.targets is not None:
            with np.errstate(over="ignore"):
                outputs = np.abs(self.targets[problems] - outputs)
        return np.fmin(outputs, np.inf)  # NaN counts as +inf

    def payoffs(self, hosts: np.ndarray, which: np.ndarray, problems: np.ndarray) -> np.ndarray:
        """For each pair as in `outputs`, the host's payoff and, in a second row, the parasite's."""
        return self.payoffs_of(self.errors(hosts, which, problems), problems)

    def payoffs_of(self, errors: np.ndarray, problems: np.ndarray) -> np.ndarray:
        return np.array([-errors, errors * self.worth(problems)])

    def score(self, hosts: np.ndarray, rows: np.ndarray, scores: Scores) -> None:
        """Evaluate each host on all the problems of `scores`, into its row."""
        problems = scores.problems.clip(0)
        which = np.repeat(np.arange(len(hosts)), len(problems))
        outputs = self.outputs(hosts, which, np.tile(problems, len(hosts)))
        scores.fill(rows, outputs.reshape(len(hosts), len(problems)))

    def score_blocks(self, hosts: np.ndarray, blocks: Iterable[Scores]) -> Iterator[Scores]:
        """Fill one table after another, with a row for each host."""
        for scores in blocks:
            self.score(hosts, np.arange(len(hosts)), scores)
            yield scores

    # The history

    def held_out_error(self, host: Any) -> float | None:
        """The mean error on problems that evolution never sees, if there are any."""
        return None

    def report(self, final: Any, best: Any) -> dict[str, Any]:
        """The domain's own variables, given the final host and the best one found."""
        return {}

    @abstractmethod
    def archive(self, best_hosts: np.ndarray, monitor: np.ndarray) -> dict[str, Any]:
        """For a full record: each generation's best host, and the monitored problems."""


def indices(values: Any, count: int, name: str) -> np.ndarray:
    """Check indices from a user's function before a kernel, which checks nothing, sees them."""
    array = np.asarray(values)
    if array.dtype.kind not in "iu" or not array.size or array.min() < 0 or array.max() >= count:
        raise InputError(f"{name} must be whole numbers from 0 to {count - 1}")
    return array.astype(np.int64, copy=False)


def pairwise(
    question: Callable[..., np.ndarray], hosts: np.ndarray, which: np.ndarray, problems: np.ndarray
) -> np.ndarray:
    """Ask a domain's `outputs`, `errors` or `payoffs` about two arrays that broadcast."""
    pairs = np.empty((2, *np.broadcast(which, problems).shape), np.int64)
    pairs[0], pairs[1] = which, problems
    answers = question(hosts, *pairs.reshape(2, -1))
    return answers.reshape(answers.shape[:-1] + pairs.shape[1:])
