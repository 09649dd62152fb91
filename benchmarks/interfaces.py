"""One run through each interface, the fixed costs, and a user's method and data."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

import coevo
from benchmarks.options import Options, Tables
from benchmarks.timing import fastest, timed_run

OWN_METHOD = "def fitness(arena):\n    return arena.mean_error(arena.parasites[arena.neighbours])\n"


def command(folder: str, *arguments: str, repeats: int = 3, **environment: str) -> float:
    line, variables = [sys.executable, "-m", *arguments], os.environ | environment
    return fastest(
        lambda: subprocess.run(line, cwd=folder, env=variables, check=True, capture_output=True),
        repeats,
    )


def by_interface(folder: str, seed: int, generations: int) -> dict[str, str]:
    setting, history = f"generations={generations}", f"results/runs/williams/coevolution/{seed}.nc"
    target = ("coevo", "replicate", "-c1", history, "-C", setting)
    seconds = {
        "Python": fastest(lambda: coevo.run("coevolution", seed, generations=generations)),
        "coevo run": command(folder, "coevo", "run", f"--seed={seed}", "--out=run.nc", setting),
        # A new folder each time, or the store would supply the run.
        "Snakemake, one target": min(
            command(tempfile.mkdtemp(dir=folder), *target, repeats=1) for _ in range(3)
        ),
    }
    return {"Generations": str(generations), **{k: f"{v:.2f}" for k, v in seconds.items()}}


def own_work(folder: Path, seed: int) -> list[dict[str, str]]:
    (folder / "own.py").write_text(OWN_METHOD)
    grid = coevo.run("complete", generations=0)
    pd.DataFrame({name: grid[name] for name in ("x", "y", "target")}).to_csv(
        folder / "grid.csv", index=False
    )
    own = {"host_fitness": f"{folder}/own.py:fitness", "parasite_fitness": "own_host_error"}
    data = {
        "problems": {"csv": {"csv": f"{folder}/grid.csv", "target": "target"}},
        "problem": "csv",
    }
    cases = {
        "coevolution, built in": timed_run("coevolution", seed),
        "coevolution, from a user's file": timed_run("own", seed, methods={"own": own}),
        "complete, on the formula": timed_run("complete", seed),
        "complete, on the same points from a CSV file": timed_run("complete", seed, **data),
        "ε-lexicase on the parasites (the example)": timed_run("lexicase_parasites", seed),
    }
    return [
        {"Run": name, "Generations": str(len(t.seconds) - 1), "Seconds": f"{t.seconds.sum():.2f}"}
        for name, t in cases.items()
    ]


def measure(options: Options) -> Tables:
    with tempfile.TemporaryDirectory() as folder:
        compiles = []
        for engine, method in (("spatial", "coevolution"), ("schema", "host_parasite")):
            warm_up = ("coevo", "run", f"--method={method}", "generations=1")
            seconds = command(folder, *warm_up, repeats=1, NUMBA_CACHE_DIR=f"{folder}/cache")
            compiles.append({"Engine": engine, "Seconds": f"{seconds:.1f}"})
        return {
            "First compile": compiles,
            "Seconds for a coevolution run": [
                by_interface(folder, options.seeds[0], n) for n in (0, 500)
            ],
            "A user's method and data": own_work(Path(folder), options.seeds[0]),
        }
