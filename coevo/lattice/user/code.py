"""Run a user's Python so that the run repeats, and note every file that it depends on."""

import gc
import inspect
import io
import os
import random
import runpy
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache, partial
from importlib import invalidate_caches
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from coevo.errors import InputError
from coevo.lattice.settings import IN_MEMORY, SpatialRun
from coevo.support.jit import allocating_kernel
from coevo.support.locations import PACKAGE, find_file, portable_name
from coevo.support.sources import digest_if_present
from coevo.support.validation import unknown

SYSTEM_FOLDERS = ("/proc", "/sys", "/dev", "/etc", "/usr/share", "/usr/lib")
PACKAGE_FOLDERS = {"site-packages", "dist-packages"}
_listeners: list[Callable[[str, int], None] | None] = [None]  # the last one hears of each open


class UserCode:
    """The files and objects that one run's settings name."""

    def __init__(self, objects: Mapping[str, Any] | None = None) -> None:
        self.objects = objects or {}
        self.dependencies: dict[str, str] = {}  # the digest of each other file read, by name
        self._namespaces: dict[str, dict[str, Any]] = {}
        self._ignored: set[Path] = set()
        self._written: set[str] = set()
        self._running = False

    def namespace(self, name: str) -> Mapping[str, Any]:
        """What a file defines, or an object's attributes."""
        if name.startswith(IN_MEMORY):
            thing = self.objects[name]
            return thing if isinstance(thing, Mapping) else dict(inspect.getmembers(thing))
        if name not in self._namespaces:
            path = find_file(name).resolve()
            sys.path.insert(0, str(path.parent))  # for its helpers; `running` takes it off again
            try:
                self._namespaces[name] = runpy.run_path(str(path))
            except Exception as error:
                frames = traceback.extract_tb(error.__traceback__)
                lines = [frame.lineno for frame in frames if frame.filename == str(path)]
                place = f"{name}, line {lines[-1]}" if lines else name
                raise InputError(f"{place}: {type(error).__name__}: {error}") from error
        return self._namespaces[name]

    def function(self, name: str) -> Callable[..., Any]:
        if name.startswith(IN_MEMORY):
            return self.objects[name]
        file, _, attribute = name.rpartition(":")
        namespace = self.namespace(file)
        if not callable(namespace.get(attribute)):
            defined = [key for key, value in namespace.items() if inspect.isfunction(value)]
            raise InputError(f"{file}: {unknown('function', attribute, defined)}")
        return namespace[attribute]

    @contextmanager
    def running(self, run: SpatialRun) -> Iterator[None]:
        """Seed every generator, and note each file that is opened and that `run` does not name."""
        self._running = bool(run.definition.own_functions or run.own_domain)
        if not self._running:
            yield
            return
        self._ignored = {find_file(name).resolve() for name in run.files}
        _install_hook()
        with (
            self.generators_restored(),
            _seeded(run.seed),
            _own_imports() if run.code_files else nullcontext(),
            _listening(self._note),
        ):
            try:
                yield
            finally:
                _flush(self._written)

    def paused(self) -> AbstractContextManager[None]:
        """A context whose files the run does not depend on."""
        return _listening(None)

    @contextmanager
    def generators_restored(self) -> Iterator[None]:
        if not self._running:
            yield
            return
        states = np.random.get_state(), random.getstate()  # noqa: NPY002
        try:
            yield
        finally:
            np.random.set_state(states[0])  # noqa: NPY002
            random.setstate(states[1])

    def _note(self, name: str, flags: int) -> None:
        is_bytecode = name.endswith(".pyc") and "__pycache__" in name
        path = Path(source_from_cache(name) if is_bytecode else name).resolve()
        if path not in self._ignored and _is_users(path) and not path.is_dir():
            self._ignored.add(path)
            if flags & os.O_WRONLY or flags & (os.O_TRUNC | os.O_EXCL):
                self._written.add(name)
                return  # the code's own output, such as a log
            self.dependencies[portable_name(path)] = digest_if_present(path)


