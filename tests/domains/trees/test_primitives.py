"""The table of primitives, a user's own rows, and hosts typed in infix."""

import math

import numpy as np
import pytest
import sympy
from helpers import line_problem, world_of

import coevo
from coevo import Host, InputError
from coevo.domains.trees.formula import evaluate_formula
from coevo.domains.trees.primitives import BUILT_IN, table_with

OWN = {"bell": "exp(-a^2)", "hinge": "max(a, 2*b) + atan(b)"}
PLAIN = {
    "pow": lambda a, b: abs(a) ** b,
    "square": lambda a: a**2,
    "tanh": math.tanh,
    "abs": abs,
    "bell": lambda a: math.exp(-a * a),
    "hinge": lambda a, b: max(a, 2 * b) + math.atan(b),
}
X, Y = np.random.default_rng(0).uniform(-2, 2, (2, 300))
SMALL = {"lattice_size": 8, "generations": 10}


@pytest.mark.parametrize("name", PLAIN)
def test_values_and_exports_are_those_of_plain_python(name):
    plain = PLAIN[name]
    is_binary = name in ("pow", "hinge")
    # Either argument may be the larger subtree, or a constant.
    cases = {"x y": (X, Y), "x - y x": (X, Y - X), "x 1.5": (X, 1.5), "1.5 y": (1.5, Y)}
    for arguments, values in cases.items() if is_binary else [("- y x", (Y - X,))]:
        host, expected = Host(f"{name} {arguments}", primitives=OWN), np.vectorize(plain)(*values)
        assert host(x=X, y=Y) == pytest.approx(expected, rel=1e-14)
        for exported in (host.to_sympy(), host.formula(np.c_[X, Y])):
            at = {each: {"x": X, "y": Y}[each.name][7] for each in exported.free_symbols}
            assert float(exported.subs(at)) == pytest.approx(expected[7])


@pytest.mark.parametrize("primitive", table_with(OWN), ids=lambda primitive: primitive.name)
def test_slopes_are_those_that_sympy_derives(primitive):
    a, b = sympy.symbols("a b", real=True)
    names = {"a": a, "b": b, "max": sympy.Max}
    exact, arguments = sympy.sympify(primitive.formula, names), (X, Y)[: primitive.arity]
    for slope, by in zip(primitive.slopes, (a, b)):
        ours = evaluate_formula(slope, {"a": X, "b": Y, "y": primitive.values(*arguments)})
        theirs = [float(exact.diff(by).subs({a: x, b: y})) for x, y in zip(X[:8], Y[:8])]
        assert ours[:8] == pytest.approx(theirs, abs=1e-8)


@pytest.mark.parametrize("primitive", [each for each in BUILT_IN if each.multiplicative])
def test_a_multiplicative_function_is_one(primitive):
    assert primitive.values(X * Y) == pytest.approx(primitive.values(X) * primitive.values(Y))


def test_cached_subtrees_give_the_errors_of_whole_trees():
    def watch(world):
        hosts = [Host(world.host(cell), primitives=OWN) for cell in range(0, 64, 7)]
        problems = world.domain.problems
        expected = [problems.errors(host(problems.points.T)).mean() for host in hosts]
        assert world.arena.mean_error()[::7] == pytest.approx(expected, rel=1e-12)

    functions = ["+", "pow", "square", "tanh", "abs"]
    coevo.run(
        "random", functions=functions, primitives=OWN, subtree_mutation=0.5, watch=watch, **SMALL
    )


def test_a_history_with_an_own_primitive_prints_from_its_file(tmp_path):
    settings = line_problem("3 * exp(-(x/4)**2)", -10, 10) | SMALL
    history = coevo.run("random", primitives=OWN, fit_constants=True, **settings)
    history.to_netcdf(tmp_path / "own.nc")
    for which in ("best", 3):
        host = Host.from_history(tmp_path / "own.nc", which)
        assert "bell" in host.prefix
        assert host.describe().startswith("3*exp(-")
    assert host(x=4) == pytest.approx(3 / math.e)


@pytest.mark.parametrize(
    ("primitives", "message"),
    [
        ({"sin": "a"}, "'sin' is taken"),
        ({"f": "__import__('os')"}, "is not allowed"),
        ({"f": "a + c"}, "unknown name 'c'"),
        ({"f": "b"}, "a formula of a"),
        ({"x": "a * a"}, "'x' is the name of an input"),
    ],
)
def test_bad_primitives_are_refused(primitives, message):
    with pytest.raises(InputError, match=message):
        coevo.run("random", primitives=primitives, **SMALL)


@pytest.mark.parametrize(
    "formula",
    ["x*y + 1", "-x**3 - y^-2", "2", "x", "(x + 1) / (y - 3) / 2", "sin (x) * pi", "abs(x)**(1/3)"],
)
def test_infix_means_what_it_does_in_python(formula):
    names = {"x": X, "y": Y, "sin": np.sin, "pi": np.pi}
    assert Host(formula)(x=X, y=Y) == pytest.approx(eval(formula.replace("^", "**"), names))


@pytest.mark.parametrize("text", ["- x + 1", "x*z", "x +", "x**1000", "tan(x)", ""])
def test_other_texts_are_refused(text):
    with pytest.raises(InputError):
        Host(text)


def test_a_run_starts_from_the_given_hosts():
    problem = line_problem("x*x - 7", 1, 9) | {"lattice_size": 5, "generations": 0}
    assert coevo.run("random", **problem)["best_true_fitness"][0] > 1
    history = coevo.run("random", initial_hosts=["x + 1", "x**2 - 7"], **problem)
    assert history["final_host"].item() == "- * x x 7.0"
    with pytest.raises(InputError, match="initial_hosts: formula: unknown name 'y'"):
        coevo.run("random", initial_hosts=["y"], **problem)


def test_mutation_keeps_a_function_that_the_run_has_no_choice_for():
    world = world_of(["sin x"] * 9)
    mutants = np.array(world.arena.hosts)
    world.domain.mutate(mutants, np.repeat(np.arange(9), 10))
    assert {world.domain.text(host).split()[0] for host in mutants} == {"sin"}
