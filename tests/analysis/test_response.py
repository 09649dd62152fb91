"""The controls of the study `response` really are another run's parasites."""

import numpy as np

import coevo

SMALL = {"lattice_size": 8, "generations": 20, "shuffle": "parasites"}


def parasites(method, seed):
    return np.sort(coevo.run(method, seed, **SMALL)["parasites"].values.reshape(21, -1))


def test_borrowed_parasites():
    donor, pooled = parasites("coevolution", 500_001), parasites("averaged_parasites", 1)
    assert np.array_equal(parasites("replayed_parasites", 1)[1:], donor[1:])
    assert np.isin(pooled[1:], donor).all() and not np.isin(pooled[-1], donor[-1]).all()
