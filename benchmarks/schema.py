"""The simple genetic algorithm on the false peaks, beside DEAP's."""

import math
import random
import time
from functools import partial

from deap import algorithms, base, creator, tools

from benchmarks.options import Options, Tables
from benchmarks.timing import fastest
from coevo.history.runs import execute
from coevo.schema.settings import SchemaRun

RUNS = 200


def false_peaks(bits: list[int]) -> tuple[float]:
    ones, length = sum(bits), len(bits)
    return (max(math.sqrt(ones / length), math.sqrt((bits[0] + length - ones) / (length + 1))),)


def deap_runs(run: SchemaRun) -> list[float]:
    """The mean fitness of each run's last generation."""
    toolbox, finals = base.Toolbox(), []
    toolbox.register("evaluate", false_peaks)
    toolbox.register("select", tools.selRoulette)
    toolbox.register("mate", tools.cxOnePoint)
    toolbox.register("mutate", tools.mutFlipBit, indpb=run.mutation_rate)
    for seed in range(run.first_seed, run.first_seed + run.seeds):
        random.seed(seed)
        hosts = [creator.Host(random.choices((0, 1), k=run.length)) for _ in range(run.hosts)]
        algorithms.eaSimple(hosts, toolbox, run.crossover_rate, 1.0, run.generations, verbose=False)
        finals.append(sum(host.fitness.values[0] for host in hosts) / len(hosts))
    return finals


def measure(options: Options) -> Tables:
    creator.create("Fitness", base.Fitness, weights=(1.0,))
    creator.create("Host", list, fitness=creator.Fitness)
    rows = []
    for length in (10, 30):
        run = SchemaRun(method="sga", first_seed=options.seeds.start, seeds=RUNS, length=length)
        start = time.perf_counter()
        finals = deap_runs(run)
        theirs = time.perf_counter() - start
        ours = fastest(partial(execute, run))
        reached = execute(run).values["mean_fitness"][:, -1].mean()
        rows.append(
            {
                "Length": length,
                "coevo, ms a run": f"{1e3 * ours / RUNS:.2f}",
                "DEAP, ms a run": f"{1e3 * theirs / RUNS:.0f}",
                "Ratio": f"{theirs / ours:.0f}×",
                "Final mean fitness, coevo and DEAP": f"{reached:.3f}, {sum(finals) / RUNS:.3f}",
            }
        )
    return {"The simple genetic algorithm": rows}
