"""Shrink a host by its values at some points, before any algebra (numerical simplification).

A subtree with one value becomes a constant, and subtrees with equal values become the smallest
of them. That covers identities such as a * 1 and (a + b) - b, however they are spelled.
"""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from coevo.domains.trees.primitives import Primitive
from coevo.errors import InputError

MAX_SUBTREES = 20_000
MAX_STEPS = 1_000

Functions = Mapping[str, Primitive]  # by name


class TooLarge(InputError):
    """A host is beyond the bounds on the work of finding its formula."""


class Step(NamedTuple):
    """A function of earlier steps, or without arguments a variable or a number."""

    token: str
    arguments: tuple[int, ...]
    values: np.ndarray


class Subtrees:
    """One entry for each distinct vector of values, with the smallest way yet to compute it."""

    def __init__(self, spare_bits: int) -> None:
        self.spare_bits = spare_bits
        self.steps: list[Step] = []
        self.sizes: list[int] = []
        self.by_values: dict[bytes, int] = {}

    def add(self, step: Step) -> int:
        # Adding 0 turns -0.0 into 0.0, and adding half of the last place rounds to the nearest.
        bits = (step.values + 0.0).view(np.uint64)
        rounded = (bits + (1 << self.spare_bits >> 1)) >> self.spare_bits
        if step.arguments and np.isfinite(step.values[0]) and (rounded == rounded[0]).all():
            step = Step(repr(float(step.values[0])), (), step.values)
        size = 1 + sum(self.sizes[argument] for argument in step.arguments)
        entry = self.by_values.setdefault(hashlib.sha256(rounded).digest(), len(self.steps))
        if entry == len(self.steps):
            self.steps.append(step)
            self.sizes.append(size)
        elif size < self.sizes[entry]:
            self.steps[entry] = step._replace(values=self.steps[entry].values)
            self.sizes[entry] = size
        return entry

    def steps_to(self, root: int) -> list[Step]:
        """The steps that `root` needs, each after its arguments, which are always smaller."""
        needed, waiting = {root}, [root]
        while waiting:
            new = set(self.steps[waiting.pop()].arguments) - needed
            needed |= new
            waiting += new
        if len(needed) > MAX_STEPS:
            raise TooLarge(f"over {MAX_STEPS:,} different subtrees matter to its values")
        order = sorted(needed, key=lambda entry: (self.sizes[entry], entry))
        places = {entry: place for place, entry in enumerate(order)}
        steps = (self.steps[entry] for entry in order)
        return [
            step._replace(arguments=tuple(map(places.__getitem__, step.arguments)))
            for step in steps
        ]


def reduce_host(
    tokens: Sequence[str],
    functions: Functions,
    variables: Sequence[str],
    points: np.ndarray,
    spare_bits: int,
) -> list[Step]:
    """The host as steps, of which the last gives its values. Values may differ in `spare_bits`."""
    arities = {name: function.arity for name, function in functions.items()}
    columns = dict(zip(variables, points, strict=True))
    subtrees, stack = Subtrees(spare_bits), list[int]()
    seen: dict[tuple[str, tuple[int, ...]], int] = {}
    for token in reversed(tokens):
        arguments = tuple([stack.pop() for _ in range(arities.get(token, 0))])
        if (token, arguments) not in seen:
            if len(seen) == MAX_SUBTREES:
                raise TooLarge(f"it has over {MAX_SUBTREES:,} different subtrees")
            values = _values(
                token, [subtrees.steps[i].values for i in arguments], functions, columns
            )
            seen[token, arguments] = subtrees.add(Step(token, arguments, values))
        stack.append(seen[token, arguments])
    return subtrees.steps_to(stack.pop())


def needs_protection(
    steps: list[Step], functions: Functions, variables: Sequence[str], points: np.ndarray
) -> np.ndarray:
    """For each point, whether a step divides by zero or takes its logarithm."""
    columns, values = dict(zip(variables, points, strict=True)), list[np.ndarray]()
    protected = np.zeros(points.shape[1], bool)
    for token, arguments, _ in steps:
        values.append(_values(token, [values[i] for i in arguments], functions, columns))
        if arguments and functions[token].at_zero is not None:
            protected |= values[arguments[-1]] == 0
    return protected


def _values(
    token: str, arguments: list[np.ndarray], functions: Functions, columns: dict[str, np.ndarray]
) -> np.ndarray:
    if arguments:
        return functions[token].values(*arguments)
    if token in columns:
        return columns[token]
    return np.full_like(next(iter(columns.values())), float(token))
