"""Run many pairs of a rule and a ring to their ends, refilling each slot as it finishes."""

import numpy as np

from coevo.domains.automata.rows import LANES, SLOTS, blank
from coevo.domains.automata.stepping import CONSTANTS, ROWS, step
from coevo.support.jit import helper, kernel

STEPS = 320
STRIDE = 8  # steps between looks at the slots; it must divide STEPS
GROUPS = 4  # sets of slots that take turns, so that the CPU never waits for a step's result

MIXED = 2  # a ring that is neither all zeros nor all ones
EIGHT_ONES = np.uint64(0x0101010101010101)
JOB = np.dtype([("pair", "i8"), ("steps", "i8")])
IDLE = -1


def final_states(tables: np.ndarray, starts: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """What each ring is after STEPS steps: all 0, all 1, or MIXED.

    A pair is an index into the tabulated rules and an index into the laid-out rings.
    """
    states = np.empty(len(pairs), np.uint8)
    jobs = np.full((GROUPS, SLOTS), np.array((IDLE, 0), JOB))
    _run(tables, starts, pairs, blank(GROUPS, 2), blank(GROUPS, ROWS), CONSTANTS, jobs, states)
    return states


@helper
def _fill(rows: np.ndarray, slot: int, content: np.ndarray, count: int) -> None:
    for row in range(count):
        rows[row, slot, 0], rows[row, slot, 1] = content[row, 0], content[row, 1]


@helper
def _state(cells: np.ndarray, slot: int) -> int:
    anywhere, everywhere = np.uint64(0), EIGHT_ONES
    for row in range(ROWS):
        anywhere |= cells[row, slot, 0] | cells[row, slot, 1]
        everywhere &= cells[row, slot, 0] & cells[row, slot, 1]
    return 0 if anywhere == 0 else 1 if everywhere == EIGHT_ONES else MIXED


@kernel
def _run(
    tables: np.ndarray,
    starts: np.ndarray,
    pairs: np.ndarray,
    rules: np.ndarray,
    cells: np.ndarray,
    constants: np.ndarray,
    jobs: np.ndarray,
    states: np.ndarray,
) -> None:
    started = finished = 0
    while finished < len(pairs):
        for _ in range(STRIDE - 1):
            for group in range(len(cells)):
                step(cells[group], rules[group], constants)
        for group in range(len(cells)):
            changed = step(cells[group], rules[group], constants)
            for slot in range(SLOTS):
                job = jobs[group, slot]
                job.steps += STRIDE
                if job.pair != IDLE:
                    # A ring that a step left as it was, turn included, will always stay so.
                    if (changed >> LANES * slot) & 0xFFFF and job.steps < STEPS:
                        continue
                    states[job.pair], job.pair = _state(cells[group], slot), IDLE
                    finished += 1
                if started < len(pairs):
                    _fill(rules[group], slot, tables[pairs[started, 0]], 2)
                    _fill(cells[group], slot, starts[pairs[started, 1]], ROWS)
                    job.pair, job.steps = started, 0
                    started += 1
