"""A history in a few lines of text."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from coevo.domains.trees.run import TreeRun
from coevo.history.file import result_of
from coevo.history.identity import Run, run_from
from coevo.lattice.run import SpatialRun

if TYPE_CHECKING:
    import xarray as xr


LONGEST_HOST = 400


def describe_outcome(run: Run, history: Mapping[Any, Any]) -> str:
    """A few lines on how a history, or its values, ended."""
    value = {name: np.asarray(history[name]) for name in history}
    if not isinstance(run, SpatialRun):
        return _as_lines(_on_strings(value))
    return _as_lines(_on_lattice(run, value) if "success" in value else _of_game(value))


def describe_history(history: "xr.Dataset") -> str:
    """The outcome, with what was run, and a tree's formula."""
    run, seeds = run_from(history.attrs), history["seed"].values.ravel()
    span = f"seed {seeds[0]}" if len(seeds) == 1 else f"seeds {seeds[0]} to {seeds[-1]}"
    parts = [
        _as_lines({"method": f"{history['method'].item()}, {span}"}),
        describe_outcome(run, history),
    ]
    if formula := formula_of(run, history, which := result_of(history)):
        parts.append(_as_lines({f"{which} formula": formula}))
    return "\n".join(parts)


def formula_of(run: object, history: "xr.Dataset", which: Literal["final", "best"]) -> str | None:
    """One line for a host of this run, or None if its domain shows only the stored text."""
    if not isinstance(run, TreeRun):
        return None
    from coevo.history.host import Host

    return Host.from_history(history, which).describe()


def _on_strings(value: dict[str, np.ndarray]) -> dict[str, object]:
    found = value["evaluations_to_optimum"] >= 0
    best = value["best_ever"][value["best_ever_fitness"].argmax()]
    return {
        "outcome": f"optimum evaluated in {found.sum():,} of {found.size:,} run(s)",
        "generation": value["mean_fitness"].shape[1] - 1,
        "evaluations": f"{value['evaluations'].max():,} a run",
        "best fitness": f"{value['best_ever_fitness'].max():.6g}",
        "best string": "".join(map(str, best)),
    }


def _of_game(value: dict[str, np.ndarray]) -> dict[str, object]:
    of_hosts, of_parasites = value["host_payoff"][-1], value["parasite_payoff"][-1]
    return {
        "mean payoffs": f"hosts {of_hosts:.6g}, parasites {of_parasites:.6g}",
        "generation": len(value["host_payoff"]) - 1,
        "evaluations": f"{value['evaluations']:,}",
        "final host": _host(value, "final_host"),
    }


def _host(value: dict[str, np.ndarray], name: str) -> str:
    host = str(value[name])
    if len(host) > LONGEST_HOST:
        return host[:LONGEST_HOST].rpartition(" ")[0] + f" ... (whole in {name})"
    return host


def _on_lattice(run: SpatialRun, value: dict[str, np.ndarray]) -> dict[str, object]:
    is_best = result_of(value) == "best" and "best_found_host" in value

    def errors(*names: str) -> str:
        labels = ("final host", "best found", "constant", "linear")
        found = {label: value.get(name) for label, name in zip(labels, names, strict=True)}
        own = found.pop(labels[is_best])
        beside = [f"{label} {each:.6g}" for label, each in found.items() if each not in (None, own)]
        return f"{own:.6g}" + (f" ({', '.join(beside)})" if beside else "")

    wanted = "stable correct" if run.goal == "stable" else "correct"
    first = value["first_correct_generation"]
    fitnesses = ("final_true_fitness", "best_found_true_fitness", "constant_error", "linear_error")
    label, host = ("best host", "best_found_host") if is_best else ("final host", "final_host")
    lines: dict[str, object] = {
        "outcome": "success" if value["success"] else f"failure: no {wanted} host",
        "generation": len(value["best_size"]) - 1,
        "first correct": f"generation {first}" if first >= 0 else "never",
        "true fitness": errors(*fitnesses),
        "evaluations": f"{value['evaluations']:,}",
        "final size": f"{value['final_size']:,} {run.size_unit}".strip(),
        label: _host(value, host),
    }
    if "held_out_error" in value:
        models = ("", "best_found_", "constant_", "linear_")
        lines["held-out error"] = errors(*(f"{model}held_out_error" for model in models))
    if "monitored_problems" in value:
        lines["curves"] = f"from a sample of {value['monitored_problems']:,} problems"
    return lines


def _as_lines(lines: Mapping[str, object]) -> str:
    return "\n".join(f"{label:<16}{text}" for label, text in lines.items())
