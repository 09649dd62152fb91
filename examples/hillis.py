"""Hillis's sorting networks for 16 inputs: a reconstruction, and a domain that uses Numba.

A comparator is a byte, with its lower wire in the high four bits. A host has two strands of 60
comparators, each in 15 chromosomes of 4. Where the strands agree its network has one comparator,
and where they differ, both. A problem is a group of 16 strings, and bit i of a string is wire i.
"""

import numpy as np
from numba import njit

WIRES, LENGTH, STRINGS = 16, 60, 16
HYPERCUBE = [low << 4 | low + bit for bit in (1, 2, 4, 8) for low in range(WIRES) if not low & bit]
BLOCK = 128  # hosts that sort side by side, in vector lanes
ALL = np.arange(2**WIRES, dtype=np.uint16)
ONES = np.bitwise_count(ALL)
EVEN_IN_ONES = ALL.repeat(np.bincount(ONES).max() // np.bincount(ONES)[ONES])
FIRST_STRINGS = np.tri(STRINGS, k=-1, dtype=np.uint16) * ALL[-1]  # a mask for each count


def random_hosts(rng, count):
    """Both strands start with the four layers of a hypercube, and go on at random."""
    hosts = _with_another_wire(rng, rng.integers(WIRES, size=(count, 2, LENGTH), dtype=np.uint8))
    hosts[:, :, : len(HYPERCUBE)] = HYPERCUBE
    return hosts


def crossover(rng, hosts, partners):
    """Each parent gives one strand, made by one crossover within each pair of chromosomes."""
    children, chance = np.empty_like(hosts), rng.bit_generator.random_raw((2, len(hosts)))
    for strand, parents in enumerate((hosts, partners)):
        _meiosis(parents.view("<u4"), chance[strand], children.view("<u4"), strand)
    return children


def mutate(rng, hosts, redraw):
    """Each comparator has the chance `redraw` to lose one of its wires for a random one."""
    places = _places(rng, hosts.size, redraw)
    kept = hosts.flat[places] >> 4 * rng.integers(2, size=len(places), dtype=np.uint8) & 15
    hosts.flat[places] = _with_another_wire(rng, kept)
    return hosts


def random_problems(rng, count, strings):
    """Strings of `fair` bits, or `even` ones, in which every count of ones is about as likely."""
    pool = {"fair": ALL, "even": EVEN_IN_ONES}[strings]
    return pool.take(rng.integers(len(pool), size=(count, STRINGS), dtype=np.uint32))


def test_problems(rng, count):
    """Every string once, so that a host that solves these sorts anything."""
    return rng.permutation(ALL).reshape(-1, STRINGS)


def crossover_problems(rng, problems, partners):
    """A group keeps its first strings, and takes the rest from its partner."""
    kept = FIRST_STRINGS.take(rng.integers(1, STRINGS, size=len(problems)), axis=0)
    return problems & kept | partners & ~kept


def mutate_problems(rng, problems, flip):
    strings, bits = np.divmod(_places(rng, WIRES * problems.size, flip), WIRES)
    np.bitwise_xor.at(problems.reshape(-1), strings, (1 << bits).astype(np.uint16))
    return problems


def errors(hosts, problems):
    """The strings of its group that each host leaves unsorted."""
    return _unsorted(hosts.view("<u4").reshape(len(hosts), -1), problems)


def sizes(hosts):
    return LENGTH + np.count_nonzero(hosts[:, 0] != hosts[:, 1], axis=1)


def text(host):
    network = [each for pair in host.T.tolist() for each in dict.fromkeys(pair)]
    return " ".join(f"{comparator >> 4}-{comparator & 15}" for comparator in network)


def _with_another_wire(rng, wires):
    others = (wires + rng.integers(1, WIRES, size=wires.shape, dtype=np.uint8)) % WIRES
    return np.minimum(wires, others) << 4 | np.maximum(wires, others)


def _places(rng, count, chance):
    """Drawing how many change, and then which, is much faster than a draw for each."""
    return rng.integers(count, size=rng.binomial(count, chance))


@njit(cache=True)
def _meiosis(parents, chance, children, strand):
    """For each chromosome, two bits of chance give the cut, and one the strand that comes first."""
    for host in range(len(parents)):
        for i in range(LENGTH // 4):
            bits = np.uint32(chance[host] >> np.uint64(3 * i))
            mask = np.uint32(0xFFFFFFFF << 8 * (bits & 3)) ^ np.uint32(-(bits >> 2 & 1))
            children[host, strand, i] = parents[host, 0, i] & mask | parents[host, 1, i] & ~mask


@njit(cache=True)
def _unsorted(chromosomes, groups):
    counts = np.zeros(len(groups) + BLOCK, np.uint8)
    genes, strings = (
        np.zeros((LENGTH // 2, BLOCK), np.uint32),
        np.zeros((STRINGS, BLOCK), np.uint16),
    )
    low, both = np.zeros(BLOCK, np.uint16), np.zeros(BLOCK, np.uint16)
    for first in range(0, len(groups), BLOCK):
        for host in range(min(BLOCK, len(groups) - first)):
            for i in range(LENGTH // 2):
                genes[i, host] = chromosomes[first + host, i]
            for i in range(STRINGS):
                strings[i, host] = groups[first + host, i]
        # The strands take turns. Where they agree, the second comparator changes nothing.
        for turn in range(2 * LENGTH):
            row, shift = turn // 8 + turn % 2 * LENGTH // 4, turn // 2 % 4 * 8
            for host in range(BLOCK):
                comparator = np.uint32(genes[row, host] >> shift)
                low[host] = np.uint32(1 << (comparator >> 4 & 15))
                both[host] = low[host] | np.uint32(1 << (comparator & 15))
            for i in range(STRINGS):
                for host in range(BLOCK):
                    string = strings[i, host]
                    swapped = np.uint16(string ^ both[host])
                    strings[i, host] = (
                        swapped if np.uint16(string & both[host]) == low[host] else string
                    )
        block = counts[first:]
        for i in range(STRINGS):
            for host in range(BLOCK):
                one_below_a_zero = strings[i, host] & ~(strings[i, host] >> 1) & 0x7FFF
                block[host] += one_below_a_zero != 0
    return counts[: len(groups)]
