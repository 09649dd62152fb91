"""Where the package, its workflow and a user's files are."""

from pathlib import Path

from coevo.errors import InputError

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the workflow inside the package; a checkout keeps it alongside.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parent


def find_file(name: str) -> Path:
    """A file that the config names: in the working folder, or else shipped with coevo."""
    for path in (Path(name).expanduser(), PROJECT / name):
        if path.is_file():
            return path
    raise InputError(f"{name}: no such file (paths start from the working folder, {Path.cwd()})")
