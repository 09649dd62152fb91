"""Run a range of seeds, and keep what a history holds of each."""

from collections import defaultdict
from typing import Any

import numpy as np

from coevo.schema.algorithm import evolve
from coevo.schema.landscapes import landscape
from coevo.schema.schemata import is_instance, parse
from coevo.schema.settings import SchemaRun


def record_seeds(run: SchemaRun) -> dict[str, Any]:
    run.memory().check()
    problem, schemata = landscape(run), [parse(schema) for schema in run.schemata]
    seeds = np.arange(run.first_seed, run.first_seed + run.seeds)
    columns = defaultdict(list)
    for seed in seeds.tolist():
        trace, ledger = evolve(run, problem, seed)
        instances = [is_instance(trace.hosts, schema).sum(axis=1) for schema in schemata]
        seen = {
            "mean_fitness": trace.fitness.cumsum(axis=1)[:, -1] / run.population,  # a fixed order
            "best_fitness": trace.fitness.max(axis=1),
            "evaluations": trace.evaluations,
            "instances": np.array(instances, np.int32).T,
            "best_ever_fitness": ledger.tally["best_fitness"][0],
            "best_ever": ledger.best.astype(np.int8),
            "evaluations_to_optimum": ledger.tally["to_optimum"][0],
        }
        for name, value in seen.items():
            columns[name].append(value)
    return {
        "seed": seeds,
        "generation": np.arange(run.generations + 1),
        "schema": np.array(run.schemata),
        "optimum": problem.optimum,
        **{name: np.array(values) for name, values in columns.items()},
    }
