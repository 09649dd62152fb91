"""A domain made of plain NumPy functions, whose hosts and problems are the rows of arrays."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

import numpy as np

from coevo.domains.arrays.run import ArrayRun, memory
from coevo.errors import InputError
from coevo.lattice.domain import Domain
from coevo.lattice.run import MAX_PROBLEMS
from coevo.lattice.user.code import UserCode
from coevo.lattice.user.parameters import Parameters

FUNCTIONS = {  # with their arguments
    "random_hosts": ("rng", "count"),
    "mutate": ("rng", "hosts"),
    "crossover": ("rng", "hosts", "partners"),
    "sizes": ("hosts",),
    "text": ("host",),
    "errors": ("hosts", "problems"),
    "all_problems": (),
    "random_problems": ("rng", "count"),
    "test_problems": ("rng", "count"),
    "first_parasites": ("rng", "count"),
    "mutate_problems": ("rng", "problems"),
    "parasite_worth": ("problems",),
}
TEST_PROBLEMS = 10_000
PAIRS_AT_ONCE = 2**16


class ArrayDomain(Domain):
    """`docs/domains.md` describes each function."""

    def __init__(
        self,
        namespace: Mapping[str, Any],
        run: ArrayRun,
        rng: np.random.Generator,
        code: UserCode,
    ) -> None:
        self.name, self.rng = run.problem.domain, rng
        parameters = Parameters(run.problem.parameters, code)
        self.functions = {
            name: code.observed(parameters.bind(namespace[name], len(arguments)))
            for name, arguments in FUNCTIONS.items()
            if namespace.get(name)
        }
        self._refuse_misspellings(namespace)
        self._check_functions(run)
        parameters.refuse_unused("domain")

        self.enumerable = "all_problems" in self.functions
        if self.enumerable:
            if run.problem.samples:
                raise InputError(f"samples: {self.name} lists all its problems, so none are drawn")
            fixed = _as_array(self.functions["all_problems"](), f"{self.name}: all_problems").copy()
            if not fixed.ndim or not 2 <= len(fixed) <= MAX_PROBLEMS:
                raise InputError(
                    f"{self.name}: all_problems must return 2 to {MAX_PROBLEMS:,} rows"
                )
            self._keys = _as_keys(fixed)
            self._by_key = np.argsort(self._keys, kind="stable")
        else:
            name = "test_problems" if "test_problems" in self.functions else "random_problems"
            count, seeded = run.problem.samples or TEST_PROBLEMS, run.problem.data_seed
            fixed = self._rows(name, count, None, np.random.default_rng(seeded), count)
        self._table = fixed
        self.problem_count = self._used = len(fixed)
        self._like_host: np.ndarray | None = None
        monitored = run.monitored(len(fixed)) if self.enumerable else run.problem.monitor
        self.memory = memory(run, monitored)

    def _refuse_misspellings(self, namespace: Mapping[str, Any]) -> None:
        """An optional function under a slightly wrong name would be passed over in silence."""
        absent = FUNCTIONS.keys() - self.functions.keys()
        for name, value in namespace.items():
            if inspect.isfunction(value) and name not in FUNCTIONS and not name.startswith("_"):
                for meant in get_close_matches(name, absent, n=1, cutoff=0.85):
                    raise InputError(
                        f"{self.name} has a function {name}. If it is meant as {meant}, call it "
                        f"that; if it is a helper, call it _{name}"
                    )

    def _check_functions(self, run: ArrayRun) -> None:
        varies = run.definition.host_variation == "crossover_and_mutation"
        moves = run.definition.has_parasites and run.definition.parasite_variation in (
            None,
            "parasite_mutation",
        )
        for needed, names, advice in (
            (True, ["random_hosts"], ""),
            (run.problem.code, ["errors"], ""),
            (True, ["all_problems", "random_problems"], ""),
            (varies, ["mutate"], ""),
            (varies and run.crossover_rate, ["crossover"], "; add it, or set crossover_rate: 0"),
            (moves, ["mutate_problems"], ", which a method with parasites needs"),
        ):
            if needed and not self.functions.keys() & names:
                raise InputError(f"{self.name} has no function {' or '.join(names)}{advice}")
        for name, function in self.functions.items():
            try:
                inspect.signature(function).bind(*FUNCTIONS[name])
            except TypeError as error:
                raise InputError(
                    f"{self.name}: {name}({', '.join(FUNCTIONS[name])}) is called with those "
                    f"arguments, and with the problem's parameters by name: {error}"
                ) from None

    @property
    def inputs(self) -> np.ndarray:
        return self._table[: self._used]

    # Hosts

    def random_hosts(self, count: int) -> np.ndarray:
        hosts = self._rows("random_hosts", count, self._like_host, self.rng, count)
        self._like_host = hosts[:0]
        return hosts

    def crossover(self, hosts: np.ndarray, cells: np.ndarray, partners: np.ndarray) -> None:
        for turn in _turns(cells):
            chosen = hosts[cells[turn]]
            hosts[cells[turn]] = self._rows(
                "crossover", len(chosen), hosts, self.rng, chosen, partners[turn]
            )

    def mutate(self, hosts: np.ndarray, cells: np.ndarray) -> None:
        for turn in _turns(cells):
            chosen = hosts[cells[turn]]
            hosts[cells[turn]] = self._rows("mutate", len(chosen), hosts, self.rng, chosen)

    def checked_hosts(self, hosts: Any, count: int, origin: str) -> np.ndarray:
        return _checked(hosts, count, self._like_host, origin)

    def same(self, hosts: np.ndarray, others: np.ndarray) -> np.ndarray:
        equal = hosts == others
        if hosts.dtype.kind in "fc":  # NaN is a usual padding
            equal |= np.isnan(hosts) & np.isnan(others)
        return equal.reshape(len(hosts), -1).all(axis=1)

    def sizes(self, hosts: np.ndarray) -> np.ndarray:
        if "sizes" not in self.functions:
            return np.full(len(hosts), np.size(hosts[0]))
        return self._rows("sizes", len(hosts), np.zeros(0, np.int64), hosts.copy())

    def text(self, host: Any) -> str:
        if "text" in self.functions:
            return str(self.functions["text"](host))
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
        return self._new_problems("mutate_problems", len(problems), self._table[problems])

    def worth(self, problems: np.ndarray) -> np.ndarray | float:
        if "parasite_worth" not in self.functions:
            return 1.0
        return self._rows("parasite_worth", len(problems), np.zeros(0), self._table[problems])

    def keep_problems(self, parasites: np.ndarray | None) -> np.ndarray | None:
        if self.enumerable:
            return parasites
        kept = None if parasites is None else self._table[parasites]
        self._used = self.problem_count
        return None if kept is None else self._append(kept)

    def _new_problems(self, name: str, count: int, argument: Any) -> np.ndarray:
        problems = self._rows(name, count, self._table, self.rng, argument)
        if not self.enumerable:
            return self._append(problems)
        keys = _as_keys(problems)
        places = np.searchsorted(self._keys, keys, sorter=self._by_key)
        found = self._by_key[places.clip(max=self.problem_count - 1)]
        if len(strays := problems[self._keys[found] != keys]):
            raise InputError(f"{self.name}: {name} returned {strays[0]}, not one of all_problems")
        return found

    def _append(self, problems: np.ndarray) -> np.ndarray:
        start, self._used = self._used, self._used + len(problems)
        if self._used > len(self._table):
            self._table = np.resize(self._table, (2 * self._used, *self._table.shape[1:]))
        self._table[start : self._used] = problems
        return np.arange(start, self._used)

    # Evaluation and the history

    def outputs(self, hosts: np.ndarray, which: np.ndarray, problems: np.ndarray) -> np.ndarray:
        errors = np.empty(len(which))
        for start in range(0, len(which), PAIRS_AT_ONCE):
            part = slice(start, start + PAIRS_AT_ONCE)
            pairs = hosts.take(which[part], axis=0), self._table.take(problems[part], axis=0)
            errors[part] = self._rows("errors", len(pairs[0]), errors, *pairs)
        if (errors < 0).any():
            raise InputError(f"{self.name}: errors returned {errors.min()}; an error is 0 or more")
        return errors

    def archive(self, best_hosts: np.ndarray, monitor: np.ndarray) -> dict[str, Any]:
        if best_hosts.dtype.kind not in "biuf":
            return {}
        if best_hosts.dtype.kind == "f":
            best_hosts = best_hosts.astype(float)  # NetCDF has no half precision
        return {"best_genome": best_hosts.reshape(len(best_hosts), -1)}

    def _rows(self, name: str, count: int, like: np.ndarray | None, *arguments: Any) -> np.ndarray:
        function: Callable[..., Any] | None = self.functions.get(name)
        if function is None:
            raise InputError(f"{self.name} has no function {name}, which the method needs")
        return _checked(function(*arguments), count, like, f"{self.name}: {name}")


def _as_array(result: Any, origin: str) -> np.ndarray:
    try:
        return np.asarray(result)
    except ValueError:
        raise InputError(f"{origin} gave rows of several lengths; pad them to one") from None


def _checked(result: Any, count: int, like: np.ndarray | None, origin: str) -> np.ndarray:
    """`count` rows, with the shape and type of those of `like`."""
    array = _as_array(result, origin)
    like = array if like is None else like
    shape = (count, *like.shape[1:])
    if array.shape != shape:
        raise InputError(f"{origin} must give an array of shape {shape}, not {array.shape}")
    if array.dtype == like.dtype:
        return array
    with np.errstate(invalid="ignore"):
        cast = array.astype(like.dtype)
    if like.dtype.kind != "f" and (cast != array).any():
        value = array[cast != array][0]
        raise InputError(f"{origin} gave {value}, which does not fit the type {like.dtype}")
    return cast


def _turns(cells: np.ndarray) -> Iterator[np.ndarray]:
    """Places in `cells`, in rounds without repeats, so that a cell chosen twice changes twice."""
    waiting = np.arange(len(cells))
    while len(waiting):
        first = np.unique(cells[waiting], return_index=True)[1]
        yield waiting[first]
        waiting = np.delete(waiting, first)


def _as_keys(rows: np.ndarray) -> np.ndarray:
    """Each row as one value that can be sorted."""
    if rows.ndim == 1:
        return rows
    flat = np.ascontiguousarray(rows.reshape(len(rows), -1))
    return flat.view(f"V{flat.itemsize * flat.shape[1]}").ravel()
