"""The functions that hosts are made of.

Parsing, printing, evaluation, derivatives and export all follow from a function's row here.
"""

import ast
import keyword
import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from coevo.domains.trees.formula import CONSTANTS, evaluate_formula
from coevo.errors import InputError

STEP = "(6e-6 * (1 + abs({})))"  # of a central difference: the cube root of the rounding error


class Primitive(NamedTuple):
    name: str
    formula: str  # of the arguments a and b
    slopes: tuple[str, ...]  # by each argument; y is the function's value
    at_zero: float | None = None  # its protection: the value where the last argument is 0
    multiplicative: bool = False  # whether f(c * a) is f(c) * f(a)

    @property
    def arity(self) -> int:
        return len(self.slopes)

    def values(self, *arguments: np.ndarray) -> np.ndarray:
        values = evaluate_formula(self.formula, dict(zip("ab", arguments, strict=False)))
        is_protected = self.at_zero is not None and arguments[-1] == 0
        return np.where(is_protected, self.at_zero or 0.0, values)


# Histories store a function by its place, so a new row goes last.
BUILT_IN = (
    Primitive("+", "a + b", ("1", "1")),
    Primitive("-", "a - b", ("1", "-1")),
    Primitive("*", "a * b", ("b", "a")),
    Primitive("%", "a / b", ("1 / b", "-y / b"), at_zero=1),
    Primitive("sin", "sin(a)", ("cos(a)",)),
    Primitive("cos", "cos(a)", ("-sin(a)",)),
    Primitive("exp", "exp(a)", ("y",)),
    Primitive("log", "log(abs(a))", ("1 / a",), at_zero=0),
    Primitive("sqrt", "sqrt(abs(a))", ("0.5 * y / a",), multiplicative=True),
    Primitive("inv", "1 / a", ("-y / a",), at_zero=1, multiplicative=True),
    Primitive("neg", "-a", ("-1",)),
    Primitive("pow", "abs(a) ** b", ("b * y / a", "y * log(abs(a))")),
    Primitive("square", "a * a", ("2 * a",), multiplicative=True),
    Primitive("tanh", "tanh(a)", ("1 - y * y",)),
    Primitive("abs", "abs(a)", ("sign(a)",), multiplicative=True),
)
FUNCTION_NAMES = tuple(primitive.name for primitive in BUILT_IN)

# A node's symbol is a row of its run's table, or CONSTANT; variable i is FIRST_VARIABLE + i.
CONSTANT, FIRST_VARIABLE = 30, 31
ADD, SUBTRACT, MULTIPLY, DIVIDE, SQRT, INV, NEG = map(
    FUNCTION_NAMES.index, ("+", "-", "*", "%", "sqrt", "inv", "neg")
)
MOST_OWN = CONSTANT - len(BUILT_IN)

Table = tuple[Primitive, ...]


def table_with(own: Mapping[str, str]) -> Table:
    """The built-in functions, and after them a user's, each given by its name and formula."""
    if len(own) > MOST_OWN:
        raise InputError(f"there can be at most {MOST_OWN} primitives of your own")
    return (*BUILT_IN, *(_defined(name, own[name]) for name in sorted(own)))


def arities(table: Table) -> np.ndarray:
    """By symbol, up to CONSTANT."""
    return np.array([*(primitive.arity for primitive in table), *[0] * (CONSTANT + 1 - len(table))])


@cache
def _defined(name: str, formula: str) -> Primitive:
    taken = (*FUNCTION_NAMES, *CONSTANTS, *keyword.kwlist, "inf", "infinity", "nan")
    if not (name.isidentifier() and name.isascii()) or name.lower() in taken:
        raise InputError(f"'{name}' is taken, or is not a name")
    evaluate_formula(formula, {"a": np.ones(1), "b": np.ones(1)})  # refuses all that is no formula
    tree = ast.parse(" ".join(formula.replace("^", "**").split()), mode="eval")
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    if "a" not in used:
        raise InputError(f"{name} must be a formula of a, or of a and b")
    slopes = (_central_difference(ast.unparse(tree), each) for each in "ab" if each in used)
    return Primitive(name, formula, tuple(slopes))


def _central_difference(formula: str, argument: str) -> str:
    step = STEP.format(argument)
    above, below = (
        re.sub(rf"\b{argument}\b", f"({argument} {sign} {step})", formula) for sign in "+-"
    )
    return f"(({above}) - ({below})) / (2 * {step})"


def to_stored(symbols: np.ndarray) -> np.ndarray:
    """A history numbers the constant right after SQRT, and later functions from -1 downward."""
    symbols = symbols.astype(np.int16)
    leaves = symbols - CONSTANT + SQRT + 1
    return np.select([symbols >= CONSTANT, symbols > SQRT], [leaves, SQRT - symbols], symbols)


def from_stored(symbols: np.ndarray) -> np.ndarray:
    leaves = symbols + CONSTANT - SQRT - 1
    return np.select([symbols > SQRT, symbols < 0], [leaves, SQRT - symbols], symbols)
