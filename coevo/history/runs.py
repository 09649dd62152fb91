"""From a run's settings to its history, for either engine."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from coevo import __version__
from coevo.config.lattice import SpatialRun
from coevo.config.schema import SchemaRun
from coevo.history.file import FORMAT_VERSION, History, data_digest, read_attributes
from coevo.support.locations import find_file
from coevo.support.sources import digest_files, engine_digest

Run = SpatialRun | SchemaRun


def identity(run: Run) -> dict[str, str]:
    """The attributes that say what a history was computed from."""
    return {
        "engine": run.engine,
        "settings": run.model_dump_json(),
        "engine_digest": engine_digest(run.engine),
        "files_digest": digest_files(map(find_file, run.files)),
    }


def run_from(attributes: Mapping[str, Any]) -> Run:
    """The run that an identity, or a history's attributes, describe."""
    kind = SpatialRun if attributes["engine"] == "spatial" else SchemaRun
    return kind.checked(json.loads(attributes["settings"]))


def is_current(path: Path, expected: Mapping[str, str]) -> bool:
    """Whether the history at `path` has the identity `expected`."""
    return expected.items() <= read_attributes(path).items()


def execute(run: Run, watch: Callable[[Any], object] | None = None) -> History:
    """Compute a history. `watch` sees a spatial run's world in every generation."""
    import numba

    attributes: dict[str, Any] = {"format_version": FORMAT_VERSION, **identity(run)}
    if isinstance(run, SpatialRun):
        from coevo.lattice.evolve import World

        world = World(run)
        values = {"seed": run.seed, **world.evolve(watch)}
        attributes["variables"] = " ".join(world.problems.variables)
    else:
        from coevo.schema.recorder import record_seeds

        values = record_seeds(run)
    attributes |= {
        "data_digest": data_digest(run.engine, values),
        "coevo_version": __version__,
        "numpy_version": np.__version__,
        "numba_version": numba.__version__,
    }
    return History({"method": run.method, **values}, attributes)


def describe_outcome(history: Mapping[Any, Any], longest_host: int = 400) -> str:
    """A few lines on how a history, or its values, ended."""
    value = {name: np.asarray(history[name]) for name in history}
    if "final_host" not in value:
        found = value["evaluations_to_optimum"] >= 0
        best = value["best_ever"][value["best_ever_fitness"].argmax()]
        lines = {
            "outcome": f"optimum evaluated in {found.sum():,} of {found.size:,} run(s)",
            "generation": value["mean_fitness"].shape[1] - 1,
            "evaluations": f"{value['evaluations'].max():,} a run",
            "best fitness": f"{value['best_ever_fitness'].max():.6g}",
            "best string": "".join(map(str, best)),
        }
    else:
        host, first = str(value["final_host"]), value["first_correct_generation"]
        if len(host) > longest_host:
            host = host[:longest_host].rpartition(" ")[0] + " ... (whole in final_host)"
        lines = {
            "outcome": "success" if value["success"] else "failure: no stable correct host",
            "generation": len(value["best_size"]) - 1,
            "first correct": f"generation {first}" if first >= 0 else "never",
            "true fitness": f"{value['final_true_fitness']:.6g}",
            "evaluations": f"{value['evaluations']:,}",
            "size": f"{value['final_size']:,} nodes",
            "final host": host,
        }
        if "held_out_error" in value:
            lines["held-out error"] = f"{value['held_out_error']:.6g}"
    return "\n".join(f"{label:<16}{text}" for label, text in lines.items())
