"""Where the package, its workflow and a user's files are."""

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


def portable_name(path: Path) -> str:
    """A name for `locate` that stays right when the working folder or coevo is moved."""
    folders = [folder for folder in (Path.cwd(), PROJECT) if path.is_relative_to(folder)]
    return (path.relative_to(folders[0]) if folders else path).as_posix()
