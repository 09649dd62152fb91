"""The accumulator machine that computes trees' values.

A tape is a list of steps such as "divide by the vector in slot 7". The machine runs it over one
block of problems at a time, and the accumulator never leaves the vector registers.
"""

import math

import numpy as np

from coevo.domains.trees.pool import NO_VECTOR
from coevo.domains.trees.primitives import (
    ADD,
    COS,
    DIVIDE,
    EXP,
    INV,
    LOG,
    MULTIPLY,
    NEG,
    SIN,
    SUBTRACT,
)
from coevo.support.jit import CPU_FEATURES, helper
from coevo.support.lanes import GROUP, divide, load, prefetch, splat, store

STEP = np.dtype(
    [
        ("operation", "u4"),
        ("slot", "u4"),
        ("constant", "f8"),
        ("ahead", "i8"),  # the part of a vector to fetch meanwhile, for the next tape
    ]
)
# An operation is a function's symbol or one of these, plus flags.
LOAD, STORE = NEG + 1, NEG + 2
SWAPPED = 16  # the accumulator is the right-hand argument
SCALAR = 32  # the operand is the step's constant

# As many problems as the registers hold with some to spare. Results do not depend on it.
BLOCK = 136 if "+avx512f" in CPU_FEATURES else 40
FETCHED = 24 if BLOCK > 40 else 8  # values that a step fetches ahead in each block


def padded(problems: int) -> int:
    """The length of a vector: whole blocks."""
    return -(-problems // BLOCK) * BLOCK


def empty_vectors(count: int, width: int) -> np.ndarray:
    """Rows that start on a cache line, since a load across two lines costs double."""
    memory = np.empty(count * width + 8)
    start = -memory.ctypes.data % 64 // 8
    return memory[start : start + count * width].reshape(count, width)


@helper
def _unary(function: int, value: float) -> float:
    if function == SIN:
        return math.sin(value)
    if function == COS:
        return math.cos(value)
    if function == EXP:
        return math.exp(value)
    if function == LOG:
        return math.log(abs(value)) if value != 0 else 0.0
    if function == INV:
        return 1 / value if value != 0 else 1.0
    return -value if function == NEG else math.sqrt(abs(value))


@helper
def run_tape(tape: np.ndarray, vectors: np.ndarray) -> None:
    """Run the steps, and leave the result in the slot NO_VECTOR."""
    width = vectors.shape[1]
    for start in range(0, width, BLOCK):
        result = NO_VECTOR * width + start
        value = splat(0.0, BLOCK)
        for i in range(len(tape)):
            operation, constant = tape[i].operation, tape[i].constant
            operand = tape[i].slot * width + start
            for line in range(0, FETCHED, GROUP):
                prefetch(vectors, tape[i].ahead + start + line)
            if operation == ADD or operation == ADD + SWAPPED:
                value = value + load(vectors, operand, BLOCK)
            elif operation == MULTIPLY or operation == MULTIPLY + SWAPPED:
                value = value * load(vectors, operand, BLOCK)
            elif operation == SUBTRACT:
                value = value - load(vectors, operand, BLOCK)
            elif operation == SUBTRACT + SWAPPED:
                value = load(vectors, operand, BLOCK) - value
            elif operation == DIVIDE:
                value = divide(value, load(vectors, operand, BLOCK))
            elif operation == DIVIDE + SWAPPED:
                value = divide(load(vectors, operand, BLOCK), value)
            elif operation == ADD + SCALAR or operation == ADD + SCALAR + SWAPPED:
                value = value + splat(constant, BLOCK)
            elif operation == MULTIPLY + SCALAR or operation == MULTIPLY + SCALAR + SWAPPED:
                value = value * splat(constant, BLOCK)
            elif operation == SUBTRACT + SCALAR:
                value = value - splat(constant, BLOCK)
            elif operation == SUBTRACT + SCALAR + SWAPPED:
                value = splat(constant, BLOCK) - value
            elif operation == DIVIDE + SCALAR:
                value = divide(value, splat(constant, BLOCK))
            elif operation == DIVIDE + SCALAR + SWAPPED:
                value = divide(splat(constant, BLOCK), value)
            elif operation == LOAD:
                value = load(vectors, operand, BLOCK)
            elif operation == LOAD + SCALAR:
                value = splat(constant, BLOCK)
            elif operation == STORE:
                store(vectors, operand, value)
            else:
                store(vectors, result, value)
                for problem in range(start, start + BLOCK):
                    spilled = vectors[NO_VECTOR, problem]
                    vectors[NO_VECTOR, problem] = _unary(operation - SCALAR, spilled)
                value = load(vectors, result, BLOCK)
        store(vectors, result, value)
