"""What a history was computed from, and whether that still holds."""

import json
from collections.abc import Mapping
from typing import Any

from coevo.domains.catalogue import classes_for
from coevo.lattice.run import SpatialRun
from coevo.schema.settings import SchemaRun
from coevo.support.locations import find_file, locate
from coevo.support.sources import digest_files, digest_if_present, engine_digest

Run = SpatialRun | SchemaRun


def identity(run: Run) -> dict[str, str]:
    """The attributes of a history that follow from its settings, without running anything."""
    return {
        "engine": run.engine,
        "settings": run.model_dump_json(),
        "engine_digest": engine_digest(run.engine),
        "files_digest": " ".join(digest_if_present(find_file(name)) for name in run.files),
    }


def run_from(attributes: Mapping[str, Any]) -> Run:
    """The run that an identity, or the attributes of any version's history, describe."""
    settings = json.loads(attributes["settings"])
    if attributes["engine"] == "schema":
        return SchemaRun.stored(settings)
    run, source = classes_for(settings["problem"])
    return run.stored(settings | {"problem": source.stored(settings["problem"])})


def is_current(attributes: Mapping[str, Any], expected: Mapping[str, str]) -> bool:
    """Whether a history has the attributes `expected`, and all that its run read is unchanged."""
    return expected.items() <= attributes.items() and not _changed_dependencies(attributes)


def changed_files(attributes: Mapping[str, Any]) -> list[str]:
    """The user's files that may differ from those that a history of any version was made with."""
    run = run_from(attributes)
    with_comments = digest_files(map(find_file, run.files))  # as before coevo 0.3
    same = attributes["files_digest"] in (identity(run)["files_digest"], with_comments)
    return _changed_dependencies(attributes) + ([] if same else list(run.files))


def _changed_dependencies(attributes: Mapping[str, Any]) -> list[str]:
    """Of the files that the user's code imported or read, and that no setting names."""

    def differs(name: str, digest: str) -> bool:
        path = locate(name)
        return digest != digest_if_present(path) and not (
            path.is_file() and digest == digest_files([path])
        )

    read = json.loads(attributes.get("dependencies", "{}"))
    return [name for name, digest in read.items() if differs(name, digest)]
