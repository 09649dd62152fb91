"""What the lattice needs to know about hosts and problems."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from coevo.lattice.scores import Scores
from coevo.support.lanes import GROUP
from coevo.support.memory import Demand


class Domain(ABC):
    """Hosts are the rows of an array, and problems are indices into `inputs`.

    The first `problem_count` problems are fixed, and true fitness is measured on them. If the
    domain is not `enumerable` they are only a test set, and parasites and draws come after them.
    """

    problem_count: int
    memory: Demand  # of the whole run
    enumerable = True
    variables: tuple[str, ...] = ()  # the names of the inputs, if they have any
    block = GROUP  # a table of scores is a whole number of these wide

    @property
    @abstractmethod
    def inputs(self) -> np.ndarray:
        """One row a problem."""

    @property
    def targets(self) -> np.ndarray | None:
        """The right output on each problem; None if a host's output is itself its error."""
        return None

    # Hosts

    @abstractmethod
    def random_hosts(self, count: int) -> np.ndarray: ...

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

    def keep_hosts(self, hosts: np.ndarray, remembered: list[Any]) -> np.ndarray:
        """Free all other hosts. This may renumber `hosts`, and `remembered` in place."""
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

    def keep_problems(self, parasites: np.ndarray | None) -> np.ndarray | None:
        """Free all problems but the fixed ones and `parasites`, which may be renumbered."""
        return parasites

    # Evaluation

    @abstractmethod
    def outputs(self, hosts: np.ndarray, which: np.ndarray, problems: np.ndarray) -> np.ndarray:
        """The output of each `hosts[which[i]]` on `problems[i]`."""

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

    def report(self, final: Any, best: Any) -> dict[str, Any]:
        """The domain's own variables, given the final host and the best one found."""
        return {}

    @abstractmethod
    def archive(self, best_hosts: np.ndarray, monitor: np.ndarray) -> dict[str, Any]:
        """For a full record: each generation's best host, and the monitored problems."""
