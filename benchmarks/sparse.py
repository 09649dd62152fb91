"""Coevolution on a CSV file of 1,000 to 1,000,000 rows."""

import tempfile
import time
from pathlib import Path

import numpy as np

import coevo
from benchmarks.data import friedman, write_csv
from benchmarks.memory import peak_megabytes
from benchmarks.options import Options, Tables
from benchmarks.timing import apart

ROWS = (1_000, 10_000, 100_000, 1_000_000)
GENERATIONS = 200


def phases(
    problem: dict[str, str], seed: int, generations: int, launched: float
) -> tuple[float, ...]:
    """The start runs to the end of generation 1, whose parasites are the first to move."""
    clock: list[float] = []
    history = coevo.run(
        "coevolution",
        seed,
        problem=problem,
        generations=generations,
        watch=lambda _: clock.append(time.time()),
    )
    start, each, finish = clock[1] - launched, np.diff(clock[1:]).mean(), time.time() - clock[-1]
    return start, each, finish, float(history["mean_size"].mean()), peak_megabytes()


def measure(options: Options) -> Tables:
    rows, means = [], []
    for count in ROWS:
        with tempfile.TemporaryDirectory() as folder:
            problem = write_csv(Path(folder, "data.csv"), *friedman(count))
            apart(phases, problem, 0, 2, time.time())  # compiles
            runs = [apart(phases, problem, s, GENERATIONS, time.time()) for s in options.seeds]
        start, each, finish, size, megabytes = np.transpose(runs)
        means.append(each.mean())
        rows.append(
            {
                "Rows": f"{count:,}",
                "ms a generation": f"{1e3 * each.mean():.2f}",
                "Single runs": f"{1e3 * each.min():.2f} to {1e3 * each.max():.2f}",
                f"Over {ROWS[0]:,} rows": f"{means[-1] / means[0]:.2f}×",
                "Mean host size": f"{size.mean():.0f}",
                "Start, s": f"{start.mean():.1f}",
                "Finish, s": f"{finish.mean():.2f}",
                "Peak MB": f"{megabytes.max():.0f}",
            }
        )
    return {"Coevolution on a CSV file of 10 inputs": rows}
