"""A user's code gives one history for one seed, and a history knows all that it read."""

import json
import random
import sys

import numpy as np
import pytest
from helpers import planned

import coevo
from coevo import InputError
from coevo.history.behaviour import behaviour
from coevo.history.file import read_attributes
from coevo.history.identity import identity, is_current
from coevo.history.runs import execute

SMALL = {"lattice_size": 6, "generations": 8}
OWN = {"methods": {"own": {"host_fitness": "code/own.py:f"}}, **SMALL}
TAXED = """
import tax_helper

def f(arena):
    with open("log.txt", "a") as log:
        log.write("called")
    import late_helper
    return arena.mean_error() + tax_helper.RATE * float(open("tax.txt").read()) * arena.sizes
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "code").mkdir()
    return lambda name, text: (tmp_path / name).write_text(text)


@pytest.mark.parametrize(
    ("file", "text"),
    [("code/tax_helper.py", "RATE = 9"), ("tax.txt", "9"), ("code/late_helper.py", "x = 1")],
)
def test_a_history_is_stale_once_anything_that_its_method_read_changes(write, tmp_path, file, text):
    files = {"code/tax_helper.py": "RATE = 1", "code/late_helper.py": "", "tax.txt": "0.001"}
    for name, content in {**files, "code/own.py": TAXED}.items():
        write(name, content)
    run, path = planned("own", **OWN), tmp_path / "run.nc"
    (before := execute(run)).write(path)
    assert set(json.loads(before.attributes["dependencies"])) == set(files)
    write("log.txt", "")
    assert is_current(read_attributes(path), identity(run))

    write(file, text)
    assert not is_current(read_attributes(path), identity(run))
    assert "tax_helper" not in sys.modules
    if file == "tax.txt":
        with pytest.raises(InputError, match=r"because tax\.txt has changed"):
            coevo.descent(path)


def test_a_helper_that_the_session_has_imported_is_read_anew(write, monkeypatch):
    write("code/own.py", "from known import N\ndef f(arena): return arena.mean_error([0] * N)")
    write("code/known.py", "N = 1")
    monkeypatch.syspath_prepend("code")
    import known

    write("code/known.py", "N = 10")
    assert coevo.run("own", **OWN)["evaluations"] == 36 * 8 * 10
    assert sys.modules.pop("known") is known


@pytest.mark.parametrize(
    "draw",
    [
        "np.random.random(36)",
        "[random.random() for _ in range(36)]",
        "np.random.default_rng().random(36)",
        "at_import.random(36)",
        "compiled()",
    ],
)
def test_any_generator_gives_one_history_for_one_seed(write, draw):
    head = "import random\nimport numpy as np\nat_import = np.random.default_rng()"
    head += "\nimport numba\ncompiled = numba.njit(lambda: np.random.random(36))"
    write("code/own.py", f"{head}\ndef f(arena): return {draw}")
    state = random.getstate()
    first = coevo.run("own", **OWN)
    assert random.getstate() == state
    assert first.identical(coevo.run("own", watch=lambda _: random.random(), **OWN))
    assert np.random.default_rng().random() != np.random.default_rng().random()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def f(arena)\n  pass", r"own\.py: SyntaxError: .*line 1"),
        ("\nimport absent_helper", r"own\.py, line 2: ModuleNotFoundError"),
        ("def g(arena): pass", "unknown function 'f'"),
    ],
)
def test_a_file_that_does_not_load_is_refused_before_any_run(write, code, message):
    write("code/own.py", code)
    with pytest.raises(InputError, match=message):
        behaviour(planned("own", **OWN))


def test_a_parameter_may_share_its_name_with_another_roles_argument():
    def f(arena, parasites, fitness):
        return arena.mean_error([0] * parasites * fitness)

    method = {"host_fitness": f, "parasite_fitness": "own_host_error"}
    history = coevo.run(method, parameters={"parasites": 2, "fitness": 3}, **SMALL)
    assert history["evaluations"] == 36 * 8 * (6 + 1)


def test_a_function_with_kwargs_takes_every_parameter():
    def f(arena, **kwargs):
        assert kwargs == {"n": 3}
        return arena.mean_error([0] * kwargs["n"])

    assert coevo.run(f, parameters={"n": 3}, **SMALL)["evaluations"] == 36 * 8 * 3


@pytest.mark.parametrize("role", ["host_fitness", "parasite_fitness"])
def test_a_nan_ranks_last_in_both_populations(role):
    def fitness(arena):
        return np.where(np.arange(36) == 7, np.nan, np.where(role == "host_fitness", 5.0, -5.0))

    def selection(arena, fitness):
        assert fitness.argmax() == 7
        called.append(role)
        return np.arange(36)

    called, method = [], {"host_fitness": "local_error", "parasite_fitness": "own_host_error"}
    selecting = "selection" if role == "host_fitness" else "parasite_selection"
    coevo.run({**method, role: fitness, selecting: selection}, **SMALL)
    assert len(called) == 8


@pytest.mark.parametrize("problem", ["pagie", "density"])
def test_watching_and_measuring_change_nothing(problem):
    def meddle(arena):
        return arena.mean_error(arena.draw(arena.cells, 3)).min() + arena.rng.random()

    alone = coevo.run("global_coevolution", problem=problem, **SMALL)
    watched = coevo.run(
        "global_coevolution",
        problem=problem,
        watch=lambda world: meddle(world.arena),
        measurements={"meddled": meddle},
        **SMALL,
    )
    assert watched.drop_vars("meddled").equals(alone)
    assert watched["meddled"].dims == ("generation",)
