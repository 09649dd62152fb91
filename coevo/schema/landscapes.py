"""Fitness functions on bit strings. Each takes a string, a whole-number parameter and a memo."""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numba import types

from coevo.schema.cart_pole import MINIMAL_FITNESS, empty_memo, network_fitness
from coevo.schema.settings import SchemaSettings
from coevo.support.jit import callback

SIGNATURE = types.float64(types.uint8[::1], types.int64, types.float64[:, ::1])


class Landscape(NamedTuple):
    function: Any  # compiled with SIGNATURE; it must not be negative
    parameter: int
    optimum: float
    memo: np.ndarray  # for a function that is dear enough to remember its values


def false_peaks(bits: np.ndarray, _: int, __: Any = None) -> float:
    """Eq. 18, for any length."""
    ones = 0
    for bit in bits:
        ones += bit
    false_slope = bits[0] + len(bits) - ones
    return max(math.sqrt(ones / len(bits)), math.sqrt(false_slope / (len(bits) + 1)))


def traps(bits: np.ndarray, size: int, _: Any = None) -> float:
    """Adjacent blocks, each worth most when all ones, and otherwise more the fewer ones it has."""
    score = 0
    for start in range(0, len(bits), size):
        ones = 0
        for position in range(start, start + size):
            ones += bits[position]
        score += size if ones == size else size - 1 - ones
    return score / len(bits)


@cache
def _compiled(function: Any) -> Any:
    return callback(SIGNATURE, function)


def landscape(settings: SchemaSettings) -> Landscape:
    function, parameter, optimum = {
        "false_peaks": (false_peaks, 0, 1.0),
        "traps": (traps, settings.trap_size, 1.0),
        "cart_pole": (network_fitness, int(settings.encoding == "presence"), MINIMAL_FITNESS),
    }[settings.problem]
    memo = empty_memo() if settings.problem == "cart_pole" else np.zeros((0, 0))
    return Landscape(_compiled(function), parameter, optimum, memo)
