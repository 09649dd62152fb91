"""Note the files that a user's Python opens, through an audit hook."""

import gc
import io
import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path

from platformdirs import user_cache_path

from coevo.support.locations import PACKAGE, portable_name
from coevo.support.sources import digest_if_present

SYSTEM_FOLDERS = ("/proc", "/sys", "/dev", "/etc", "/usr/share", "/usr/lib")
PACKAGE_FOLDERS = {"site-packages", "dist-packages"}
WRITING = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_logs: list["FileLog | None"] = [None]  # the last one hears of each file that is opened


class FileLog:
    """A file that the code writes, such as a log, is its output, even if it reads it too."""

    def __init__(self) -> None:
        self.read: dict[str, str] = {}  # the digest of each file, by name
        self.written: set[str] = set()
        self._seen: set[str] = set()

    @contextmanager
    def noting(self, ignored: Iterable[Path]) -> Iterator[None]:
        self._seen |= {portable_name(str(path.resolve())) for path in ignored}
        _install_hook()
        try:
            with listening(self):
                yield
        finally:
            _flush(self.written)

    def note(self, given: str, flags: int) -> None:
        if given.endswith(".pyc") and "__pycache__" in given:
            given = source_from_cache(given)
        if not is_users_file(given) or Path(given).is_dir():
            return
        name = portable_name(given)
        if flags & WRITING:
            self.note_writing(given)
            self.read.pop(name, None)
        elif name not in self._seen:
            self.read[name] = digest_if_present(Path(given))
        self._seen.add(name)

    def note_writing(self, given: str) -> None:
        """Called just before the file is opened."""
        self.written.add(given)


class UndoingFileLog(FileLog):
    """For a trial of the code: afterwards, the files that it wrote are as they were."""

    def __init__(self) -> None:
        super().__init__()
        self._before: dict[Path, bytes | None] = {}

    def note_writing(self, given: str) -> None:
        super().note_writing(given)
        if (path := Path(given).absolute()) not in self._before:
            self._before[path] = path.read_bytes() if path.is_file() else None

    def undo(self) -> None:
        for path, content in self._before.items():
            if path.is_file() and content is None:
                path.unlink()
            elif path.is_file() and content is not None:
                path.write_bytes(content)


@contextmanager
def listening(log: FileLog | None) -> Iterator[None]:
    _logs.append(log)
    try:
        yield
    finally:
        _logs.pop()


def is_users_file(name: str) -> bool:
    """Not a file of Python, of an installed package, of the system or of a cache."""
    if PACKAGE_FOLDERS.intersection(name.split(os.sep)) or ".nbi" in name or ".nbc" in name:  # noqa: PTH206
        return False
    return not os.path.realpath(name).startswith(_foreign_folders())


@cache
def _foreign_folders() -> tuple[str, ...]:
    library = Path(sysconfig.get_path("stdlib"))
    zipped = library.with_name(library.name.replace(".", "") + ".zip")
    folders = [library, PACKAGE, user_cache_path(), *map(Path, SYSTEM_FOLDERS)]
    folders += map(Path, filter(None, [os.getenv("NUMBA_CACHE_DIR")]))
    return (str(zipped.resolve()), *(f"{folder.resolve()}{os.sep}" for folder in folders))


def _flush(names: set[str]) -> None:
    """Python may drop the buffer of a file that is left open, and a job's exit always does."""
    for thing in gc.get_objects() if names else ():
        if issubclass(type(thing), io.IOBase):
            with suppress(ValueError):  # it is closed
                if str(getattr(thing, "name", None)) in names:
                    thing.flush()


@cache
def _install_hook() -> None:
    """An audit hook cannot be removed, so one serves every run."""

    def hook(event: str, arguments: tuple) -> None:
        if event == "open" and (log := _logs[-1]) and not isinstance(arguments[0], int):
            with listening(None):
                log.note(os.fsdecode(arguments[0]), arguments[2])

    sys.addaudithook(hook)
