"""Many runs at once, with their tables and figures."""

import importlib
import sys
import threading

import numpy as np
import pytest

import coevo
from coevo import InputError
from coevo.api.presentation import TABLES

SMALL = {"lattice_size": 6, "generations": 8}


def counting():
    calls = []

    def fitness(arena):
        calls.append(1)
        return arena.mean_error([0] * len(calls))

    return fitness


@pytest.fixture(scope="module")
def outcomes():
    methods = {"coevolution": "coevolution", "_under $1$": counting()}
    oldest = {"oldest": lambda arena: arena.ages.max()}
    return coevo.run_many(methods, [5, 2, 9], measurements=oldest, cores=2, **SMALL)


def texts(figure):
    notes = [text for axes in figure.axes for text in axes.texts]
    return [text.get_text() for text in (*notes, *figure.legends[0].texts)]


def test_each_run_is_the_one_that_run_gives(outcomes):
    assert dict(outcomes["success"].sizes) == {"point": 1, "method": 2, "seed": 3}
    for name, method in (("coevolution", "coevolution"), ("_under $1$", counting())):
        alone, among = coevo.run(method, 2, **SMALL), outcomes.sel({"method": name, "seed": 2})
        for variable in ("evaluations", "best_true_fitness", "final_host"):
            assert np.array_equal(among[variable].squeeze(), alone[variable])
    assert outcomes["oldest"].sel(generation=1).max() == 1


def test_tables(outcomes):
    assert [len(coevo.table(outcomes, name)) for name in TABLES] == [2, 1, 1, 6, 2]
    summary = coevo.table(outcomes.squeeze("point"), numbers=True)
    medians = outcomes["final_true_fitness"].median("seed").squeeze()
    assert summary["median_final_true_fitness"].tolist() == medians.values.tolist()


@pytest.mark.parametrize("name", [None, "true_fitness", "entropy", "measurements"])
def test_every_method_is_in_a_figures_legend(outcomes, name):
    figure = coevo.figure(outcomes, name)
    assert texts(figure)[-2:] == ["Coevolution", r"_under \$1\$"]
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_many_runs_have_no_descent(outcomes):
    with pytest.raises(InputError, match="follows one run"):
        coevo.descent(outcomes)


def test_bit_strings_have_no_descent():
    with pytest.raises(InputError, match="sga works on bit strings"):
        coevo.descent("sga", 0)


def test_outcomes_bear_the_names_given_and_the_experiments_problem():
    config = {"experiments": {"mine": {"methods": ["random"], "problems": ["nguyen_5"]}}}
    found = coevo.run_many({0: "random"}, 1, config=config, experiment="mine", **SMALL)
    assert (found["method"].item(), found["problem"].item()) == ("0", "nguyen_5")


def test_a_negative_number_of_cores_is_refused():
    with pytest.raises(InputError, match="leave it out"):
        coevo.run_many("random", 2, cores=-1)


def test_a_figure_says_that_no_run_succeeded(outcomes):
    assert texts(coevo.figure(outcomes))[0] == "No run succeeded"
    assert len(texts(coevo.figure(outcomes.assign(success=outcomes["success"] | True)))) == 2


def test_only_a_wide_range_of_fitness_gets_a_log_scale(outcomes):
    level = outcomes["best_true_fitness"] * 0 + 1
    curves = [level + level["generation"] / 8, level * 10 ** level["generation"]]
    figures = [coevo.figure(outcomes.assign(best_true_fitness=c), "true_fitness") for c in curves]
    assert [figure.axes[0].get_yscale() for figure in figures] == ["linear", "log"]


def test_a_few_exact_runs_do_not_flatten_the_median(outcomes):
    outcomes = outcomes.isel(seed=[0, 1, 2, 0, 1]).assign_coords(seed=range(5))
    curves = outcomes["best_true_fitness"].where(outcomes["seed"] > 1, 1e-16)
    figure = coevo.figure(outcomes.assign(best_true_fitness=curves), "true_fitness")
    assert 1e-3 < figure.axes[0].get_ylim()[0] < 0.1


def test_the_figure_ends_at_the_tables_median(outcomes):
    two = outcomes.isel(seed=[0, 1])
    ends = [line.get_ydata()[-1] for line in coevo.figure(two, "true_fitness").axes[0].lines]
    medians = coevo.table(two, numbers=True)["median_final_true_fitness"]
    assert ends == pytest.approx(medians.tolist())


