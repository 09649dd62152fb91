"""What all vector intrinsics need: aligned memory, and a few pieces of LLVM code."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

BYTE, INDEX = ir.IntType(8), ir.IntType(32)
CACHE_LINE = 64  # bytes


def aligned_bytes(count: int) -> np.ndarray:
    """Unset bytes that start on a cache line, since a load across two lines costs double."""
    memory = np.empty(count + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + count]


def data_pointer(builder: Any, array: Any) -> Any:
    return builder.extract_value(array, 4)  # its place in Numba's array structure


def call_llvm(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)
