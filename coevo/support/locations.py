"""Where the package, its workflow and a user's files are."""

import os
from pathlib import Path

from coevo.errors import InputError

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the workflow inside the package; a checkout keeps it alongside.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parent


def locate(name: str) -> Path:
    """Where a named file is: in the working folder, or else shipped with coevo."""
    path = Path(name).expanduser()
    return PROJECT / name if not path.is_file() and (PROJECT / name).is_file() else path


def find_file(name: str) -> Path:
    if not (path := locate(name)).is_file():
        raise InputError(
            f"{name}: no such file (paths start from the working folder, {Path.cwd()})"
        )
    return path


def portable_name(given: str) -> str:
    """A name for `locate` under which a copy of the working folder, or of coevo, finds its own."""
    path = Path(os.path.normpath(Path(given).absolute()))  # a link is followed anew each time
    for folder in (Path.cwd(), PROJECT):
        if path.is_relative_to(folder):
            return path.relative_to(folder).as_posix()
    moves_along = path.suffix == ".py" or not Path(given).is_absolute()
    return os.path.relpath(path) if moves_along else path.as_posix()
