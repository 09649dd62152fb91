"""The theorems' predictions for the tracked schemata, along replayed runs."""

import numpy as np
import xarray as xr

from coevo.analysis.statistics import labelled_band
from coevo.analysis.theorems import SchemaState, bounds
from coevo.history.file import stored_settings
from coevo.schema.algorithm import Trace, evolve
from coevo.schema.landscapes import landscape
from coevo.schema.schemata import is_instance, parse, survival
from coevo.schema.settings import SchemaRun


def track(histories: dict[str, xr.Dataset], seeds: int) -> xr.Dataset:
    """Each prediction stands at the generation that it is about, beside the observed count.

    `surplus` is the observed count less the prediction, paired within each run.
    """
    methods = []
    for history in histories.values():
        run = SchemaRun.checked(stored_settings(history))
        chosen, problem, values = history["seed"].values[:seeds], landscape(run), []
        for seed in chosen:
            trace, _ = evolve(run, problem, seed)
            series = [predictions(trace, parse(schema), run) for schema in run.schemata]
            values.append([list(each.values()) for each in series])
        coordinates = {
            "seed": chosen,
            "schema": list(run.schemata),
            "series": list(series[0]),
            "generation": np.arange(1, run.generations + 1),
        }
        counts = xr.DataArray(np.array(values), coordinates)
        surplus = counts.sel(series="observed", drop=True) - counts
        methods.append(
            xr.Dataset({"instances": labelled_band(counts), "surplus": labelled_band(surplus)})
        )
    result = xr.concat(methods, "method").assign_coords(method=list(histories))
    return result.assign(seeds=len(chosen))


def predictions(trace: Trace, schema: np.ndarray, run: SchemaRun) -> dict[str, np.ndarray]:
    matches, fitness = is_instance(trace.hosts, schema), trace.fitness[:-1]
    after = trace.parasitized_fitness
    own = (trace.parasites[:-1] == schema).all(axis=-1)
    state = SchemaState(
        instances=matches[:-1].sum(axis=1),
        total_fitness=(matches[:-1] * fitness).sum(axis=1),
        mean_fitness=fitness.mean(axis=1),
        improved=(own * trace.gains[:, 1]).sum(axis=1),
        improved_fitness=(own * trace.gains[:, 2]).sum(axis=1),
        selected_after=(is_instance(trace.parasitized, schema) * after).sum(axis=1)
        / after.mean(axis=1),
        survival=survival(schema, run.crossover_rate, run.mutation_rate),
    )
    return {"observed": matches[1:].sum(axis=1), **bounds(state)}
