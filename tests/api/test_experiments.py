"""Loading an experiment that has not been run."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from snakemake.cli import get_argument_parser

import coevo
from coevo.cli import main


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
