"""Snakemake, `coevo run` and `coevo.run` plan the same runs from the same config."""

import json
import os
import random
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner
from helpers import ROOT
from snakemake.cli import get_argument_parser, parse_config
from snakemake.settings.types import ConfigSettings

import coevo
from coevo.cli import main
from coevo.config.command_line import workflow_config
from coevo.config.experiments import points
from coevo.config.reading import read_config

# Each value as it is typed, and as it is meant.
VALUES = {
    "tolerance": {"1e-3": 0.001, ".5": 0.5, "2": 2.0},
    "generations": {"010": 10, "7": 7},
    "mutation_rate": {"0.9": 0.9, "5E-1": 0.5},
    "shuffle": {"none": "none", "both": "both"},
}
PARSER = get_argument_parser()


def through_snakemake(*argv):
    given = PARSER.parse_args(argv)
    settings = ConfigSettings(parse_config(given.config), given.configfile, given.config)
    return workflow_config(settings.overwrite_config, settings, argv)


def draw_layer(rng, variants):
    """A layer of config, as typed and as meant."""

    def setting():
        key = rng.choice(list(VALUES))
        text = rng.choice(list(VALUES[key]))
        return f"{key}: {text}", {key: VALUES[key][text]}

    (top, at_top), (shared, in_shared), (own, in_own) = setting(), setting(), setting()
    variant, variable = rng.choice(variants), rng.choice("xy")
    typed = [
        top,
        f"problems: {{pagie: {{variables: {{{variable}: [0, 1, 5e-1]}}}}}}",
        f"experiments: {{e: {{methods: [coevolution], settings: {{{shared}}}, "
        f"variants: {{{variant}: {{{own}}}}}}}}}",
    ]
    experiment = {"methods": ["coevolution"], "settings": in_shared, "variants": {variant: in_own}}
    problems = {"pagie": {"variables": {variable: [0, 1, 0.5]}}}
    return typed, {**at_top, "problems": problems, "experiments": {"e": experiment}}


class Planned(Exception):
    pass


def stop_before_running(run, *_):
    raise Planned(run)


@pytest.mark.parametrize("seed", range(20))
def test_every_interface_plans_the_same_runs_in_the_same_order(seed, tmp_path, monkeypatch):
    rng = random.Random(seed)
    variants = ["on", "b", "a"][: 1 + 2 * (seed % 2)]
    typed, meant = zip(*(draw_layer(rng, variants) for _ in range(3)))
    files = []
    for index, lines in enumerate(typed):
        (tmp_path / f"{index}.yaml").write_text("\n".join(lines))
        files += ["--configfile", str(tmp_path / f"{index}.yaml")]
    assigned = [part for line in typed[2] for part in ("--config", line.replace(": ", "=", 1))]

    expected = points(read_config(*meant), "e")
    order = dict.fromkeys(name for layer in meant for name in layer["experiments"]["e"]["variants"])
    assert [point.labels["variant"] for point in expected] == list(order)
    for argv in (files, files[:4] + assigned):
        found = points(through_snakemake(*argv), "e")
        assert repr(found) == repr(expected)  # which, unlike ==, sees the order of mappings

    if len(expected) == 1:
        monkeypatch.setattr("coevo.domains.worlds.open_world", stop_before_running)
        with pytest.raises(Planned) as by_command:
            arguments = ["run", "--experiment", "e", "--seed", "3", *files]
            CliRunner().invoke(main, arguments, catch_exceptions=False)
        with pytest.raises(Planned) as by_call:
            coevo.run("coevolution", 3, config=read_config(*meant).model_dump(), experiment="e")
        for planned in (by_command, by_call):
            assert repr(planned.value.args[0]) == repr(expected[0].run("coevolution", 3))


def test_nested_values_on_the_command_line_have_their_types():
    config = through_snakemake("--config", "methods={random: {parameters: {on: false, t: 1e-3}}}")
    assert config.methods["random"].parameters == {"on": False, "t": 0.001}


def test_repeated_options_reach_a_cluster_job(tmp_path):
    pytest.importorskip("snakemake_executor_plugin_cluster_generic")
    (tmp_path / "mine.yaml").write_text("generations: 010")
    history = "results/quick/runs/williams/random/0.nc"
    arguments = f"""{history} --configfile config/quick.yaml --configfile mine.yaml
        --config problem=nguyen_5 sample_size=2 --config mutation_rate=1e-1
        --executor cluster-generic --cluster-generic-submit-cmd ./submit --jobs 1
        --seconds-between-status-checks 1"""
    (tmp_path / "submit").write_text('#!/bin/sh\nsh "$1" >&2; echo 1')
    (tmp_path / "submit").chmod(0o755)
    command = [sys.executable, "-m", "coevo", "replicate", *arguments.split()]
    subprocess.run(command, cwd=tmp_path, check=True)
    settings = json.loads(coevo.open_history(tmp_path / history).attrs["settings"])
    expected = {"lattice_size": 12, "generations": 10, "sample_size": 2, "mutation_rate": 0.1}
    assert expected.items() <= settings.items()


@pytest.mark.parametrize("file", ["README.md", ".ci/run"])
def test_the_first_commands_work_inside_the_environment_which_has_no_pip(file, tmp_path):
    for name, script in {".venv/bin/python3": "exit 1", ".uv/bin/uv": 'echo "$@"'}.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}")
        (tmp_path / name).chmod(0o755)
    activated = {"PATH": f"{tmp_path}/.venv/bin:{os.defpath}"}
    commands = re.findall(r"^.*-m pip .*$", (ROOT / file).read_text(), re.MULTILINE)
    assert commands
    for command in commands:
        printed = subprocess.check_output(command, shell=True, cwd=tmp_path, env=activated)
        assert printed.startswith(b"run --locked")
