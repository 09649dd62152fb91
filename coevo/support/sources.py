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
        "support/rows.py",
        "support/vector_code.py",
    ],
    "schema": ["schema"],
}
SHARED = ["support/jit.py", "history/runs.py"]
DISPLAY = "display"  # a domain's folder of this name shows hosts, and takes no part in a run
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
    """A digest of what a Python file does, or of what any other file holds."""
    if not path.is_file():
        return "missing"
    with suppress(SyntaxError, ValueError):  # loading the file will say what is wrong with it
        if path.suffix == ".py":
            return digest_code([path])
    return digest_files([path])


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
    """A digest of what Python files do: not of their comments, error messages or layout."""
    code = "".join(_parsed(path.read_bytes())[0] for path in paths)
    return hashlib.sha256(code.encode()).hexdigest()[:16]


def engine_files(engine: str) -> list[Path]:
    """Every source file that can change a history of this engine."""
    parts = [PACKAGE / part for part in (*SHARED, *ENGINES[engine])]
    # Editors leave hidden lock files beside an open source.
    files = (path for part in parts for path in [*part.rglob("[!.]*.py")] or [part])
    return sorted(path for path in files if path.parent.name != DISPLAY)


@cache
def cache_folder(name: str, *sources: Path) -> Path:
    """For what is derived from these sources, exactly as they are now."""
    base = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("coevo"))
    return base / f"{name}-{digest_files(sources)}"


@cache
def engine_digest(engine: str) -> str:
    return digest_code(engine_files(engine))


@cache
def digest_with_imports(source: Path) -> str:
    """The digest of a file, of all that it imports from coevo or from beside it, and their data."""
    files, waiting = {}, [source]
    while waiting:
        if (path := waiting.pop()) not in files and path.is_file():
            files[path] = digest_code([path]) + digest_files(DATA_FILES.get(path, []))
            for name in _parsed(path.read_bytes())[1]:
                folder = PACKAGE.parent if name.startswith("coevo.") else source.parent
                waiting.append(folder.joinpath(*name.split(".")).with_suffix(".py"))
    return hashlib.sha256("".join(sorted(files.values())).encode()).hexdigest()[:16]


@cache
def _parsed(source: bytes) -> tuple[str, list[str]]:
    """Kept on disk, since parsing would be a fifth of a short job, and a third of a plan."""
    kept = cache_folder("parsed", Path(__file__)) / hashlib.sha256(source).hexdigest()
    with suppress(OSError):
        digest, *imports = kept.read_text("utf-8").split()
        return digest, imports
    digest, imports = _parse(source)
    with suppress(OSError):
        write_text(kept, " ".join([digest, *imports]))
    return digest, imports


def _parse(source: bytes) -> tuple[str, list[str]]:
    """A digest of what the code does, and the modules that it may import."""
    imports: list[str] = []

    def spelled(node: object, in_raise: bool = False) -> str:
        """Like `ast.dump`, whose text differs between versions of Python."""
        match node:
            case list():
                return ",".join(filter(None, (spelled(each, in_raise) for each in node)))
            case ast.Expr(ast.Constant()) | None:  # a docstring
                return ""
            case ast.Constant(str()) if in_raise:
                return ""
            case ast.Import(names):
                imports.extend(alias.name for alias in names)
            case ast.ImportFrom(str(module), names):
                imports.extend([module, *(f"{module}.{alias.name}" for alias in names)])
        if not isinstance(node, ast.AST):
            return ascii(node)
        in_raise |= isinstance(node, ast.Raise)
        fields = ((name, spelled(part, in_raise)) for name, part in ast.iter_fields(node))
        return f"{type(node).__name__}({' '.join(f'{n}={text}' for n, text in fields if text)})"

    return hashlib.sha256(spelled(ast.parse(source)).encode()).hexdigest(), imports
