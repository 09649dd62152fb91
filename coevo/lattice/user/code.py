"""Load the files and objects that a run's settings name, and run them so that the run repeats."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import wraps
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from types import ModuleType
from typing import Any

from coevo.errors import InputError
from coevo.lattice.run import IN_MEMORY, SpatialRun
from coevo.lattice.user import seeding
from coevo.lattice.user.files import FileLog, is_users_file
from coevo.support.locations import find_file
from coevo.support.validation import unknown


class UserCode:
    """For one run. `objects` are the things in memory that its settings name."""

    def __init__(
        self,
        objects: Mapping[str, Any] | None = None,
        files: FileLog | None = None,
        observer: Callable[[Any], None] | None = None,
    ) -> None:
        self.objects, self.files, self.observer = objects or {}, files or FileLog(), observer
        self._modules: dict[str, ModuleType] = {}
        self._running = False

    def namespace(self, name: str) -> Mapping[str, Any]:
        """What a file defines, or an object's attributes."""
        if name.startswith(IN_MEMORY):
            thing = self.objects[name]
            return thing if isinstance(thing, Mapping) else dict(inspect.getmembers(thing))
        if name not in self._modules:
            self._modules[name] = _load(name)
        return vars(self._modules[name])

    def function(self, name: str) -> Callable[..., Any]:
        if name.startswith(IN_MEMORY):
            return self.objects[name]
        file, _, attribute = name.rpartition(":")
        namespace = self.namespace(file)
        if not callable(namespace.get(attribute)):
            defined = [key for key, value in namespace.items() if inspect.isfunction(value)]
            raise InputError(f"{file}: {unknown('function', attribute, defined)}")
        return namespace[attribute]

    def observed(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function, showing each result to the observer if there is one."""
        if not (observer := self.observer):
            return function

        @wraps(function)
        def call(*arguments: Any) -> Any:
            observer(result := function(*arguments))
            return result

        return call

    @contextmanager
    def running(self, run: SpatialRun) -> Iterator[None]:
        """Seed every generator, and note each file that is opened and that `run` does not name."""
        self._running = run.has_user_code
        with ExitStack() as contexts:
            if run.code_files:
                contexts.enter_context(fresh_imports())
            if run.has_user_code:
                contexts.enter_context(seeding.seeded(run.seed))
                contexts.enter_context(self.files.noting(map(find_file, run.files)))
            yield

    def start_generation(self, seed: int, generation: int) -> None:
        """Numba's generators cannot be saved, so an observer's draws are undone by seeding anew."""
        if self._running:
            seeding.seed_numba(seed, generation + 1)

    def generators_restored(self) -> AbstractContextManager[None]:
        return seeding.restored() if self._running else nullcontext()


def _load(name: str) -> ModuleType:
    """As a module that can be imported by name, which pickle and Numba's cache rely on."""
    from coevo.support.jit import caching  # planning imports this file, and not Numba

    path = find_file(name).resolve()
    loader = SourceFileLoader(f"_user_{path.stem}", str(path))
    module = sys.modules[loader.name] = module_from_spec(ModuleSpec(loader.name, loader))
    module.__file__ = str(path)
    sys.path.insert(0, str(path.parent))  # for its helpers, until `fresh_imports` ends
    try:
        with caching("spatial"):  # code that is cached under this name would break a plain import
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        place = f"{name}, line {lines[-1]}" if lines else name
        raise InputError(f"{place}: {type(error).__name__}: {error}") from error
    return module


@contextmanager
def fresh_imports() -> Iterator[None]:
    """Import the user's modules anew, since they may have been edited, and forget them after."""
    hidden, path, no_bytecode = take_users_modules(), sys.path[:], sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # bytecode misses an edit made within the same second
    invalidate_caches()
    try:
        yield
    finally:
        take_users_modules()
        sys.modules.update(hidden)
        sys.path[:], sys.dont_write_bytecode = path, no_bytecode


def take_users_modules() -> dict[str, Any]:
    modules = [item for item in sys.modules.copy().items() if inspect.ismodule(item[1])]
    files = {name: str(vars(module).get("__file__")) for name, module in modules}
    return {
        name: sys.modules.pop(name)
        for name, file in files.items()
        if "__main__" not in name and file.endswith(".py") and is_users_file(file)
    }