def test_figures_say_that_runs_ended_at_once():
    line = (np.arange(9.0), np.arange(9.0))
    at_once = coevo.run_many("random", 2, problem=line, stable_generations=0, cores=1, **SMALL)
    for name in ("success_by_generation", "success_by_evaluations"):
        assert "ended in generation 0" in texts(coevo.figure(at_once, name))[0]
    assert coevo.figure(at_once, "true_fitness").axes[0].lines[0].get_marker() == "."


def test_an_infinite_fitness_is_said_and_not_drawn(outcomes):
    broken = outcomes.assign(best_true_fitness=outcomes["best_true_fitness"] * np.inf)
    figure = coevo.figure(broken, "true_fitness")
    assert "infinite true fitness" in texts(figure)[0]
    assert np.isnan(figure.axes[0].lines[0].get_ydata()).all()
    assert figure.axes[0].get_xlim()[1] >= SMALL["generations"]


def test_a_figure_says_when_its_curves_come_from_a_sample():
    sampled = coevo.run_many("random", 1, problem="density", **SMALL)
    assert "\non a sample" in coevo.figure(sampled, "true_fitness").get_supylabel()


@pytest.mark.parametrize(
    ("methods", "seeds", "message"),
    [
        ([lambda arena: 0, lambda arena: 1], 2, "two methods are called 'own'"),
        (["random"], [1, 1], "none twice"),
        (["random"], 2.5, "seeds is a count"),
        (["random"], 10**9, "limit of 100,000"),
        (["sga"], 2, "bit strings"),
    ],
)
def test_a_mistake_is_named(methods, seeds, message):
    with pytest.raises(InputError, match=message):
        coevo.run_many(methods, seeds)


STATEFUL = """
from random import randrange

import numpy as np
from numpy.random import randint

calls, generator, step = 0, np.random.default_rng(5), 1

class Counter:
    calls = []

def in_global(arena):
    global calls
    calls += step
    return arena.mean_error([calls])

def in_class(arena):
    Counter.calls.append(0)
    return arena.mean_error([len(Counter.calls)])

def in_import(arena):
    import stateful
    stateful.calls += 1
    return arena.mean_error([stateful.calls])

def in_parameter(arena, seen):
    seen.append(0)
    return arena.mean_error([len(seen)])

def own_generator(arena):
    return arena.mean_error(generator.integers(676, size=2))

def global_generators(arena):
    return arena.mean_error([randrange(676), randint(676)])
"""


def test_runs_with_state_equal_single_runs_for_any_cores_and_seeds(tmp_path, monkeypatch):
    (tmp_path / "stateful.py").write_text(STATEFUL)
    monkeypatch.syspath_prepend(tmp_path)

    def methods():
        sys.modules.pop("stateful", None)
        module = importlib.import_module("stateful")
        module.step = 7
        plain = ("in_global", "in_class", "in_import", "own_generator", "global_generators")
        listed = {"host_fitness": module.in_parameter, "parameters": {"seen": []}}
        return {"in_parameter": listed} | {name: getattr(module, name) for name in plain}

    alone = {(m, s): coevo.run(methods()[m], s, **SMALL) for m in methods() for s in range(3)}
    rng, same = np.random.default_rng(0), methods()
    for cores, count in ((1, 3), (2, 3), (None, 1)):
        seeds = rng.permutation(3)[:count].tolist()
        many = coevo.run_many(same, seeds, cores=cores, **SMALL).squeeze("point")
        for (method, seed), history in alone.items():
            if seed in seeds:
                among = many["mean_size"].sel({"method": method, "seed": seed})
                assert np.array_equal(among, history["mean_size"]), (method, seed, cores)
    module = sys.modules.pop("stateful")
    assert (module.calls, module.Counter.calls) == (0, [])


def test_what_cannot_be_copied_is_refused():
    lock = threading.Lock()
    with pytest.raises(InputError, match=r"own copy .* '_thread\.lock'"):
        coevo.run_many(lambda arena: lock and arena.mean_error(), 2, **SMALL)


@pytest.mark.parametrize("cores", [1, 2])
def test_a_failing_seed_is_named_and_finished_runs_are_kept(cores):
    def fragile(arena):
        return arena.mean_error() * (1 / (arena.settings.seed - 3))

    with pytest.raises(InputError, match="method 'fragile', seed 3: ZeroDivisionError") as caught:
        coevo.run_many(["random", fragile], [4, 3], cores=cores, **SMALL)
    kept = caught.value.outcomes
    assert len(coevo.table(kept, "runs")) in ({3} if cores == 1 else {2, 3})
    whole = coevo.run_many("random", [4, 3], cores=1, **SMALL)
    for runs in kept["final_host"].sel({"method": "random"})[0]:
        assert runs.item() in ("", whole["final_host"].sel(seed=runs["seed"].item()).item())
