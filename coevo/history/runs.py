"""From a run's settings to its history, for either engine."""

import json
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from coevo import __version__
from coevo.domains.worlds import open_world
from coevo.errors import InputError
from coevo.history.file import FORMAT_VERSION, History, digests
from coevo.history.identity import Run, identity
from coevo.lattice.run import SpatialRun
from coevo.lattice.user.code import UserCode


def execute(
    run: Run, watch: Callable[[Any], object] | None = None, objects: Mapping[str, Any] | None = None
) -> History:
    """Compute a history. `watch` sees a spatial run's world in every generation.

    `objects` are the things in memory that the settings name.
    """
    import numba

    attributes: dict[str, Any] = {"format_version": FORMAT_VERSION, **identity(run)}
    if isinstance(run, SpatialRun):
        with open_world(run, UserCode(objects)) as world:
            if taken := set(run.definition.measurements) & set(world.domain.variables):
                raise InputError(f"measurements: '{min(taken)}' is the name of an input")
            values = {"seed": run.seed, **world.evolve(watch)}
        if (last := world.last_generation) < run.generations:  # a watch has stopped it
            attributes |= identity(run.model_copy(update={"generations": last}))
        if world.domain.variables:
            attributes["variables"] = " ".join(world.domain.variables)
        if run.definition.measurements:
            attributes["measurements"] = " ".join(run.definition.measurements)
        if read := world.code.files.read:
            attributes["dependencies"] = json.dumps(read, sort_keys=True)
    else:
        from coevo.schema.recorder import record_seeds

        values = record_seeds(run)
    values = {"method": run.method, **values}
    attributes |= {
        **digests(run.engine, values, values),
        "coevo_version": __version__,
        "numpy_version": np.__version__,
        "numba_version": numba.__version__,
    }
    return History(values, attributes, run.recorded)


def warm_up(run: Run, objects: Mapping[str, Any] | None = None) -> None:
    """Compile the kernels that a run needs, by running its first generation."""
    if isinstance(run, SpatialRun):
        execute(run.model_copy(update={"generations": min(run.generations, 1)}), None, objects)
    else:
        execute(run.model_copy(update={"generations": 1, "seeds": 1}))
