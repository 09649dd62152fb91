"""A reduced host as a short SymPy expression with ordinary division.

SymPy's `simplify` and `factor` can run for hours, so neither is used. Each step is written
directly, or as a cancelled fraction of polynomials where that is cheap to find and no longer.
"""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import sympy
from sympy.polys.fields import FracElement
from sympy.polys.polyerrors import HeuristicGCDFailed

from coevo.domains.trees.display.reduction import Functions, Step, TooLarge
from coevo.domains.trees.display.symbolic import SYMPY
from coevo.domains.trees.formula import FUNCTIONS, Algebra, interpret
from coevo.domains.trees.primitives import Primitive

MAX_PARTS, MAX_DEPTH = 300, 30  # of an expression
MAX_FRACTION_VARIABLES = 12
MAX_FRACTION_BITS = 20_000  # of a fraction, were its polynomials written with every term
MAX_FRACTION_TERMS = 60
SEPARATED_WEIGHT = 0.7  # a sum with a term for each variable reads well, and so counts as shorter

WeightedForm = tuple[sympy.Expr | None, float]

# The functions that keep a fraction of polynomials one.
ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "%": operator.truediv,
    "inv": lambda a: 1 / a,
    "neg": operator.neg,
    "square": lambda a: a * a,
}


def to_expression(
    steps: list[Step], functions: Functions, variables: Sequence[str], cancel: bool
) -> sympy.Expr:
    """The last step's expression. Without `cancel` it stays nearer to how the host rounds."""
    names = sorted({step.token for step in steps if not step.arguments} & set(variables))
    cancel = cancel and 0 < len(names) <= MAX_FRACTION_VARIABLES
    field, *generators = sympy.field([sympy.Symbol(name) for name in names], sympy.QQ)
    expressions: list[sympy.Expr | None] = []  # None where it is too long
    fractions: list[FracElement | None] = []  # None where there is none, or it is too long
    for token, arguments, values in steps:
        if arguments:
            fraction = _combine(token, [fractions[i] for i in arguments])
            direct = _apply(
                functions[token], [expressions[i] for i in arguments], steps[arguments[0]]
            )
        elif token in names:
            fraction, direct = generators[names.index(token)], sympy.Symbol(token)
        else:
            direct = _number(float(values[0]))
            fraction = field(sympy.Rational(str(direct))) if direct.is_finite else None
        fractions.append(fraction if cancel else None)
        forms = _forms(fraction) if arguments and fraction is not None else []
        expressions.append(_shortest([*forms, (direct, 1.0)]))
    if expressions[-1] is None:
        raise TooLarge(f"its formula has over {MAX_PARTS} parts or {MAX_DEPTH} levels")
    return expressions[-1]


def _number(value: float) -> sympy.Expr:
    """A whole number or a simple fraction where only rounding hides one. Tenths stay decimal."""
    if abs(value) < 1e9:
        simple = Fraction(value).limit_denominator(12 if abs(value) < 100 else 1)
        if math.isclose(simple, value, rel_tol=1e-13) and simple.denominator % 5:
            return sympy.Rational(simple)
    return sympy.Float(value)


def _apply(function: Primitive, arguments: list[Any], first: Step) -> sympy.Expr | None:
    """Functions stay unevaluated, because SymPy's rules for them can expand their arguments."""
    if any(argument is None for argument in arguments):
        return None

    def absolute(value: sympy.Expr) -> sympy.Expr:
        is_needless = value is arguments[0] and not ((first.values < 0).any() or value.is_Pow)
        return value if is_needless else sympy.Abs(value, evaluate=False)

    unevaluated = {name: partial(SYMPY[name], evaluate=False) for name in (*FUNCTIONS, "**")}
    algebra: Algebra = {**SYMPY, **unevaluated, "number": _number, "abs": absolute}
    return interpret(function.formula, dict(zip("ab", arguments, strict=False)), algebra)


def _shortest(forms: list[WeightedForm]) -> sympy.Expr | None:
    lengths: dict[sympy.Expr, float] = {}
    for form, weight in forms:
        if form is not None:
            parts, depth = _extent(form)
            if parts <= MAX_PARTS and depth <= MAX_DEPTH:
                lengths.setdefault(form, parts * weight)
    return min(lengths, key=lengths.__getitem__, default=None)


def _extent(expression: sympy.Basic) -> tuple[int, int]:
    """How many parts and levels it has."""
    parts, depths = zip((0, 0), *map(_extent, expression.args), strict=True)
    return 1 + sum(parts), 1 + max(depths)


def _combine(token: str, fractions: list[Any]) -> FracElement | None:
    if token not in ARITHMETIC or any(fraction is None for fraction in fractions):
        return None
    degrees = zip(*map(_degrees, fractions), strict=True)
    terms = math.prod(1 + sum(of_variable) for of_variable in degrees)
    if terms * sum(_largest(fraction).bit_length() for fraction in fractions) > MAX_FRACTION_BITS:
        return None
    try:
        fraction = ARITHMETIC[token](*fractions)
    except ZeroDivisionError, HeuristicGCDFailed:
        return None
    return fraction if len(fraction.numer) + len(fraction.denom) <= MAX_FRACTION_TERMS else None


def _degrees(fraction: FracElement) -> list[int]:
    return list(map(max, fraction.numer.degrees(), fraction.denom.degrees(), strict=True))


def _largest(fraction: FracElement) -> int:
    """The largest coefficient. In a cancelled fraction all are whole."""
    return int(max(fraction.numer.max_norm(), fraction.denom.max_norm()))


def _forms(fraction: FracElement) -> list[WeightedForm]:
    """The fraction as a sum of functions of one variable each, if it is one, and as it is."""
    whole = _quotient(fraction), 1.0
    for anchor in (0, 1):
        if (terms := _separated(fraction, anchor)) is not None:
            return [(sympy.Add(*map(_quotient, terms)), SEPARATED_WEIGHT), whole]
    return [whole]


def _separated(fraction: FracElement, anchor: int) -> list[FracElement] | None:
    """If f(x, y) = g(x) + h(y), then f(x, a) - f(a, a) is g(x) but for a constant."""
    field = fraction.field
    present = [x for x, degree in zip(field.ring.gens, _degrees(fraction), strict=True) if degree]

    def anchored(free: object) -> FracElement | None:
        fixed = [(x, anchor) for x in present if x is not free]
        return _combine("%", [field(part.subs(fixed)) for part in (fraction.numer, fraction.denom)])

    if len(present) < 2 or (constant := anchored(None)) is None:
        return None
    terms, total = [constant], constant
    for x in present:
        terms.append(_combine("-", [anchored(x), constant]))
        total = _combine("+", [total, terms[-1]])
    return terms if total is not None and total == fraction else None


def _quotient(fraction: FracElement) -> sympy.Expr:
    """Coefficients that came from floats are huge or have a factor 5, and are scaled back."""
    is_plain = (
        _largest(fraction) < 1000 and not fraction.denom.is_ground and int(fraction.denom.LC) % 5
    )
    scale = 1 if is_plain else fraction.denom.LC
    numerator, denominator = (
        sympy.Add(
            *(
                sympy.Mul(
                    _number(float(sympy.Rational(coefficient / scale))),
                    *map(operator.pow, fraction.field.symbols, powers, strict=True),
                )
                for powers, coefficient in polynomial.terms()
            )
        )
        for polynomial in (fraction.numer, fraction.denom)
    )
    return numerator / denominator
