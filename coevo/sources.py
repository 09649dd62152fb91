"""Digests of source files, which decide what is recompiled and what is rerun."""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from coevo.locations import PACKAGE, PROJECT

DATA_FILES = {
    PACKAGE / "published.py": [PROJECT / "config" / "published.yaml"],
    PACKAGE / "render" / "pages.py": sorted((PACKAGE / "render" / "templates").glob("[!.]*.html")),
}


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


@cache
def module_digest(module: str) -> str:
    """The digest of a module, of all that it imports from coevo, and of the data they read."""
    files, waiting = set(), [module]
    while waiting:
        path = PACKAGE.parent.joinpath(*waiting.pop().split(".")).with_suffix(".py")
        if path not in files and path.is_file():
            files.add(path)
            waiting += _imports(path)
    data = [file for path in sorted(files) for file in DATA_FILES.get(path, [])]
    return digest_files([*sorted(files), *data])


@cache
def _imports(path: Path) -> list[str]:
    names = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith("coevo"):
            names += [str(node.module), *(f"{node.module}.{name.name}" for name in node.names)]
    return names
