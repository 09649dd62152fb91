"""Hosts as SymPy expressions and as LaTeX."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import sympy

from coevo.domains.trees.primitives import FUNCTION_NAMES, arity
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


SYMPY: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "%": ProtectedDivision,
    "sin": sympy.sin,
    "cos": sympy.cos,
    "exp": sympy.exp,
    "log": lambda a: sympy.Piecewise((0, sympy.Eq(a, 0)), (sympy.log(abs(a)), True)),
    "sqrt": lambda a: sympy.sqrt(abs(a)),
    "inv": lambda a: ProtectedDivision(1, a),
    "neg": operator.neg,
}


def to_sympy(prefix: str, variables: Sequence[str]) -> sympy.Expr:
    tokens = prefix.split()
    too_large = f"SymPy cannot hold a host of over {MAX_SYMPY_NODES:,} nodes, or one nested so deep"
    if len(tokens) > MAX_SYMPY_NODES:
        raise InputError(too_large)
    stack: list[Any] = []
    try:
        for token in reversed(tokens):
            if token in variables:
                stack.append(sympy.Symbol(token, real=True))
            elif token in SYMPY:
                count = arity(FUNCTION_NAMES.index(token))
                stack.append(SYMPY[token](*(stack.pop() for _ in range(count))))
            else:
                stack.append(sympy.Float(float(token)))
    except RecursionError:
        raise InputError(too_large) from None
    return stack.pop()


def to_latex(prefix: str, variables: Sequence[str]) -> str:
    """A protected division is a fraction marked with %."""
    try:
        return sympy.latex(to_sympy(prefix, variables))
    except RecursionError:
        raise InputError("the host is nested too deeply for SymPy to print") from None
