"""What makes the history of a user's method stale, and what does not."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from helpers import planned

from coevo.history.behaviour import behaviour
from coevo.history.identity import identity, is_current
from coevo.history.runs import execute

OWN = {"methods": {"own": {"host_fitness": "own.py:f"}}, "lattice_size": 5, "generations": 3}
METHOD = """
import glob, os, sqlite3, subprocess, sys
{head}

def f(arena):
    return arena.mean_error() + float({rate}) * arena.sizes
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (folder := tmp_path / "original" / "project").mkdir(parents=True)
    monkeypatch.chdir(folder)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)


def method(rate, head=""):
    write("own.py", METHOD.format(rate=rate, head=head))
    return planned("own", **OWN)


def with_helper_in(folder):
    write(f"{folder}/helper.py", "RATE = 1")
    return method("helper.RATE", f"sys.path.insert(0, {folder!r})\nimport helper")


def test_a_helper_in_a_folder_named_like_site_packages_is_watched():
    run = with_helper_in("my-packages")
    stored = execute(run).attributes
    assert is_current(stored, identity(run))
    write("my-packages/helper.py", "RATE = 2")
    assert not is_current(stored, identity(run))


def test_a_copied_project_watches_its_own_helper(tmp_path, monkeypatch):
    run = with_helper_in("../lib")
    stored = execute(run).attributes
    shutil.copytree(tmp_path / "original", tmp_path / "copy")
    write("../lib/helper.py", "RATE = 2")
    assert not is_current(stored, identity(run))

    monkeypatch.chdir(tmp_path / "copy" / "project")
    assert is_current(stored, identity(run))
    write("../lib/helper.py", "RATE = 3")
    assert not is_current(stored, identity(run))


def test_a_log_that_is_also_read_is_no_input():
    head = "with open('log.txt', 'a+') as log:\n    log.seek(0), log.read(), log.write('ran ')"
    run = method(1, head)
    stored = execute(run).attributes | behaviour(run)
    execute(run)
    assert is_current(stored, identity(run) | behaviour(run))
    assert Path("log.txt").read_text() == "ran ran "  # and the trials left no trace


@pytest.mark.parametrize("file", ["own.py", "lib/helper.py"])
@pytest.mark.parametrize(("added", "current"), [("# A comment.", True), ("x = 1", False)])
def test_a_comment_changes_nothing_and_code_does(file, added, current):
    run = with_helper_in("lib")
    stored = execute(run).attributes
    assert list(json.loads(stored["dependencies"])) == ["lib/helper.py"]
    write(file, f"{Path(file).read_text()}\n{added}\n")
    assert is_current(stored, identity(run)) == current


def set_variable(rate, monkeypatch):
    monkeypatch.setenv("RATE", str(rate))


def set_database(rate, _):
    with closing(sqlite3.connect("rates.db")) as database:
        database.execute(f"pragma user_version = {rate}")


def set_link(rate, _):
    write(f"{rate}.txt", str(rate))
    Path("rate.txt").unlink(missing_ok=True)
    Path("rate.txt").symlink_to(f"{rate}.txt")


def set_files(rate, _):
    shutil.rmtree("many", ignore_errors=True)
    for index in range(rate):
        write(f"many/{index}", "")


ROUTES = {
    "environment": ("os.environ['RATE']", set_variable),
    "SQLite": (
        "sqlite3.connect('rates.db').execute('pragma user_version').fetchone()[0]",
        set_database,
    ),
    "symlink": ("open('rate.txt').read()", set_link),
    "glob": ("len(glob.glob('many/*'))", set_files),
    "existence": ("os.path.exists('many/1')", set_files),
    "subprocess": ("subprocess.check_output(['cat', 'rate.txt'])", set_link),
}


@pytest.mark.parametrize("route", ROUTES)
def test_behaviour_follows_an_input_by_any_route_and_nothing_else(route, monkeypatch):
    expression, set_rate = ROUTES[route]
    run = method(expression)
    set_rate(1, monkeypatch)
    first = behaviour(run)
    set_rate(2, monkeypatch)
    assert behaviour(run) != first

    set_rate(1, monkeypatch)
    monkeypatch.setenv("UNRELATED", "1")
    write("unrelated.txt", "1")
    assert behaviour(run.model_copy(update={"seed": 7})) == first


def test_a_repointed_link_is_noticed_without_a_trial():
    run = method(ROUTES["symlink"][0])
    set_link(1, None)
    stored = execute(run).attributes
    assert is_current(stored, identity(run))
    set_link(2, None)
    assert not is_current(stored, identity(run))


def test_a_measurement_of_time_does_not_change_the_behaviour():
    write("clock.py", "import time\ndef now(arena): return time.perf_counter_ns() % 1_000_003")
    timed = {"host_fitness": "complete_error", "measurements": {"now": "clock.py:now"}}
    run = planned("own", **OWN | {"methods": {"own": timed}})
    assert behaviour(run) == behaviour(run) != {}


def test_a_run_without_a_users_code_needs_no_trial():
    assert behaviour(planned()) == {}
