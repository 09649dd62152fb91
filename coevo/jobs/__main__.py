"""Run one job of the workflow: `python -m coevo.jobs`, with the names of its files on stdin."""

import contextlib
import json
import os
import sys
import time
import traceback
from pathlib import Path
from typing import Any

from coevo.errors import InputError
from coevo.jobs.console import FAILED
from coevo.support.process import collect_rarely


def perform(recipe: dict[str, Any], results: str, inputs: dict, outputs: list[str]) -> str:
    """Do the job, and return its line for the console. A run never imports xarray."""
    if "identity" in recipe:
        from coevo.jobs.running import provide_history

        return provide_history(recipe["identity"], recipe["stored_since"], results, *outputs)
    from coevo.jobs.calling import call_function

    return call_function(recipe["function"], recipe["arguments"], inputs, outputs)


def main(recipe: str, results: str, inputs: dict, outputs: list[str]) -> int:
    start, content = time.perf_counter(), json.loads(Path(recipe).read_bytes())
    collect_rarely()
    name = os.path.relpath(outputs[0], results) if outputs else content["function"].split(":")[1]
    log = Path(results, "logs", name).with_suffix(".log")
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("w", encoding="utf-8") as file, contextlib.redirect_stdout(file):
        try:
            line = perform(content, results, inputs, outputs)
            line, status = f"{line} ({time.perf_counter() - start:.1f} s)\n", 0
        except Exception as error:
            line = f"{error}\n" if isinstance(error, InputError) else traceback.format_exc()
            line, status = FAILED + line, 1
        sys.stderr.write(line)
        file.write(line)
    return status


if __name__ == "__main__":
    status = main(**json.load(sys.stdin))
    sys.stderr.flush()
    os._exit(status)  # every file is closed, and an orderly exit would take a tenth of a second
