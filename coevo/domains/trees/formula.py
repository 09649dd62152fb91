"""Formulas as people type them, read as syntax trees and never executed."""

import ast
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from coevo.errors import InputError
from coevo.support.validation import unknown

# What a reading of a formula makes of a "number", of each operator and of each function.
Algebra = Mapping[str, Callable[..., Any]]

CONSTANTS = {"pi": np.pi, "e": np.e}
OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
FUNCTIONS: dict[str, np.ufunc] = {"min": np.minimum, "max": np.maximum} | {
    name: getattr(np, name)
    for name in (
        *("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh"),
        *("exp", "log", "sqrt", "abs", "sign", "floor"),
    )
}
ARGUMENTS = {name: function.nin for name, function in FUNCTIONS.items()}
LARGEST_MULTIPLIED_POWER = 64


def interpret(
    formula: str,
    names: Mapping[str, Any],
    algebra: Algebra,
    functions: Mapping[str, int] = ARGUMENTS,
) -> Any:
    """The formula in an algebra. `functions` are those allowed, with their counts of arguments."""

    def value(node: ast.expr) -> Any:
        match node:
            case ast.Constant(int() | float() as number):
                return algebra["number"](float(number))
            case ast.Name(name) if name in names:
                return names[name]
            case ast.Name(name) if name in CONSTANTS:
                return algebra["number"](CONSTANTS[name])
            case ast.Name(name):
                raise InputError(f"formula: {unknown('name', name, [*CONSTANTS, *names])}")
            case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
                return algebra[OPERATORS[type(operator)]](value(left), value(right))
            case ast.UnaryOp(ast.USub(), operand):
                return algebra["neg"](value(operand))
            case ast.UnaryOp(ast.UAdd(), operand):
                return value(operand)
            case ast.Call(ast.Name(name), arguments, []) if functions.get(name) == len(arguments):
                return algebra[name](*map(value, arguments))
        calls = (f"{name}({'a, b'[: 3 * count - 2]})" for name, count in functions.items())
        raise InputError(
            f"formula: '{ast.unparse(node)}' is not allowed; use numbers, variables, "
            f"+ - * / ** and the functions {', '.join(calls)}"
        )

    text = " ".join(formula.replace("^", "**").split())
    try:
        with np.errstate(all="ignore"):
            return value(ast.parse(text, mode="eval").body)
    except SyntaxError as error:
        near = text[max((error.offset or 1) - 1, 0) :][:20]
        raise InputError(f"formula '{text}': {error.msg} at '{near}'") from None
    except RecursionError, MemoryError, OverflowError:
        raise InputError("formula: too deeply nested, or a number is too large") from None


def evaluate_formula(formula: str, variables: Mapping[str, np.ndarray]) -> np.ndarray:
    """The formula's value at each point."""
    values = interpret(formula, variables, NUMPY)
    return np.broadcast_to(values, np.shape(next(iter(variables.values())))).astype(float)


def _power(base: Any, exponent: Any) -> Any:
    """Whole powers are multiplied out, because `pow` rounds differently between systems."""
    if np.ndim(exponent) or exponent % 1 != 0 or abs(exponent) > LARGEST_MULTIPLIED_POWER:
        return np.power(base, exponent)
    product = np.float64(1)
    for _ in range(int(abs(exponent))):
        product = product * base
    return product if exponent >= 0 else 1 / product


NUMPY: Algebra = {
    **{"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "**": _power},
    **{"number": np.float64, "neg": np.negative, **FUNCTIONS},
}
