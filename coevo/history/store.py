"""Every finished history, kept under a digest of what it was computed from.

A file in `runs/` is a hard link to its entry. Snakemake may delete or replace that file, and the
run comes back without being computed.
"""

import contextlib
import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from coevo.errors import InputError
from coevo.history.file import History, open_history, read_attributes
from coevo.history.identity import is_current
from coevo.support.writing import replacing

IDENTITY = ("engine", "settings", "engine_digest", "files_digest")
# What tells the histories of one identity apart, so that none replaces another.
VERSION = ("dependencies", "behaviour_digest", "data_digest", "other_digest")


class Store:
    def __init__(self, results: str | Path) -> None:
        self.results = Path(results)
        self.folder = self.results / "store"

    def add(self, history: History, path: Path) -> None:
        """Store a new history, and then put it at `path`."""
        entry = self._entry(history.attributes)
        history.write(entry)
        _link(entry, path)

    def adopt(self, path: Path, attributes: Mapping[str, Any]) -> None:
        """Store a history that came from elsewhere, before any job can replace it."""
        if not (entry := self._entry(attributes)).exists():
            _link(path, entry)

    def restore(self, identity: Mapping[str, str], path: Path, since: float = 0) -> bool:
        """Put the newest sound history with this identity at `path`, if one was stored `since`."""
        entries = self._entry(identity).parent.glob("[!.]*.nc")
        for stored, entry in sorted(((e.stat().st_mtime, e) for e in entries), reverse=True):
            try:
                if stored < since or not is_current(read_attributes(entry), identity):
                    continue
                open_history(entry)
            except InputError:  # damaged
                continue
            _link(entry, path)
            return True
        return False

    def unused(self) -> Iterator[Path]:
        """The entries that no file in `runs/` stands for."""
        histories = self.results.glob("runs/**/[!.]*.nc")
        used = {self._entry(read_attributes(path)) for path in histories}
        return (entry for entry in sorted(self.folder.glob("*/[!.]*.nc")) if entry not in used)

    def _entry(self, attributes: Mapping[str, Any]) -> Path:
        folder, name = (_digest([*map(attributes.get, keys)]) for keys in (IDENTITY, VERSION))
        return self.folder / folder / f"{name}.nc"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]


def _link(source: Path, target: Path) -> None:
    with replacing(target) as partial:
        # Links share one modification time, so a third would make another experiment look changed.
        if source.stat().st_nlink == 1:
            with contextlib.suppress(OSError):  # not every file system has links
                partial.hardlink_to(source)
        if not partial.exists():
            shutil.copyfile(source, partial)
