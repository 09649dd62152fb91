"""The tools for studying coevolution: a time shift, a cheap game, and a large archive."""

import runpy
import time
from collections.abc import Callable
from typing import Any

import coevo
from benchmarks.memory import peak_megabytes
from benchmarks.options import Options, Tables
from benchmarks.timing import apart, fastest
from coevo.domains.arrays.functions import FUNCTIONS
from coevo.support.locations import find_file

FULL_LENGTH = {"stable_generations": 1_000_000}
GENERATIONS, KEPT_EACH_TIME = 500, 20


def time_shift(seed: int) -> float:
    coevo.time_shift("coevolution", seed, generations=10)  # compiles
    history = coevo.run("coevolution", seed, **FULL_LENGTH)
    return fastest(lambda: coevo.time_shift(history, every=10), 1)


def game_overhead(seed: int) -> float:
    """The seconds of a generation of rock, paper, scissors, less those in the game's functions."""
    inside, clock = [0.0], []

    def timed(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            start = time.perf_counter()
            result = function(*arguments)
            inside[0] += time.perf_counter() - start
            return result

        return call

    source = runpy.run_path(str(find_file("examples/rock_paper_scissors.py")))
    game = {name: timed(source[name]) for name in FUNCTIONS if name in source}
    for _ in range(2):  # the first compiles
        clock.append(time.perf_counter() - inside[0])
        coevo.run("coevolution", seed, problem=game, crossover_rate=0, generations=GENERATIONS)
    return (time.perf_counter() - inside[0] - clock[-1]) / GENERATIONS


def archive_megabytes(seed: int) -> float:
    def keeping(arena: coevo.Arena) -> Any:
        some = arena.rng.choice(arena.hosts, KEPT_EACH_TIME, replace=False)
        arena.state.setdefault("archive", []).append(arena.keep_hosts(some))
        return arena.mean_error(arena.parasites[arena.neighbours])

    coevo.run({"host_fitness": keeping, "parasite_fitness": "own_host_error"}, seed, **FULL_LENGTH)
    return peak_megabytes()


def measure(options: Options) -> Tables:
    archive = f"Peak MB with an archive of {GENERATIONS * KEPT_EACH_TIME:,} hosts"
    rows = []
    for label, function, scale in (
        ("Seconds for the time shift of a full Pagie run, every tenth generation", time_shift, 1),
        ("ms a generation of a game on 50 × 50, outside its functions", game_overhead, 1e3),
        (archive, archive_megabytes, 1),
    ):
        values = [scale * apart(function, seed) for seed in options.seeds]
        rows.append({"Measure": label, "Least": f"{min(values):.3g}", "Most": f"{max(values):.3g}"})
    return {"Studying coevolution": rows}
