"""Run one job of the workflow: `python -m coevo.pipeline.job LOG JOB [OUTPUT ...]`."""

import contextlib
import gc
import json
import os
import sys
import time
import traceback
from importlib import import_module
from pathlib import Path
from typing import Any

from coevo.errors import InputError


def run_engine(identity: dict[str, str], output: Path) -> None:
    from coevo.history.identity import run_from
    from coevo.history.runs import execute
    from coevo.history.summary import describe_outcome

    history = execute(run_from(identity))
    history.write(output)
    print(describe_outcome(history.values))


def run_step(job: dict[str, Any], outputs: list[Path]) -> None:
    from coevo.analysis.run_set import RunSet
    from coevo.pipeline.storage import load, save

    module, name = job["function"].split(":")
    arguments = {**load(job["inputs"]), **job["arguments"]}
    if job["runs"]:
        arguments["runs"] = RunSet(*job["runs"])
    save(getattr(import_module(f"coevo.{module}"), name)(**arguments), outputs)


def main(log: str, description: str, *outputs: str) -> int:
    job, start = json.loads(description), time.perf_counter()
    # A full collection walks all of Numba's or matplotlib's objects, and finds nothing.
    gc.set_threshold(100_000)
    with Path(log).open("w", encoding="utf-8") as file, contextlib.redirect_stdout(file):
        try:
            if "engine" in job:
                run_engine(job, Path(outputs[0]))
            else:
                run_step(job, [Path(output) for output in outputs])
        except Exception as error:
            message = f"{error}\n" if isinstance(error, InputError) else traceback.format_exc()
            sys.stderr.write(message)
            file.write(message)
            return 1
        print(f"{'seconds':<16}{time.perf_counter() - start:.2f}")
    return 0


if __name__ == "__main__":
    status = main(*sys.argv[1:])
    sys.stderr.flush()
    os._exit(status)  # every file is closed, and an orderly exit would take a tenth of a second
