"""A user's own formulas, and data in memory."""

import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import coevo
from coevo import InputError
from coevo.domains.trees.problems import from_arrays, from_frame, hold_out, load_problems
from coevo.domains.trees.settings import TreeSource

X, Y = np.array([[1, 2.5], [-4, 5], [7, 8]]), np.array([3, 60, 9])
FRAME = pd.DataFrame({"Size (cm)": X[:, 0], "t": Y, "b": X[:, 1]}, index=[7, 3, 5])


def from_formula(formula, held_out=0.0, **source):
    source = {"formula": formula, "variables": {"x": [-1, 1, 0.5]}, **source}
    return load_problems(TreeSource.checked(source), held_out)


def test_a_formula_over_three_variables():
    spans = {"c": [0, 1, 1], "a": [1, 3, 1], "b": [2, 2.3, 0.1]}
    problems, _ = from_formula("-a^2 + sin(pi * c) / b**-3", variables=spans)
    c, a, b = problems.points
    assert problems.grid_shape == (2, 3, 4)
    assert b[:4].tolist() == [2, 2.1, 2.2, 2.3]
    assert problems.targets == pytest.approx(-(a**2) + np.sin(np.pi * c) * b**3)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("__import__('os').getcwd()", "is not allowed"),
        ("x.real", "'x.real' is not allowed"),
        ("x + z", "unknown name 'z'"),
        ("x +* 2", "invalid syntax"),
        ("1 / x", "is inf at x = 0"),
        ("log(x)", "is nan at x = -1"),
        ("9**9**9**9", "is inf"),
        ("-" * 5000 + "x", "too deeply nested"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_formula_names_its_fault(formula, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        from_formula(formula)


def test_a_grid_beyond_the_limit_is_refused():
    with pytest.raises(InputError, match="1,000,000,001 points"):
        from_formula("x", variables={"x": [0, 1, 1e-9]})


def test_held_out_problems_are_never_evolved_on():
    kept, hidden = from_formula("x", 0.25, variables={"x": [0, 1]}, samples=40)
    assert (len(kept), len(hidden)) == (30, 10)
    assert not set(kept.targets) & set(hidden.targets)


def test_held_out_error_is_the_final_hosts():
    source = {"formula": "x**3", "variables": {"x": [1, 2]}, "samples": 40}
    small = {"lattice_size": 5, "generations": 3, "held_out": 0.25}
    history = coevo.run("coevolution", problems={"cube": source}, problem="cube", **small)
    (x,) = from_formula(held_out=0.25, **source)[1].points
    expected = abs(coevo.Host.from_history(history, "final")(x=x) - x**3).mean()
    assert history["held_out_error"] == pytest.approx(expected)


def test_the_held_out_rows_are_the_lowest_of_a_permutation():
    problems = from_arrays(np.arange(1000), np.arange(1000))
    kept, hidden = hold_out(problems, 0.25, data_seed=3)
    expected = np.random.default_rng(3).permutation(1000) < 250
    assert hidden.targets.tolist() == hidden.points[0].tolist() == np.flatnonzero(expected).tolist()
    assert kept.targets.tolist() == np.flatnonzero(~expected).tolist()
    assert hold_out(problems, 0)[0] is problems


@pytest.mark.parametrize(
    "span",
    [[-5, 5, 0.4], [0.1, 7, 0.007], [-1 / 3, 1, 1 / 700], [1e20, 1e22, 7e19], [0, 1e-30, 3e-33]],
)
def test_a_grid_is_exact_decimals_rounded_once(span):
    low, high, step = (Fraction(str(number)) for number in span)
    expected = [float(low + i * step) for i in range((high - low) // step + 1)]
    assert from_formula("x", variables={"x": span})[0].points[0].tolist() == expected


def test_a_formula_does_not_import_pandas():
    program = "import sys, coevo.domains.trees.problems; sys.exit('pandas' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("problems", "variables"),
    [
        (lambda: from_arrays(X, Y), ("x0", "x1")),
        (lambda: from_arrays(X.tolist(), Y[:, None]), ("x0", "x1")),
        (lambda: from_arrays(pd.DataFrame(X, FRAME.index), FRAME[["t"]]), ("x0", "x1")),
        (lambda: from_arrays(FRAME.drop(columns="t"), FRAME["t"]), ("Size_cm", "b")),
        (lambda: from_arrays(X[:, 0], Y), ("x0",)),
        (lambda: from_arrays(FRAME["Size (cm)"], Y), ("Size_cm",)),
        (lambda: from_frame(FRAME, "t"), ("Size_cm", "b")),
        (lambda: from_frame(FRAME.convert_dtypes(), "t"), ("Size_cm", "b")),
        (lambda: from_frame(FRAME.assign(note="text"), "t", ["Size (cm)"]), ("Size_cm",)),
    ],
)
def test_data_in_memory(problems, variables):
    problems = problems()
    assert problems.variables == variables
    assert problems.points.tolist() == X.T[: len(variables)].tolist()
    assert problems.targets.tolist() == Y.tolist()
    assert not np.shares_memory(problems.points, X)


@pytest.mark.parametrize(
    ("problems", "cause"),
    [
        (lambda: from_arrays(X.T, Y), "X has the shape (2, 3) and y has (3,)"),
        (lambda: from_arrays(X[None], Y), "its shape is (1, 3, 2)"),
        (lambda: from_arrays(X, X), "y: needs one value a row, but its shape is (3, 2)"),
        (lambda: from_arrays(X, "t"), "y: needs an array"),
        (lambda: from_arrays([[1, 2], [3]], [1, 2]), "X: its rows differ in length"),
        (lambda: from_arrays(np.where(X == 5, np.nan, X), Y), "1, row 1 (counted from 0): NaN"),
        (lambda: from_arrays(np.ma.masked_equal(X, 7), Y), "X, column 0, row 2"),
        (lambda: from_arrays(X, [1, 2, -np.inf]), "y, row 2 (counted from 0): -inf"),
        (lambda: from_arrays(X * 1j, Y), "complex128 values"),
        (lambda: from_arrays(X[:1], Y[:1]), "1 row(s) of 2 input(s)"),
        (lambda: from_arrays(X[:, :0], Y), "3 row(s) of 0 input(s)"),
        (lambda: from_arrays(np.ones((3, 1001)), Y), "1 to 1,000 inputs"),
        (lambda: from_frame(FRAME, "z"), "unknown column 'z'"),
        (lambda: from_frame(FRAME, "t", ["c"]), "unknown column 'c'"),
        (lambda: from_frame(FRAME, "t", ["b", "t"]), "'t' is twice"),
        (lambda: from_frame(FRAME, Y), "a column's name, not a ndarray"),
        (lambda: from_frame(FRAME[["b", "b", "t"]], "t"), "'b' is named twice"),
        (
            lambda: from_frame(FRAME.assign(b=[1, "no", 2]), "t"),
            "'b', row 1 (counted from 0): 'no'",
        ),
        (lambda: from_frame(FRAME.assign(b=pd.array([1, 2, None])), "t"), "'b', row 2"),
        (lambda: from_frame(FRAME.assign(b=pd.Timestamp(0)), "t"), "'b': holds datetime64"),
        (lambda: from_frame(X, "t"), "needs a DataFrame"),
    ],
)
def test_bad_data_in_memory_names_its_fault(problems, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        problems()
