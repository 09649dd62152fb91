"""Primitives as machine code, which kernels call by address, so that a new one recompiles none."""

import hashlib
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from coevo.domains.trees.formula import FUNCTIONS, OPERATORS, Algebra, interpret
from coevo.domains.trees.primitives import CONSTANT, Table
from coevo.support.jit import callback
from coevo.support.vector_code import data_pointer

VALUE, FIRST_SLOPE = range(2)  # the columns of the addresses; the second slope follows
FLAT_WHERE_INFINITE = "not abs(result) < inf", 0.0
SIGNATURE = types.void(types.CPointer(types.float64), *[types.intp] * 5)
# Only what `interpret` has spelled goes in here, and never a user's own text.
LOOP = """
def {name}(memory, at_a, at_b, at_y, at_result, count):
    for i in range(count):
        a, b, y = memory[at_a + i], memory[at_b + i], memory[at_y + i]
        result = {expression}
        memory[at_result + i] = {otherwise} if {condition} else result
"""
SOURCE: Algebra = {
    **{"number": lambda value: f"({value!r})", "neg": "(-{})".format},
    **{operator: f"({{}} {operator} {{}})".format for operator in OPERATORS.values()},
    **{name: f"{name}({', '.join(['{}'] * f.nin)})".format for name, f in FUNCTIONS.items()},
}


class Compiled:
    """The addresses of a table's functions, by symbol. Each is compiled when it is first needed."""

    def __init__(self, table: Table) -> None:
        self.table, self.addresses = table, np.zeros((CONSTANT, 3), np.intp)

    def load(self, symbols: Iterable[int], with_slopes: bool = False) -> None:
        for symbol in symbols:
            primitive, addresses = self.table[symbol], self.addresses[symbol]
            if addresses[FIRST_SLOPE if with_slopes else VALUE]:
                continue
            at_zero = f"{'ab'[primitive.arity - 1]} == 0", float(primitive.at_zero or 0)
            protection = ("False", 0.0) if primitive.at_zero is None else at_zero
            addresses[VALUE] = _loop(primitive.formula, *protection).address
            for column, slope in enumerate(primitive.slopes * with_slopes, FIRST_SLOPE):
                addresses[column] = _loop(slope, *FLAT_WHERE_INFINITE).address


@cache
def _loop(formula: str, condition: str, otherwise: float) -> Any:
    expression = interpret(formula, {name: name for name in "aby"}, SOURCE)
    parts = {"expression": expression, "condition": condition, "otherwise": otherwise}
    name = f"loop_{hashlib.sha256(repr(parts).encode()).hexdigest()[:16]}"  # of Numba's cache file
    namespace: dict[str, Any] = {"__name__": __name__, "inf": np.inf, **FUNCTIONS}
    exec(compile(LOOP.format(name=name, **parts), __file__, "exec"), namespace)
    return callback(SIGNATURE, namespace[name])


@intrinsic
def apply(
    _: Any, address: Any, memory: Any, a: Any, b: Any, y: Any, result: Any, count: Any
) -> Any:
    """Call a compiled formula on `count` values, which start at these flat indices of `memory`."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> None:
        arguments = [data_pointer(builder, values[1]), *values[2:]]
        kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
        builder.call(builder.inttoptr(values[0], kind.as_pointer()), arguments)

    return types.void(types.intp, memory, *[types.intp] * 5), generate
