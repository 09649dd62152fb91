"""Density classification by binary cellular automata of radius 3.

A rule is 128 bits, and a ring is 149. Both are plain uint8 arrays with one bit in each byte.
Entry i of a rule is the output for neighbourhood i, whose leftmost cell is the highest bit.
"""

import re

import numpy as np

from coevo.errors import InputError
from coevo.support.jit import allocating_kernel

RADIUS, ENTRIES, CELLS, STEPS = 3, 128, 149, 320


@allocating_kernel
def solves(
    rules: np.ndarray, rings: np.ndarray, rule_index: np.ndarray, ring_index: np.ndarray
) -> np.ndarray:
    """For each pair, whether the ring comes to rest with every cell in its majority's state."""
    solved = np.zeros(len(rule_index), np.bool_)
    for pair in range(len(solved)):
        rule, ring = rules[rule_index[pair]], rings[ring_index[pair]].copy()
        majority = int(ring.sum() > CELLS // 2)
        for _ in range(STEPS + 1):
            before, window = ring.copy(), 0
            for cell in range(-RADIUS, RADIUS):
                window = 2 * window + before[cell]
            for cell in range(CELLS):
                window = (2 * window + before[cell + RADIUS - CELLS * (cell > RADIUS)]) % ENTRIES
                ring[cell] = rule[window]
            if np.array_equal(ring, before):
                solved[pair] = ring.sum() == majority * CELLS
                break
    return solved


def space_time(rule: np.ndarray, ring: np.ndarray, steps: int = STEPS) -> np.ndarray:
    """The ring at the start and after each step, one row a step."""
    neighbours = (np.arange(CELLS)[:, None] + np.arange(-RADIUS, RADIUS + 1)) % CELLS
    weights = 2 ** np.arange(2 * RADIUS, -1, -1)
    rows = [ring]
    for _ in range(steps):
        rows.append(rule[rows[-1][neighbours] @ weights])
    return np.array(rows, np.uint8)


def to_hex(rule: np.ndarray) -> str:
    """The rule as 32 hex digits. The first bit is the output for 0000000."""
    return np.packbits(rule).tobytes().hex().upper()


def from_hex(text: str) -> np.ndarray:
    digits = "".join(text.split())  # papers print a rule in groups
    if not re.fullmatch("[0-9A-Fa-f]{32}", digits):
        raise InputError(f"A rule is 32 hex digits, and {text!r} is not.")
    return np.unpackbits(np.frombuffer(bytes.fromhex(digits), np.uint8))
