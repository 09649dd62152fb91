"""A host's formula: reduced, simplified, and then checked against the host."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import sympy
from sympy.printing.latex import LatexPrinter
from sympy.printing.str import StrPrinter

from coevo.domains.trees.display.algebra import to_expression
from coevo.domains.trees.display.reduction import (
    Functions,
    Step,
    TooLarge,
    needs_protection,
    reduce_host,
)
from coevo.domains.trees.display.symbolic import SYMPY
from coevo.domains.trees.formula import FUNCTIONS
from coevo.errors import InputError

MAX_NODES = 1_000_000
SIMPLIFIED_ON = 1_000  # problems at most
PROBES = 32  # points from outside the data, where each simplification must hold too
CHECKED_NODES = 10**10  # nodes × problems at most
TOLERANCE, PRINTED_TOLERANCE = 1e-8, 1e-4  # of the host's value, plus its median size
DIGITS, ALL_DIGITS = (6, 9, 12), 17  # in print, the fewest that keep the formula's values
# The bits in which equal values may differ, and whether to cancel. A miss adds to the problems
# that the next attempt simplifies on, and the last attempt is for hosts that rounding upsets.
ATTEMPTS = ((16, True), (16, True), (0, False))

NUMPY: dict[Any, Callable[..., np.ndarray]] = {
    sympy.Add: lambda *terms: functools.reduce(np.add, terms),
    sympy.Mul: lambda *factors: functools.reduce(np.multiply, factors),
    sympy.Pow: np.power,
    **{SYMPY[name]: function for name, function in FUNCTIONS.items()},
    sympy.Min: lambda *values: functools.reduce(np.minimum, values),
    sympy.Max: lambda *values: functools.reduce(np.maximum, values),
}


class Formula(NamedTuple):
    expression: sympy.Expr
    digits: int
    scope: str  # what it was checked on; empty if on every row
    note: str  # where the host differs from it; empty if nowhere

    @property
    def remark(self) -> str:
        notes = "; ".join(filter(None, [self.scope, self.note]))
        return notes and f" ({notes})"

    def text(self) -> str:
        digits = self.digits

        class Printer(StrPrinter):
            def _print_Float(self, number: sympy.Float) -> str:
                return f"{float(number):.{digits}g}"

        return Printer().doprint(self.expression)

    def latex(self) -> str:
        digits = self.digits

        class Printer(LatexPrinter):
            def _print_Float(self, number: sympy.Float) -> str:
                return super()._print_Float(sympy.Float(number, digits))

        return Printer().doprint(self.expression)


def find_formula(
    prefix: str,
    functions: Functions,
    variables: Sequence[str],
    points: np.ndarray | None,
    partial: bool,
    evaluate: Callable[[np.ndarray], np.ndarray],
) -> Formula:
    """The formula of a host, whose values at points (variable × problem) `evaluate` gives.

    `partial` says that the data has other rows than these points.
    """
    if len(tokens := prefix.split(maxsplit=MAX_NODES)) > MAX_NODES:
        raise TooLarge(f"it has over {MAX_NODES:,} nodes")
    rng, scope = np.random.default_rng(0), ""
    if points is None:
        points = rng.standard_cauchy((len(variables), SIMPLIFIED_ON))
        scope = "checked on random points only"
    if not (problems := points.shape[1]):
        raise InputError("a formula needs at least one row to be checked on")
    if (count := min(problems, CHECKED_NODES // len(tokens))) < problems:
        points = points[:, rng.choice(problems, count, replace=False)]
    if not scope and (partial or count < problems):
        scope = f"checked on only {count:,} of the data's rows"
    sample = rng.choice(count, min(count, SIMPLIFIED_ON), replace=False)
    # On the data alone, a column that is constant or rarely differs would pass for a number.
    probes = rng.uniform(0.5, 2, (len(variables), PROBES))
    signed = (points < 0).any(axis=1, keepdims=True) | bool(scope)
    probes[signed & (rng.random(probes.shape) < 0.5)] *= -1
    columns = dict(zip(variables, points, strict=True))
    with np.errstate(all="ignore"):
        expected = None
        for spare_bits, cancel in ATTEMPTS:
            simplified_on = np.hstack([points[:, sample], probes])
            steps = reduce_host(tokens, functions, variables, simplified_on, spare_bits)
            expression = to_expression(steps, functions, variables, cancel)
            expected = evaluate(points) if expected is None else expected
            agree = _agree(_values(expression, columns, ALL_DIGITS), expected, TOLERANCE)
            finite = np.flatnonzero(~agree & np.isfinite(expected))
            missed = finite[~_protected(steps, functions, variables, points[:, finite])]
            if not missed.size and agree.any():
                break
            sample = np.union1d(sample, missed[:SIMPLIFIED_ON])
        else:
            raise InputError(
                "no formula gives the host's values, "
                "which rest on rounding errors, overflow or protection"
            )
        for digits in (*DIGITS, ALL_DIGITS):
            printed = _values(expression, columns, digits)
            if _agree(printed, expected, PRINTED_TOLERANCE)[agree].all():
                break
    causes = {"protection at zero": finite.size, "overflow": np.sum(~agree) - finite.size}
    return Formula(expression, digits, scope, _note(causes, variables, points[:, ~agree], count))


def _values(expression: sympy.Basic, columns: Mapping[str, np.ndarray], digits: int) -> np.ndarray:
    """Like `lambdify`, which would evaluate the expression's functions anew."""
    if expression.is_Symbol:
        return columns[expression.name]
    if expression.is_Float:
        return np.array(float(f"{float(expression):.{digits}g}"))
    if not expression.args:
        return np.array(float(expression) if expression.is_extended_real else np.nan)
    return NUMPY[type(expression)](*(_values(part, columns, digits) for part in expression.args))


def _agree(values: np.ndarray, expected: np.ndarray, tolerance: float) -> np.ndarray:
    sizes = abs(expected[np.isfinite(expected)])
    typical = np.median(sizes) if sizes.size else 0.0
    close = abs(values - expected) <= tolerance * (abs(expected) + typical)
    return close & np.isfinite(expected)


def _protected(
    steps: list[Step], functions: Functions, variables: Sequence[str], points: np.ndarray
) -> np.ndarray:
    blocks = np.array_split(points, points.shape[1] // SIMPLIFIED_ON + 1, axis=1)
    return np.concatenate(
        [needs_protection(steps, functions, variables, block) for block in blocks]
    )


def _note(causes: dict[str, Any], variables: Sequence[str], where: np.ndarray, count: int) -> str:
    if not where.size:
        return ""
    cause = " or ".join(cause for cause, count in causes.items() if count)
    place = ", ".join(
        f"{name} = {value:g}" for name, value in zip(variables, where[:, 0], strict=True)
    )
    example = f", such as {place}" if len(variables) <= 3 else ""
    among = f"{where.shape[1]:,} of {count:,} problems"
    return f"{cause} makes the host differ from this on {among}{example}"
