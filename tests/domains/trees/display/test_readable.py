"""Hosts as short formulas."""

import re
import warnings

import numpy as np
import pytest
import spatial_twin as twin
import sympy

import coevo
from coevo import Host, InputError
from coevo.domains.trees.display import readable
from coevo.domains.trees.primitives import FUNCTION_NAMES, arity

GRID = np.array([twin.X, twin.Y])
PAGIE = "x**4/(x**4 + 1) + y**4/(y**4 + 1)"
X4, Y4 = "* * x x * x x", "* * y y * y y"


def on_grid(prefix):
    return Host(prefix, ("x", "y"), GRID)


def random_prefix(rng, depth, functions):
    if not depth or rng.random() < 0.15:
        return rng.choice(["x", "y", repr(rng.uniform(-1, 1))])
    symbol = rng.integers(functions)
    arguments = (random_prefix(rng, depth - 1, functions) for _ in range(arity(symbol)))
    return " ".join([FUNCTION_NAMES[symbol], *arguments])


@pytest.mark.parametrize(
    "prefix",
    [
        "+ % x + x % % % % x x x x x % y + % % % % y y y y y y",
        f"- - 2 % 1 + 1 {X4} % 0.3 + 0.3 * 0.3 {Y4}",
        f"% + + {X4} {Y4} * 2 * {X4} {Y4} * + 1 {X4} + {Y4} % 0.7 - x x",
    ],
)
def test_an_exact_pagie_host_comes_out_as_the_target(prefix):
    assert on_grid(prefix).formula() == sympy.sympify(PAGIE)
    assert on_grid(prefix).describe() == PAGIE


@pytest.mark.parametrize(
    ("prefix", "text"),
    [
        (f"+ inv + 1 inv {X4} inv + 1 inv {Y4}", "1/(1 + y**(-4)) + 1/(1 + x**(-4))"),
        ("+ % x y -0.356", "x/y - 0.356"),
        ("* x % y - x x", "x"),
        ("+ * x y % 1 y", "x*y + 1/y"),
        ("- + x sin y sin y", "x"),
        ("+ * sin x sin x * cos x cos x", "1"),
        ("% - * x x 1 + x 1", "x - 1"),
        ("neg inv * 3 x", "-1/(3*x)"),
        ("+ log x sqrt + 7 y", "sqrt(y + 7) + log(Abs(x))"),
        ("* x exp 1", "2.71828*x"),
    ],
)
def test_formulas_worked_by_hand(prefix, text):
    points = GRID[:, GRID[0] != -1]
    assert Host(prefix, ("x", "y"), points).describe() == text


def test_a_formula_says_where_protection_matters():
    host = on_grid("% y - x y")
    note = "protection at zero makes the host differ from this on 26 of 676 problems"
    with pytest.warns(UserWarning, match=note):
        assert host.formula() == sympy.sympify("y/(x - y)")
    assert host.describe() == f"y/(x - y) ({note}, such as x = -5, y = -5)"
    assert host._repr_latex_().startswith(r"$\frac{y}{x - y}$ (protection")


def test_a_formula_holds_on_the_rows_given_or_else_on_random_points():
    host = Host("* x * x y")
    assert host.formula([[0, 2], [1, 3], [1, 5]]) == sympy.sympify("x*y")
    assert host.describe() == "x**2*y (checked on random points only)"


def test_a_problem_that_was_not_simplified_on_is_still_checked(monkeypatch):
    monkeypatch.setattr(readable, "SIMPLIFIED_ON", 10)
    points = np.array([np.arange(1000) == 500, np.arange(1000)], float)
    assert Host("+ x y", ("x", "y"), points).describe() == "x + y"


def test_a_host_that_rests_on_rounding_has_no_formula():
    host = on_grid("* 1e16 - - + x y y x")
    with pytest.raises(InputError, match="rounding errors"):
        host.formula()
    assert host.describe().startswith("a tree of 9 nodes; no formula")


@pytest.mark.parametrize("functions", [4, len(FUNCTION_NAMES)])
def test_formulas_equal_their_hosts_except_where_they_say(functions):
    rng = np.random.default_rng(0)
    for _ in range(40):
        host = on_grid(random_prefix(rng, 4, functions))
        with warnings.catch_warnings(record=True) as notes, np.errstate(all="ignore"):
            warnings.simplefilter("always")
            values = sympy.lambdify(sympy.symbols("x y"), host.formula())(*GRID)
            differing = np.sum(~np.isclose(values, host(GRID.T), rtol=1e-6))
        said = [int(re.search(r"on (\d+) of", str(note.message))[1]) for note in notes]
        assert differing <= sum(said)


@pytest.mark.parametrize(
    "prefix",
    [
        "+ 1.0 " * 10_000 + "x",
        "sin + y " * 400 + "x",
        "% 0.3 + x * y " * 100 + "x",
        "+ x " * 15_000 + "+ y " * 15_000 + "x",
    ],
    ids=lambda prefix: prefix[:8],
)
def test_a_host_beyond_the_bounds_is_refused(prefix):
    host = on_grid(prefix)
    with pytest.raises(InputError, match="too large for a formula"):
        host.formula()
    assert host.describe() == f"a tree of {len(host):,} nodes, too large for a short formula"


def test_a_deep_host_with_a_short_formula():
    assert on_grid("* % y y " * 10_000 + "x").describe() == "x"


@pytest.mark.parametrize("record", ["full", "summary"])
def test_a_historys_host_knows_its_problems(record):
    small = {"lattice_size": 5, "generations": 3, "held_out": 0.25}
    full = coevo.run("random", **small)
    host = Host.from_history(coevo.run("random", record=record, **small))
    assert np.array_equal(host.points, [full["x"], full["y"]])
    assert "random points" not in host.describe()
