"""Time shifts, against matrices worked out from what a watcher sees, and their picture."""

import gc

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.figure import Figure

import coevo
from coevo.analysis import time_shift
from coevo.cli import main
from coevo.render.ciao import ciao

SIDE = 5
SMALL = {"lattice_size": SIDE, "generations": 13, "tolerance": 0.4}
POINTS = {
    "random_hosts": lambda rng, count: rng.normal(size=(count, 2)),
    "mutate": lambda rng, hosts: hosts + rng.normal(size=hosts.shape),
    "crossover": lambda rng, hosts, partners: (hosts + partners) / 2,
    "random_problems": lambda rng, count: rng.normal(size=(count, 2)),
    "mutate_problems": lambda rng, problems: problems + rng.normal(size=problems.shape),
}
GENERATED = POINTS | {"errors": lambda hosts, problems: abs(hosts - problems)[:, 0]}
GAME = POINTS | {"payoffs": lambda rng, h, p: (h[:, 0] * p[:, 1] + p[:, 0], h[:, 1])}
CIRCLES = {"problem": "examples/rock_paper_scissors.py", "crossover_rate": 0, "shuffle": "both"}


def tree_errors(text, points):
    return abs(coevo.Host(text)(points) - (1 / (1 + points**-4.0)).sum(axis=1))


# Each has the problem, how to note a host, and a noted host's errors on rows of inputs.
DOMAINS = {
    "trees": ("pagie", lambda world, cell: world.host(cell), tree_errors),
    "generated": (GENERATED, lambda w, c: w.arena.hosts[c].copy(), lambda h, p: abs(h - p)[:, 0]),
    "game": (GAME, lambda w, c: w.arena.hosts[c].copy(), lambda h, p: -h[0] * p[:, 1] - p[:, 0]),
}


def by_hand(domain):
    """A history, and the matrices of every fourth generation."""
    (problem, note, errors_of), hosts, parasites = DOMAINS[domain], [], []

    def watch(world):
        if world.generation % 4 == 0:
            hosts.append([note(world, cell) for cell in range(SIDE**2)])
            parasites.append(np.array(world.arena.inputs[world.parasites]))

    history = coevo.run("coevolution", 3, problem=problem, watch=watch, **SMALL)
    errors = np.array([[[errors_of(h, p) for h in then] for p in parasites] for then in hosts])
    row, column = divmod(np.arange(SIDE**2), SIDE)
    near = np.logical_and(*(np.isin((x[:, None] - x) % SIDE, (0, 1, 4)) for x in (row, column)))
    measures = {"error": errors} | ({} if domain == "game" else {"solved": errors <= 0.4})
    expected = {name: each.mean(axis=(2, 3)) for name, each in measures.items()}
    expected |= {f"local_{name}": each[..., near].mean(axis=2) for name, each in measures.items()}
    return history, expected


@pytest.mark.parametrize("domain", DOMAINS)
def test_the_matrices_equal_those_worked_out_from_a_watch(domain):
    history, expected = by_hand(domain)
    shift = coevo.time_shift(history, every=4)
    assert set(shift) == {*expected, "sampled", "cells"} and not shift["sampled"]
    assert shift["host_generation"].values.tolist() == [0, 4, 8, 12]
    for name, matrix in expected.items():
        assert np.ptp(matrix) and not np.allclose(matrix, matrix.T)
        assert shift[name].dims == ("host_generation", "parasite_generation")
        assert shift[name].values == pytest.approx(matrix)
    assert ("payoff" in shift["error"].long_name) == (domain == "game")
    problem = DOMAINS[domain][0]
    assert shift.identical(coevo.time_shift("coevolution", 3, every=4, problem=problem, **SMALL))


@pytest.mark.parametrize("domain", DOMAINS)
def test_a_sample_of_all_cells_is_locally_exact(domain, monkeypatch):
    monkeypatch.setattr(time_shift, "TABLE_PAIRS", 0)
    history, expected = by_hand(domain)
    shift = coevo.time_shift(history, every=4)
    assert shift["sampled"] and shift["cells"] == SIDE**2
    assert shift["local_error"].values == pytest.approx(expected["local_error"])


