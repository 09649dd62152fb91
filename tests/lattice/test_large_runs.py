"""The settings for large lattices: rare monitoring, the smallest host, and who meets whom."""

import numpy as np
import pytest

import coevo

SMALL = {"lattice_size": 6, "generations": 23, "tolerance": 0}
# A host solves the problems that are no larger than its first entry. Its second is its size.
CLIMB = {
    "random_hosts": lambda rng, count: rng.integers([0, 50], [3, 60], (count, 2)),
    "mutate": lambda rng, hosts: hosts + rng.integers([-2, -3], [4, 4], hosts.shape),
    "mutate_problems": lambda rng, problems: rng.integers(10, size=len(problems)),
    "errors": lambda hosts, problems: problems > hosts[:, 0],
    "sizes": lambda hosts: hosts[:, 1],
}
DOMAINS = {
    "listed": {"domain": CLIMB | {"all_problems": lambda: np.arange(10)}},
    "generated": {
        "domain": CLIMB | {"random_problems": lambda rng, count: rng.integers(10, size=count)},
        "monitor": 2,
    },
}


@pytest.mark.parametrize("problem", ["pagie", DOMAINS["generated"]])
def test_rare_monitoring_holds_the_curves_and_leaves_the_course_alone(problem):
    settings = SMALL | {"problem": problem, "crossover_rate": 0}
    always, rarely = (coevo.run("coevolution", monitor_every=n, **settings) for n in (1, 10))
    last_seen = [0] * 10 + [10] * 10 + [20] * 3 + [23]
    for name in ("best_true_fitness", "mean_size", "solved_by", "solved_local"):
        np.testing.assert_array_equal(rarely[name], always[name][last_seen])
    for name in {"final_host", "cumulative_evaluations", "parasites"} & set(always):
        np.testing.assert_array_equal(rarely[name], always[name])


@pytest.mark.parametrize("kind", DOMAINS)
def test_a_run_goes_on_and_keeps_its_smallest_correct_host(kind):
    smallest = []

    def watch(world):
        reach, size = world.arena.hosts.T
        smallest.append(size[reach >= 9].astype(float).min(initial=np.inf))

    settings = SMALL | {"generations": 60, "stable_generations": 0, "crossover_rate": 0}
    history = coevo.run("random", problem=DOMAINS[kind], goal="smallest", watch=watch, **settings)
    so_far = np.minimum.accumulate(smallest)
    assert len(so_far) == 61 and so_far[0] == np.inf and len(set(so_far)) > 3
    assert history["smallest_correct_size"].fillna(np.inf).values.tolist() == so_far.tolist()
    reach, size = map(int, history["final_host"].item().split())
    assert history["success"] and reach >= 9 and size == history["final_size"] == so_far[-1]
    assert history["final_true_fitness"] == 0


@pytest.mark.parametrize(("radius", "cost"), [(None, 10), (0, 2), (2, 26)])
def test_the_evaluation_radius_says_how_many_parasites_a_host_meets(radius, cost):
    history = coevo.run("coevolution", evaluation_radius=radius, **SMALL)
    assert history["evaluations"] == cost * 36 * 23


@pytest.mark.parametrize(("partners", "mates"), [("selected", {0}), ("competitors", {*range(9)})])
def test_partners_come_from_before_or_after_selection(partners, mates):
    met = set()
    domain = DOMAINS["listed"]["domain"] | {
        "random_hosts": lambda rng, count: np.arange(count).repeat(2).reshape(-1, 2),
        "crossover": lambda rng, hosts, partners: met.update(partners[:, 0].tolist()) or hosts,
    }
    first_wins = {"selection": lambda arena, _: np.zeros(arena.cells, int)}
    for seed in range(8):
        settings = {"lattice_size": 3, "generations": 1, "crossover_rate": 1, "partners": partners}
        coevo.run(first_wins, seed, problem=domain, **settings)
    assert met == mates