class Parameters:
    """Keyword arguments from the config, each for the functions that take it."""

    def __init__(self, values: Mapping[str, Any], code: UserCode) -> None:
        self.values = {
            key: code.objects.get(value, value) if isinstance(value, str) else value
            for key, value in values.items()
        }
        self.unused = set(values)

    def bind(
        self, function: Callable[..., Any], positional: int, **offered: Any
    ) -> Callable[..., Any]:
        """The first so many arguments are the caller's, whatever their names."""
        arguments = list(inspect.signature(function).parameters.values())
        takes_any = any(each.kind == each.VAR_KEYWORD for each in arguments)
        taken = {each.name for each in arguments[:positional] if each.kind <= each.VAR_POSITIONAL}
        accepted = {each.name for each in arguments} - taken
        given = {
            key: value
            for key, value in self.values.items()
            if key in accepted or (takes_any and key not in taken)
        }
        self.unused -= set(given)
        return partial(function, **given, **{k: v for k, v in offered.items() if k in accepted})

    def refuse_unused(self, owner: str) -> None:
        if self.unused:
            raise InputError(f"parameters: no function of the {owner} takes '{min(self.unused)}'")


def _flush(names: set[str]) -> None:
    """Python may drop the buffer of a file that is left open, and a job's exit always does."""
    for thing in gc.get_objects() if names else ():
        if issubclass(type(thing), io.IOBase):
            with suppress(ValueError):  # it is closed
                if str(getattr(thing, "name", None)) in names:
                    thing.flush()


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Seed the global generators, and the entropy behind an unseeded `default_rng()`."""
    random.seed(seed)
    np.random.seed(divmod(seed, 2**32))  # noqa: NPY002
    _seed_numba(random.getrandbits(32))
    module: Any = np.random.bit_generator
    entropy, module.randbits = module.randbits, random.getrandbits
    try:
        yield
    finally:
        module.randbits = entropy


@allocating_kernel
def _seed_numba(seed: int) -> None:
    """A user's compiled functions have generators of their own."""
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002


@contextmanager
def _own_imports() -> Iterator[None]:
    """Import the user's modules anew, since they may have been edited, and forget them after."""
    hidden, path, no_bytecode = _take_users_modules(), sys.path[:], sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # bytecode misses an edit made within the same second
    invalidate_caches()
    try:
        yield
    finally:
        _take_users_modules()
        sys.modules.update(hidden)
        sys.path[:], sys.dont_write_bytecode = path, no_bytecode


def _take_users_modules() -> dict[str, Any]:
    modules = [item for item in sys.modules.copy().items() if inspect.ismodule(item[1])]
    files = {name: str(vars(module).get("__file__")) for name, module in modules}
    return {
        name: sys.modules.pop(name)
        for name, file in files.items()
        if "__main__" not in name and file.endswith(".py") and _is_users_module(file)
    }


@cache
def _is_users_module(file: str) -> bool:
    return "-packages" not in file and _is_users(Path(file).resolve())


def _is_users(path: Path) -> bool:
    """Not a file of Python, of an installed package, of the system or of a cache."""
    if PACKAGE_FOLDERS.intersection(path.parts) or path.suffix in (".nbi", ".nbc"):
        return False
    return not any(map(path.is_relative_to, _foreign_folders()))


@cache
def _foreign_folders() -> list[Path]:
    library = Path(sysconfig.get_path("stdlib"))
    zipped = library.with_name(library.name.replace(".", "") + ".zip")
    folders: list[Any] = [library, zipped, PACKAGE, user_cache_path(), *SYSTEM_FOLDERS]
    return [Path(folder).resolve() for folder in folders]


@contextmanager
def _listening(listener: Callable[[str, int], None] | None) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.pop()


@cache
def _install_hook() -> None:
    """An audit hook cannot be removed, so one serves every run."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and (listener := _listeners[-1]) and not isinstance(arguments[0], int):
            with _listening(None):
                listener(os.fsdecode(arguments[0]), arguments[2])

    sys.addaudithook(hook)
