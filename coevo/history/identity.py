"""What a history was computed from, and whether that still holds."""

import json
from collections.abc import Mapping
from typing import Any

from coevo.lattice.settings import SpatialRun
from coevo.schema.settings import SchemaRun
from coevo.support.locations import find_file, locate
from coevo.support.sources import digest_files, digest_if_present, engine_digest

Run = SpatialRun | SchemaRun


def identity(run: Run) -> dict[str, str]:
    """The attributes that are known before the run."""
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


def is_current(attributes: Mapping[str, Any], expected: Mapping[str, str]) -> bool:
    """Whether a history has the identity `expected`, and all that its run read is unchanged."""
    return expected.items() <= attributes.items() and not changed_dependencies(attributes)


def changed_dependencies(attributes: Mapping[str, Any]) -> list[str]:
    """The files that the user's code imported or read in a run, and that differ now."""
    read = json.loads(attributes.get("dependencies", "{}"))
    return [name for name, digest in read.items() if digest_if_present(locate(name)) != digest]
