"""This checkout and an earlier one in turn, through `coevo.run` and Snakemake alone."""

import tempfile
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.commands import command, cost
from benchmarks.options import Options, Tables
from benchmarks.versions import Result, public_run, worker
from coevo.config.published import WILLIAMS

HERE = Path(__file__).resolve().parents[1]
SPANS = {"whole run": {}, "generations 0 to 10": {"generations": 10}}
WORST = ("complete", 17)
FEW_JOBS, MORE_JOBS = 2, 22


def in_turn(workers: list[Executor], method: str, seed: int, **settings: Any) -> list[Result]:
    earlier, now = (w.submit(public_run, method, seed, **settings).result() for w in workers)
    if earlier.digest != now.digest:
        raise RuntimeError(f"the versions' data differ: {method}, seed {seed}, {settings}")
    return [earlier, now]


def row(label: str, earlier: float, now: float) -> dict[str, str]:
    figures = {"Earlier": f"{earlier:.3g}", "Now": f"{now:.3g}", "Ratio": f"{earlier / now:.2f}×"}
    return {"Measure": label, **figures}


def runs(checkouts: list[Path], seeds: range) -> list[dict[str, str]]:
    rows = []
    with worker(checkouts[0]) as earlier, worker(checkouts[1]) as now:
        both = partial(in_turn, [earlier, now])
        for method in WILLIAMS["methods"]:
            both(method, 0, generations=10)  # imports and compiles
        for span, settings in SPANS.items():
            means = {
                method: np.mean(
                    [[run.seconds for run in both(method, seed, **settings)] for seed in seeds], 0
                )
                for method in WILLIAMS["methods"]
            }
            means["all five"] = sum(means.values())
            rows += [row(f"{span}, {method}, CPU s", *pair) for method, pair in means.items()]
    return rows


def worst_run(checkouts: list[Path]) -> list[dict[str, str]]:
    with worker(checkouts[0]) as first, worker(checkouts[1]) as second:
        earlier, now = in_turn([first, second], *WORST)
    return [
        row("the worst run, CPU s", earlier.seconds, now.seconds),
        row("the worst run, peak MB", earlier.megabytes, now.megabytes),
    ]


def tiny_jobs(checkout: Path, count: int) -> float:
    """The CPU seconds of Snakemake and of so many runs that compute next to nothing."""
    targets = [f"results/runs/williams/coevolution/{seed}.nc" for seed in range(count)]
    arguments = ["replicate", "--cores=1", *targets, "--config", "generations=1", "lattice_size=5"]
    with tempfile.TemporaryDirectory() as folder:
        return cost(partial(command, Path(folder), *arguments, PYTHONPATH=str(checkout))).cpu


def jobs(checkouts: list[Path]) -> list[dict[str, str]]:
    _, few, more = (  # the first round compiles what only the workflow needs
        np.array([tiny_jobs(checkout, count) for checkout in checkouts])
        for count in (1, FEW_JOBS, MORE_JOBS)
    )
    slope = (more - few) / (MORE_JOBS - FEW_JOBS)
    return [
        row("a job's fixed cost, CPU s", *slope),
        row("Snakemake's start, CPU s", *(few - FEW_JOBS * slope)),
    ]


def measure(options: Options) -> Tables:
    assert options.against
    checkouts = [options.against, HERE]
    rows = [*runs(checkouts, options.seeds), *worst_run(checkouts), *jobs(checkouts)]
    return {"Beside the earlier version, with equal data in every pair of runs": rows}
