"""Compile an engine by running it in miniature: `python -m coevo.pipeline.warm_up ENGINE`."""

import sys

from coevo.config.lattice import BUILT_IN, SpatialRun
from coevo.config.schema import SchemaRun
from coevo.history.runs import execute


def warm_up(engine: str) -> None:
    if engine == "schema":
        for problem in ("false_peaks", "traps", "cart_pole"):
            small = {"problem": problem, "length": 4, "generations": 1, "seeds": 1}
            execute(SchemaRun.checked({"method": "host_parasite", **small}))
        return
    for fitness in BUILT_IN["host_fitness"]:
        run = {
            "method": fitness,
            "seed": 0,
            "definition": {"host_fitness": fitness, "parasite_fitness": "own_host_error"},
            "problem": {"formula": "x", "variables": {"x": [0, 1, 0.5]}},
        }
        execute(SpatialRun.checked({**run, "lattice_size": 3, "generations": 1}))


if __name__ == "__main__":
    warm_up(sys.argv[1])
