"""A user's own formulas and data files."""

import re

import numpy as np
import pytest

import coevo
from coevo import InputError
from coevo.config.lattice import ProblemSource
from coevo.domains.trees import data_file
from coevo.domains.trees.problems import load_problems

CLEAN = "a,b,t\n1,2.5,3\n-4,5,6e1\n7,8,9\n"


def from_formula(formula, held_out=0.0, **source):
    source = {"formula": formula, "variables": {"x": [-1, 1, 0.5]}, **source}
    return load_problems(ProblemSource.checked(source), held_out)


def from_file(folder, text, **source):
    (folder / "data.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    source = {"csv": str(folder / "data.csv"), "target": "t", **source}
    return load_problems(ProblemSource.checked(source))[0]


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
    expected = abs(coevo.Host.from_history(history)(x=x) - x**3).mean()
    assert history["held_out_error"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (CLEAN, {}),
        (CLEAN.replace("t", "T"), {}),
        ("\ufeff" + CLEAN.replace("\n", "\r\n"), {}),
        (CLEAN.replace(",", "\t"), {}),
        (CLEAN.replace(",", ";").replace(".", ","), {"decimal": ","}),
        ("\n" + CLEAN.replace(",", " , ").replace("\n", ",\n\n") + ",,,\n", {}),
        ('"t","a","b"\n"3","1","2.5"\n60,−4,5\n9,7,8', {}),
        ("id,a,b,t\nAda,1,2.5,3\nBo,-4,5,60\n,7,8,9\n", {"inputs": ["a", "b"]}),
        (CLEAN.encode("utf-16"), {"encoding": "utf-16"}),
    ],
)
def test_a_file_as_people_save_it(tmp_path, text, options):
    problems = from_file(tmp_path, text, **options)
    assert problems.variables == ("a", "b")
    assert problems.points.tolist() == [[1, -4, 7], [2.5, 5, 8]]
    assert problems.targets.tolist() == [3, 60, 9]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("2.5", ""), "line 2, column 'b': the cell is empty"),
        (CLEAN.replace(",9", ""), "line 4, column 't': the cell is empty"),
        (CLEAN.replace("8", "n/a"), "line 4, column 'b': 'n/a' is not"),
        (CLEAN.replace("8", "nan"), "'nan' is not a finite number"),
        (CLEAN.replace("8", "1e999"), "'1e999' is not a finite number"),
        (CLEAN.replace("8", '"1,234"'), "decimal is '.'"),
        (CLEAN.replace("8", "1,234"), "line 4: 4 cells"),
        (CLEAN.replace("t", "u"), "unknown column 't'"),
        (CLEAN.replace("b", "a"), "named twice"),
        (CLEAN.replace("a", ""), "column 1 ('') has no name"),
        (CLEAN.replace("b", "é").encode("cp1252"), "save it as CSV in UTF-8"),
        ("a,b,t\n", "two rows"),
        ("", "first line must name the columns"),
    ],
)
def test_a_bad_file_names_the_place(tmp_path, text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        from_file(tmp_path, text)


def test_a_file_beyond_the_limit_is_refused(tmp_path):
    with pytest.raises(InputError, match="limit of 100,000 rows"):
        from_file(tmp_path, "a,t\n" + "1,2\n" * (data_file.MAX_PROBLEMS + 1))


def test_awkward_column_names_become_usable_variables(tmp_path):
    problems = from_file(tmp_path, "Größe (cm),success,log,2nd,t\n1,2,3,4,5\n2,3,4,5,6\n")
    assert problems.variables == ("Größe_cm", "success_in", "log_in", "x_2nd")
