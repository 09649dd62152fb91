"""The symbols that hosts are made of."""

# A node's symbol is one of these numbers; variable i is FIRST_VARIABLE + i.
ADD, SUBTRACT, MULTIPLY, DIVIDE, SIN, COS, EXP, LOG, SQRT, CONSTANT, FIRST_VARIABLE = range(11)

FUNCTION_NAMES = ("+", "-", "*", "%", "sin", "cos", "exp", "log", "sqrt")


def arity(symbol: int) -> int:
    """How many arguments a symbol takes."""
    return 2 if symbol < SIN else 1 if symbol < CONSTANT else 0
