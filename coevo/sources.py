"""Digests of source files, which decide what is recompiled and what is rerun."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from coevo.locations import PACKAGE


def digest_files(paths: Iterable[Path]) -> str:
    """A digest of the files' contents, whatever their folder or line endings."""
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.read_bytes().replace(b"\r\n", b"\n") + b"\0")
    return digest.hexdigest()[:16]


@cache
def engine_digest(engine: str) -> str:
    """The digest of every source file of the engine "spatial" or "schema"."""
    # Editors leave hidden lock files beside an open source.
    return digest_files([PACKAGE / "jit.py", *sorted((PACKAGE / engine).glob("[!.]*.py"))])
