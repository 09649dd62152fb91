"""A history in a few lines of text."""

from collections.abc import Mapping
from typing import Any

import numpy as np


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
            "size": f"{value['final_size']:,}",
            "final host": host,
        }
        if "held_out_error" in value:
            lines["held-out error"] = f"{value['held_out_error']:.6g}"
    return "\n".join(f"{label:<16}{text}" for label, text in lines.items())
