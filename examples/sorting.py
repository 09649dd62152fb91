"""Sorting networks, after Hillis: an example of a domain of your own.

A host is a list of comparators. A comparator (i, j) puts the values on wires i and j in order,
and (i, i) does nothing. A problem is a string of bits, held as a whole number whose bit i is
wire i. A network that sorts every string of bits sorts any list.
"""

import numpy as np


def random_hosts(rng, count, wires, length):
    return rng.integers(wires, size=(count, length, 2), dtype=np.uint8)


def crossover(rng, hosts, partners):
    """Each host keeps its first comparators, and takes the rest from its partner."""
    length = hosts.shape[1]
    kept = np.arange(length) < rng.integers(1, length, size=(len(hosts), 1))
    return np.where(kept[..., None], hosts, partners)


def mutate(rng, hosts, wires):
    """Draw one comparator of each host anew."""
    count, length, _ = hosts.shape
    hosts[np.arange(count), rng.integers(length, size=count)] = rng.integers(wires, size=(count, 2))
    return hosts


def all_problems(wires):
    return np.arange(2**wires, dtype=np.min_scalar_type(2**wires - 1))


def mutate_problems(rng, problems, wires):
    """Flip one bit of each."""
    return problems ^ (1 << rng.integers(wires, size=len(problems)))


def errors(hosts, problems, wires):
    """1 where a host leaves its problem unsorted, and 0 where it sorts it."""
    bits = problems
    for first, second in hosts.transpose(1, 2, 0).astype(bits.dtype, order="C"):
        low, high = np.minimum(first, second), np.maximum(first, second)
        swapped = (bits >> low) & ~(bits >> high) & 1
        bits = bits ^ (swapped << low) ^ (swapped << high)
    one_below_a_zero = bits & ~(bits >> 1) & (2 ** (wires - 1) - 1)
    return one_below_a_zero != 0


def sizes(hosts):
    return (hosts[..., 0] != hosts[..., 1]).sum(axis=1)


def text(host):
    return " ".join(f"{min(pair)}-{max(pair)}" for pair in host if pair[0] != pair[1])
