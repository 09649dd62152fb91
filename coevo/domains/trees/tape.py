"""The accumulator machine that computes trees' values.

A tape is a list of steps such as "divide by the vector in slot 7". The machine runs it over one
block of problems at a time, and the accumulator never leaves the vector registers.
"""

from collections.abc import Callable

import numpy as np
from numba import int64

from coevo.domains.trees.compiled import VALUE, apply
from coevo.domains.trees.primitives import ADD, CONSTANT, DIVIDE, INV, MULTIPLY, NEG, SQRT, SUBTRACT
from coevo.domains.trees.spines import (
    FIRST_VARIABLE_SLOT,
    MOST_SPINES,
    NO_VECTOR,
    NOT_CACHED,
    NOTHING,
    SWAPPED,
)
from coevo.support.jit import CPU_FEATURES, helper
from coevo.support.lanes import GROUP, divide, empty_vectors, load, prefetch, root, splat, store

STEP = np.dtype(
    [
        ("operation", "u4"),
        ("slot", "u4"),
        ("constant", "f8"),
        ("ahead", "u4"),  # the part of a vector to fetch meanwhile, for the next tape
        ("uniform", "u4"),  # the tree that a store is for, until two of its values differ
    ]
)
# An operation is a link's or one of these.
LOAD, STORE = CONSTANT, CONSTANT + 1
SCALAR = 2 * SWAPPED  # added if the operand is the step's constant, or there is none
# These stay in the registers. The machine calls any other function, on values in memory.
IN_REGISTERS = {ADD, SUBTRACT, MULTIPLY, DIVIDE, INV, NEG, SQRT}
SPARE_SLOT = NOT_CACHED  # which holds no tree's values

# As many problems as the registers hold with some to spare. Results do not depend on it.
BLOCK = 136 if "+avx512f" in CPU_FEATURES else 40
FETCHED = 24 if BLOCK > 40 else 8  # values that a step fetches ahead in each block


def first_free_slot(variables: int) -> int:
    """After those of the variables, and those in which spines' values wait."""
    return FIRST_VARIABLE_SLOT + variables + MOST_SPINES


def vectors_for(points: np.ndarray, free_slots: int = 0, block: int = BLOCK) -> np.ndarray:
    """The machine's memory, slot × problem in whole blocks, with the variables' values in place."""
    variables, problems = points.shape
    vectors = empty_vectors(first_free_slot(variables) + free_slots, -(-problems // block) * block)
    inputs = vectors[FIRST_VARIABLE_SLOT : FIRST_VARIABLE_SLOT + variables]
    inputs[:, :problems], inputs[:, problems:] = points, 1.0
    return vectors


@helper
def _all_equal(values: np.ndarray, value: float) -> bool:
    seen = 0
    while seen < len(values) and values[seen] == value:
        seen += 1
    return seen == len(values)


def machine(block: int, fetched: int) -> Callable[..., bool]:
    @helper
    def run_tape(tape: np.ndarray, code: np.ndarray, vectors: np.ndarray, problems: int) -> bool:
        """Leave the result in the slot NO_VECTOR. Returns whether any store was uniform."""
        width = vectors.shape[1]
        for start in range(0, width, block):
            value, any_uniform = splat(0.0, block), False
            result = NO_VECTOR * width + start
            for i in range(len(tape)):
                operation, constant = tape[i].operation, tape[i].constant
                operand = int64(tape[i].slot) * width + start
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
                elif operation == INV + SCALAR:
                    value = divide(splat(1.0, block), value)
                elif operation == NEG + SCALAR:
                    value = value * splat(-1.0, block)
                elif operation == SQRT + SCALAR:
                    value = root(value)
                elif operation == LOAD:
                    value = load(vectors, operand, block)
                elif operation == LOAD + SCALAR:
                    value = splat(constant, block)
                elif operation == STORE:
                    store(vectors, operand, value)
                    if tape[i].uniform:
                        stored = vectors[tape[i].slot]
                        tape[i].constant = stored[0]
                        if not _all_equal(stored[start : start + block], stored[0]):
                            tape[i].uniform = NOTHING
                        any_uniform |= tape[i].uniform != NOTHING
                else:
                    store(vectors, result, value)
                    if operation >= SCALAR:
                        operand = SPARE_SLOT * width + start
                        store(vectors, operand, splat(constant, block))
                    a, b = (operand, result) if operation & SWAPPED else (result, operand)
                    count = min(block, problems - start)
                    apply(code[operation % SWAPPED, VALUE], vectors, a, b, a, result, count)
                    value = load(vectors, result, block)
            store(vectors, result, value)
        return any_uniform

    return run_tape


run_tape = machine(BLOCK, FETCHED)
