"""The job of a run."""

import fcntl
from contextlib import suppress
from pathlib import Path

from coevo.errors import InputError
from coevo.history.identity import Run, identity, run_from
from coevo.history.runs import execute, warm_up
from coevo.history.store import Store
from coevo.history.summary import describe_outcome
from coevo.support.process import hide_scipy


def provide_history(planned: dict[str, str], stored_since: float, results: str, output: str) -> str:
    """Compute the history, unless the store got the same one after the time `stored_since`."""
    run, store, path = run_from(planned), Store(results), Path(output)
    if run.engine == "spatial":
        run = run.model_copy(update={"seed": int(path.stem)})
    expected = planned | {"settings": run.model_dump_json()}
    if not identity(run).items() <= expected.items():
        files = " or ".join([*run.files, "coevo's engine"])
        raise InputError(f"{output}: {files} changed while the workflow ran; run it again")
    if store.restore(expected, path, stored_since):
        return f"{output}: from the store"
    if not run.files:
        hide_scipy()
    _wait_for_kernels(run)
    history = execute(run)
    history.attributes.update(expected)
    store.add(history, path)
    print(outcome := describe_outcome(run, history.values))
    ending = " ".join(outcome.splitlines()[0].split()).removeprefix("outcome ")
    return f"{output}: {ending.removeprefix('failure: ')}"  # the job itself has not failed


def _wait_for_kernels(run: Run) -> None:
    """The first job on a kind of CPU compiles, and the others wait instead of doing the same."""
    from coevo.support.jit import compiled_folder

    if run.has_user_code or not (folder := compiled_folder(run.engine)):
        return  # the trial of a user's code has compiled what it needs
    with suppress(OSError), (folder / f"{type(run).__name__}.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not Path(lock.name).stat().st_size:
            warm_up(run)
            lock.write("compiled")
