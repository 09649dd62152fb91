"""Density classification by binary cellular automata of radius 3.

A rule is 128 bits, and a ring is 149. Both are plain uint8 arrays with one bit in each byte.
Entry i of a rule is the output for neighbourhood i, whose leftmost cell is the highest bit.
"""

import re

import numpy as np

from coevo.domains.automata.copies import distinct
from coevo.domains.automata.scheduling import STEPS, final_states
from coevo.domains.automata.stepping import CELLS, ENTRIES, RADIUS, lay_out, tabulate
from coevo.errors import InputError


def solves(
    rules: np.ndarray, rings: np.ndarray, rule_index: np.ndarray, ring_index: np.ndarray
) -> np.ndarray:
    """For each pair, whether within STEPS steps every cell rests in the state of the majority.

    Callers need not look for copies: pairs of equal rules and equal rings are simulated once.
    """
    if rules.shape[1:] != (ENTRIES,) or rings.shape[1:] != (CELLS,):
        raise InputError(f"A rule is a row of {ENTRIES} bits, and a ring is a row of {CELLS}.")
    rules, rule_places = distinct(rules)
    rings, ring_places = distinct(rings)
    pairs, places = distinct(np.column_stack([rule_places[rule_index], ring_places[ring_index]]))
    majority = (rings.sum(axis=1, dtype=np.uint8) > CELLS // 2)[pairs[:, 1]]
    # Unless a rule keeps the majority's uniform ring as it is, there is nothing to simulate.
    solved = rules[pairs[:, 0], majority * (ENTRIES - 1)] == majority
    states = final_states(tabulate(rules), lay_out(rings), pairs.compress(solved, axis=0))
    solved[solved] = states == majority[solved]
    return solved[places]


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
