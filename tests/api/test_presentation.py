"""Tables and figures of outcomes whose values are planted, and of a small game."""

import io
import json

import matplotlib as mpl
import numpy as np
import pytest
import xarray as xr
from matplotlib.figure import Figure

import coevo
from coevo.analysis.conditions import presented
from coevo.config.experiments import conditions, plan_run
from coevo.config.reading import read_config
from coevo.errors import InputError

nan = np.nan
COLUMN = (3.35, 2.6)


@pytest.fixture
def outcomes():
    """Two runs of each method. The first run of `a` succeeds in generation 1."""
    run, curve = ("method", "seed"), ("method", "seed", "generation")
    settings = [
        [json.dumps({"method": method, "definition": {"measurements": {"age": ""}}})] * 2
        for method in "ab"
    ]
    variables = {
        "settings": (run, settings),
        "success": (run, [[True, False], [False, False]]),
        "first_correct_generation": (run, [[0, 2], [-1, -1]]),
        "last_generation": (run, [[1, 2], [2, 2]]),
        "evaluations": (run, [[10, 40], [200, 200]]),
        "final_true_fitness": (run, [[2, 4], [5, 7]]),
        "held_out_error": (run, [[1, 100], [100, 100]]),
        "best_found_held_out_error": (run, [[50, 3], [6, 8]]),
        "best_true_fitness": (curve, [[[9, 2, nan], [8, 6, 4]], [[9, 6, 5], [9, 8, 7]]]),
        "cumulative_evaluations": (curve, [[[0, 10, nan], [0, 20, 40]], [[0, 100, 200]] * 2]),
        "age": (curve, [[[0, 5, nan], [0, 9, 1]], [[0, 0, 4], [0, 0, 8]]]),
    }
    coordinates = {"method": ["a", "b"], "seed": [0, 1], "generation": [0, 1, 2]}
    return xr.Dataset(variables, coordinates).assign_coords(point="p", problem="p")


@pytest.fixture(scope="module")
def game():
    domain = {
        "random_hosts": lambda rng, count: rng.random(count),
        "random_problems": lambda rng, count: rng.random(count),
        "mutate": lambda rng, hosts: hosts,
        "mutate_problems": lambda rng, problems: problems,
        "payoffs": lambda rng, hosts, problems: (0 * hosts + 2, 0 * hosts + 7),
    }
    small = {"lattice_size": 3, "generations": 2, "crossover_rate": 0}
    tied = {"tied": "lost_gradient"}
    return coevo.run_many(["coevolution", "random"], 2, problem=domain, measurements=tied, **small)


def test_the_summary_counts_runs_that_were_ever_correct(outcomes):
    summary = coevo.table(outcomes, numbers=True)
    assert summary[["successes", "ever_correct"]].values.tolist() == [[1, 2], [0, 0]]


@pytest.mark.parametrize(
    ("by", "medians", "higher"), [("age", [3, 6], 0.75), ("held_out_error", [2, 7], 1)]
)
def test_judging_by_a_last_measurement_or_the_models_held_out_error(outcomes, by, medians, higher):
    summary = coevo.table(outcomes, by=by, numbers=True)
    assert summary[f"{by}_median"].tolist() == medians and "successes" not in summary
    (row,) = coevo.table(presented(outcomes, {}, by), "comparisons", numbers=True).itertuples()
    assert ([row.baseline_median, row.median], row.chance_higher) == (medians, higher)


def test_a_method_without_the_measurement_is_not_compared(outcomes):
    outcomes["age"] = outcomes["age"].where(outcomes["method"] == "a")
    assert coevo.table(outcomes, by="age")["age"].tolist() == ["3 [2, 4]", "–"]
    assert list(coevo.table(outcomes, "comparisons", by="age")) == ["Note"]


def test_labels_are_text_and_go_over_those_of_the_config(outcomes):
    outcomes, mine = presented(outcomes, {"a": "First", "b": "Second"}), {"b": "$x$"}
    assert coevo.table(outcomes, labels=mine)["Method"].tolist() == ["First", "$x$"]
    assert coevo.table(outcomes, labels=mine, numbers=True)["method"].tolist() == ["a", "b"]
    legend = coevo.figure(outcomes, "age", labels=mine).legends[0]
    assert [text.get_text() for text in legend.texts] == ["First", r"\$x\$"]


def test_a_success_curve_has_wilsons_band(outcomes):
    heights = coevo.figure(outcomes).axes[0].collections[0].get_paths()[0].vertices[:, 1]
    assert np.unique(heights.round(1)).tolist() == [0, 9.5, 65.8, 90.5]  # of 0/2 and 1/2


