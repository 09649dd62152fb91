"""Tidy data of a world in which Sim and Jun are right. Any of its facts can be changed."""

import json

import numpy as np
import xarray as xr
from planted import noise

from coevo.analysis.schema_outcomes import EARLY_GENERATIONS, PARTS_OF_RUN
from coevo.analysis.theorems import OWN, SHORTS, short_kind

SEEDS, NOW = np.arange(1000), np.arange(41)
# `finds` and `holds` are the chances from the fewest initial ones and from the most.
CONTROL = {"finds": (0.5, 0.5), "holds": (0, 0), "time": 700, "rise": 0, "fitness": 0.1}
ALGORITHMS = {
    "sga": {"finds": (0.1, 0.9), "holds": (0.1, 0.3), "time": 900, "rise": 0, "fitness": 0.5},
    "host_parasite": {
        "finds": (0.9, 0.9),
        "holds": (0.8, 0.8),
        "time": 90,
        "rise": 8,
        "fitness": 0.7,
    },
    "sga_equal_cost": CONTROL | {"holds": (0.6, 0.6)},
    "random_search": CONTROL,
    "random_parasites": CONTROL,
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
    *(("host_parasite", f"eq. {n}", g) for n in (9, 15, 16) for g in ("all", OWN)),
]


def sim_jun(peaks=3, failing=(), failing_order=8, gains=(1, 1), **changes):
    """`gains` are the instances that parasitizing adds: to its own schemata, and to short ones."""
    runs = [_search(m, **row | changes.get(m, {})) for m, row in ALGORITHMS.items()]
    summary = xr.concat(runs, "method", data_vars="all").assign_coords(method=list(ALGORITHMS))
    summary = summary.assign(
        budget=4000, early_budget=50 * summary["early"], peaks_on_axis=peaks, peaks_by_flip=peaks
    )
    return {
        "bounds": _bounds(failing, failing_order, gains),
        **dict.fromkeys(("false_peaks", "cart_pole", "cart_pole_presence"), summary),
    }


def _bounds(failing, failing_order, gains):
    columns = dict(zip(("method", "bound", "group"), map(list, zip(*BOUNDS))))
    columns["failures"] = [int(row in failing) for row in BOUNDS]
    bounds = xr.Dataset(
        {name: ("row", values) for name, values in columns.items()},
        {
            "row": range(len(BOUNDS)),
            "order": range(1, 11),
            "seed": SEEDS,
            "kind": [OWN, *map(short_kind, SHORTS)],
        },
    )
    failures, unaided = bounds["failures"], xr.DataArray(5 * noise("unaided"), dims="seed")
    added = np.outer(noise("aided"), [gains[0], *[gains[1]] * len(SHORTS)])
    return bounds.assign(
        cases=100 + 0 * failures,
        total_shortfall=0.5 * failures,
        largest_shortfall=0.5 * failures,
        cases_by_order=10 + 0 * failures * bounds["order"],
        failures_by_order=failures * (bounds["order"] == failing_order),
        case_distance=("case", [-0.5, 1.5, 2]),
        aided=unaided + xr.DataArray(added, dims=("seed", "kind")),
        unaided=unaided,
        schemata=9,
        populations=10,
    )


def _search(method, finds, holds, time, rise, fitness, weights=5, holds_early=None):
    luck = SEEDS * 0.618034 % 1  # so even that equal chances give equal rates
    ever, held = (luck < np.linspace(*chances, len(SEEDS)) for chances in (finds, holds))
    early = held if holds_early is None else luck < holds_early
    start = 10 * noise("start")
    return xr.Dataset(
        {
            "settings": np.array(json.dumps(SETTINGS), object),
            "initial_ones": ("seed", np.linspace(0.4, 0.6, len(SEEDS))),
            "ever": ("seed", ever),
            "holds": ("seed", held),
            "holds_after": (("part", "seed"), [early, held, held, held]),
            "holds_with_elite": ("seed", ever),
            "evaluations_to_optimum": ("seed", np.where(ever, time * noise(method), -1)),
            "evaluations": ("generation", 100 * NOW),
            "first_instances": (("schema", "seed"), [start]),
            "last_instances": (("schema", "seed"), [(start + rise) * noise(method)]),
            "early_fitness": (("early", "seed"), [fitness * noise(method)] * 3),
            "balances": ("seed", ever),
            "weights": ("seed", np.full(len(SEEDS), weights)),
        },
        {
            "seed": SEEDS,
            "generation": NOW,
            "schema": ["1**"],
            "part": list(PARTS_OF_RUN),
            "early": list(EARLY_GENERATIONS),
        },
    )
