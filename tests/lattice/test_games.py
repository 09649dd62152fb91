"""Games, budgets, parasites that cross over, and the built-in measurements."""

import numpy as np
import pytest

import coevo

SMALL = {"lattice_size": 8, "generations": 12, "crossover_rate": 0}


def contest(rng, hosts, problems):
    """Chance enters, and the parasite's payoff is not the opposite of the host's."""
    wins = hosts + rng.normal(0, 0.1, len(hosts)) > problems
    return wins, np.where(wins, 0.0, 5.0)


GAME = {
    "random_hosts": lambda rng, count: rng.random(count),
    "random_problems": lambda rng, count: rng.random(count),
    "mutate": lambda rng, hosts: hosts + rng.normal(0, 0.1, len(hosts)),
    "mutate_problems": lambda rng, problems: problems + rng.normal(0, 0.1, len(problems)),
    "payoffs": contest,
}
WITHOUT = {name: function for name, function in GAME.items() if name != "payoffs"}


def test_a_game_is_an_arms_race_that_lasts_its_full_length(tmp_path):
    means = {
        "hosts": lambda arena: arena.hosts.mean(),
        "parasites": lambda arena: arena.inputs[arena.parasites].mean(),
    }
    means = {f"mean_{side}": mean for side, mean in means.items()}
    history = coevo.run(
        "coevolution", problem=GAME, measurements=means, **SMALL | {"generations": 80}
    )
    assert history.sizes["generation"] == 81 and history["evaluations"] == 80 * 64 * 10
    assert history["mean_hosts"][-1] > 1.2 and history["mean_parasites"][-1] > 1.2
    assert np.allclose(history["parasite_payoff"], 5 * (1 - history["host_payoff"]))
    assert not {"success", "best_true_fitness", "final_true_fitness"} & set(history)
    history.to_netcdf(tmp_path / "game.nc")
    assert coevo.open_history(tmp_path / "game.nc").equals(history)


@pytest.mark.parametrize("method", ["coevolution", "random", "global_coevolution"])
def test_watching_a_game_changes_nothing(method):
    def watch(world):
        world.arena.payoffs(world.arena.draw(64, 3))

    plain = coevo.run(method, problem=GAME, **SMALL)
    assert plain.equals(coevo.run(method, problem=GAME, watch=watch, **SMALL))
    assert not plain["host_payoff"].equals(
        coevo.run(method, 1, problem=GAME, **SMALL)["host_payoff"]
    )


def test_an_encounter_is_never_remembered():
    dice = WITHOUT | {"payoffs": lambda rng, hosts, problems: tuple(rng.random((2, len(hosts))))}

    def fitness(arena):
        first, second = arena.payoffs(arena.parasites), arena.payoffs(arena.parasites)
        assert first.shape == (2, 64) and (first != second).all()
        return first[0]

    method = {"host_fitness": fitness, "parasite_fitness": "own_host_error"}
    assert coevo.run(method, problem=dice, **SMALL)["evaluations"] == 12 * 64 * 3


@pytest.mark.parametrize(
    ("domain", "settings", "cause"),
    [
        (WITHOUT | {"errors": lambda h, p: np.random.random(len(h))}, {}, "write payoffs"),  # noqa: NPY002
        (GAME | {"errors": lambda h, p: h}, {}, "is a game, in which errors"),
        (WITHOUT | {"payoffs": lambda rng, h, p: h}, {}, "must return two arrays"),
        (GAME, {"parasite_crossover_rate": 0.5}, "no function crossover_problems"),
        (GAME, {"measurements": {"lost": "forgetting"}}, "only payoffs"),
        ("pagie", {"parasite_crossover_rate": 0.5}, "cannot cross over"),
    ],
)
def test_refusals(domain, settings, cause):
    with pytest.raises(coevo.InputError, match=cause):
        coevo.run("coevolution", problem=domain, **SMALL, **settings)


def test_parasites_cross_with_a_neighbour():
    seen = []
    swapping = GAME | {"crossover_problems": lambda rng, problems, partners: -partners}

    def watch(world):
        seen.append((world.arena.inputs[world.parasites], world.arena.neighbours))

    rates = {"parasite_crossover_rate": 1, "parasite_mutation_rate": 0}
    coevo.run("coevolution", problem=swapping, watch=watch, **SMALL, **rates)
    (before, neighbours), (after, _) = seen[:2]
    assert (before[neighbours] == -after[:, None]).any(axis=1).all()
    assert (before != -after).mean() > 0.7


@pytest.mark.parametrize(("method", "cost"), [("coevolution", 640), ("complete", 64 * 676)])
def test_a_run_ends_with_the_first_generation_that_reaches_its_budget(method, cost):
    history = coevo.run(method, lattice_size=8, generations=10**6, max_evaluations=64 * 676 + 1)
    assert history["evaluations"] == -(-(64 * 676 + 1) // cost) * cost


def test_lost_gradient_is_the_share_of_neighbourhoods_that_tie():
    def one_differs(arena):
        return np.arange(64) == 20

    measurements = {"flat": "lost_gradient"}
    for fitness, share in ((one_differs, 55 / 64), (lambda a: a.rng.random(64), 0)):
        flat = coevo.run(fitness, measurements=measurements, **SMALL)["flat"].values
        assert np.isnan(flat[0]) and (flat[1:] == share).all()


def test_forgetting_follows_from_the_solvers_of_each_problem():
    history = coevo.run("random", measurements={"lost": "forgetting"}, tolerance=0.1, **SMALL)
    solved = history["solved_by"].values > 0
    expected = (solved[:-1] & ~solved[1:]).sum(axis=1) / solved[:-1].sum(axis=1)
    assert history["lost"].values[1:].tolist() == expected.tolist() and expected.any()
