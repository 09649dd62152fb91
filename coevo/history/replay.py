"""Run a history again, to see what it did not record."""

import json
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from coevo.errors import InputError
from coevo.history.identity import changed_files, run_from
from coevo.history.runs import execute
from coevo.lattice.run import IN_MEMORY
from coevo.support.progress import progress

if TYPE_CHECKING:
    from coevo.lattice.evolve import Watch


def replay(attributes: Mapping[str, Any], watch: "Watch") -> None:
    """Show `watch` the run that a history's attributes describe, or say why that cannot be."""
    if attributes["engine"] != "spatial":
        raise InputError("only a run on the lattice can be replayed")
    if lost := re.findall(rf'"{IN_MEMORY}((?:[^"\\]|\\.)*)"', attributes["settings"]):
        things = "; ".join(json.loads(f'"{name}"') for name in lost)
        raise InputError(
            f"this history cannot be replayed, since things in memory made it ({things}). "
            "Put them in files, or give coevo.descent the arguments of coevo.run in its place."
        )
    run = run_from(attributes)
    with progress(run.generations + 1, "generation") as step:
        replayed = execute(run, lambda world: (watch(world), step()))
    if replayed.attributes["data_digest"] != attributes["data_digest"]:
        engine = f"the engine (it was coevo {attributes['coevo_version']})"
        others = f"{engine}, or something that your code reads," if run.has_user_code else engine
        cause = " or ".join(changed_files(attributes)) or others
        raise InputError(f"the replay differs from the history, because {cause} has changed")
