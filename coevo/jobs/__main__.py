"""Run one job of the workflow: `python -m coevo.jobs LOG`, with its description on stdin."""

import contextlib
import json
import os
import sys
import time
import traceback
from pathlib import Path
from typing import Any

from coevo.errors import InputError
from coevo.support.collector import collect_rarely


def perform(job: dict[str, Any]) -> str:
    """Do the job, and return its line for the console. A run never imports xarray."""
    if "identity" in job:
        from coevo.jobs.running import provide_history

        return provide_history(**job)
    from coevo.jobs.calling import call_function

    return call_function(**job)


def main(log: str) -> int:
    start = time.perf_counter()
    collect_rarely()
    with Path(log).open("w", encoding="utf-8") as file, contextlib.redirect_stdout(file):
        try:
            line = perform(json.load(sys.stdin))
            line, status = f"{line} ({time.perf_counter() - start:.1f} s)\n", 0
        except Exception as error:
            line = f"{error}\n" if isinstance(error, InputError) else traceback.format_exc()
            status = 1
        sys.stderr.write(line)
        file.write(line)
    return status


if __name__ == "__main__":
    status = main(sys.argv[1])
    sys.stderr.flush()
    os._exit(status)  # every file is closed, and an orderly exit would take a tenth of a second
