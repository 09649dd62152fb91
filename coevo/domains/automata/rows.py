"""`Rows`: a few rows of bytes that a kernel keeps in vector registers.

A row is divided into slots of 16 bytes, because a CPU's byte shuffles work within such slots.
Nothing crosses from one slot to another, so each can hold a simulation of its own.
"""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from coevo.support.jit import CPU_FEATURES
from coevo.support.vector_code import BYTE, INDEX, aligned_bytes, call_llvm, data_pointer

LANES = 16  # the bytes of a slot
# As many slots as a register holds. Results do not depend on it.
SLOTS = 4 if "+avx512bw" in CPU_FEATURES else 2 if "+avx2" in CPU_FEATURES else 1
WIDTH = SLOTS * LANES
SHUFFLES = {4: "llvm.x86.avx512.pshuf.b.512", 2: "llvm.x86.avx2.pshuf.b"}

ROW = ir.VectorType(BYTE, WIDTH)


class Rows(types.Type):
    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(f"Rows({count})")


@register_model(Rows)
class _RowsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, rows: Rows) -> None:
        super().__init__(manager, rows, ir.ArrayType(ROW, rows.count))


def blank(*shape: int) -> np.ndarray:
    """Rows of zeros, each slot as two words, that start on a cache line."""
    memory = aligned_bytes(math.prod(shape) * WIDTH)
    memory.fill(0)
    return memory.view(np.uint64).reshape(*shape, SLOTS, 2)


def _on_lists(signature: Any, emit: Callable[..., Any]) -> Any:
    """An intrinsic that calls `emit(builder, *arguments)`, with every `Rows` as a list."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        arguments = [
            cgutils.unpack_tuple(builder, value, kind.count) if isinstance(kind, Rows) else value
            for kind, value in zip(signature.args, values, strict=True)
        ]
        result = emit(builder, *arguments)
        return cgutils.pack_array(builder, result) if isinstance(result, list) else result

    return signature, generate


def _address(builder: Any, array: Any, row: int) -> Any:
    data = data_pointer(builder, array)
    return builder.gep(builder.bitcast(data, ROW.as_pointer()), [INDEX(row)])


@intrinsic(prefer_literal=True)
def load(_: Any, array: Any, count: Any) -> Any:
    """The first `count` rows of a contiguous array."""
    wanted = range(count.literal_value)

    def emit(builder: Any, array: Any, _: Any) -> Any:
        return [builder.load(_address(builder, array, row), align=1) for row in wanted]

    return _on_lists(Rows(len(wanted))(array, count), emit)


@intrinsic
def store(_: Any, array: Any, rows: Any) -> Any:
    def emit(builder: Any, array: Any, rows: Any) -> None:
        for index, row in enumerate(rows):
            builder.store(row, _address(builder, array, index), align=1)

    return _on_lists(types.void(array, rows), emit)


@intrinsic(prefer_literal=True)
def part(_: Any, rows: Any, start: Any, stop: Any) -> Any:
    """`rows[start:stop]`."""
    first, end = start.literal_value, stop.literal_value
    return _on_lists(Rows(end - first)(rows, start, stop), lambda _, rows, *__: rows[first:end])


@intrinsic
def stack(_: Any, top: Any, bottom: Any) -> Any:
    return _on_lists(Rows(top.count + bottom.count)(top, bottom), lambda _, a, b: a + b)


@intrinsic
def slide(_: Any, rows: Any, spare: Any) -> Any:
    """Each lane takes the next one's byte. The last takes that of lane 1 in `spare`."""
    sources = [*range(1, LANES), WIDTH + 1]
    order = [start + source for start in range(0, WIDTH, LANES) for source in sources]

    def emit(builder: Any, rows: Any, spare: Any) -> Any:
        chosen = ir.VectorType(INDEX, WIDTH)(order)
        return [builder.shuffle_vector(a, b, chosen) for a, b in zip(rows, spare, strict=True)]

    return _on_lists(rows(rows, spare), emit)


@intrinsic
def look_up(_: Any, table: Any, indices: Any) -> Any:
    """For each index, which is below 16, that byte of its slot in the table's one row."""

    def shuffle(builder: Any, table: Any, row: Any) -> Any:
        if SLOTS in SHUFFLES:
            return call_llvm(builder, SHUFFLES[SLOTS], ROW, table, row)
        result = ROW(None)  # LLVM makes one shuffle of this loop, but only for a single slot
        for lane in map(INDEX, range(LANES)):
            entry = builder.extract_element(table, builder.extract_element(row, lane))
            result = builder.insert_element(result, entry, lane)
        return result

    def emit(builder: Any, table: Any, rows: Any) -> Any:
        return [shuffle(builder, table[0], row) for row in rows]

    return _on_lists(indices(table, indices), emit)


@intrinsic
def overlap(_: Any, a: Any, b: Any, ones: Any) -> Any:
    """1 where two bytes have a bit in common, and 0 elsewhere.

    `ones` is a row of ones. If LLVM could see that, it would put slower comparisons here.
    """

    def emit(builder: Any, a: Any, b: Any, ones: Any) -> Any:
        common = map(builder.and_, a, b, strict=True)
        return [call_llvm(builder, f"llvm.umin.v{WIDTH}i8", ROW, row, *ones) for row in common]

    return _on_lists(a(a, b, ones), emit)


@intrinsic(prefer_literal=True)
def join(_: Any, high: Any, low: Any, bits: Any) -> Any:
    """`high << bits | low`, which must fit in a byte."""
    words = ir.VectorType(ir.IntType(16), WIDTH // 2)  # x86 cannot shift single bytes
    count = words([bits.literal_value] * words.count)

    def emit(builder: Any, high: Any, low: Any, _: Any) -> Any:
        shifted = [builder.shl(builder.bitcast(row, words), count) for row in high]
        return [builder.or_(builder.bitcast(a, ROW), b) for a, b in zip(shifted, low, strict=True)]

    return _on_lists(high(high, low, bits), emit)


@intrinsic
def differences(_: Any, a: Any, b: Any) -> Any:
    """A bit for each lane of each slot, set if the lane differs in any row."""

    def emit(builder: Any, a: Any, b: Any) -> Any:
        lanes = builder.icmp_unsigned(
            "!=", reduce(builder.or_, map(builder.xor, a, b, strict=True)), ROW(None)
        )
        return builder.zext(builder.bitcast(lanes, ir.IntType(WIDTH)), ir.IntType(64))

    return _on_lists(types.int64(a, b), emit)
