"""The tables of hosts, from runs with a planted solution."""

from helpers import EXACT, planned

from coevo.analysis.hosts import best_of_each_method, exact_hosts
from coevo.analysis.outcomes import gather_outcomes
from coevo.analysis.quality import find_clusters
from coevo.analysis.run_set import RunSet
from coevo.domains.trees.domain import Trees
from coevo.history.runs import execute
from coevo.render import hosts

TARGET = "1/(1 + y**(-4)) + 1/(1 + x**(-4))"


def test_an_exact_host_is_shown_as_the_target(tmp_path, monkeypatch):
    paths = [tmp_path / "random" / f"{seed}.nc" for seed in range(3)]
    for path, host in zip(paths, ["x", f"+ 0 {EXACT}", EXACT]):
        monkeypatch.setattr(Trees, "random_hosts", lambda d, n, h=host: d.parse(h) + 0 * d.draw(n))
        execute(planned("random", lattice_size=3, generations=1, stable_generations=0)).write(path)
    outcomes = gather_outcomes(runs := RunSet(paths))

    best = hosts.best({"a": best_of_each_method(runs, outcomes)}, {"a": {}}).data
    assert best[["seed", "host"]].values.tolist() == [[1, TARGET]]
    exact = hosts.exact(exact_hosts(runs, find_clusters(outcomes, 1e-8))).data
    assert exact[["formula", "hosts", "smallest_tree"]].values.tolist() == [[TARGET, 2, EXACT]]
    none = hosts.exact(exact_hosts(runs.only("random", seed=0), find_clusters(outcomes, 1e-8)))
    assert "No run" in none.as_text(".md")
