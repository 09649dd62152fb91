"""Fitted constants, against SciPy's optimiser and NumPy's linear algebra."""

from unittest import mock

import numpy as np
import pytest
from helpers import METHODS, line_problem
from scipy.optimize import curve_fit

import coevo
from coevo import Host, InputError
from coevo.domains.trees.primitives import table_with

RNG = np.random.default_rng(0)
POINTS, NOISE = RNG.uniform(0.5, 3, (45, 2)), RNG.normal(0, 0.02, 45)
X, Y = POINTS.T
OWN = {"soft": "log(1 + exp(a))"}
FITTED = {"fit_constants": True, "lattice_size": 8, "generations": 5}


@pytest.mark.parametrize(
    ("start", "count", "model"),
    [
        ("x + y", 2, lambda c: c[0] * X + c[1] * Y),
        ("exp(-x) * sin(y)", 3, lambda c: c[0] * np.exp(-c[1] * X) * np.sin(c[2] * Y)),
        ("x / (y + 1)", 2, lambda c: c[0] * X / (Y + c[1])),
        (
            "x**1.5 + tanh(y - 1)",
            5,
            lambda c: c[0] * X ** (1.5 * c[1]) + c[2] * np.tanh(c[3] * Y - c[4]),
        ),
        ("sqrt(square(x) + y)", 2, lambda c: np.sqrt(c[0] * X**2 + c[1] * Y)),
        ("soft(x - y)", 3, lambda c: c[0] * np.log1p(np.exp(c[1] * X - c[2] * Y))),
    ],
)
def test_the_fit_is_scipys(start, count, model):
    true = [1.9, 0.8, 1.2, 1.1, 0.9][:count]
    y = model(true) + 40 + NOISE
    best, _ = curve_fit(lambda _, *c: model(c) + c[-1], X, y, [*[1.0] * count, 40.0])
    fitted = Host(start, primitives=OWN).fit(POINTS, y)
    assert fitted(POINTS) == pytest.approx(model(best) + best[-1], abs=1e-4)


def random_prefix(rng, depth, table):
    if not depth or rng.random() < 0.2:
        return rng.choice(["x", "y", repr(rng.uniform(-2, 2))])
    function = table[rng.integers(len(table))] if rng.random() < 0.5 else table[rng.integers(4)]
    arguments = (random_prefix(rng, depth - 1, table) for _ in range(function.arity))
    return " ".join([function.name, *arguments])


def test_folding_keeps_the_values_and_a_fit_is_no_worse_than_linear_scaling():
    rng, y, checked = np.random.default_rng(1), X * Y + NOISE, 0
    for _ in range(300):
        host = Host(random_prefix(rng, 4, table_with(OWN)), primitives=OWN)
        values = host(POINTS)
        # Protection at zero, and overflow, do not commute with moving a factor.
        if not (abs(values) < 1e4).all() or "x x" in host.prefix or "y y" in host.prefix:
            continue
        checked += 1
        assert host.folded()(POINTS) == pytest.approx(values, rel=1e-7, abs=1e-9), host
        design = np.c_[values, np.ones(len(y))]
        scaled = design @ np.linalg.lstsq(design, y, rcond=1e-6)[0]
        assert np.var(host.fit(POINTS, y)(POINTS) - y) <= np.var(scaled - y) * 1.0001, host
    assert checked > 150


def test_idle_terms_are_dropped():
    assert len(Host("x*y + sin(x) + y").fit(POINTS, 2.5 * X * Y)) == len(Host("2.5*x*y"))


def test_unset_memory_changes_nothing():
    def dirty(*arguments, empty=np.empty, **options):
        (array := empty(*arguments, **options)).view(np.uint8).fill(255)
        return array

    clean = Host("x*y + sin(x)").fit(POINTS, X + NOISE)
    with mock.patch("numpy.empty", dirty):
        assert Host("x*y + sin(x)").fit(POINTS, X + NOISE) == clean


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_a_plane_and_repeats(method):
    settings = FITTED | {"problem": (POINTS, 3.7 * X - 12.4 * Y + 150), "generations": 15}
    history, again = (coevo.run(method, 3, **settings) for _ in range(2))
    assert history["best_found_true_fitness"] < 1e-9
    assert history.attrs["data_digest"] == again.attrs["data_digest"]
    assert history["best_size"].max() <= 50


def test_fitting_is_counted():
    """Without steps, a fit is one pass over its rows, and only new hosts are fitted."""
    changed = []
    settings = FITTED | {"fit_steps": 0, "fit_rows": 11, "max_size": 1000, "crossover_rate": 0}
    history = coevo.run("random", watch=lambda w: changed.append(len(w.hosts.changed)), **settings)
    spent = history["cumulative_evaluations"].values
    assert spent[0] == 64 * 11
    fits, rest = divmod(np.diff(spent) - 64 * 9, 11)
    assert not rest.any() and (changed[1:] <= fits).all() and (fits <= round(0.2 * 64)).all()


def test_a_host_is_fitted_on_its_parasites():
    settings = line_problem("x*x", 0, 99) | FITTED | {"generations": 0, "parasite_start": [7]}
    history = coevo.run("coevolution", fit_rows=9, **settings)
    assert float(history["final_host"].item()) == pytest.approx(49)


def test_trees_too_large_to_fit_are_refused():
    with pytest.raises(InputError, match="max_size can be at most 1,000"):
        coevo.run("random", max_size=5000, **FITTED)


def test_a_restart_replaces_every_host():
    ages = []
    coevo.run(
        "random",
        watch=lambda w: ages.append(w.arena.ages.mean()),
        restart_every=4,
        lattice_size=20,
        generations=8,
        initial_root="function",
    )
    assert [age < 0.1 for age in ages] == [generation % 4 == 0 for generation in range(9)]


def test_a_stopped_run_is_the_run_of_its_settings():
    stopped = coevo.run("random", lattice_size=8, watch=lambda w: w.generation < 3 or w.stop())
    assert stopped.identical(coevo.run("random", lattice_size=8, generations=4))
