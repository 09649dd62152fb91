"""A host's formula: reduced, simplified, and then checked against the host."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import sympy
from sympy.printing.latex import LatexPrinter
from sympy.printing.str import StrPrinter

from coevo.domains.trees.display.algebra import to_expression
from coevo.domains.trees.display.reduction import Step, TooLarge, needs_protection, reduce_host
from coevo.errors import InputError

MAX_NODES = 1_000_000
SIMPLIFIED_ON, CHECKED_ON = 1_000, 100_000  # problems at most
CHECKED_NODES = 10**8  # nodes × problems at most, beyond the problems simplified on
TOLERANCE = 1e-8  # of the host's value, plus its median size
DIGITS = 6  # in print
# The bits in which equal values may differ, and whether to cancel. A miss adds to the problems
# that the next attempt simplifies on, and the last attempt is for hosts that rounding upsets.
ATTEMPTS = ((16, True), (16, True), (0, False))

NUMPY: dict[type, Callable[..., np.ndarray]] = {
    sympy.Add: lambda *terms: functools.reduce(np.add, terms),
    sympy.Mul: lambda *factors: functools.reduce(np.multiply, factors),
    sympy.Pow: np.power,
    sympy.Abs: np.abs,
    **{getattr(sympy, name): getattr(np, name) for name in ("sin", "cos", "exp", "log")},
}


class Formula(NamedTuple):
    expression: sympy.Expr
    note: str  # where the host differs from it; empty if nowhere

    def text(self) -> str:
        return ShortNumbers().doprint(self.expression)

    def latex(self) -> str:
        return ShortLatexNumbers().doprint(self.expression)


class ShortNumbers(StrPrinter):
    def _print_Float(self, number: sympy.Float) -> str:
        return f"{float(number):.{DIGITS}g}"


class ShortLatexNumbers(LatexPrinter):
    def _print_Float(self, number: sympy.Float) -> str:
        return super()._print_Float(sympy.Float(number, DIGITS))


def find_formula(
    prefix: str,
    variables: Sequence[str],
    points: np.ndarray,
    evaluate: Callable[[np.ndarray], np.ndarray],
) -> Formula:
    """The formula of a host, whose values at points (variable × problem) `evaluate` gives."""
    if len(tokens := prefix.split(maxsplit=MAX_NODES)) > MAX_NODES:
        raise TooLarge(f"it has over {MAX_NODES:,} nodes")
    if not (problems := points.shape[1]):
        raise InputError("a formula needs at least one row to be checked on")
    count = min(problems, CHECKED_ON, max(SIMPLIFIED_ON, CHECKED_NODES // len(tokens)))
    if count < problems:
        points = points[:, np.random.default_rng(0).choice(problems, count, replace=False)]
    sample = np.random.default_rng(0).permutation(count)[:SIMPLIFIED_ON]
    with np.errstate(all="ignore"):
        expected = None
        for spare_bits, cancel in ATTEMPTS:
            steps = reduce_host(tokens, variables, points[:, sample], spare_bits)
            expression = to_expression(steps, variables, cancel)
            expected = evaluate(points) if expected is None else expected
            values = _values(expression, dict(zip(variables, points, strict=True)))
            differing = np.flatnonzero(~_agree(values, expected))
            finite = differing[np.isfinite(expected[differing])]
            missed = finite[~_protected(steps, variables, points[:, finite])]
            if not missed.size and len(differing) < count:
                causes = {
                    "protection at zero": finite.size,
                    "overflow": len(differing) - finite.size,
                }
                return Formula(
                    expression, _note(causes, variables, points[:, differing], count, problems)
                )
            sample = np.union1d(sample, missed[:SIMPLIFIED_ON])
    raise InputError(
        "no formula gives the host's values, which rest on rounding errors, overflow or protection"
    )


def _values(expression: sympy.Basic, columns: Mapping[str, np.ndarray]) -> np.ndarray:
    """Like `lambdify`, which would evaluate the expression's functions anew."""
    if expression.is_Symbol:
        return columns[expression.name]
    if not expression.args:
        return np.array(float(expression) if expression.is_extended_real else np.nan)
    return NUMPY[type(expression)](*(_values(part, columns) for part in expression.args))


def _agree(values: np.ndarray, expected: np.ndarray) -> np.ndarray:
    sizes = abs(expected[np.isfinite(expected)])
    typical = np.median(sizes) if sizes.size else 0.0
    close = abs(values - expected) <= TOLERANCE * (abs(expected) + typical)
    return close & np.isfinite(expected)


def _protected(steps: list[Step], variables: Sequence[str], points: np.ndarray) -> np.ndarray:
    blocks = np.array_split(points, points.shape[1] // SIMPLIFIED_ON + 1, axis=1)
    return np.concatenate([needs_protection(steps, variables, block) for block in blocks])


def _note(
    causes: dict[str, int], variables: Sequence[str], where: np.ndarray, checked: int, problems: int
) -> str:
    if not where.size:
        return ""
    cause = " or ".join(cause for cause, count in causes.items() if count)
    among = f"{checked:,} problems" if checked == problems else f"the {checked:,} problems checked"
    place = ", ".join(
        f"{name} = {value:g}" for name, value in zip(variables, where[:, 0], strict=True)
    )
    example = f", such as {place}" if len(variables) <= 3 else ""
    return f"{cause} makes the host differ from this on {where.shape[1]:,} of {among}{example}"
