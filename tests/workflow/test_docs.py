"""Follow docs/experiments.md as a user of the built wheel, outside any clone."""

import os
import re
import subprocess
import sys
import zipfile

import pandas as pd
import pytest
from hatchling.builders.wheel import WheelBuilder
from helpers import ROOT

import coevo

BLOCKS = re.findall(
    r"```(\w+)\n(.*?)```", (ROOT / "docs" / "experiments.md").read_text(), re.DOTALL
)


def files_of(folder):
    return {
        path: path.stat().st_mtime_ns
        for path in folder.rglob("*")
        if "__pycache__" not in path.parts and path.is_file()
    }


class User:
    def __init__(self, base):
        self.installation, self.folder = base / "instalación 1", base / "my résultats"
        self.folder.mkdir()
        (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(base), versions=["standard"])
        zipfile.ZipFile(wheel).extractall(self.installation)
        self.installed = files_of(self.installation)

    def python(self, *arguments):
        environment = {
            **os.environ,
            "PYTHONPATH": str(self.installation),
            "PYTHONDONTWRITEBYTECODE": "",
        }
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=self.folder,
            env=environment,
            text=True,
            capture_output=True,
        )
        assert done.returncode == 0, done.stderr[-4000:]
        return done.stdout + done.stderr

    def shell(self, line):
        return self.python("-m", *line.replace("snakemake", "coevo replicate", 1).split())


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    user = User(tmp_path_factory.mktemp("user"))
    for language, code in BLOCKS:
        if named := re.match(r"# (\S+\.(?:yaml|py))\n", code):
            (user.folder / named[1]).write_text(code)
        elif language == "python":
            user.python("-c", code)
        else:
            for line in code.splitlines():
                user.shell(line)
    return user


def test_the_wheel_is_what_ran_and_it_is_untouched(user):
    assert str(user.installation) in user.python("-c", "import coevo; print(coevo.__file__)")
    assert files_of(user.installation) == user.installed
    assert re.search(
        r"spatial_run +12\n", user.shell("snakemake -n --configfile config/quick.yaml")
    )


@pytest.mark.parametrize(("name", "runs"), [("bowl_sweep", 12), ("diabetes", 6), ("parsimony", 6)])
def test_each_example_ends_in_a_report(user, name, runs):
    folder = user.folder / "results" / "experiments" / name
    assert len(pd.read_csv(folder / "runs.csv")) == runs
    assert (folder / "report.html").read_text().count("data:image/png") == 5


def test_the_examples_do_what_they_say(user):
    def summary(name):
        return pd.read_csv(
            user.folder / f"results/experiments/{name}/tables/summary.csv", index_col="method"
        )

    sizes = summary("parsimony")["median_final_size"]
    assert sizes["taxed"] < sizes["coevolution"]
    target = pd.read_csv(user.folder / "diabetes.csv")["target"]
    assert (
        summary("diabetes").loc["complete", "median_held_out_error"]
        < (target - target.median()).abs().mean()
    )


def test_edits_rerun_only_their_own_runs(user, monkeypatch):
    def pending(name, file):
        printed = user.shell(f"snakemake {name} --dry-run --configfile {file}")
        return sorted(set(re.findall(r"Run (\w+) with seed \d for (\S+)\.", printed)))

    def edit(file, old, new):
        (user.folder / file).write_text((user.folder / file).read_text().replace(old, new, 1))

    edit("parsimony.py", "+ tax", "+ 2 * tax")
    assert pending("parsimony", "parsimony.yaml") == [("taxed", "parsimony")]
    edit("bowl.yaml", "[0.1, 0.4]", "[0.1, 0.2, 0.4]")
    assert {point for _, point in pending("bowl_sweep", "bowl.yaml")} == {
        "bowl_sweep__bowl__mutation_rate~0.2"
    }
    edit("diabetes.csv", ",151.0\n", ",152.0\n")
    assert len(pending("diabetes", "diabetes.yaml")) == 2

    monkeypatch.chdir(user.folder)
    with pytest.raises(coevo.InputError, match=r"taxed/0\.nc is missing or out of date"):
        coevo.load_experiment("parsimony", config="parsimony.yaml")
