"""The recipes of the runs, and whether each history was made from its own."""

import atexit
import os
import time
from pathlib import Path
from typing import NamedTuple

from coevo.history import preflight
from coevo.history.behaviour import behaviour
from coevo.history.file import read_attributes
from coevo.history.identity import Run, identity, is_current
from coevo.history.store import Store
from coevo.jobs.recipes import recipe_path, write_recipe


class Call(NamedTuple):
    """What kind of call of Snakemake this is."""

    executes: bool  # it is no dry run, nor a summary
    is_local: bool
    forces: bool


class Planner:
    def __init__(self, results: str, call: Call) -> None:
        self.store, self.call, self.started = Store(results), call, time.time()
        self.stored_since = self.started if call.forces else 0  # forcing takes nothing older
        self._behaviours: dict[Path, dict[str, str]] = {}  # by recipe
        self._wanted: dict[Path, dict[str, str]] = {}  # the identities of the histories to make
        if call.executes:
            atexit.register(self._restore_finished)  # Snakemake runs no handlers of a module

    def is_current(self, run: Run, path: Path) -> bool:
        """Write the run's recipe, and say whether the history at `path` was made from it."""
        expected = identity(run) | self._write_recipe(run)
        if path.exists():
            stored = read_attributes(path)
            if self.call.executes:
                if path.stat().st_mtime > self.started:  # by another machine's clock
                    os.utime(path, (1, 1))
                self.store.adopt(path, stored)
            if is_current(stored, expected):
                return True
        memory = preflight.memory(run)
        if self.call.executes and self.call.is_local:
            memory.check()
        self._wanted[path] = expected
        return False

    def _write_recipe(self, run: Run) -> dict[str, str]:
        """Once for all seeds. Returns how the user's code behaves."""
        if (path := recipe_of_run(run)) not in self._behaviours:
            self._behaviours[path] = behaviour(run)
            recipe = {
                "identity": _any_seed(run) | self._behaviours[path],
                "stored_since": self.stored_since,
                "planned": self.started,
            }
            if self.call.executes or not path.exists():
                write_recipe(path, recipe)
            else:  # a dry run renews it too, but jobs of another call may be reading it
                with path.open("a") as file:
                    file.write("\n")
        return self._behaviours[path]

    def _restore_finished(self) -> None:
        """When one run of a cluster job fails, Snakemake deletes its finished neighbours too."""
        for path, expected in self._wanted.items():
            if not path.exists():
                self.store.restore(expected, path, self.stored_since)


def recipe_of_run(run: Run) -> Path:
    return recipe_path(_any_seed(run))


def _any_seed(run: Run) -> dict[str, str]:
    return identity(run.model_copy(update={"seed": 0}) if run.engine == "spatial" else run)
