"""`Lanes`: a row of float64 values that a kernel keeps in vector registers.

Numba does not vectorise a loop that overwrites its own operand, and cannot hold an array in
registers. These intrinsics emit LLVM's portable vector operations, which name no CPU's
instructions and round exactly as the scalar ones do. `+`, `-` and `*` work lane by lane.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from coevo.support.jit import helper
from coevo.support.vector_code import BYTE, INDEX, aligned_bytes, call_llvm, data_pointer

GROUP = 8  # LLVM takes apart a vector whose length is no power of two, so lanes come in eights
VECTOR, MASK = ir.VectorType(ir.DoubleType(), GROUP), ir.VectorType(ir.IntType(1), GROUP)
ZERO, ONE, INFINITY = (VECTOR([value] * GROUP) for value in (0.0, 1.0, float("inf")))


def empty_vectors(count: int, width: int) -> np.ndarray:
    """Rows that start on a cache line."""
    return aligned_bytes(8 * count * width).view(np.float64).reshape(count, width)


class Lanes(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Lanes({width})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, ir.ArrayType(VECTOR, lanes.width // GROUP))


def _by_group(signature: Any, emit: Callable[..., Any]) -> Any:
    """An intrinsic that calls `emit(builder, group, *arguments)` for each group of eight lanes."""
    result = signature.return_type
    width = next(kind.width for kind in (result, *signature.args) if isinstance(kind, Lanes))

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        parts = []
        for group in range(width // GROUP):
            arguments = [
                builder.extract_value(value, group) if isinstance(kind, Lanes) else value
                for kind, value in zip(signature.args, values, strict=True)
            ]
            parts.append(emit(builder, group, *arguments))
        return cgutils.pack_array(builder, parts) if isinstance(result, Lanes) else parts[0]

    return signature, generate


def _address(builder: Any, group: int, array: Any, index: Any) -> Any:
    data = data_pointer(builder, array)
    first = builder.bitcast(builder.gep(data, [index]), VECTOR.as_pointer())
    return builder.gep(first, [INDEX(group)])


@intrinsic(prefer_literal=True)
def load(_: Any, array: Any, index: Any, width: Any) -> Any:
    """`width` values of a contiguous array, from a flat index on."""

    def emit(builder: Any, group: int, array: Any, index: Any, _: Any) -> Any:
        return builder.load(_address(builder, group, array, index), align=8)

    return _by_group(Lanes(width.literal_value)(array, types.intp, width), emit)


@intrinsic
def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(builder: Any, group: int, array: Any, index: Any, values: Any) -> None:
        builder.store(values, _address(builder, group, array, index), align=8)

    return _by_group(types.void(array, types.intp, lanes), emit)


@intrinsic
def stream(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    """A non-temporal store, which goes past the caches, into an array that NumPy allocated."""

    def emit(builder: Any, group: int, array: Any, index: Any, values: Any) -> None:
        stored = builder.store(values, _address(builder, group, array, index), align=16)
        stored.set_metadata("nontemporal", builder.module.add_metadata([INDEX(1)]))

    return _by_group(types.void(array, types.intp, lanes), emit)


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start fetching the cache line at a flat index, without waiting. Any index is harmless."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> None:
        address = builder.bitcast(_address(builder, 0, *values), BYTE.as_pointer())
        call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), address, INDEX(0), INDEX(2), INDEX(1))

    return types.void(array, types.intp), generate


@intrinsic(prefer_literal=True)
def splat(_: Any, value: Any, width: Any) -> Any:
    """One value in every lane."""

    def emit(builder: Any, _: int, value: Any, width: Any) -> Any:
        first = builder.insert_element(ZERO, value, INDEX(0))
        return builder.shuffle_vector(first, ZERO, ir.VectorType(INDEX, GROUP)(None))

    return _by_group(Lanes(width.literal_value)(types.float64, width), emit)


@intrinsic
def divide(_: Any, numerator: Any, denominator: Any) -> Any:
    """Protected division: 1 where the denominator is zero."""

    def emit(builder: Any, _: int, a: Any, b: Any) -> Any:
        return builder.select(builder.fcmp_ordered("==", b, ZERO), ONE, builder.fdiv(a, b))

    return _by_group(numerator(numerator, denominator), emit)


@intrinsic
def root(_: Any, lanes: Any) -> Any:
    """Protected square roots: those of the absolute values."""

    def emit(builder: Any, _: int, values: Any) -> Any:
        size = call_llvm(builder, "llvm.fabs.v8f64", VECTOR, values)
        return call_llvm(builder, "llvm.sqrt.v8f64", VECTOR, size)

    return _by_group(lanes(lanes), emit)


@intrinsic
def magnitude(_: Any, lanes: Any) -> Any:
    """Absolute values, with +inf for NaN."""

    def emit(builder: Any, _: int, values: Any) -> Any:
        size = call_llvm(builder, "llvm.fabs.v8f64", VECTOR, values)
        return builder.select(builder.fcmp_ordered("<", size, INFINITY), size, INFINITY)

    return _by_group(lanes(lanes), emit)


@intrinsic
def at_most(_: Any, lanes: Any, limits: Any) -> Any:
    """Compare eight lanes, giving one bit for each."""

    def emit(builder: Any, _: int, a: Any, b: Any) -> Any:
        return builder.bitcast(builder.fcmp_ordered("<=", a, b), BYTE)

    return _by_group(types.uint8(lanes, limits), emit)


@intrinsic
def choose(_: Any, bits: Any, lanes: Any, others: Any) -> Any:
    """Of eight lanes, those whose bit is set; `others` in the rest."""

    def emit(builder: Any, _: int, bits: Any, values: Any, others: Any) -> Any:
        return builder.select(builder.bitcast(bits, MASK), values, others)

    return _by_group(lanes(types.uint8, lanes, others), emit)


@helper
def keep(bits: int, lanes: Any) -> Any:
    return choose(bits, lanes, splat(0.0, GROUP))


@intrinsic
def total(_: Any, lanes: Any) -> Any:
    """The sum of eight lanes, from first to last."""

    def emit(builder: Any, _: int, values: Any) -> Any:
        result = builder.extract_element(values, INDEX(0))
        for lane in range(1, GROUP):
            result = builder.fadd(result, builder.extract_element(values, INDEX(lane)))
        return result

    return _by_group(types.float64(lanes), emit)


def _define(python_operator: Any, instruction: str) -> None:
    @intrinsic
    def apply(_: Any, a: Any, b: Any) -> Any:
        return _by_group(a(a, b), lambda builder, _, x, y: getattr(builder, instruction)(x, y))

    @overload(python_operator, inline="always")
    def on_lanes(a: Any, b: Any) -> Any:
        def implementation(a: Any, b: Any) -> Any:
            return apply(a, b)

        return implementation if isinstance(a, Lanes) and a == b else None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
