"""Files, assignments, `coevo run` and `coevo.run` plan the same runs from the same config."""

import os
import random
import re
import subprocess

import pytest
from click.testing import CliRunner
from helpers import ROOT

import coevo
from coevo.cli import main
from coevo.config.experiments import conditions
from coevo.config.reading import parse_assignments, read_config

# Each value as it is typed, and as it is meant.
VALUES = {
    "tolerance": {"1e-3": 0.001, ".5": 0.5, "2": 2.0},
    "generations": {"010": 10, "7": 7},
    "mutation_rate": {"0.9": 0.9, "5E-1": 0.5},
    "shuffle": {"none": "none", "both": "both"},
}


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
    paths, assigned = files[1::2], [line.replace(": ", "=", 1) for line in typed[2]]

    expected = conditions(read_config(*meant), "e")
    order = dict.fromkeys(name for layer in meant for name in layer["experiments"]["e"]["variants"])
    assert [condition.labels["variant"] for condition in expected] == list(order)
    for layers in (paths, [*paths[:2], parse_assignments(assigned)]):
        found = conditions(read_config(*layers), "e")
        assert repr(found) == repr(expected)  # which, unlike ==, sees the order of mappings

    if len(expected) == 1:
        monkeypatch.setattr("coevo.history.runs.open_world", stop_before_running)
        with pytest.raises(Planned) as by_command:
            arguments = ["run", "--experiment", "e", "--seed", "3", *files]
            CliRunner().invoke(main, arguments, catch_exceptions=False)
        with pytest.raises(Planned) as by_call:
            coevo.run("coevolution", 3, config=read_config(*meant).model_dump(), experiment="e")
        for planned in (by_command, by_call):
            assert repr(planned.value.args[0]) == repr(expected[0].run("coevolution", 3))


def test_nested_values_on_the_command_line_have_their_types():
    config = read_config(
        parse_assignments(["methods={random: {parameters: {on: false, t: 1e-3}}}"])
    )
    assert config.methods["random"].parameters == {"on": False, "t": 0.001}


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
