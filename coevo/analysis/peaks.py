"""The peaks of Sim and Jun's false-peaks function (eq. 18), over every string."""

from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components

from coevo.analysis.expectation import all_strings
from coevo.schema.landscapes import false_peaks


class Survey(NamedTuple):
    fitness: np.ndarray  # of each string, read as a binary number
    optima: np.ndarray  # the strings that no single flip improves
    peaks_by_flip: int  # the separate false peaks that those form
    peaks_on_axis: int  # the false peaks along Figure 1's axis


def survey(length: int) -> Survey:
    fitness = np.array([false_peaks(string, 0) for string in all_strings(length).astype(int)])
    flips = np.arange(2**length)[:, None] ^ (1 << np.arange(length))
    optima = np.flatnonzero((fitness[flips] <= fitness[:, None]).all(axis=1))
    false = optima[fitness[optima] < fitness.max()]
    adjacent = np.bitwise_count(false[:, None] ^ false) == 1
    beside = np.pad(fitness, 1)
    on_axis = (fitness > beside[:-2]) & (fitness > beside[2:]) & (fitness < fitness.max())
    return Survey(fitness, optima, connected_components(adjacent)[0], int(on_axis.sum()))
