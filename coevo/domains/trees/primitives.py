"""The symbols that hosts are made of."""

import numpy as np

FUNCTION_NAMES = ("+", "-", "*", "%", "sin", "cos", "exp", "log", "sqrt", "inv", "neg")

# A node's symbol is an index in FUNCTION_NAMES, or CONSTANT; variable i is FIRST_VARIABLE + i.
ADD, SUBTRACT, MULTIPLY, DIVIDE, SIN, COS, EXP, LOG, SQRT, INV, NEG = range(len(FUNCTION_NAMES))
CONSTANT, FIRST_VARIABLE = NEG + 1, NEG + 2


def arity(symbol: int) -> int:
    """How many arguments a symbol takes."""
    return 2 if symbol < SIN else 1 if symbol < CONSTANT else 0


def to_stored(symbols: np.ndarray) -> np.ndarray:
    """A history numbers the constant right after SQRT, and has INV and NEG as -1 and -2."""
    symbols = symbols.astype(np.int16)
    return np.select([symbols >= CONSTANT, symbols > SQRT], [symbols - 2, SQRT - symbols], symbols)


def from_stored(symbols: np.ndarray) -> np.ndarray:
    return np.select([symbols > SQRT, symbols < 0], [symbols + 2, SQRT - symbols], symbols)
