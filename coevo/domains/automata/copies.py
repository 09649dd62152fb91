"""Drop the copies among rules, rings or pairs, by hashing: `np.unique` would sort them."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from coevo.support.jit import helper, kernel

EMPTY = -1
# For multiply-shift hashing: an odd factor for each word of a row. Results do not depend on them.
FACTORS = np.random.default_rng(0).integers(2**64, size=32, dtype=np.uint64) | 1


def distinct(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The different rows, and each row's place among them. A row has 8 to 256 bytes."""
    firsts, places = np.empty((2, len(rows)), np.int64)
    bits = len(rows).bit_length() + 2
    table = np.full(2**bits, EMPTY, np.int32)
    count = _find(np.ascontiguousarray(rows).view(np.uint8), table, 64 - bits, firsts, places)
    return rows.take(firsts[:count], axis=0), places


@intrinsic
def _word(_: Any, row: Any, start: Any) -> Any:
    """Eight bytes from any start. A view cannot give them, as a ring's length is odd."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        data = context.make_array(row)(context, builder, values[0]).data
        word = context.get_value_type(types.uint64).as_pointer()
        return builder.load(builder.bitcast(builder.gep(data, [values[1]]), word), align=1)

    return types.uint64(row, types.intp), generate


@helper
def _hash(row: np.ndarray) -> np.uint64:
    code = _word(row, len(row) - 8) * FACTORS[-1]
    for i in range((len(row) - 1) // 8):
        code += _word(row, 8 * i) * FACTORS[i]
    return code


@helper
def _equal(a: np.ndarray, b: np.ndarray) -> bool:
    difference = _word(a, len(a) - 8) ^ _word(b, len(a) - 8)
    for i in range((len(a) - 1) // 8):
        difference |= _word(a, 8 * i) ^ _word(b, 8 * i)
    return difference == 0


@kernel
def _find(
    rows: np.ndarray, table: np.ndarray, shift: int, firsts: np.ndarray, places: np.ndarray
) -> int:
    """Fill a hash table by linear probing, and count the different rows."""
    count = 0
    for row in range(len(rows)):
        entry = np.int64(_hash(rows[row]) >> shift)
        while table[entry] != EMPTY and not _equal(rows[firsts[table[entry]]], rows[row]):
            entry = (entry + 1) & (len(table) - 1)
        if table[entry] == EMPTY:
            table[entry], firsts[count] = count, row
            count += 1
        places[row] = table[entry]
    return count
