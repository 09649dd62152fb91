"""Step several rings at once, each under its own rule, by byte shuffles in vector registers.

A ring fills one slot of ten rows, a cell to a byte. It runs down the lanes, even cells apart from
odd ones, and goes on past cell 148 until the slot is full:

    lane       0   1   2  ...   14  15
    even 0     0  10  20  ...  140   1
    odd 0      1  11  21  ...  141   2
    even 1     2  12  22  ...  142   3
    ...
    odd 4      9  19  29  ...    0  10

So most of a cell's neighbours lie in the same lane of another row, and cost nothing to reach.

A shuffle looks up four bits in a table of 16 bytes. Of a neighbourhood's seven cells, four choose
a byte of the rule, and the other three choose a mask that picks one of its bits.
"""

import numpy as np

from coevo.domains.automata.rows import (
    LANES,
    SLOTS,
    differences,
    join,
    load,
    look_up,
    overlap,
    part,
    slide,
    stack,
    store,
)
from coevo.support.jit import helper, kernel

RADIUS, ENTRIES, CELLS = 3, 128, 149
ROWS = 10  # the five even rows, then the five odd ones

_NIBBLES = np.tile(np.arange(LANES), SLOTS)
# Three rows: the bit that a nibble's first three cells pick, that its last three pick, and ones.
CONSTANTS = np.array([1 << _NIBBLES // 2, 1 << _NIBBLES % 8, np.ones_like(_NIBBLES)], np.uint8)


def lay_out(rings: np.ndarray) -> np.ndarray:
    """Each ring as a slot holds it: ten rows of two words."""
    slots = np.empty((len(rings), ROWS, LANES), np.uint8)
    _lay_out(np.ascontiguousarray(rings, np.uint8), slots)
    return slots.view(np.uint64)


def tabulate(rules: np.ndarray) -> np.ndarray:
    """Each rule as two tables: by a neighbourhood's first four cells, and by its last four."""
    tables = np.empty((len(rules), 2, LANES), np.uint8)
    _tabulate(np.ascontiguousarray(rules, np.uint8), tables)
    return tables.view(np.uint64)


@kernel
def _lay_out(rings: np.ndarray, slots: np.ndarray) -> None:
    for ring in range(len(rings)):
        for row in range(ROWS):
            first = 2 * (row % 5) + row // 5
            for lane in range(LANES):
                slots[ring, row, lane] = rings[ring, (first + ROWS * lane) % CELLS]


@kernel
def _tabulate(rules: np.ndarray, tables: np.ndarray) -> None:
    for rule in range(len(rules)):
        for nibble in range(LANES):
            by_first = by_last = 0
            for bit in range(8):
                by_first |= rules[rule, 8 * nibble + bit] << bit
                by_last |= rules[rule, LANES * bit + nibble] << bit
            tables[rule, 0, nibble], tables[rule, 1, nibble] = by_first, by_last


@helper
def step(cells: np.ndarray, rules: np.ndarray, constants: np.ndarray) -> int:
    """Step the ring in each slot, and return a bit for each lane that changed.

    A result takes the first place of its neighbourhood, so a ring also turns by three cells.
    """
    before, tables, masks = load(cells, ROWS), load(rules, 2), load(constants, 3)
    even, odd = part(before, 0, 5), part(before, 5, 10)
    twos = join(even, odd, 1)
    # Each lane goes on in the next. The last goes on at cell 11, so its twos begin in odd rows.
    twos = stack(twos, slide(part(twos, 0, 3), join(part(odd, 0, 3), part(even, 1, 4), 1)))
    fours = join(part(twos, 0, 7), part(twos, 1, 8), 2)
    # Eight cells hold two neighbourhoods: the first seven, and the last seven.
    left, right, ones = part(fours, 0, 5), part(fours, 2, 7), part(masks, 2, 3)
    even = overlap(look_up(part(tables, 0, 1), left), look_up(part(masks, 0, 1), right), ones)
    odd = overlap(look_up(part(tables, 1, 2), right), look_up(part(masks, 1, 2), left), ones)
    after = stack(even, odd)
    store(cells, after)
    return differences(before, after)