def test_a_sample_is_fixed_declared_and_near_the_whole(monkeypatch):
    history = coevo.run("coevolution", lattice_size=30, generations=12, **CIRCLES)
    whole = coevo.time_shift(history, every=2)
    monkeypatch.setattr(time_shift, "TABLE_PAIRS", 0)
    monkeypatch.setattr(time_shift, "SAMPLE_PAIRS", 7 * 7 * 18 * 300)
    sample = coevo.time_shift(history, every=2)
    assert sample.identical(coevo.time_shift(history, every=2))
    assert sample["cells"] == 300 and "300 cells" in ciao(sample).axes[-1].get_ylabel()
    # A payoff's deviation is at most 1, so this is three standard errors.
    assert 0 < abs(sample["error"] - whole["error"]).max() < 3 / 300**0.5
    assert np.ptp(whole["error"].values) > 1


def test_rock_paper_scissors_shows_its_cycle():
    """Hosts beat the parasites of the near past, lose to earlier ones, and beat still earlier."""

    def payoff_by_lag(method):
        shift = coevo.time_shift(method, every=1, lattice_size=20, generations=150, **CIRCLES)
        payoffs = -shift["error"].values[30:, 30:]
        return np.array([payoffs.diagonal(-lag).mean() for lag in range(30)])

    payoffs = payoff_by_lag("coevolution")
    clear = np.sign(payoffs[abs(payoffs) > 0.2])
    assert clear[np.r_[True, np.diff(clear) != 0]][:4].tolist() == [1, -1, 1, -1]
    drifting = {"host_fitness": "local_error", "parasite_variation": "parasite_mutation"}
    assert abs(payoff_by_lag(drifting)).max() < 0.1


def test_automata_have_a_time_shift():
    shift = coevo.time_shift("coevolution", every=5, problem="density", **SMALL)
    assert shift["solved"].values == pytest.approx(1 - shift["error"].values)
    assert shift["solved"].max() > 0


def test_things_in_memory_last_as_long_as_their_history_and_a_change_is_noticed():
    game = dict(GAME)
    history = coevo.run("coevolution", problem=game, **SMALL)
    copy = history.copy()
    # The same hosts win, and the observations are the same: only the recorded payoffs differ.
    game["payoffs"] = lambda *arguments: [2 * side for side in GAME["payoffs"](*arguments)]
    with pytest.raises(coevo.InputError, match="the replay differs"):
        coevo.time_shift(history)
    del history
    gc.collect()
    with pytest.raises(coevo.InputError, match="things in memory made it"):
        coevo.time_shift(copy)


@pytest.mark.parametrize(
    ("method", "settings", "cause"),
    [
        ("random", SMALL, "the method random has none"),
        ("sga", {"generations": 1}, "works on bit strings"),
        ("coevolution", {"every": 0}, "every must be a whole number"),
        ("coevolution", {"every": 2.5}, "every must be a whole number"),
        ("coevolution", SMALL | {"every": 1, "generations": 10**6}, "1,000,001 kept generations"),
        ("run.nc", {"generations": 3}, "has its own seed and settings"),
    ],
)
def test_refusals(method, settings, cause):
    with pytest.raises(coevo.InputError, match=cause):
        coevo.time_shift(method, **settings)


@pytest.mark.parametrize(
    ("settings", "name", "scale", "label"),
    [
        ({}, "solved", 100, "Parasites solved (%)"),
        ({"problem": GAME}, "error", -1, "Hosts' mean payoff"),
        ({"problem": GENERATED, "tolerance": 0}, "error", 1, "Mean error"),
    ],
)
def test_the_plot_has_the_hosts_times_across(settings, name, scale, label):
    shift = coevo.time_shift("coevolution", every=4, **SMALL | settings)
    anywhere, local, bar = ciao(shift).axes
    for axes, matrix in ((anywhere, shift[name]), (local, shift[f"local_{name}"])):
        assert np.array_equal(axes.collections[0].get_array(), scale * matrix.values.T)
    assert bar.get_ylabel() == label
    own = Figure()
    assert ciao(shift, own.subplots()) is own and len(own.axes) == 2


@pytest.mark.parametrize("every", ["2", "50"])
def test_the_command_line_runs_a_game_and_draws_its_time_shift(tmp_path, every):
    history, picture = str(tmp_path / "game.nc"), tmp_path / "shift.png"
    problem = "problems.circles.domain=examples/rock_paper_scissors.py"
    settings = [problem, "problem=circles", "crossover_rate=0", "lattice_size=5", "generations=9"]
    drawing = ["--time-shift", str(picture), "--every", every]
    for arguments in (["run", "--out", history, *settings], ["show", history, *drawing]):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0 and "mean payoffs" in result.output, result.output
    assert picture.read_bytes().startswith(b"\x89PNG")
