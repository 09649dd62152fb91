"""Digests of source files, which decide what is recompiled and what is rerun."""

import ast
import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from coevo.support.locations import PACKAGE, PROJECT
from coevo.support.writing import write_text

ENGINES = {
    "spatial": [
        "lattice",
        "domains",
        "support/lanes.py",
        "support/vector_code.py",
    ],
    "schema": ["schema"],
}
SHARED = ["support/jit.py", "history/runs.py"]
REMEMBERED_BYTES = 2**20  # a larger file is read again only if its size or time has changed
DATA_FILES = {
    PACKAGE / "config" / "published.py": [PROJECT / "config" / "published.yaml"],
    PACKAGE / "render" / "replication_report.py": [
        *PROJECT.glob("results/reference/*/*/claims.csv")
    ],
    PACKAGE / "render" / "pages.py": sorted((PACKAGE / "render" / "templates").glob("[!.]*")),
}


def digest_files(paths: Iterable[Path]) -> str:
    """A digest of the files' contents, whatever their folder or line endings."""
    files = [(path.absolute(), path.stat()) for path in paths]
    large = sum(status.st_size for _, status in files) > REMEMBERED_BYTES
    digest = _digest_contents if large else _digest_contents.__wrapped__
    return digest(tuple((path, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for path, s in files))


def digest_if_present(path: Path) -> str:
    return digest_files([path]) if path.is_file() else "missing"


@cache
def _digest_contents(versions: tuple[tuple[Path, int, int, int], ...]) -> str:
    digest = hashlib.sha256()
    for path, *_ in versions:
        with path.open("rb") as file:
            while lines := file.read(REMEMBERED_BYTES) + file.readline():
                digest.update(lines.replace(b"\r\n", b"\n"))
        digest.update(b"\0")
    return digest.hexdigest()[:16]


def digest_code(paths: Iterable[Path]) -> str:
    """A digest of what Python files do: not of their comments, docstrings or layout."""
    return hashlib.sha256("".join(map(_code, paths)).encode()).hexdigest()[:16]


def engine_files(engine: str) -> list[Path]:
    """Every source file that can change a history of this engine."""
    parts = [PACKAGE / part for part in (*SHARED, *ENGINES[engine])]
    # Editors leave hidden lock files beside an open source.
    return sorted(path for part in parts for path in [*part.rglob("[!.]*.py")] or [part])


@cache
def cache_folder(engine: str) -> Path:
    """For what is derived from an engine's sources, exactly as they are now."""
    base = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("coevo"))
    return base / f"{engine}-{digest_files([Path(__file__), *engine_files(engine)])}"


@cache
def engine_digest(engine: str) -> str:
    """Kept on disk, since parsing the sources would be a fifth of a short job."""
    kept = cache_folder(engine) / "digest.txt"
    with suppress(OSError):
        return kept.read_text()
    digest = digest_code(engine_files(engine))
    with suppress(OSError):
        write_text(kept, digest)
    return digest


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
    return digest_code(sorted(files)) + digest_files(data)


@cache
def _code(path: Path) -> str:
    return _spelled(ast.parse(path.read_bytes()))


def _spelled(node: object) -> str:
    """Like `ast.dump`, whose text differs between versions of Python."""
    if isinstance(node, list):
        return ",".join(filter(None, map(_spelled, node)))
    if not isinstance(node, ast.AST):
        return "" if node is None else ascii(node)
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return ""  # a docstring
    parts = (f"{name}={text}" for name, part in ast.iter_fields(node) if (text := _spelled(part)))
    return f"{type(node).__name__}({' '.join(parts)})"


@cache
def _imports(path: Path) -> list[str]:
    names = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith("coevo"):
            names += [str(node.module), *(f"{node.module}.{name.name}" for name in node.names)]
    return names
