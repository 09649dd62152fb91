"""The job of a run."""

import sys
from pathlib import Path

from coevo.history.identity import run_from
from coevo.history.runs import execute
from coevo.history.store import Store
from coevo.history.summary import describe_outcome


def provide_history(identity: dict[str, str], results: str, output: str) -> str:
    store = Store(results)
    if store.restore(identity, Path(output)):
        return f"{output}: from the store"
    if not (run := run_from(identity)).files:
        # Numba imports SciPy's linear algebra if it can, which takes a quarter of a short job.
        sys.modules["scipy"] = None  # type: ignore[assignment]
    history = execute(run)
    store.add(history, Path(output))
    print(outcome := describe_outcome(history.values))
    _label, ending = outcome.splitlines()[0].split(maxsplit=1)
    return f"{output}: {ending.removeprefix('failure: ')}"  # the job itself has not failed
