"""The accumulator machine that computes trees' values.

A tape is a list of steps such as "divide by the vector in slot 7". The machine runs it over one
block of problems at a time, and the accumulator never leaves the vector registers.
"""

import math
from collections.abc import Callable

import numpy as np

from coevo.domains.trees.pool import NO_VECTOR, NOTHING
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
        ("ahead", "u4"),  # the part of a vector to fetch meanwhile, for the next tape
        ("zero_node", "u4"),  # the node that a store is for, until a value other than 0 is seen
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
def _any(values: np.ndarray) -> bool:
    seen = 0
    while seen < len(values) and values[seen] == 0:
        seen += 1
    return seen < len(values)


def machine(block: int, fetched: int) -> Callable[[np.ndarray, np.ndarray], None]:
    """A function that runs a tape's steps, and leaves the result in the slot NO_VECTOR."""

    @helper
    def run_tape(tape: np.ndarray, vectors: np.ndarray) -> None:
        width = vectors.shape[1]
        for start in range(0, width, block):
            result = NO_VECTOR * width + start
            value = splat(0.0, block)
            for i in range(len(tape)):
                operation, constant = tape[i].operation, tape[i].constant
                operand = tape[i].slot * width + start
                for line in range(0, fetched, GROUP):
                    prefetch(vectors, tape[i].ahead + start + line)
                if operation == ADD or operation == ADD + SWAPPED:
                    value = value + load(vectors, operand, block)
                elif operation == MULTIPLY or operation == MULTIPLY + SWAPPED:
                    value = value * load(vectors, operand, block)
                elif operation == SUBTRACT:
                    value = value - load(vectors, operand, block)
                elif operation == SUBTRACT + SWAPPED:
                    value = load(vectors, operand, block) - value
                elif operation == DIVIDE:
                    value = divide(value, load(vectors, operand, block))
                elif operation == DIVIDE + SWAPPED:
                    value = divide(load(vectors, operand, block), value)
                elif operation == ADD + SCALAR or operation == ADD + SCALAR + SWAPPED:
                    value = value + splat(constant, block)
                elif operation == MULTIPLY + SCALAR or operation == MULTIPLY + SCALAR + SWAPPED:
                    value = value * splat(constant, block)
                elif operation == SUBTRACT + SCALAR:
                    value = value - splat(constant, block)
                elif operation == SUBTRACT + SCALAR + SWAPPED:
                    value = splat(constant, block) - value
                elif operation == DIVIDE + SCALAR:
                    value = divide(value, splat(constant, block))
                elif operation == DIVIDE + SCALAR + SWAPPED:
                    value = divide(splat(constant, block), value)
                elif operation == LOAD:
                    value = load(vectors, operand, block)
                elif operation == LOAD + SCALAR:
                    value = splat(constant, block)
                elif operation == STORE:
                    store(vectors, operand, value)
                    if tape[i].zero_node and _any(vectors[tape[i].slot, start : start + block]):
                        tape[i].zero_node = NOTHING
                else:
                    store(vectors, result, value)
                    for problem in range(start, start + block):
                        spilled = vectors[NO_VECTOR, problem]
                        vectors[NO_VECTOR, problem] = _unary(operation - SCALAR, spilled)
                    value = load(vectors, result, block)
            store(vectors, result, value)

    return run_tape


run_tape = machine(BLOCK, FETCHED)
