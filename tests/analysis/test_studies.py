"""The studies' measures, tables and figures, on runs made up by hand."""

import numpy as np
import pytest
import xarray as xr

from coevo.config.published import GACS_KURDYUMOV_LEVIN as GKL
from studies.automata import performance
from studies.hillis import smallest as hillis
from studies.mechanisms import mechanisms
from studies.pathologies import strength
from studies.regression import rows
from studies.search import costs
from studies.sorting import networks


def runs(**by_method):
    """Each method has its successes, true fitnesses and evaluations."""
    success, fitness, spent = (np.array(part) for part in zip(*by_method.values()))
    cells = ("method", "seed")
    return xr.Dataset(
        {
            "success": (cells, success == 1),
            "final_true_fitness": (cells, fitness),
            "evaluations": (cells, spent),
            "final_size": (cells, 19 + np.indices(success.shape)[1]),
            "first_correct_generation": (cells, np.where(success, 61, -1)),
            "entropy": ((*cells, "generation"), fitness[..., None] + np.arange(200)),
        },
        {"method": list(by_method), "seed": range(4), "generation": range(200)},
    )


BASELINE = ([1, 1, 0, 0], [0, 1e-3, 0, 0.3], [1e6, 2e6, 3e6, 4e6])
CHEAPER = ([1, 1, 1, 0], [0, 0, 1e-3, 0.31], [1e6] * 4)
NEVER = ([0] * 4, [0.5] * 4, [1e6] * 4)
CONDITIONS = {"a": runs(coevolution=BASELINE, standard=CHEAPER, random=NEVER)}
LABELS = {"a": {"problem": "p"}}


def test_the_cost_of_an_exact_solution_counts_failed_runs():
    table = costs.table(CONDITIONS, LABELS, 1e-8).data
    assert table["count"].tolist() == [1, 2, 0]
    assert table["evaluations_per_exact"].tolist() == [10e6, 2e6, np.inf]
    assert table["ratio"][1] == 0.2
    assert table["evaluations_per_exact_low"][1] == 1e6


def test_rules_are_scored_on_fresh_rings_and_70_percent_is_high():
    rule = {"best_found_host": (("method", "seed"), [["0" * 32, GKL["rule"], "F" * 32]])}
    levels = {"best_found": [[0.7, 0.8, 0.69]], "final": [[0.5, 0.7, 0.6]]}
    measured = {name: (("method", "seed"), values) for name, values in levels.items()}
    rules = {"a": xr.Dataset(rule | measured, {"method": ["coevolution"], "seed": range(3)})}
    labels = {"a": {"lattice_size": "20"}}
    (row,) = performance.table(rules, labels).data.itertuples()
    assert (row.best_found, row.final) == (2 / 3, 1 / 3)
    best = performance.best_table(rules, labels).data
    assert best["solved"].tolist() == pytest.approx([GKL["performance"]] * 2, abs=0.004)


def test_a_run_without_a_correct_network_is_the_largest():
    table = hillis.table(CONDITIONS, LABELS).data
    assert table["median"].tolist() == [np.inf, 20.5, np.inf]
    assert table["near_hillis"].tolist() == [2, 3, 0]


def test_a_diagram_keeps_the_order_on_each_wire_and_hides_no_comparator():
    assert hillis.columns_of([(0, 2), (1, 3), (4, 5), (0, 1)]) == [0, 1, 0, 3.5]


def test_sizes_are_those_of_the_correct_networks():
    table = networks.table(CONDITIONS, LABELS).data
    assert table["median_size"].tolist()[:2] == [19.5, 20]
    assert table["evaluations_per_success"][0] == 5e6


def test_entropy_is_taken_in_its_window_and_before_the_discovery():
    table = mechanisms.table(CONDITIONS, LABELS).data
    assert table["entropy"][0] == pytest.approx((2 * 55.5 + 2 * 75.5 + 0.301) / 4)
    assert table["entropy"][2] == 76


@pytest.mark.parametrize("study", [mechanisms, costs, networks, hillis])
def test_a_figure_has_a_row_for_each_method_even_one_that_never_succeeds(study):
    figure = study.figure(CONDITIONS, LABELS, *[1e-8] * (study is costs))
    figure.draw_without_rendering()
    rows = [label.get_text().split("\n")[0] for label in figure.axes[0].get_yticklabels()]
    assert sorted(rows) == ["Coevolution", "Random evaluation", "Standard evolution"]


def test_a_fall_in_strength_is_measured_from_the_peak_before_it():
    curves = (("seed", "generation"), [[0, 50, 20, 60, 55, 40, 45, 70], range(0, 80, 10)])
    names = ("strength", "weakest_trait", "lost_gradient")
    found = strength.measures(xr.Dataset(dict.fromkeys(names, curves), {"generation": range(8)}))
    assert found["Largest fall"].values.tolist() == [30, 0]
    assert found["Strength"].values.tolist() == [57.5, 65]


def test_the_chance_of_beating_random_rows_is_even_only_without_an_effect():
    rng = np.random.default_rng(0)
    shifts = {"random": 0, "alike": 0, "better": -2}
    errors = {p: {key: rng.normal(shift, 1, 40) for key, shift in shifts.items()} for p in "abc"}
    _, low, high = rows.chance_better(errors, "alike")
    assert low < 0.5 < high
    _, low, high = rows.chance_better(errors, "better")
    assert 0.8 < low < 0.921 < high  # Φ(2 / √2)
