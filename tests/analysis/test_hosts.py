"""The tables of hosts, from runs with a planted solution."""

from pathlib import Path

import pytest
from helpers import EXACT, planned

import coevo
from coevo.analysis.hosts import best_of_each_method, best_of_outcomes, exact_hosts
from coevo.analysis.outcomes import gather_outcomes
from coevo.analysis.quality import find_clusters
from coevo.analysis.run_set import RunSet
from coevo.domains.trees.domain import Trees
from coevo.history.runs import execute
from coevo.history.summary import describe_history
from coevo.render import hosts

TARGET = "1/(1 + y**(-4)) + 1/(1 + x**(-4))"


def test_an_exact_host_is_shown_as_the_target(tmp_path, monkeypatch):
    paths = [tmp_path / "random" / f"{seed}.nc" for seed in range(3)]
    for path, host in zip(paths, ["x", f"+ 0 {EXACT}", EXACT]):
        monkeypatch.setattr(Trees, "random_hosts", lambda d, n, h=host: d.parse(h) + 0 * d.draw(n))
        execute(planned("random", lattice_size=3, generations=1, stable_generations=0)).write(path)
    outcomes = gather_outcomes(runs := RunSet(paths))

    best = hosts.best({"a": best_of_each_method(runs, outcomes)}, {"a": {}}).data
    assert best[["seed", "host"]].values.tolist() == [[2, TARGET]]  # the smaller of two
    exact = hosts.exact(exact_hosts(runs, find_clusters(outcomes, 1e-8))).data
    assert exact[["formula", "hosts", "smallest_tree"]].values.tolist() == [[TARGET, 2, EXACT]]
    none = hosts.exact(exact_hosts(runs.only("random", seed=0), find_clusters(outcomes, 1e-8)))
    assert "No run" in none.as_text(".md")


FORGETFUL = {"lattice_size": 3, "generations": 40, "mutation_rate": 1, "sample_size": 1}


def test_a_failure_gives_its_best_host_and_a_success_its_final_one(tmp_path):
    execute(planned("random", **FORGETFUL)).write(path := tmp_path / "run.nc")
    history = coevo.open_history(path)
    best, final = history["best_found_host"].item(), history["final_host"].item()
    assert best != final
    assert [str(coevo.Host.from_history(each)) for each in (path, str(path))] == [best, best]
    assert str(coevo.Host.from_history(history, "final")) == final
    assert f"best host       {best}\n" in describe_history(history)
    assert f"{history['best_found_true_fitness']:.6g} (final host " in describe_history(history)

    success = history.assign(success=True)
    assert str(coevo.Host.from_history(success)) == final
    assert f"final host      {final}\n" in describe_history(success)
    old_summary = history.drop_vars(["best_found_host", "best_host"])
    assert str(coevo.Host.from_history(old_summary)) == final


@pytest.mark.parametrize("name", ["format_1_spatial", "coevo_0_2_trees"])
def test_an_old_history_gives_its_best_host(name):
    history = coevo.open_history(Path(__file__).parents[1] / "data" / f"{name}.nc")
    host = coevo.Host.from_history(history)
    error = abs(host(**{v: history[v].values for v in host.variables}) - history["target"].values)
    assert error.mean() == pytest.approx(history["best_true_fitness"].min().item())
    assert host.describe() in describe_history(history)


def test_outcomes_give_the_table_that_histories_give(tmp_path):
    paths = [tmp_path / "random" / f"{seed}.nc" for seed in range(3)]
    for seed, path in enumerate(paths):
        execute(planned("random", **FORGETFUL).model_copy(update={"seed": seed})).write(path)
    expected = best_of_each_method(runs := RunSet(paths), gather_outcomes(runs))
    outcomes = coevo.run_many("random", 3, cores=1, **FORGETFUL).squeeze("point", drop=True)
    assert expected["true_fitness"] == outcomes["best_found_true_fitness"].min()
    assert best_of_outcomes(outcomes).equals(expected)
    assert best_of_outcomes(outcomes.drop_attrs()).equals(expected)  # as with several problems


def test_a_games_best_host_has_the_highest_payoff():
    game = {
        "random_hosts": lambda rng, count: rng.random((count, 1)),
        "random_problems": lambda rng, count: rng.random((count, 1)),
        "mutate": lambda rng, hosts: hosts + rng.random(hosts.shape),
        "mutate_problems": lambda rng, problems: problems,
        "payoffs": lambda rng, a, b: ((a - b)[:, 0], (b - a)[:, 0]),
    }
    small = {"lattice_size": 4, "generations": 5, "crossover_rate": 0}
    outcomes = coevo.run_many("coevolution", 3, problem=game, **small)
    runs = outcomes.squeeze("point", drop=True)
    best = best_of_outcomes(runs)
    assert best["payoff"] == runs["final_payoff"].max() > runs["final_payoff"].min()
    assert best["host"].item() == runs["final_host"].sel(seed=best["seed"].item()).item()
