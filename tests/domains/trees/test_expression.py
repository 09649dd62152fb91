"""Hosts at the edges of arithmetic and of size, and their exports."""

import math
import re

import numpy as np
import pandas as pd
import pytest
import spatial_twin as twin
import sympy
from helpers import line_problem, world, world_of

import coevo
from coevo import Host, InputError
from coevo.lattice import methods


@pytest.mark.parametrize("prefix", ["% 0 0", "% x 0", "% x -0.0", "% x - y y", "% 1 * 0 x"])
def test_division_by_zero_is_one(prefix):
    assert Host(prefix)(x=-3.0, y=2.0) == 1


@pytest.mark.parametrize(
    ("function", "truth"),
    [
        ("sin", math.sin),
        ("cos", math.cos),
        ("exp", math.exp),
        ("log", lambda a: math.log(abs(a)) if a else 0),
        ("sqrt", lambda a: math.sqrt(abs(a))),
        ("inv", lambda a: 1 / a if a else 1),
        ("neg", lambda a: -a),
    ],
)
def test_unary_functions_are_protected(function, truth):
    points = np.linspace(-3, 3, 301).round(2)
    host = Host(f"- {function} 0.5 {function} * 2 x", ("x",))
    expected = [truth(0.5) - truth(2 * x) for x in points]
    assert host(x=points) == pytest.approx(expected)
    assert float(host.to_sympy().subs(sympy.Symbol("x", real=True), -3)) == pytest.approx(
        expected[0]
    )


def test_a_run_with_unary_functions_scores_its_hosts_as_they_print():
    history = coevo.run("random", problem="keijzer_4", lattice_size=10, generations=30)
    hosts = [Host.from_history(history, generation) for generation in range(31)]
    errors = [abs(host(x=history["x"]) - history["target"].values).mean() for host in hosts]
    assert errors == pytest.approx(history["best_true_fitness"].values)
    assert {"inv", "neg", "sqrt"} & {t for host in hosts for t in host.prefix.split()}


@pytest.mark.parametrize("broken", ["* * x 1e308 2", "- * * x 1e308 2 * * x 1e308 2"])
def test_a_host_that_overflows_is_never_correct(broken):
    problem = line_problem("1e301 * x", 0, 1)  # the host is right at 0, and inf or NaN at 1
    arena = world_of([broken] * 9, parasites=0, tolerance=1e300, **problem).arena
    assert arena.mean_error()[0] == np.inf
    assert arena.solved_by.tolist() == [9, 0]
    assert methods.global_error(arena)[0] == 0  # no parasite asks for the broken problem
    history = world_of([broken] * 9, tolerance=1e300, generations=0, **problem).evolve()
    assert history["first_correct_generation"] == -1


@pytest.mark.parametrize("deep", ["+ 1.0 " * 10_000 + "x", "+ " * 10_000 + "x" + " 1.0" * 10_000])
def test_a_tree_10_000_levels_deep_evaluates_prints_and_breeds(deep):
    assert Host(deep)(x=0.5, y=0) == 10_000.5
    assert world_of([deep] * 9, generations=0).evolve()["final_host"] == deep
    assert world_of([deep] * 9, generations=3).evolve()["mean_size"][1] > 1_000


def test_a_printed_host_gives_the_same_errors_bit_for_bit():
    bred = world("random", lattice_size=15)
    for _ in range(60):
        bred.breed()
    for cell in range(0, 225, 9):
        errors = bred.domain.problems.errors(Host(bred.host(cell))(bred.arena.inputs))
        assert errors.tobytes() == bred.arena.errors(np.arange(676), cells=cell).tobytes()


def test_memory_follows_the_live_population():
    bred, counts = world("random", lattice_size=10, max_size=50), []
    for _ in range(2_000):
        bred.breed()
        counts.append(bred.domain.pool.nbytes)
    assert max(counts[200:]) < 2 * max(counts[:200])


def test_exports_keep_protected_division():
    host, (x, y) = Host("+ % x y -0.356"), sympy.symbols("x y", real=True)
    expression = host.to_sympy()
    assert expression.subs({x: 3, y: 0}) == pytest.approx(1 - 0.356)
    assert expression.rewrite(sympy.Piecewise).subs({x: 3, y: 2}) == pytest.approx(1.5 - 0.356)
    assert host.to_latex() == r"{\frac{x}{y}}_{\%} - 0.356"
    singular = Host("% y + x y")
    exported = sympy.lambdify((x, y), singular.to_sympy())(twin.X, twin.Y)
    assert exported == pytest.approx(singular(x=twin.X, y=twin.Y))


@pytest.mark.parametrize(
    ("prefix", "cause"),
    [("+ x", "lacks 1"), ("+ x y y", "complete after 3"), ("+ x z", "'z'"), ("", "lacks")],
)
def test_a_malformed_host_is_refused(prefix, cause):
    with pytest.raises(InputError, match=cause):
        Host(prefix)


SIZED = Host("- Size_cm b", ("Size_cm", "b"))
FRAME = pd.DataFrame({"b": [1, 2, 3], "note": "text", "Size (cm)": [10, 30, 50]})
ROWS = np.array([[10, 1], [30, 2], [50, 3]])


@pytest.mark.parametrize(
    "X", [ROWS, ROWS.tolist(), pd.DataFrame(ROWS), FRAME, FRAME.rename(columns=str.upper)]
)
def test_a_host_predicts_from_rows_or_from_named_columns(X):
    assert SIZED(X).tolist() == [9, 28, 47]


def test_a_host_of_one_variable_takes_a_plain_list():
    assert (
        Host("* X X", ("X",))([1, 2]).tolist() == Host("* X X", ("X",))(X=[1, 2]).tolist() == [1, 4]
    )


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (ROWS.T, "the shape (2, 3), but needs (rows, 2)"),
        (ROWS[0], "the shape (2,), but needs (rows, 2)"),
        (np.where(ROWS == 3, np.nan, ROWS), "column 1 (b), row 2 (counted from 0): NaN"),
        (FRAME.assign(b=[1, None, 3]), "column 'b', row 1 (counted from 0): NaN"),
        (FRAME.drop(columns="b"), "lacks a column for the variable 'b'"),
        (FRAME.assign(Size_cm=0), "'Size (cm)' and 'Size_cm' can each be Size_cm"),
        (None, "give each one by name"),
    ],
)
def test_bad_rows_are_named(X, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        SIZED(X)


def test_the_best_host_of_a_history():
    history = coevo.run("random", lattice_size=5, generations=30, sample_size=1)
    old = history.drop_vars("best_found_host", errors="ignore")
    best = Host.from_history(old, "best")
    error = abs(best(best.points.T) - history["target"].values).mean()
    assert error == pytest.approx(history["best_true_fitness"].min().item())
    assert error < history["final_true_fitness"]
    assert Host.from_history(old.assign(best_found_host="+ x y"), "best") == Host("+ x y")
    with pytest.raises(InputError, match="'final', 'best' or 0 to 30, not 31"):
        Host.from_history(history, 31)


def test_a_hosts_repr_is_its_code_unless_that_is_long():
    assert eval(repr(SIZED)) == SIZED
    assert re.fullmatch(
        r"<Host of 2,001 nodes: [+x ]{50,57}\.\.\.>", repr(Host("+ x " * 1000 + "x"))
    )
