"""Each analysis, on histories built by hand."""

import json

import numpy as np
import pytest
import xarray as xr
from helpers import EXACT, planned

from coevo.analysis.diversity import aligned_on_discovery, entropy_levels, gather_entropy
from coevo.analysis.outcomes import at_end, before_discovery, gather_outcomes, hardness
from coevo.analysis.parasite_density import example_seed, gather_density
from coevo.analysis.quality import find_clusters, natural_break
from coevo.analysis.run_set import RunSet
from coevo.analysis.schema_outcomes import found_within, median_time, share_found, summarise
from coevo.analysis.statistics import Rate, holm, mean_estimate
from coevo.domains.trees.variables import RECORDED
from coevo.history.file import FORMAT_VERSION, History, digests
from coevo.render import experiment_tables
from studies.generalisation.generalisation import on_denser_grid

X, Y = (axis.ravel() for axis in np.meshgrid(*[np.arange(-2.0, 3)] * 2, indexing="ij"))
CORNER, INNER, CENTRE = 0, 6, 12


def write(folder, seed, generations, **values):
    """A history on a 2 × 2 lattice and a 5 × 5 grid of problems."""
    values = {
        "generation": np.arange(generations),
        "x": X,
        "y": Y,
        "evaluations": 100 * generations,
        "final_size": 1,
        # The best host is always the constant 0, so its error is the target: the problem's index.
        "target": np.arange(25.0),
        "best_host": np.ones(generations, int),
        "node_symbol": np.array([9, 9]),
        "node_constant": np.zeros(2),
        "node_left": np.zeros(2, int),
        "node_right": np.zeros(2, int),
        **{name: np.array(value) for name, value in values.items()},
    }
    settings = json.dumps({**planned().model_dump(mode="json"), "lattice_size": 2})
    attributes = {"format_version": FORMAT_VERSION, "engine": "spatial", "variables": "x y"}
    attributes |= {"settings": settings, **digests("spatial", values, [])}
    History(values, attributes, RECORDED).write(folder / "coevolution" / f"{seed}.nc")


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("by_hand")
    write(
        folder,
        seed=0,
        generations=4,
        success=True,
        first_correct_generation=3,
        final_true_fitness=0.0,
        final_host=EXACT,
        best_true_fitness=[1, 0.1, 0.1, 0],
        phenotype_counts=[[1, 1, 1, 1], [2, 1, 1, 0], [2, 2, 0, 0], [4, 0, 0, 0]],
        solved_by=[[0] * 25, [4] * 25, [4] * 20 + [0] * 5, [4] * 25],
        solved_local=[0, 0.5, 0.1, 1],
        solved_any_parasite=[0, 0.6, 0.4, 1],
        parasites=[[[CORNER] * 2] * 2, [[CORNER, INNER]] * 2, *[[[CENTRE] * 2, [CENTRE, 1]]] * 2],
    )
    write(
        folder,
        seed=1,
        generations=2,
        success=False,
        first_correct_generation=-1,
        final_true_fitness=2.0,
        final_host="0",
        best_true_fitness=[1, 2.0],
        phenotype_counts=[[4, 0], [3, 1]],
        solved_by=[[1] * 25] * 2,
        solved_local=[0, 0.25],
        solved_any_parasite=[0, 0.25],
        parasites=[[[INNER] * 2] * 2] * 2,
    )
    return RunSet(folder / "coevolution" / f"{seed}.nc" for seed in (0, 1))


@pytest.fixture(scope="module")
def outcomes(runs):
    return gather_outcomes(runs)


def equal(actual, expected):
    np.testing.assert_allclose(np.squeeze(actual), expected, atol=1e-4)


def test_outcomes(outcomes):
    equal(outcomes["last_generation"], [3, 1])
    equal(at_end(outcomes["best_true_fitness"]), [0, 2])
    equal(hardness(outcomes, "solved_random"), [(0.5 + 0.7) / 2, 0])
    equal(hardness(outcomes, "solved_any_parasite"), [(0.1 + 0.3) / 2, 0])


def test_outcomes_hold_no_hosts_which_can_run_to_megabytes(outcomes):
    assert [name for name in outcomes if outcomes[name].dtype.kind in "OU"] == ["settings"]


def test_entropy(runs):
    diversity, nan = gather_entropy(runs), np.nan
    equal(diversity["entropy"], [[2, 1.5, 1, 0], [0, 0.8113, nan, nan]])
    equal(
        before_discovery(diversity["entropy"], diversity),
        [[nan, 1.5, 1, nan], [nan, 0.8113, nan, nan]],
    )
    equal(aligned_on_discovery(diversity, 4, 1), [[nan, 2, 1.5, 1, 0, nan], [nan] * 6])


def test_entropy_levels_use_one_window_and_stop_at_the_discovery():
    bits = [4, 5, 7, 9, 9, 8, 8, 6, 6, *[1] * 12]
    run = xr.Dataset(
        {"entropy": ("generation", np.array(bits, float)), "first_correct_generation": 9},
        {"generation": range(21)},
    )
    levels = {name: float(value) for name, value in entropy_levels(run, 2).items()}
    expected = {"start": 4, "early": 6, "mean": 7.25, "highest": 9, "last": 6}
    assert levels == {**expected, "final": 1}


