"""The analyses that replay bit-string runs, against the runs themselves."""

import numpy as np
import pytest
from helpers import planned

import coevo
from coevo.analysis.expectation import numbered
from coevo.analysis.peaks import survey
from coevo.analysis.schema_bounds import BoundTest, Population, check_bounds
from coevo.analysis.schema_outcomes import summarise
from coevo.analysis.theorems import OWN
from coevo.analysis.theorems import tested as row_of
from coevo.schema.schemata import parse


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
        for by in ("distance", "generation", "order"):
            np.testing.assert_array_equal(bounds[f"{name}_by_{by}"].sum(by), bounds[name])
    assert not bounds["failures_by_distance"].sel(distance=slice(0, None)).any()
    own = row_of(bounds, "host_parasite", "eq. 16", OWN)
    assert (bounds.sizes["case"], bounds["case_fails"].sum()) == (own["cases"], own["failures"])
    assert own["cases_by_order"][2] == (bounds["case_order"] == 2).sum() > 0
    above = bounds["case_above_average"]
    for name, each in (("aided", "case_expected"), ("unaided", "case_unaided")):
        assert bounds[name].sel(kind=OWN).item() == pytest.approx(bounds[each][above].mean())


@pytest.mark.parametrize(("parasite", "ones"), [("****", 0), ("1111", 1)])
def test_only_parasites_that_act_change_the_expectation(parasite, ones):
    run = planned("host_parasite", length=4, hosts=5, parasites=2, mutation_rate=0)
    low = (4 / 5) ** 0.5
    parasites = np.array([parse(parasite), parse("****")])
    population = Population(np.zeros((5, 4), np.uint8), np.full(5, low), parasites)
    test, first_one = BoundTest(run, 2, 5, 1), numbered(parse("1***"), 3)
    expected, _ = test.expected(population, np.random.default_rng(0))
    assert test.unaided(population)[first_one] == 0
    assert expected[:, first_one] == pytest.approx(5 * ones / (ones + (5 - ones) * low))
    assert np.allclose(expected, test.unaided(population)) == (not ones)


def test_the_summary_agrees_with_shorter_runs_and_with_runs_that_keep_an_elite():
    def ends(seed, **settings):
        history = coevo.run("sga", seed, length=6, **settings)
        return (history["best_fitness"][..., -1] >= history["optimum"]).item()

    seen = []
    for seed in range(8):
        runs = summarise({"sga": coevo.run("sga", seed, length=6, generations=40)})
        seen.append((runs["holds"].item(), runs["holds_with_elite"].item()))
        assert seen[-1][1] == ends(seed, generations=40, elite=True)
        assert runs["holds_after"].sel(part=0.25).item() == ends(seed, generations=10)
    assert (False, True) in seen
