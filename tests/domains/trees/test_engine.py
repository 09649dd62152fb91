"""Stored trees against the twin's nested tuples: variation, comparison and evaluation."""

import numpy as np
import pytest
import spatial_twin as twin
from helpers import world_of
from hypothesis import given
from hypothesis import strategies as st

from coevo import Host
from coevo.domains.trees import evaluation, variation
from coevo.domains.trees.evaluation import Evaluator
from coevo.domains.trees.pool import Pool
from coevo.domains.trees.primitives import FIRST_VARIABLE, MULTIPLY, NEG
from coevo.domains.trees.tape import BLOCK
from coevo.lattice.scores import Scores

POINTS = np.array([twin.X, twin.Y])
EXTREMES = st.sampled_from([0.0, -0.0, 1e308, -1e308, 5e-324, 1e-200])


def trees(leaves, functions=twin.FUNCTIONS, most=40):
    def joined(arguments):
        return st.tuples(st.sampled_from(functions), arguments, arguments)

    return st.recursive(leaves, joined, max_leaves=most)


TREES = trees(st.sampled_from(["x", "y"]) | EXTREMES | st.floats(-1, 1))
ALIKE = trees(st.sampled_from(["x", 0.5]), ["-"], most=6)
SHARES = st.floats(0, 1, exclude_max=True)
EDITS = st.lists(st.tuples(st.integers(0, 99), SHARES, st.integers(0, 99), SHARES), max_size=25)


def bits(values):
    return np.where(np.isnan(values), np.nan, values).tobytes()


def stored(pool, tree):
    return pool.add(*Host(twin.prefix(tree)).parse())[0]


def bred(founders, edits):
    """Offspring of offspring, which share and split each other's spines; and the same as tuples."""
    pool, expected = Pool(2, 2), list(founders)
    made = [stored(pool, tree) for tree in founders]
    for parent, point, donor, donor_point in edits:
        parent, donor = parent % len(made), donor % len(made)
        child, first = np.array([made[parent]]), np.zeros(1, int)
        points, donors, donor_points = np.array([point]), np.array([made[donor]]), [donor_point]
        variation.cross(pool, child, first, points, donors, np.array(donor_points), 10**6)
        graft = twin.subtrees(expected[donor])[int(donor_point * twin.size(expected[donor]))]
        cut = int(point * twin.size(expected[parent]))
        made.append(child[0])
        expected.append(twin.replaced(expected[parent], cut, graft))
    return pool, np.array(made), expected


def scored(evaluator, hosts):
    scores = Scores(len(hosts), np.arange(676), twin.TARGET, 0.01, BLOCK)
    evaluator.score(hosts, np.arange(len(hosts)), scores)
    return scores.table.outputs[:, :676] + 0.0


@given(st.lists(TREES, min_size=1, max_size=3), EDITS)
def test_crossover_makes_the_twins_offspring_and_harms_no_parent(founders, edits):
    pool, made, expected = bred(founders, edits)
    for hosts in (made, None):
        hosts = pool.collect(made)[made] if hosts is None else hosts
        assert [Host.from_pool(pool, host, "xy").prefix for host in hosts] == [
            twin.prefix(tree) for tree in expected
        ]
        assert pool.sizes(hosts).tolist() == [twin.size(tree) for tree in expected]


@given(st.lists(ALIKE, min_size=2, max_size=4), EDITS)
def test_trees_are_the_same_however_they_were_made(founders, edits):
    pool, made, expected = bred(founders, edits)
    made, expected = np.append(made, stored(pool, expected[-1])), [*expected, expected[-1]]
    first, second = np.indices((len(made), len(made))).reshape(2, -1)
    same = [expected[i] == expected[j] for i, j in zip(first, second)]
    assert pool.same(made[first], made[second]).tolist() == same


@pytest.mark.parametrize(
    ("node", "mutant"),
    [
        (0, "* x - sin + x y y"),
        (1, "+ y - sin + x y y"),
        (2, "+ x * sin + x y y"),
        (3, "+ x - neg + x y y"),
        (4, "+ x - sin * x y y"),
        (5, "+ x - sin + y y y"),
        (6, "+ x - sin + x y y"),
    ],
)
def test_mutation_changes_one_node_and_keeps_its_arity(node, mutant):
    pool = Pool()
    hosts = pool.add(*Host("+ x - sin + x y y").parse())
    offered = np.array([[FIRST_VARIABLE + 1, NEG, MULTIPLY]])
    variation.mutate(pool, hosts, np.zeros(1, int), np.array([node / 8]), offered, np.zeros(1))
    assert Host.from_pool(pool, hosts[0], "xy").prefix == mutant


@given(TREES)
def test_evaluation_is_bit_for_bit(tree):
    assert bits(Host(twin.prefix(tree))(x=twin.X, y=twin.Y)) == bits(twin.values(tree))


@given(st.lists(st.floats() | EXTREMES, min_size=1, max_size=200))
def test_functions_of_one_argument_are_bit_for_bit(values):
    x = np.array(values)
    with np.errstate(all="ignore"):
        expected = {"neg": -x, "sqrt": np.sqrt(abs(x)), "inv": np.where(x == 0, 1, 1 / x)}
    for function, results in expected.items():
        assert bits(Host(f"{function} x", ("x",))(x=x)) == bits(results)


@given(st.lists(TREES, min_size=1, max_size=3), EDITS)
def test_cached_values_change_nothing(founders, edits):
    pool, made, expected = bred(founders, edits)
    evaluator = Evaluator(pool, POINTS, slots=0)
    for _ in range(2):  # the second round knows which subtrees are constant
        assert bits(scored(evaluator, made)) == bits(np.array([*map(twin.values, expected)]) + 0.0)


def test_bushy_trees_far_larger_than_the_cache_and_a_batch():
    rng = np.random.default_rng(0)
    level = [["x", "y", float(rng.random())][i] for i in rng.integers(3, size=4096)]
    while len(level) > 1:
        level = [(str(rng.choice(["+", "-", "%"])), *pair) for pair in zip(level[::2], level[1::2])]
    pool = Pool()
    hosts = np.array([stored(pool, level[0]) for _ in range(30)])
    evaluator = Evaluator(pool, POINTS, slots=0)
    assert bits(scored(evaluator, hosts)) == bits(np.tile(twin.values(level[0]) + 0.0, (30, 1)))
    assert evaluator.steps > evaluation.BATCH


def test_a_dead_numerator_is_skipped_and_changes_nothing():
    numerator = "+ 0.5 * y " * 200 + "x"
    world = world_of([f"+ y % {numerator} - * x y * y x"] * 36, "random", crossover_rate=0)
    world.arena.mean_error()  # hosts are scored when they are first asked about
    for _ in range(5):
        before = world.domain.evaluator.steps
        world.breed()
        for cell in range(36):
            expected = Host(world.host(cell))(x=twin.X, y=twin.Y) + 0.0
            assert bits(world.arena.outputs(np.arange(676), cells=cell)) == bits(expected)
    assert 0 < world.domain.evaluator.steps - before < 200
