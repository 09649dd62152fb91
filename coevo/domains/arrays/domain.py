"""A domain made of plain NumPy functions, whose hosts and problems are the rows of arrays."""

import math
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np

from coevo.domains.arrays.functions import Functions, as_array, as_rows
from coevo.domains.arrays.problems import Generated, Listed
from coevo.domains.arrays.run import ArrayRun, memory
from coevo.errors import InputError
from coevo.lattice.domain import Domain
from coevo.lattice.kept import current
from coevo.lattice.run import MAX_PROBLEMS
from coevo.lattice.user.code import UserCode
from coevo.support.jit import kernel
from coevo.support.rows import rows_of

TEST_PROBLEMS = 10_000
PAIRS_AT_ONCE = 2**16


class ArrayDomain(Domain):
    def __init__(
        self,
        namespace: Mapping[str, Any],
        run: ArrayRun,
        rng: np.random.Generator,
        code: UserCode,
    ) -> None:
        self.name, self.rng = run.problem.domain, rng
        self.functions = Functions(namespace, run, code)
        self._rows = self.functions.rows
        self.is_game, self.enumerable = (n in self.functions for n in ("payoffs", "all_problems"))
        if run.problem.samples and (self.enumerable or self.is_game):
            cause = "lists all its problems" if self.enumerable else "is a game, with no test set"
            raise InputError(f"samples: {self.name} {cause}, so none are drawn")
        self.table = Listed(self._list()) if self.enumerable else Generated(self._tests(run))
        self.problem_count = len(self.table.rows)
        self._like_host: np.ndarray | None = None
        self._calls = 0
        monitored = run.monitored(self.problem_count) if self.enumerable else run.problem.monitor
        self.memory = memory(run, 1 if self.is_game else monitored)

    def _list(self) -> np.ndarray:
        rows = as_array(self.functions.call("all_problems"), f"{self.name}: all_problems")
        if not rows.ndim or not 2 <= len(rows) <= MAX_PROBLEMS:
            raise InputError(f"{self.name}: all_problems must return 2 to {MAX_PROBLEMS:,} rows")
        return rows.copy()

    def _tests(self, run: ArrayRun) -> np.ndarray:
        """A game has none, and draws a problem only to see its shape."""
        name = "test_problems" if "test_problems" in self.functions else "random_problems"
        count = 1 if self.is_game else run.problem.samples or TEST_PROBLEMS
        rows = self._rows(name, count, None, np.random.default_rng(run.problem.data_seed), count)
        return rows[:0] if self.is_game else rows

    @property
    def inputs(self) -> Any:
        return self.table.rows if self.enumerable else self.table

    # Hosts

    def random_hosts(self, count: int) -> np.ndarray:
        hosts = self._rows("random_hosts", count, self._like_host, self.rng, count)
        self._like_host, self.host_shape = hosts[:0], hosts.shape[1:]
        return hosts

    def crossover(self, hosts: np.ndarray, cells: np.ndarray, partners: np.ndarray) -> None:
        self._vary("crossover", hosts, cells, partners)

    def mutate(self, hosts: np.ndarray, cells: np.ndarray) -> None:
        self._vary("mutate", hosts, cells)

    def _vary(self, name: str, hosts: np.ndarray, cells: np.ndarray, *others: np.ndarray) -> None:
        for turn in _turns(cells):
            if len(turn) == len(hosts):  # every cell, once
                hosts[:] = self._rows(name, len(hosts), hosts, self.rng, hosts, *others)
                continue
            chosen = hosts.take(cells[turn], axis=0), *(each.take(turn, axis=0) for each in others)
            varied = self._rows(name, len(turn), hosts, self.rng, *chosen)
            rows_of(hosts)[cells[turn]] = rows_of(np.ascontiguousarray(varied))

    def checked_hosts(self, hosts: Any, count: int, origin: str) -> np.ndarray:
        return as_rows(current(hosts, "hosts", self, origin), count, self._like_host, origin)

    def same(self, hosts: np.ndarray, others: np.ndarray) -> np.ndarray:
        if hosts.dtype.kind in "biu":
            same = np.empty(len(hosts), bool)
            _compare(_as_words(hosts), _as_words(others), same)
            return same
        equal = hosts == others
        if hosts.dtype.kind in "fc":  # NaN is a usual padding
            equal |= np.isnan(hosts) & np.isnan(others)
        return equal.reshape(len(hosts), -1).all(axis=1)

    def sizes(self, hosts: np.ndarray) -> np.ndarray:
        if "sizes" not in self.functions:
            return np.full(len(hosts), np.size(hosts[0]))
        return self._rows("sizes", len(hosts), np.zeros(0, np.int64), hosts.copy())

    def text(self, host: Any) -> str:
        host = current(host, "hosts", self, "text")
        if "text" in self.functions:
            return str(self.functions.call("text", host))
        return " ".join(map(str, np.ravel(host).tolist()))

    # Problems

    def draw(self, count: int) -> np.ndarray:
        if "random_problems" not in self.functions:
            return self.rng.integers(self.problem_count, size=count)
        return self._new_problems("random_problems", count, count)

    def first_parasites(self, count: int) -> np.ndarray:
        if "first_parasites" not in self.functions:
            return self.draw(count)
        return self._new_problems("first_parasites", count, count)

    def move(self, problems: np.ndarray) -> np.ndarray:
        return self._new_problems("mutate_problems", len(problems), self.table.take(problems))

    def cross_problems(self, problems: np.ndarray, partners: np.ndarray) -> np.ndarray:
        pairs = self.table.take(problems), self.table.take(partners)
        return self._new_problems("crossover_problems", len(problems), *pairs)

    def worth(self, problems: np.ndarray) -> np.ndarray | float:
        if "parasite_worth" not in self.functions:
            return 1.0
        rows = self.table.take(problems.ravel())
        return self._rows("parasite_worth", len(rows), np.zeros(0), rows).reshape(problems.shape)

    def checked_problems(self, problems: Any, origin: str) -> np.ndarray:
        return self.table.checked(problems, origin)

    def preserve_problems(self, problems: np.ndarray) -> np.ndarray:
        return problems.copy() if self.enumerable else self.table.take(problems)

    def revive_problems(self, lasting: np.ndarray) -> np.ndarray:
        return lasting if self.enumerable else self.table.add(lasting, "")

    def unrecorded_draws(self) -> AbstractContextManager[None]:
        return nullcontext() if isinstance(self.table, Listed) else self.table.rewinding()

    def carry_problems(self, parasites: np.ndarray | None) -> np.ndarray | None:
        if isinstance(self.table, Listed):
            return parasites
        rows = None if parasites is None else self.table.take(parasites)
        self.table.start_generation()
        return None if rows is None else self.table.add(rows)

    def _new_problems(self, name: str, count: int, *arguments: Any) -> np.ndarray:
        rows = self._rows(name, count, self.table.rows, self.rng, *arguments)
        return self.table.add(rows, f"{self.name}: {name}")

    # Evaluation and the history

    def outputs(self, hosts: np.ndarray, which: np.ndarray, problems: np.ndarray) -> np.ndarray:
        errors = self._errors(hosts, which, problems)
        if (errors < 0).any():
            raise InputError(f"{self.name}: errors returned {errors.min()}; an error is 0 or more")
        self._calls += 1
        if self._calls.bit_count() == 1:  # ever more rarely, since chance may enter only later
            again = self._errors(hosts, which[:PAIRS_AT_ONCE], problems[:PAIRS_AT_ONCE])
            if not np.array_equal(again, errors[:PAIRS_AT_ONCE], equal_nan=True):
                raise InputError(
                    f"{self.name}: errors gave two answers for the same host and problem. They are "
                    "remembered, so a lucky one would count for good. For encounters with chance "
                    "in them, write payoffs(rng, hosts, problems) in place of errors."
                )
        return errors

    def errors(self, hosts: np.ndarray, which: np.ndarray, problems: np.ndarray) -> np.ndarray:
        if self.is_game:
            return -self.payoffs(hosts, which, problems)[0]
        return super().errors(hosts, which, problems)

    def payoffs(self, hosts: np.ndarray, which: np.ndarray, problems: np.ndarray) -> np.ndarray:
        if not self.is_game:
            return super().payoffs(hosts, which, problems)
        payoffs, origin = np.empty((2, len(which))), f"{self.name}: payoffs"
        for part, *pairs in self._pairs(hosts, which, problems):
            sides = self.functions.call("payoffs", self.rng, *pairs)
            if not isinstance(sides, tuple | list) or len(sides) != 2:
                raise InputError(f"{origin} must return two arrays: the hosts', and the parasites'")
            for row, side in zip(payoffs, sides, strict=True):
                side = as_rows(side, len(pairs[0]), row, origin)
                np.fmax(side, -np.inf, row[part])  # NaN counts as -inf
        return payoffs

    def _errors(self, hosts: np.ndarray, which: np.ndarray, problems: np.ndarray) -> np.ndarray:
        errors = np.empty(len(which))
        for part, *pairs in self._pairs(hosts, which, problems):
            errors[part] = self._rows("errors", len(pairs[0]), errors, *pairs)
        return errors

    def _pairs(
        self, hosts: np.ndarray, which: np.ndarray, problems: np.ndarray
    ) -> Iterator[tuple[slice, np.ndarray, np.ndarray]]:
        for start in range(0, len(which), PAIRS_AT_ONCE):
            part = slice(start, start + PAIRS_AT_ONCE)
            yield part, hosts.take(which[part], axis=0), self.table.take(problems[part])

    def archive(self, best_hosts: np.ndarray, monitor: np.ndarray) -> dict[str, Any]:
        if best_hosts.dtype.kind not in "biuf":
            return {}
        if best_hosts.dtype.kind == "f":
            best_hosts = best_hosts.astype(float)  # NetCDF has no half precision
        return {"best_genome": best_hosts.reshape(len(best_hosts), -1)}


def _turns(cells: np.ndarray) -> Iterator[np.ndarray]:
    """Places in `cells`, which are sorted, in rounds without repeats.

    So a cell that is chosen twice changes twice.
    """
    repeats = np.zeros(len(cells) + 1, bool)
    repeats[1:-1] = cells[1:] == cells[:-1]
    turn = np.flatnonzero(~repeats[:-1])
    while len(turn):
        yield turn
        turn = turn[repeats[turn + 1]] + 1


def _as_words(rows: np.ndarray) -> np.ndarray:
    """As the widest whole numbers that fill a row."""
    width = math.gcd(rows[0].nbytes, 8)
    return np.ascontiguousarray(rows).reshape(len(rows), -1).view(f"u{width}")


@kernel
def _compare(rows: np.ndarray, others: np.ndarray, same: np.ndarray) -> None:
    for row in range(len(rows)):
        difference = 0
        for i in range(rows.shape[1]):
            difference |= rows[row, i] != others[row, i]
        same[row] = not difference
