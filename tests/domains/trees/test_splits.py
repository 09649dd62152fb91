"""Rows and columns that must be matched up."""

import numpy as np
import pandas as pd
import pytest

from coevo import InputError
from coevo.domains.trees.problems import from_arrays
from coevo.domains.trees.settings import TreeSource
from coevo.domains.trees.splits import training_and_test

FRAME = pd.DataFrame({"Na+": [1.0, 2, 3], "Na": [4.0, 5, 7], "t": [7.0, 8, 9]})


def split(tmp_path, test):
    FRAME.to_csv(tmp_path / "a.csv"), test.to_csv(tmp_path / "b.csv")
    source = {"csv": str(tmp_path / "a.csv"), "test": str(tmp_path / "b.csv"), "target": "t"}
    return training_and_test(TreeSource.checked(source), 0, {})


def test_a_test_set_is_matched_by_the_columns_own_names(tmp_path):
    training, test = split(tmp_path, FRAME[["Na", "t", "Na+"]])
    assert np.array_equal(training.points, test.points)
    with pytest.raises(InputError, match="a column for each of Na\\+, Na"):
        split(tmp_path, FRAME[["Na", "t"]])


def test_inputs_and_targets_in_different_orders_are_refused():
    X, y = FRAME[["Na"]], FRAME["t"][::-1]
    with pytest.raises(InputError, match="different indexes"):
        from_arrays(X, y)
    assert from_arrays(X, y.loc[X.index]).targets.tolist() == [7, 8, 9]
