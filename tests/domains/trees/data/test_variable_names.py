"""Names in any script, from a file to a saved history and its host."""

import numpy as np
import pandas as pd
import pytest

import coevo
from coevo.config.experiments import plan_run
from coevo.domains.trees.data.variable_names import as_variables
from coevo.history.runs import execute

MICRO, MU, OHM, OMEGA = "\u00b5", "\u03bc", "\u2126", "\u03a9"
COLUMNS = {
    f"R ({OHM})": f"R_{OMEGA}",
    "कीमत": "कीमत",
    "น้ำหนัก": "น้ำหนัก",
    "量" * 100: "量" * 80,
    MICRO: MICRO,
    "Gro\u0308ße (m²)": "Größe_m2",
    "success": "success_in",
    "log": "log_in",
    "2nd": "x_2nd",
}


def saved_and_reopened(folder, source):
    small = {"lattice_size": 5, "generations": 2, "problems": {"p": source}, "problem": "p"}
    execute(plan_run("coevolution", 0, [], None, small)).write(folder / "run.nc")
    return coevo.open_history(folder / "run.nc")


def test_columns_in_any_script_reach_the_history_and_the_host(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).random((9, 10)), columns=[*COLUMNS, "t"])
    frame.to_csv(tmp_path / "data.csv")
    history = saved_and_reopened(tmp_path, {"csv": str(tmp_path / "data.csv"), "target": "t"})
    variables = coevo.Host.from_history(history).variables
    assert variables == tuple(COLUMNS.values())
    for column, variable in COLUMNS.items():
        host = coevo.Host(variable, variables)
        assert history[variable].values.tolist() == host(frame).tolist() == frame[column].tolist()
    typed = ", ".join(f"{variable}={i}" for i, variable in enumerate(variables))
    assert eval(f"host({typed})") == len(variables) - 1  # Python respells keywords


@pytest.mark.parametrize(("name", "variable"), [(MICRO, MICRO), (MU, MU), (OHM, OMEGA)])
def test_a_formula_in_a_variable_that_python_respells(tmp_path, name, variable):
    history = saved_and_reopened(tmp_path, {"formula": f"2*{name}", "variables": {name: [1, 3, 1]}})
    assert history["target"].values.tolist() == (2 * history[variable].values).tolist() == [2, 4, 6]
    assert coevo.Host(f"+ {variable} 1", (variable,))(**{name: 2}) == 3


def test_names_that_would_be_the_same_are_told_apart():
    names = as_variables(["a b", "a-b", "a_b", MICRO, MU, "量" * 90, "量" * 91])
    assert names == ("a_b", "a_b_in", "a_b_in2", MICRO, f"{MU}_in", "量" * 80, "量" * 80 + "_in")
