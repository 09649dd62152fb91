"""Boosting's weights, on cases worked by hand."""

import numpy as np
import pytest
from helpers import line_problem, world_of

from coevo.lattice.boosting import boosted_complete_error, boosted_sample_error

# The host 0 has the errors 0, 1, 2 and 3, and a sample of 200 holds every problem.
LINE = {**line_problem("x", 0, 3), "sample_size": 200}


def test_weights_rise_with_the_loss_and_some_is_spread():
    arena = world_of(["0"] * 9, "boosting", **LINE).arena
    assert boosted_complete_error(arena, rate=3, spread=0.2).tolist() == [1.5] * 9
    assert arena.state["weights"] == pytest.approx(0.8 * np.array([1, 2, 3, 4]) / 10 + 0.05)
    assert arena.evaluations == 9 * (4 + 200)


def test_problems_are_drawn_by_weight():
    arena = world_of(["0"] * 100, "boosting", **LINE).arena
    arena.state["weights"] = np.array([0.1, 0, 0, 0.9])
    assert boosted_sample_error(arena, rate=1, spread=0).mean() == pytest.approx(2.7, abs=0.03)
    assert arena.state["weights"] == pytest.approx(np.array([0.1, 0, 0, 1.8]) / 1.9)


@pytest.mark.parametrize("host", ["x", "* * x 1e308 1e308"])
def test_no_error_and_infinite_errors_leave_usable_weights(host):
    arena = world_of([host] * 9, "boosting", **LINE).arena
    with np.errstate(all="ignore"):
        boosted_sample_error(arena, rate=1, spread=0)
    assert arena.state["weights"] * (4 if host == "x" else 7) == pytest.approx(
        [1, 1, 1, 1] if host == "x" else [1, 2, 2, 2]
    )
