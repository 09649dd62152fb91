import subprocess
import sys

import pytest
import xarray as xr
from click.testing import CliRunner
from PIL import Image

import coevo
from coevo.cli import main

SMALL = ["--set", "lattice_size=6", "--set", "generations=5"]


def call(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_run_then_show_and_animate(tmp_path):
    out, gif = tmp_path / "new folder" / "run.nc", tmp_path / "run.gif"
    ran = call("run", "--method", "coevolution", "--seed", 3, "--out", out, *SMALL)
    expected = coevo.run("coevolution", 3, lattice_size=6, generations=5)
    assert coevo.open_history(out).identical(expected)
    assert f"best host       {expected['best_found_host'].item()}" in ran.stdout
    assert ran.stderr == ""  # no progress bar off a terminal
    assert ran.stdout in call("show", out, "--animate", gif).stdout
    assert Image.open(gif).n_frames == 6


def test_only_a_history_is_ever_replaced(tmp_path):
    climate, history = tmp_path / "climate.nc", tmp_path / "run.nc"
    xr.Dataset({"rain": ("day", [1.0, 2.0])}).to_netcdf(climate)
    assert "is not a history" in call("run", "--out", climate, *SMALL).stderr
    assert xr.load_dataset(climate)["rain"].sum() == 3
    for seed in (1, 2):
        call("run", "--seed", seed, "--out", history, *SMALL)
    assert coevo.open_history(history)["seed"] == 2


def test_a_schema_method_takes_an_experiments_settings():
    result = call("run", "--method", "sga", "--experiment", "cart_pole", "--set", "generations=2")
    assert "evaluations     180 a run" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--method", "coevolve"], "did you mean 'coevolution'"),
        (["--set", "generations"], "KEY=VALUE"),
        (["--set", "generations=[1"], "--set generations:"),
        (["--seed", "-1"], "seed: Input should be greater than or equal to 0"),
        (["--configfile", "none.yaml"], "none.yaml: No such file"),
        (["--method", "sga", "--set", "lattice_size=5"], "unknown key 'lattice_size'"),
        (["--set", "lattice_size=1000", "generations=1000000"], "GB of memory"),
        (["--out", __file__], "is not a history"),
        (["--out", f"{__file__}/run.nc"], "not a writable folder"),
    ],
)
def test_bad_input_gets_a_message(arguments, message):
    result = call("run", *arguments)
    assert result.exit_code == 1
    assert message in result.stderr


def test_an_animation_that_cannot_be_saved_is_refused_before_the_replay():
    result = call("show", "run.nc", "--animate", f"{__file__}/run.gif")
    assert "not a writable folder" in result.stderr


def test_a_run_needs_no_writable_cache(monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", f"{__file__}/cache")
    printed = subprocess.check_output([sys.executable, "-m", "coevo", "run", *SMALL], text=True)
    assert printed == call("run", *SMALL).stdout
