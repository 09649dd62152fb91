"""The workflow as Snakemake's own tools and another workflow see it."""

import re
import subprocess
import sys

import pandas as pd
import pytest
from helpers import ROOT

import coevo


def snakemake(folder, snakefile, *arguments):
    command = [sys.executable, "-m", "snakemake", "--snakefile", snakefile, *arguments]
    return subprocess.run(command, cwd=folder, text=True, capture_output=True)


def test_a_users_rule_on_top_of_our_histories(tmp_path):
    done = snakemake(tmp_path, ROOT / "examples/module/Snakefile", "--cores", "2")
    assert done.returncode == 0, done.stderr
    growth = pd.read_csv(tmp_path / "results" / "growth.csv")
    runs = [coevo.run("random", seed, lattice_size=12, generations=30) for seed in (0, 1)]
    assert list(growth["random"]) == pytest.approx(sum(r["mean_size"].values for r in runs) / 2)


def test_the_linter_asks_for_nothing_but_conda_and_logs(tmp_path):
    """Jobs run in Snakemake's own Python, whose packages uv.lock pins, and keep their own logs."""
    printed = snakemake(tmp_path, ROOT / "Snakefile", "--lint").stderr
    titles = set(re.findall(r"^    \* (.*):$", printed, re.MULTILINE))
    assert titles == {
        "Specify a conda environment or container for each rule.",
        "No log directive defined",
    }


def test_planning_loads_no_slow_library(tmp_path):
    (tmp_path / "Snakefile").write_text(
        f"include: {str(ROOT / 'Snakefile')!r}\n"
        "onstart:\n"
        "    slow = {'numba', 'xarray', 'matplotlib'} & set(sys.modules)\n"
        "    sys.exit(f'slow: {slow}')\n"
    )
    printed = snakemake(tmp_path, "Snakefile", "all", "--cores", "1", "--config", "seeds=1").stderr
    assert "slow: set()" in printed