def test_a_jump_beyond_the_final_host_is_not_its_own():
    curve = [1, 0.1, 0.105, 0.2, 0.01, 1e-3, 1e-17, 1e-17]
    run = xr.Dataset(
        {"best_true_fitness": ("generation", curve), "final_true_fitness": 1e-3, "success": True}
    )
    clusters = find_clusters(run.expand_dims("seed"), 1e-8).sel(change=0.1)
    equal(clusters["jump_share"], np.log10(20) / 3)
    equal([clusters[name] for name in ("largest_fall", "losses", "regained")], [14, 1, 1])


def test_parasite_density(runs, outcomes):
    density = gather_density(runs, outcomes).squeeze("method")
    first = density.sel(seed=0)
    equal(first["parasite_share"], [[1, 0, 1], [0.5, 0, 1], [0.25, 0.75, 0.25], [0.25, 0.75, 0.25]])
    equal(first["even_share"], [16 / 25, 1 / 25, 16 / 25])
    equal(first["solved_share"][2], [11 / 16, 1, 12 / 16])
    equal(first["forgotten"], [np.nan, 0, 0.2, 0])
    equal(first["forgetting"], [np.nan, 0, 0.2, 0])
    equal(first["known"], [np.nan, 0, 1, 0.8])
    equal(first["block_share"][2], [0.75, 0, 0, 0, 0, 0, 0, 0, 0.25])
    equal(density["error_percentile"], [4 * ((3 + 9.25) / 2 + 0.5), 4 * (INNER + 0.5)])
    assert density["density"].sel(generation=2, x=-2, y=-1) == 0.25
    assert density["density"].sel(generation=2, x=-1, y=-2) == 0


def test_the_example_run_is_the_median_success():
    runs = xr.Dataset(
        {
            "success": ("seed", [False, True, True, True]),
            "first_correct_generation": ("seed", [5, 90, 10, 40]),
        },
        {"seed": [10, 11, 12, 13]},
    )
    assert example_seed(runs) == 13
    assert example_seed(runs.assign(success=runs["success"] & False)) == 10


def test_quality_clusters(outcomes):
    clusters = find_clusters(outcomes, 1e-8)
    equal(clusters["true_fitness"], [0, np.nan])
    equal(clusters["high_quality"], [True, False])
    equal(clusters["jump_share"], [19 / 20, np.nan])
    equal(clusters["losses"].sel(change=0.1), [0, 1])
    equal(clusters["regained"].sel(change=0.1), [np.nan, 0])
    equal(clusters["whole_fall"], [20, 0])
    assert natural_break(np.array([1e-3, 0, np.nan, 1e-17, 1e-11, 1e-2])) == (1e-11, 1e-3)
    assert natural_break(np.array([1e-3, 0, 1e-4])) == (0, 1e-4)
    assert np.isnan(natural_break(np.array([0.0, 0.0]))).all()


def test_generalisation(runs):
    term = 1 / (1 + np.linspace(-4.95, 4.95, 100) ** -4)
    dense = on_denser_grid(runs)
    equal(dense["dense_error"], [0, 2 * term.mean()])
    equal(dense["dense_solved"], [1, np.mean(term + term[:, None] <= 0.01)])


def test_an_experiments_summary_and_comparisons(outcomes):
    worse = outcomes.assign(
        success=outcomes["success"] & False, final_true_fitness=outcomes["final_true_fitness"] + 1
    )
    points = {"a": outcomes, "b": worse}, {name: {"problem": "p", "variant": name} for name in "ab"}
    summary = experiment_tables.summary(*points).data
    equal(summary["evaluations_per_success"], [600, np.nan])
    equal(summary["median_final_true_fitness"], [1, 2])
    equal(summary["median_best_true_fitness"], [0.5, 0.5])
    (row,) = experiment_tables.comparisons(*points).data.to_dict("records")
    assert (row["baseline_experiment"], row["success_difference"], row["true_fitness_a"]) == (
        "a",
        -0.5,
        0.25,
    )


def test_success_at_equal_evaluations():
    def history(cost, best, found):
        curves = ("seed", "generation")
        variables = {
            "evaluations": (curves, [cost]),
            "best_fitness": (curves, [best]),
            "mean_fitness": (curves, [best]),
            "instances": ((*curves, "schema"), np.zeros((1, 3, 1))),
            "evaluations_to_optimum": ("seed", [found]),
            "best_ever_fitness": ("seed", [1.0]),
            "best_ever": (("seed", "bit"), [[1]]),
            "optimum": 1.0,
        }
        return xr.Dataset(variables, {"generation": range(3)}, {"settings": '{"problem": "traps"}'})

    summary = summarise(
        {"sga": history([1, 2, 3], [0, 1, 0], 2), "dear": history([1, 3, 5], [0, 0, 1], 4)}
    )
    outcomes = [summary[name] for name in ("ever", "holds", "ever_in_budget", "holds_in_budget")]
    equal(outcomes, [[1, 1], [0, 1], [1, 0], [0, 0]])
    equal(found_within(summary, 1), [1, 0])
    equal(share_found(summary, "dear", np.array([3, 4])), [0, 1])
    equal(median_time(summary, "dear"), 4)


def test_intervals_match_worked_examples():
    equal(Rate(81, 263).estimate()[1:], [0.2553, 0.3662])
    equal(Rate(56, 70).minus(Rate(48, 80)), [0.2, 0.0524, 0.3339])
    equal(mean_estimate([1, 2, 3, np.nan]), [2, 2 - 4.30265 / 3**0.5, 2 + 4.30265 / 3**0.5])
    equal(holm([0.04, 0.01, 0.03]), [0.06, 0.03, 0.06])
