"""Target formulas, read as syntax trees and never executed."""

import ast
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from coevo.errors import InputError
from coevo.support.validation import unknown

CONSTANTS = {"pi": np.pi, "e": np.e}
FUNCTIONS = {
    name: getattr(np, name) for name in ("sin", "cos", "tan", "tanh", "exp", "log", "sqrt", "abs")
}
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}
LARGEST_MULTIPLIED_POWER = 64


def evaluate_formula(formula: str, variables: Mapping[str, np.ndarray]) -> np.ndarray:
    """The formula's value at each point."""
    text = " ".join(formula.replace("^", "**").split())
    try:
        with np.errstate(all="ignore"):
            values = _value(ast.parse(text, mode="eval").body, {**CONSTANTS, **variables})
    except SyntaxError as error:
        near = text[max((error.offset or 1) - 1, 0) :][:20]
        raise InputError(f"formula '{text}': {error.msg} at '{near}'") from None
    except (RecursionError, MemoryError, OverflowError):
        raise InputError("formula: too deeply nested, or a number is too large") from None
    return np.broadcast_to(values, np.shape(next(iter(variables.values())))).astype(float)


def _value(node: ast.expr, names: Mapping[str, Any]) -> Any:
    match node:
        case ast.Constant(int() | float() as number):
            return np.float64(number)
        case ast.Name(name) if name in names:
            return names[name]
        case ast.Name(name):
            raise InputError(f"formula: {unknown('name', name, names)}")
        case ast.BinOp(base, ast.Pow(), exponent):
            return _power(_value(base, names), _value(exponent, names))
        case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
            return OPERATORS[type(operator)](_value(left, names), _value(right, names))
        case ast.UnaryOp(sign, operand) if type(sign) in OPERATORS:
            return OPERATORS[type(sign)](_value(operand, names))
        case ast.Call(ast.Name(name), [argument], []) if name in FUNCTIONS:
            return FUNCTIONS[name](_value(argument, names))
    raise InputError(
        f"formula: '{ast.unparse(node)}' is not allowed; use numbers, variables, "
        f"+ - * / ** and the one-argument functions {', '.join(FUNCTIONS)}"
    )


def _power(base: Any, exponent: Any) -> Any:
    """Whole powers are multiplied out, because `pow` rounds differently between systems."""
    if np.ndim(exponent) or exponent % 1 != 0 or abs(exponent) > LARGEST_MULTIPLIED_POWER:
        return np.power(base, exponent)
    product = np.float64(1)
    for _ in range(int(abs(exponent))):
        product = product * base
    return product if exponent >= 0 else 1 / product
