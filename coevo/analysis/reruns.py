"""What the histories cannot tell: runs of their seeds and settings, watched or with one change."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import xarray as xr

from coevo.analysis.responses import Observer
from coevo.analysis.run_set import RunSet, stack
from coevo.config.in_memory import Planner
from coevo.history.file import opened, stored_settings
from coevo.history.runs import execute
from coevo.lattice.arena import Arena
from coevo.lattice.evolve import World

WATCHED_SEEDS, WATCHED_GENERATIONS = 30, 120
ENDING = ["success", "final_size", "final_true_fitness"]
UNTIL_CORRECT = {"stable_generations": 0}


def neighbours_error(arena: Arena) -> np.ndarray:
    """Symmetric parasite fitness (section 3.1): the mean error of the neighbourhood's hosts."""
    return arena.errors(arena.parasites[:, None], arena.neighbours).mean(axis=1)


def blind_luck(arena: Arena) -> np.ndarray:
    """Parasites replace each other as they do under selection, but whatever the hosts are."""
    return arena.rng.random(arena.cells)


DRIFT = {"parasite_fitness": None, "parasite_variation": "parasite_mutation"}
# The method that each watched arm starts from, and the roles that it changes.
ARMS: dict[str, tuple[str, dict[str, Any]]] = {
    "coevolution": ("coevolution", {}),
    "global_coevolution": ("global_coevolution", {}),
    "drifting_parasites": ("coevolution", DRIFT),
    "parasites_selected_at_random": ("coevolution", {"parasite_fitness": blind_luck}),
}


def rerun(runs: RunSet) -> xr.Dataset:
    """For these histories' seeds: the other reading of "stable", and symmetric parasite fitness.

    The first seeds are also run, and watched, in each of ARMS.
    """
    endings = [_by_seed(other_reading, each) for each in runs.paths.values()]
    parts = [stack(endings, "method", runs.paths)]
    if seeds := runs.paths.get("coevolution"):
        parts.append(_by_seed(symmetric, seeds))
    arms = {
        arm: _by_seed(partial(responses, roles=roles), chosen)
        for arm, (method, roles) in ARMS.items()
        if (chosen := dict(sorted(runs.paths.get(method, {}).items())[:WATCHED_SEEDS]))
    }
    if arms:
        parts.append(stack(list(arms.values()), "arm", arms))
    return xr.merge(parts, join="outer").assign_attrs(parts[0].attrs)


def join(part_paths: list[str]) -> xr.Dataset:
    # A part's encoding would cut the others' names to the length of its own.
    parts = (xr.load_dataset(path).drop_encoding() for path in part_paths)
    return xr.merge(parts, compat="no_conflicts", join="outer")


def other_reading(path: Path) -> xr.Dataset:
    """How a run ends if "stable" is read the other way, and whether it loses all correct hosts.

    The reading decides only when a run stops, so a run that had no correct host needs no replay.
    """
    with opened(path) as history:
        ending, first = history[ENDING].load(), int(history["first_correct_generation"])
        own = stored_settings(history)["stability"]
    reading = "age" if own == "lineage" else "lineage"
    present: list[bool] = []

    def watch(world: World) -> None:
        present.append(world.hosts.scoring.any_correct())

    if first >= 0:
        ending = _again(path, {}, watch, stability=reading)[ENDING]
    ending = ending.reset_coords(drop=True).drop_attrs().astype(float)
    lost = float(not all(present[first:])) if present else np.nan
    return ending.assign(correct_host_lost=lost).assign_attrs(own_reading=own, reading=reading)


def symmetric(path: Path) -> xr.Dataset:
    history = _again(path, {"parasite_fitness": neighbours_error}, None, **UNTIL_CORRECT)
    return xr.Dataset({"symmetric_discovery": float(history["first_correct_generation"])})


def responses(path: Path, roles: dict[str, Any]) -> xr.Dataset:
    _again(path, roles, observer := Observer(), WATCHED_GENERATIONS, **UNTIL_CORRECT)
    return observer.dataset()


def _again(
    path: Path,
    roles: dict[str, Any],
    watch: Callable[[World], None] | None,
    longest: float = np.inf,
    **changes: Any,
) -> xr.Dataset:
    with opened(path) as history:
        settings = stored_settings(history)
    del settings["method"]
    method, seed = settings.pop("definition"), settings.pop("seed")
    changes |= {"record": "summary", "generations": min(settings["generations"], longest)}
    planner = Planner(None, None, **settings | changes)
    return execute(planner.plan(method | roles, seed), watch, planner.objects).to_dataset()


def _by_seed(measure: Callable[[Path], xr.Dataset], paths: dict[int, Path]) -> xr.Dataset:
    return stack([measure(path) for path in paths.values()], "seed", paths)
