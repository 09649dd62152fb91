"""Loading an experiment."""

import re
import shlex
from pathlib import Path

import pytest
import xarray as xr
from click.testing import CliRunner
from snakemake.cli import get_argument_parser

import coevo
from coevo.cli import main
from coevo.config.experiments import conditions
from coevo.config.reading import read_config
from coevo.history.behaviour import behaviour
from coevo.history.paths import condition_histories, method_and_seed
from coevo.history.runs import execute


def test_the_command_in_the_message_needs_no_clone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my study.yaml").write_text("experiments: {mine: {methods: [random]}}")
    with pytest.raises(coevo.InputError, match="missing or out of date") as caught:
        coevo.load_experiment("mine", config="my study.yaml")
    program, *arguments = shlex.split(re.search("`(.*)`", str(caught.value))[1])

    started = []
    monkeypatch.setattr("os.execv", lambda _, line: started.extend(line))
    assert (program, CliRunner().invoke(main, arguments).exit_code) == ("coevo", 0)
    given = get_argument_parser().parse_args(started[started.index("snakemake") + 1 :])
    assert (given.targets, list(map(str, given.configfile))) == (["mine"], ["my study.yaml"])
    assert Path(given.snakefile).is_file()


@pytest.mark.parametrize(
    ("config", "ending"),
    [(None, "--cores all`"), ({"seeds": 1}, "with this config in a --configfile")],
)
def test_a_config_in_memory_must_go_into_a_file(config, ending, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(coevo.InputError, match=f"{ending}$"):
        coevo.load_experiment("williams", config=config)


@pytest.mark.parametrize("seeds", [2, {"random": 1, "coevolution": 2}])
def test_outcomes_come_back_from_a_file_as_they_were(seeds, tmp_path):
    uneven = {
        "methods": ["random", "coevolution"],
        "seeds": seeds,
        "sweep": {"generations": [2, 5]},
    }
    config = {"results_dir": str(tmp_path), "lattice_size": 4, "experiments": {"e": uneven}}
    for condition in conditions(read_config(config), "e"):
        for path in condition_histories(str(tmp_path), condition):
            history = execute(run := condition.run(*method_and_seed(path)))
            history.attributes.update(behaviour(run))
            history.write(Path(path))
    outcomes = coevo.load_experiment("e", config=config)
    outcomes.to_netcdf(tmp_path / "all.nc")
    again = xr.load_dataset(tmp_path / "all.nc")
    xr.testing.assert_identical(again, outcomes)
    assert coevo.table(again).equals(coevo.table(outcomes))
