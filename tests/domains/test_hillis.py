"""Hillis's domain, and every network that its study reports, against a naive sorter."""

import runpy
from itertools import product

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT

import coevo

STRINGS = np.array(list(product((0, 1), repeat=16)), np.uint8)[:, ::-1]  # row i spells i
REPORTED = ROOT / "results/reference/experiments/hillis/tables/networks.csv"


@pytest.fixture(scope="module")
def domain():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("numba.core.dispatcher.Dispatcher.enable_caching", lambda _: None)
        return runpy.run_path(str(ROOT / "examples/hillis.py"))


def is_sorted(network, strings=STRINGS):
    wires = list(strings.T)
    for comparator in network.split():
        i, j = map(int, comparator.split("-"))
        wires[i], wires[j] = np.minimum(wires[i], wires[j]), np.maximum(wires[i], wires[j])
    return (np.transpose(wires) == np.sort(strings, axis=1)).all(axis=1)


def test_every_reported_network_sorts_every_string():
    reported = pd.read_csv(REPORTED)
    assert len(reported) >= 20
    for size, network in zip(reported["size"], reported["network"]):
        assert len(network.split()) == size and is_sorted(network).all()
    assert not is_sorted(reported["network"][0].partition(" ")[2]).all()


def test_errors_and_sizes_are_those_of_the_printed_network(domain):
    rng = np.random.default_rng(0)
    hosts = domain["mutate"](rng, domain["random_hosts"](rng, 150), 0.05)
    groups = domain["random_problems"](rng, 150, "even")
    texts = [domain["text"](host) for host in hosts]
    unsorted = [(~is_sorted(text, STRINGS[group])).sum() for text, group in zip(texts, groups)]
    assert domain["errors"](hosts, groups).tolist() == unsorted and len(set(unsorted)) > 5
    assert domain["sizes"](hosts).tolist() == [len(text.split()) for text in texts]


def test_the_test_set_is_every_string(domain):
    groups = domain["test_problems"](np.random.default_rng(0), 4096)
    assert sorted(groups.ravel()) == list(range(65_536))


def test_each_parent_gives_one_strand_with_one_cut_in_each_chromosome(domain):
    parents = np.broadcast_to(np.arange(4, dtype=np.uint8).reshape(2, 1, 2, 1), (2, 50, 2, 60))
    children = domain["crossover"](np.random.default_rng(0), *parents.copy())
    assert set(children[:, 0].flat) == {0, 1} and set(children[:, 1].flat) == {2, 3}
    chromosomes = {tuple(each) for each in (children % 2).reshape(-1, 4).tolist()}
    assert chromosomes == {(a,) * n + (1 - a,) * (4 - n) for a in (0, 1) for n in range(4)}


def test_true_fitness_counts_the_strings_that_the_final_network_fails():
    history = coevo.run("coevolution", problem="hillis", lattice_size=8, generations=60)
    failed = (~is_sorted(history["final_host"].item())).sum()
    assert history["final_true_fitness"] == failed / 4096 > 0
    assert history["evaluations"] == 2 * 64 * 60
