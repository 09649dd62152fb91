"""Hosts as SymPy expressions and as LaTeX."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
import sympy

from coevo.domains.trees.display.reduction import Functions
from coevo.domains.trees.formula import FUNCTIONS, Algebra, interpret
from coevo.domains.trees.primitives import Primitive
from coevo.errors import InputError

MAX_SYMPY_NODES = 5_000


class ProtectedDivision(sympy.Function):
    """a / b, or 1 where b is 0. `rewrite(sympy.Piecewise)` spells that out."""

    @classmethod
    def eval(cls, a: sympy.Expr, b: sympy.Expr) -> sympy.Expr | None:
        if b.is_zero or a == b:
            return sympy.S.One
        return a / b if b.is_zero is False else None

    def _eval_rewrite_as_Piecewise(self, a: sympy.Expr, b: sympy.Expr, **_: Any) -> sympy.Expr:
        return sympy.Piecewise((1, sympy.Eq(b, 0)), (a / b, True))

    @staticmethod
    def _imp_(a: Any, b: Any) -> Any:
        """What `sympy.lambdify` calls."""
        zero = b == 0
        return np.where(zero, 1.0, a / np.where(zero, 1.0, b))

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        a, b = map(printer._print, self.args)
        text = rf"{{\frac{{{a}}}{{{b}}}}}_{{\%}}"
        return rf"\left({text}\right)^{{{exp}}}" if exp else text


SYMPY: Algebra = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv},
    **{"**": sympy.Pow, "neg": operator.neg},
    **{name: getattr(sympy, name, None) or getattr(sympy, name.title()) for name in FUNCTIONS},
    "number": lambda value: sympy.Integer(value) if value.is_integer() else sympy.Float(value),
}


def _applied(function: Primitive, arguments: list[sympy.Expr]) -> sympy.Expr:
    names = dict(zip("ab", arguments, strict=False))
    if function.at_zero == 1:
        return interpret(function.formula, names, {**SYMPY, "/": ProtectedDivision})
    value = interpret(function.formula, names, SYMPY)
    if function.at_zero is None:
        return value
    return sympy.Piecewise((function.at_zero, sympy.Eq(arguments[-1], 0)), (value, True))


def to_sympy(prefix: str, functions: Functions, variables: Sequence[str]) -> sympy.Expr:
    tokens = prefix.split()
    too_large = f"SymPy cannot hold a host of over {MAX_SYMPY_NODES:,} nodes, or one nested so deep"
    if len(tokens) > MAX_SYMPY_NODES:
        raise InputError(too_large)
    stack: list[Any] = []
    try:
        for token in reversed(tokens):
            if token in variables:
                stack.append(sympy.Symbol(token, real=True))
            elif function := functions.get(token):
                stack.append(_applied(function, [stack.pop() for _ in range(function.arity)]))
            else:
                stack.append(sympy.Float(float(token)))
    except RecursionError:
        raise InputError(too_large) from None
    return stack.pop()


def to_latex(prefix: str, functions: Functions, variables: Sequence[str]) -> str:
    """A protected division is a fraction marked with %."""
    try:
        return sympy.latex(to_sympy(prefix, functions, variables))
    except RecursionError:
        raise InputError("the host is nested too deeply for SymPy to print") from None
