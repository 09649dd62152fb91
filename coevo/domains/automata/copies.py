"""Find the copies among rules, rings or pairs, many times faster than `np.unique` sorts them."""

import math

import numpy as np

from coevo.support.jit import helper, kernel

EMPTY = -1
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing


def originals(items: np.ndarray) -> np.ndarray:
    """For each item, which is one or more 64-bit words, the index of the first that equals it."""
    words = items.view(np.uint64).reshape(len(items), math.prod(items.shape[1:]))
    found = np.empty(len(items), np.int64)
    bits = len(items).bit_length() + 2
    _find(words, np.full(2**bits, EMPTY, np.int32), 64 - bits, found)
    return found


@helper
def _equal(items: np.ndarray, a: int, b: int) -> bool:
    difference = np.uint64(0)
    for word in range(items.shape[1]):
        difference |= items[a, word] ^ items[b, word]
    return difference == 0


@kernel
def _find(items: np.ndarray, table: np.ndarray, shift: int, found: np.ndarray) -> None:
    """A hash table with linear probing."""
    for item in range(len(items)):
        code = np.uint64(0)
        for word in range(items.shape[1]):
            code = (code ^ code >> 29 ^ items[item, word]) * MULTIPLIER
        place = np.int64(code >> shift)
        while table[place] != EMPTY and not _equal(items, table[place], item):
            place = (place + 1) & (len(table) - 1)
        if table[place] == EMPTY:
            table[place] = item
        found[item] = table[place]
