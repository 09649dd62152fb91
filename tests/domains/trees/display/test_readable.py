"""Hosts as short formulas."""

import re
import warnings

import numpy as np
import pandas as pd
import pytest
import spatial_twin as twin
import sympy

import coevo
from coevo import Host, InputError
from coevo.domains.trees.display import readable
from coevo.domains.trees.primitives import BUILT_IN, FUNCTION_NAMES
from coevo.history.summary import describe_history

GRID = np.array([twin.X, twin.Y])
PAGIE = "x**4/(x**4 + 1) + y**4/(y**4 + 1)"
X4, Y4 = "* * x x * x x", "* * y y * y y"


def on_grid(prefix):
    return Host(prefix, ("x", "y"), GRID)


def random_prefix(rng, depth, functions):
    if not depth or rng.random() < 0.15:
        return rng.choice(["x", "y", repr(rng.uniform(-1, 1))])
    symbol = rng.integers(functions)
    arguments = (random_prefix(rng, depth - 1, functions) for _ in range(BUILT_IN[symbol].arity))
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


def test_a_coincidence_of_the_rows_given_is_not_simplified():
    host = Host("* x * x y")
    assert host.formula([[0, 2], [1, 3], [1, 5]]) == sympy.sympify("x**2*y")
    assert host.describe() == "x**2*y (checked on random points only)"


def test_a_problem_that_was_not_simplified_on_is_still_checked(monkeypatch):
    monkeypatch.setattr(readable, "SIMPLIFIED_ON", 10)
    points = np.array([np.where(np.arange(1000) == 500, 1e20, 0), np.arange(1, 1001)])
    assert Host("+ * 1e-20 x y", ("x", "y"), points).describe() == "1e-20*x + y"


def test_a_number_is_printed_with_the_digits_that_matter():
    points = np.array([1000 + np.arange(5) / 1000])
    assert Host("- x 1000.00125", ("x",), points).describe() == "x - 1000.00125"


def test_a_root_needs_no_bars_only_if_every_row_is_known():
    assert Host("sqrt x", ("x",), abs(GRID[:1])).describe() == "sqrt(x)"
    partly = Host("sqrt x", ("x",), abs(GRID[:1]), partial=True)
    assert partly.describe() == "sqrt(Abs(x)) (checked on only 676 of the data's rows)"


@pytest.mark.parametrize("known", [3000, 50])
def test_printed_formulas_hold_on_rare_and_constant_columns(known):
    rng, names = np.random.default_rng(1), ("x", "rare", "one", "zero")
    points = np.array([rng.uniform(-3, 3, 3000), *np.outer([0, 1, 0], np.ones(3000))])
    points[1, -3:] = 1, -2, 40
    silent = 0
    for _ in range(30):
        tokens = random_prefix(rng, 3, 4).split()
        prefix = " ".join(rng.choice(names[1:]) if token == "y" else token for token in tokens)
        host = Host(prefix, names, points[:, :known], partial=known < 3000)
        text, _, remark = host.describe().partition(" (checked" if host.partial else " (prot")
        if text.startswith("a tree"):
            continue
        with np.errstate(all="ignore"):
            values = eval(text, {"zoo": np.inf, "nan": np.nan}, dict(zip(names, points)))
        wrong = ~np.isclose(values, host(points.T), rtol=1e-3, atol=1e-3)
        said = re.search(r"on ([\d,]+) of [\d,]+ problems", remark)
        assert wrong[:known].sum() <= (int(said[1].replace(",", "")) if said else 0), prefix
        assert said or not wrong.any(), prefix
        silent += not said
    assert silent >= 15


@pytest.mark.parametrize("record", ["full", "summary"])
@pytest.mark.parametrize("in_file", [True, False])
def test_a_rare_term_is_printed_whatever_the_history_keeps(record, in_file, tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).uniform(1, 2, (5000, 2)), columns=["x0", "x1"])
    frame = frame.assign(x2=1.0 * (frame.index == 77)).eval("z = x0 * x1 + x2")
    frame.to_csv(path := tmp_path / "data.csv", index=False)

    def planted(arena, hosts):
        return np.full_like(hosts, arena.domain.parse("+ * x0 x1 x2"))

    method = {"host_fitness": "random_error", "host_variation": planted}
    small = {"lattice_size": 3, "generations": 2, "record": record}
    history = coevo.run(method, problem=path if in_file else frame, target="z", **small)
    assert not np.any(history.get("x2", 0))
    scope = "only 256 of the data's rows" if record == "full" else "random points only"
    if in_file:
        assert describe_history(history).endswith("formula    x0*x1 + x2")
        assert Host.from_history(history).points.shape == (3, 5000)
        frame[:10].to_csv(path, index=False)
    assert describe_history(history).endswith(f" x0*x1 + x2 (checked on {scope})")
    with pytest.warns(UserWarning, match=scope):
        assert Host.from_history(history).formula() == sympy.sympify("x0*x1 + x2")
    assert Host.from_history(history).formula(frame) == sympy.sympify("x0*x1 + x2")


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
    host = Host.from_history(coevo.run("random", record=record, **small))
    assert np.array_equal(np.unique(host.points, axis=1), np.unique(GRID, axis=1))
    assert "checked" not in host.describe()
