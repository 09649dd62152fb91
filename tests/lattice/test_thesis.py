"""The thesis's own statements, on cases worked by hand."""

from collections import Counter

import numpy as np
import pytest
from helpers import EXACT, METHODS, line_problem, world, world_of

import coevo
from coevo.domains.trees.moves import GridMoves
from coevo.lattice import methods
from coevo.lattice.selection import rank_probabilities, select_by_rank
from coevo.lattice.torus import neighbourhoods

# The target is x on the problems 0, 1, 2, 3. Errors: "x" 0 0 0 0; "1" 1 0 1 2; "0" 0 1 2 3.
LINE = line_problem("x", 0, 3)
HOSTS = ["x", "1", "1", "0", "0", "0", "0", "0", "0"]
PARASITES = [3, 3, 0, 3, 3, 3, 2, 2, 1]


def winners_of(fitness, draws=100_000):
    neighbours = np.tile(np.arange(9), (draws, 1))
    chosen = select_by_rank(
        np.array(fitness, float), neighbours, rank_probabilities(0.5, 9), np.random.default_rng(0)
    )
    return np.bincount(chosen, minlength=9) / draws


def test_rank_probabilities():
    expected = [1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32, 1 / 64, 1 / 128, 1 / 256, 1 / 256]
    assert rank_probabilities(0.5, 9).tolist() == expected
    assert winners_of(range(9, 0, -1))[::-1] == pytest.approx(expected, rel=0.15)


def test_tied_hosts_share_their_ranks():
    assert winners_of([5, 1, 1, 6, 7, 8, 9, 10, 11])[:3] == pytest.approx(
        [1 / 8, 3 / 8, 3 / 8], abs=0.01
    )


def test_nan_ranks_last_and_nine_nans_still_have_a_winner():
    shares = winners_of([1, np.nan, 5, 6, 7, 8, 9, 10, 11])
    assert shares[[0, 1, 2]] == pytest.approx([1 / 2, 1 / 256, 1 / 4], abs=0.01)
    assert winners_of([np.nan] * 9) == pytest.approx([1 / 9] * 9, abs=0.01)


def test_the_lattice_is_a_torus():
    neighbours = neighbourhoods(50, 1)
    assert neighbours[0].tolist() == [2499, 2450, 2451, 49, 0, 1, 99, 50, 51]
    assert set(np.bincount(neighbours.ravel())) == {9}
    assert len(set(neighbourhoods(5, 2)[7])) == 25


def test_a_parasite_at_the_edge_stays():
    moves = GridMoves((26, 26), 1).move(np.arange(676)[:, None], np.arange(4))
    assert moves[0].tolist() == [0, 26, 0, 1]
    assert moves[25].tolist() == [25, 51, 24, 25]
    assert moves[27].tolist() == [1, 53, 26, 28]


def test_the_grid_has_676_exactly_symmetric_problems():
    x, y = world(lattice_size=3).arena.inputs.T
    assert sorted(set(x)) == [(4 * i - 50) / 10 for i in range(26)]
    assert len(set(zip(x, y))) == 676
    assert np.count_nonzero(x + y == 0) == 26


def test_the_host_of_figure_2_4():
    host = coevo.Host("+ % x y -0.356")
    assert len(host) == 5
    assert host(x=[3.0, 3.0], y=[2.0, 0.0]).tolist() == [1.5 - 0.356, 1 - 0.356]


def test_coevolution_fitness():
    arena = world_of(HOSTS, parasites=PARASITES, **LINE).arena
    assert methods.local_error(arena)[[0, 1, 3]].tolist() == [0, 13 / 9, 20 / 9]
    assert methods.own_host_error(arena).tolist() == [0, 2, 1, 3, 3, 3, 2, 2, 1]
    assert arena.evaluations == 9 * 9 + 9


def test_local_fitness_ignores_distant_parasites():
    parasites = [3] + [0] * 15
    arena = world_of(["0"] * 16, parasites=parasites, **LINE).arena
    assert np.flatnonzero(methods.local_error(arena)).tolist() == [0, 1, 3, 4, 5, 7, 12, 13, 15]
    assert methods.global_error(arena).tolist() == [3 / 16] * 16
    assert arena.evaluations == 16 * 9 + 16 * 16


def test_complete_fitness():
    arena = world_of(HOSTS, "complete", **LINE).arena
    assert methods.complete_error(arena)[[0, 1, 3]].tolist() == [0, 1, 1.5]


def test_random_fitness_draws_nine_problems_with_replacement():
    arena = world_of(["0"] * 2500, "random", **LINE).arena
    sums = 9 * methods.random_error(arena)
    assert sums == pytest.approx(sums.round())
    assert (sums.mean(), sums.var()) == pytest.approx((9 * 1.5, 9 * 1.25), rel=0.1)


def test_resource_sharing_fitness():
    arena = world_of(HOSTS, "resource_sharing", **LINE).arena
    assert arena.solved_by.tolist() == [7, 3, 1, 1]
    assert -methods.shared_credit(arena)[[0, 1, 3]] == pytest.approx(
        [1 / 7 + 1 / 3 + 2, 1 / 3, 1 / 7]
    )


def test_an_error_equal_to_the_tolerance_is_solved():
    assert world_of(HOSTS, tolerance=1, **LINE).arena.solved_by.tolist() == [9, 9, 3, 1]


def test_tie_order_is_fitness_then_age_then_size_then_position():
    hosts = world_of(["0", "+ 0 * 1 x", "* 1 x", "x", "x", "0", "0", "0", "0"], **LINE).hosts
    hosts.ages[:] = [9, 2, 2, 1, 1, 0, 0, 0, 0]
    assert hosts.best() == hosts.ranked(hosts.cells)[0] == 2
    hosts.ages[1] = 3
    assert hosts.best() == hosts.ranked(hosts.cells)[0] == 1
    hosts.ages[:] = 0
    assert hosts.best() == hosts.ranked(hosts.cells)[0] == 3


@pytest.mark.parametrize(("generations", "success", "last"), [(49, False, 49), (500, True, 50)])
def test_a_correct_host_is_stable_after_50_generations(generations, success, last):
    still = {"crossover_rate": 0, "mutation_rate": 0}
    history = world_of([EXACT] * 9, generations=generations, **still).evolve()
    assert (history["success"], history["generation"][-1]) == (success, last)


def test_swapping_x_for_x_is_no_change():
    history = world_of(["x"] * 9, crossover_rate=1, mutation_rate=0, **LINE).evolve()
    assert (history["success"], history["generation"][-1]) == (True, 50)


@pytest.mark.parametrize("method", METHODS)
def test_a_planted_solution_ends_as_a_high_quality_success(method):
    history = world_of([EXACT] * 20 + ["x"] * 124, method, generations=200).evolve()
    assert history["success"]
    assert history["first_correct_generation"] == 0
    assert history["final_true_fitness"] < 1e-15


def test_methods_start_from_the_same_hosts():
    starts = {
        coevo.run(m, 7, generations=0, lattice_size=8)["solved_by"].values.tobytes()
        for m in METHODS
    }
    assert len(starts) == 1


def test_initial_trees_follow_the_grow_method():
    shares = Counter(world(lattice_size=100).hosts.sizes.tolist())
    function, terminal = 4 / 7, 3 / 7
    expected = [terminal, function * terminal**2, 2 * function**2 * terminal, function**3]
    assert sorted(shares) == [1, 3, 5, 7]
    assert [shares[n] / 10_000 for n in (1, 3, 5, 7)] == pytest.approx(expected, abs=0.015)