def test_true_fitness_at_equal_evaluations(outcomes):
    a, b = coevo.figure(outcomes, "true_fitness_by_evaluations").axes[0].lines
    assert a.get_xydata().tolist() == [[10, 5], [20, 4], [40, 3]]
    assert b.get_xydata().tolist() == [[100, 7], [200, 6]]


def test_older_runs_are_said_to_lack_their_evaluations(outcomes):
    older = outcomes.drop_vars("cumulative_evaluations")
    (axes,) = coevo.figure(older, "true_fitness_by_evaluations").axes
    assert not axes.lines and "Older runs lack" in axes.texts[0].get_text()


def test_a_figure_of_one_column_holds_its_legend(outcomes):
    labels = {"a": "Complete evaluation", "b": "Global coevolution"}
    figure = coevo.figure(outcomes, size=COLUMN, labels=labels)
    figure.draw_without_rendering()
    assert tuple(figure.get_size_inches()) == COLUMN
    assert figure.legends[0].get_window_extent().width < figure.bbox.width


def test_drawing_on_the_users_axes_embeds_true_type_and_changes_no_setting(outcomes):
    own = Figure()
    left, right = own.subplots(1, 2)
    assert coevo.figure(outcomes, "success_by_evaluations", ax=right) is own
    assert (left.get_xscale(), right.get_xscale(), len(left.lines)) == ("linear", "log", 0)
    own.savefig(pdf := io.BytesIO(), format="pdf")
    assert b"/FontFile2" in pdf.getvalue() and b"/Type3" not in pdf.getvalue()
    assert (mpl.rcParams["pdf.fonttype"], mpl.rcParams["font.size"]) == (3, 10)


def test_a_game_shows_payoffs_and_no_success(game):
    summary = coevo.table(game)
    assert summary[["Host payoff", "Parasite payoff", "tied"]].values.tolist()[0] == [
        f"{value} [{value}, {value}]" for value in (2, 7, 1)
    ]
    assert [line.get_ydata()[-1] for line in coevo.figure(game).axes[0].lines] == [2, 7, 2, 7]
    assert coevo.table(game, "hosts", labels={"random": "R"})[
        ["Method", "Payoff"]
    ].values.tolist() == [
        ["Coevolution", "2"],
        ["R", "2"],
    ]
    for name in ("summary", "comparisons", "runs"):
        assert "success" not in " ".join(coevo.table(game, name, numbers=True))
    with pytest.raises(InputError, match="a game has no success"):
        coevo.table(game, "success")


@pytest.mark.parametrize(
    ("call", "options", "message"),
    [
        (coevo.table, {"by": "aeg"}, "did you mean 'age'"),
        (coevo.table, {"by": "host_payoff"}, "no such values"),
        (coevo.table, {"name": "runs", "by": "age"}, "not for runs"),
        (coevo.table, {"labels": {"c": "C"}}, "unknown method 'c'"),
        (coevo.table, {"labels": {"a": "b"}}, "two methods would be shown as 'b'"),
        (coevo.figure, {"name": "payoffs"}, "outcomes of a game"),
        (coevo.figure, {"name": "time_shift"}, "coevo.time_shift"),
        (coevo.figure, {"size": 3}, "in inches"),
        (coevo.figure, {"size": COLUMN, "ax": Figure().subplots()}, "not both"),
        (coevo.figure, {"ax": Figure().subplots(2)}, "has 1 panel"),
    ],
)
def test_a_mistake_is_named(outcomes, call, options, message):
    with pytest.raises(InputError, match=message):
        call(outcomes, **options)


def experiment(**keys):
    return {"experiments": {"mine": {"methods": ["coevolution", "random"], **keys}}}


def runs_of(**keys):
    return conditions(read_config(experiment(**keys)), "mine")[0].runs


def test_an_experiments_measurements_reach_every_run_and_its_labels_none():
    tied = {"tied": "lost_gradient"}
    runs = runs_of(measurements=tied)
    assert [run.definition.measurements for run in runs.values()] == [tied, tied]
    assert plan_run("random", 0, [experiment(measurements=tied)], "mine") == runs["random"]
    assert runs_of(measurements=tied, labels={"random": "R"}, judge_by="tied") == runs


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"labels": {"randon": "R"}}, "mine.labels: unknown method"),
        ({"judge_by": "tied"}, "mine.judge_by: unknown measure"),
        ({"measurements": {"tied": "lost"}}, "unknown measurement 'lost'"),
    ],
)
def test_a_mistake_in_an_experiment_is_named(keys, message):
    with pytest.raises(InputError, match=message):
        runs_of(**keys)
