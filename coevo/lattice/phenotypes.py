"""Group a generation's hosts by phenotype: the set of problems that they solve."""

from typing import NamedTuple

import numpy as np
from numba import uintp

from coevo.lattice.scores import Scores
from coevo.support.jit import helper, kernel

FREE = -1
MIXER = np.uint64(0x9E3779B97F4A7C15)


class Phenotypes(NamedTuple):
    rows: np.ndarray  # for each phenotype, the row of one host that has it
    counts: np.ndarray  # hosts of each phenotype
    of_cell: np.ndarray  # the phenotype of each cell's host
    solved_by: np.ndarray  # hosts that solve each problem


def group_phenotypes(scores: Scores, rows: np.ndarray) -> Phenotypes:
    solved = scores.table.solved
    buckets = np.full(4 << len(rows).bit_length(), FREE, np.int32)
    of_row, examples = np.full(len(solved), FREE), np.empty(len(rows), np.int64)
    examples = examples[: _group(solved.view(np.uint64), rows, buckets, of_row, examples)]
    of_cell = of_row[rows]
    counts = np.bincount(of_cell)
    return Phenotypes(examples, counts, of_cell, scores.count_solvers(examples, counts))


@helper
def _equal(words: np.ndarray, row: int, other: int) -> bool:
    difference = np.uint64(0)
    for i in range(words.shape[1]):
        difference |= words[row, i] ^ words[other, i]
    return not difference


@kernel
def _group(
    words: np.ndarray,
    rows: np.ndarray,
    buckets: np.ndarray,
    of_row: np.ndarray,
    examples: np.ndarray,
) -> int:
    """Number the distinct phenotypes through a hash table with open addressing."""
    count, mask = 0, len(buckets) - 1
    for row in rows:
        if of_row[row] != FREE:
            continue
        code = np.uint64(0)
        for i in range(words.shape[1]):
            code = (code ^ words[row, i] ^ (code >> np.uint64(32))) * MIXER
        bucket = np.int64(code >> np.uint64(40)) & mask
        while buckets[bucket] != FREE and not _equal(words, row, examples[buckets[bucket]]):
            bucket = (bucket + 1) & mask
        if buckets[bucket] == FREE:
            buckets[bucket], examples[count] = count, row
            count += 1
        of_row[row] = buckets[bucket]
    return count


@kernel
def count_solved(
    solved: np.ndarray, rows: np.ndarray, parasites: np.ndarray, neighbours: np.ndarray
) -> int:
    """How many pairs of a host and a parasite in its neighbourhood are solved."""
    count = 0
    for cell in range(len(rows)):
        bits = solved[rows[cell]]
        for neighbour in neighbours[cell]:
            problem = parasites[uintp(neighbour)]
            count += (bits[uintp(problem >> 3)] >> (problem & 7)) & 1
    return count
