"""What a user's code does in a short trial run.

The code may depend on anything: a database, an environment variable, another program. No list of
files covers that, but a change in any of them shows in what its functions return.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from typing import Any

import numpy as np

from coevo.domains.worlds import open_world
from coevo.errors import InputError
from coevo.history.identity import Run
from coevo.lattice.run import SpatialRun
from coevo.lattice.user.code import UserCode
from coevo.lattice.user.files import UndoingFileLog
from coevo.support.memory import BeyondMemory

TRIAL_GENERATIONS = 10


def behaviour(run: Run) -> dict[str, str]:
    """The attribute that a history of this run must have; none if it has no user's code."""
    if not (isinstance(run, SpatialRun) and run.has_user_code):
        return {}
    trials = [_trial(run) for _ in range(2 if run.definition.measurements else 1)]
    # A measurement that differs between two trials, as a clock does, shows no change.
    repeating = [digest for digest in trials[0] if digest in trials[-1]]
    return {"behaviour_digest": hashlib.sha256(b"".join(repeating)).hexdigest()[:16]}


@contextmanager
def on_trial(observer: Callable[[Any], None] | None = None) -> Iterator[UserCode]:
    """For running a user's code so that it prints nothing, and leaves its files as they were."""
    files = UndoingFileLog()
    try:
        with redirect_stdout(StringIO()):
            yield UserCode(None, files, observer)
    finally:
        files.undo()


def _trial(run: SpatialRun) -> list[bytes]:
    """Digests of what the method and the domain return with seed 0, and of each measurement."""
    results, measured = hashlib.sha256(), dict.fromkeys(run.definition.measurements, b"")

    def observe(result: Any) -> None:
        results.update(_rounded(result))

    try:
        with (
            on_trial(observe) as code,
            open_world(run.model_copy(update={"seed": 0}), code) as world,
        ):
            world.observe(None)
            for _ in range(min(TRIAL_GENERATIONS, run.generations)):
                world.breed()
                world.observe(None)
            world.host()
            measured = {name: _rounded(world.recorder.curves[name]) for name in measured}
    except Exception as error:
        if isinstance(error, InputError) and not isinstance(error, BeyondMemory):
            raise
        observe(type(error).__name__)  # other seeds may work, and this one's job will report it
    return [results.digest(), *(name.encode() + values for name, values in measured.items())]


def _rounded(result: Any) -> bytes:
    """To single precision, since the last bits of a function such as exp differ between CPUs."""
    if isinstance(result, tuple | list):
        return b"".join(map(_rounded, result))
    array = np.asarray(result)
    if array.dtype.kind != "f":
        return repr(array.tolist()).encode() if array.dtype.hasobject else array.tobytes()
    mantissas, exponents = np.frexp(np.where(np.isnan(array), np.nan, array))
    return np.asarray(mantissas, np.float32).tobytes() + np.asarray(exponents).tobytes()
