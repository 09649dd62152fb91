"""A domain's NumPy functions: found, checked against what the run needs, and called."""

import inspect
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import numpy as np

from coevo.domains.arrays.run import ArrayRun
from coevo.errors import InputError
from coevo.lattice.user.code import UserCode
from coevo.lattice.user.parameters import Parameters, signature_of

FUNCTIONS = {  # with their arguments
    "random_hosts": ("rng", "count"),
    "mutate": ("rng", "hosts"),
    "crossover": ("rng", "hosts", "partners"),
    "sizes": ("hosts",),
    "text": ("host",),
    "errors": ("hosts", "problems"),
    "payoffs": ("rng", "hosts", "problems"),
    "all_problems": (),
    "random_problems": ("rng", "count"),
    "test_problems": ("rng", "count"),
    "first_parasites": ("rng", "count"),
    "mutate_problems": ("rng", "problems"),
    "crossover_problems": ("rng", "problems", "partners"),
    "parasite_worth": ("problems",),
}


class Functions:
    """`docs/domains.md` describes each."""

    def __init__(self, namespace: Mapping[str, Any], run: ArrayRun, code: UserCode) -> None:
        self.name, parameters = run.problem.domain, Parameters(run.problem.parameters, code)
        self.functions = {
            name: code.observed(parameters.bind(namespace[name], len(arguments)))
            for name, arguments in FUNCTIONS.items()
            if namespace.get(name)
        }
        self._refuse_misspellings(namespace)
        self._check_functions(run)
        parameters.refuse_unused("domain")

    def __contains__(self, name: str) -> bool:
        return name in self.functions

    def call(self, name: str, *arguments: Any) -> Any:
        if name not in self:
            raise InputError(f"{self.name} has no function {name}, which the method needs")
        return self.functions[name](*arguments)

    def rows(self, name: str, count: int, like: np.ndarray | None, *arguments: Any) -> np.ndarray:
        return as_rows(self.call(name, *arguments), count, like, f"{self.name}: {name}")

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
            (run.problem.code, ["errors", "payoffs"], ""),
            (True, ["all_problems", "random_problems"], ""),
            (varies, ["mutate"], ""),
            (varies and run.crossover_rate, ["crossover"], "; add it, or set crossover_rate: 0"),
            (moves, ["mutate_problems"], ", which a method with parasites needs"),
            (moves and run.parasite_crossover_rate, ["crossover_problems"], ""),
        ):
            if needed and not self.functions.keys() & names:
                raise InputError(f"{self.name} has no function {' or '.join(names)}{advice}")
        for name in ("errors", "parasite_worth", "test_problems"):
            if name in self and "payoffs" in self:
                raise InputError(
                    f"{self.name} has payoffs, and so is a game, in which {name} has no part; "
                    f"if it is a helper, call it _{name}"
                )
        for name, function in self.functions.items():
            try:
                signature_of(function).bind(*FUNCTIONS[name])
            except TypeError as error:
                raise InputError(
                    f"{self.name}: {name}({', '.join(FUNCTIONS[name])}) is called with those "
                    f"arguments, and with the problem's parameters by name: {error}"
                ) from None


def as_array(result: Any, origin: str) -> np.ndarray:
    try:
        return np.asarray(result)
    except ValueError:
        raise InputError(f"{origin} gave rows of several lengths; pad them to one") from None


def as_rows(result: Any, count: int, like: np.ndarray | None, origin: str) -> np.ndarray:
    """`count` rows, with the shape and type of those of `like`."""
    array = as_array(result, origin)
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
