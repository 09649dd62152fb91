"""From a formula as people type it, such as `3.7*a - sin(b)**2`, to a host in prefix notation."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from coevo.domains.trees.data.variable_names import as_python_reads
from coevo.domains.trees.formula import LARGEST_MULTIPLIED_POWER, NUMPY, Algebra, interpret
from coevo.domains.trees.primitives import Table
from coevo.errors import InputError

LONGEST = 1_000_000  # characters, since powers of powers multiply out to any length

Term = str | float  # a subtree in prefix notation, or a number


def to_prefix(formula: str, variables: Sequence[str], table: Table) -> str:
    """`/` is the protected division. A whole power is multiplied out, and any other is `pow`."""
    functions = {each.name: each.arity for each in table if each.name.isidentifier()}
    calls = {name: partial(_call, name) for name in (*functions, "+", "-", "*")}
    algebra: Algebra = {**calls, "number": float, "/": _divide, "**": _power, "neg": _negate}
    names = {as_python_reads(name): name for name in variables}
    return str(interpret(formula, names, algebra, functions))


def _call(name: str, *arguments: Term) -> str:
    return " ".join(map(str, (name, *arguments)))


def _negate(term: Term) -> Term:
    return -term if isinstance(term, float) else _call("neg", term)


def _divide(numerator: Term, denominator: Term) -> Term:
    """A fraction is worked out, so that it can be an exponent."""
    if isinstance(numerator, float) and isinstance(denominator, float) and denominator:
        return numerator / denominator
    return _call("%", numerator, denominator)


def _power(base: Term, exponent: Term) -> Term:
    if isinstance(base, float) and isinstance(exponent, float):
        return float(NUMPY["**"](np.float64(base), exponent))
    if isinstance(exponent, str) or exponent % 1:
        return _call("pow", base, exponent)
    if (count := abs(int(exponent))) > LARGEST_MULTIPLIED_POWER or count * len(str(base)) > LONGEST:
        raise InputError(f"formula: the power {exponent:g} is too large to multiply out")
    product = " ".join(["*"] * (count - 1) + [str(base)] * count) or 1.0
    return product if exponent >= 0 else _call("%", 1.0, product)
