"""Parents and phenotypes by generation, against what a watcher sees."""

import numpy as np
import pytest
from helpers import ROOT

import coevo
from coevo.analysis.descent import leading_strategies

STILL = {"lattice_size": 6, "generations": 9, "crossover_rate": 0, "mutation_rate": 0}


@pytest.mark.parametrize("shuffle", ["none", "both"])
def test_without_variation_each_host_is_its_parent(shuffle):
    hosts, settings = [], {**STILL, "shuffle": shuffle, "tolerance": 0.3}
    history = coevo.run(
        "random", watch=lambda w: hosts.append([*map(w.host, range(36))]), **settings
    )
    descent = coevo.descent(history)
    parents = descent["parent"].values.reshape(10, 36)
    assert set(parents[0]) == {-1}
    for now in range(1, 10):
        assert hosts[now] == [hosts[now - 1][parent] for parent in parents[now]]
    line = {hosts[now][cell] for now, cell in enumerate(descent["ancestor"].values)}
    assert line == {history["final_host"].item()}
    assert descent.identical(coevo.descent("random", 0, **settings))


def test_phenotypes_agree_with_a_history_of_format_1():
    path = ROOT / "tests" / "data" / "format_1_spatial.nc"
    history, descent = coevo.open_history(path), coevo.descent(path)
    for now, lattice in enumerate(descent["phenotype"].values):
        counts = sorted(np.unique(lattice, return_counts=True)[1], reverse=True)
        assert counts == np.trim_zeros(history["phenotype_counts"].values[now]).tolist()
        assert descent["solved"].values[lattice].sum() == history["solved_by"][now].sum()
    everything = leading_strategies(descent, descent.sizes["strategy"])
    assert everything["share"].sum("strategy").values == pytest.approx(1)
    peak = history["phenotype_counts"].max() / descent["parent"][0].size
    assert leading_strategies(descent, 1)["share"].max() == peak
