"""The analyses that replay bit-string runs, against the runs themselves."""

import numpy as np
import pytest

import coevo
from coevo.analysis.peaks import survey
from coevo.analysis.schema_bounds import check_bounds
from coevo.analysis.schema_outcomes import summarise
from coevo.analysis.theorems import OWN
from coevo.analysis.theorems import tested as row_of


@pytest.fixture(scope="module")
def histories():
    bits = tuple("*" * i + "1" + "*" * (5 - i) for i in range(6))
    settings = {"length": 6, "generations": 5, "tracked": bits}
    return {method: coevo.run(method, 3, **settings) for method in ("sga", "host_parasite")}


def test_the_initial_ones_are_those_that_the_history_counted(histories):
    counted = histories["sga"]["instances"].sel(generation=0).mean().item() / 20
    assert summarise(histories)["initial_ones"].values.ravel() == pytest.approx([counted] * 2)


def test_false_peaks_along_the_axis():
    # With three bits the fitness squared is 3/4, 2/4, 2/4, 2/3, 3/4, 2/3, 2/3, 1.
    assert survey(3)[2:] == (1, 2)


def test_the_breakdowns_of_the_bounds_add_up(histories):
    bounds = check_bounds(histories, seeds=1, generations=[0, 1, 3], batches=10, batch_size=200)
    assert bounds["failures"].any()
    for name in ("cases", "failures"):
        for by in ("distance", "generation"):
            np.testing.assert_array_equal(bounds[f"{name}_by_{by}"].sum(by), bounds[name])
    assert not bounds["failures_by_distance"].sel(distance=slice(0, None)).any()
    own = row_of(bounds, "host_parasite", "eq. 16", OWN)
    assert (bounds.sizes["case"], bounds["case_fails"].sum()) == (own["cases"], own["failures"])
