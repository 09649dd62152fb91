"""Tidy data of a world in which Sim and Jun are right. Any of its facts can be changed."""

import json

import numpy as np
import xarray as xr
from planted import noise

SEEDS, NOW = np.arange(1000), np.arange(41)
# `finds` and `holds` are the chances from the fewest initial ones and from the most.
ALGORITHMS = {
    "sga": {"finds": (0.1, 0.9), "holds": (0.1, 0.3), "time": 900, "rise": 0, "fitness": 0.5},
    "host_parasite": {
        "finds": (0.9, 0.9),
        "holds": (0.8, 0.8),
        "time": 200,
        "rise": 8,
        "fitness": 0.7,
    },
    **{
        control: {"finds": (0.5, 0.5), "holds": (0, 0), "time": 900, "rise": 0, "fitness": 0.1}
        for control in ("random_search", "random_parasites", "sga_equal_cost")
    },
}
SETTINGS = {
    "problem": "false_peaks",
    "hosts": 20,
    "generations": 40,
    "length": 10,
    "sample_size": 3,
}
BOUNDS = [
    ("sga", "eq. 9", "all"),
    ("host_parasite", "corrected", "all"),
    *(("host_parasite", f"eq. {n}", g) for n in (9, 15, 16) for g in ("all", "parasites' own")),
]


def sim_jun(peaks=3, failing=(), **changes):
    runs = [_search(m, **row | changes.get(m, {})) for m, row in ALGORITHMS.items()]
    summary = xr.concat(runs, "method", data_vars="all").assign_coords(method=list(ALGORITHMS))
    summary = summary.assign(
        budget=4000, early_budget=1000, peaks_on_axis=peaks, peaks_by_flip=peaks
    )
    columns = dict(zip(("method", "bound", "group"), map(list, zip(*BOUNDS))))
    columns |= {"failures": [int(row in failing) for row in BOUNDS]}
    columns |= {"cases": [100] * len(BOUNDS), "largest_shortfall": [0.5] * len(BOUNDS)}
    bounds = xr.Dataset({name: ("row", values) for name, values in columns.items()})
    bounds = bounds.assign(schemata=9, populations=10).assign_coords(row=range(len(BOUNDS)))
    return {
        "bounds": bounds,
        **dict.fromkeys(("false_peaks", "cart_pole", "cart_pole_presence"), summary),
    }


def _search(method, finds, holds, time, rise, fitness, weights=5):
    luck = np.random.default_rng(list(method.encode())).random(len(SEEDS))
    ever = luck < np.linspace(*finds, len(SEEDS))
    start = 10 * noise("start")
    return xr.Dataset(
        {
            "settings": np.array(json.dumps(SETTINGS), object),
            "initial_ones": ("seed", np.linspace(0.4, 0.6, len(SEEDS))),
            "ever": ("seed", ever),
            "holds": ("seed", luck < np.linspace(*holds, len(SEEDS))),
            "evaluations_to_optimum": ("seed", np.where(ever, time * noise(method), -1)),
            "evaluations": ("generation", 100 * NOW),
            "first_instances": (("schema", "seed"), [start]),
            "last_instances": (("schema", "seed"), [(start + rise) * noise(method)]),
            "early_fitness": ("seed", fitness * noise(method)),
            "balances": ("seed", ever),
            "weights": ("seed", np.full(len(SEEDS), weights)),
        },
        {"seed": SEEDS, "generation": NOW, "schema": ["1**"]},
    )
