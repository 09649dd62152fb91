"""Whether a history is up to date, judged by the history and not by Snakemake's records.

Those records are lost when results are copied without `.snakemake/`, and they know nothing of
the files that a user's method reads. The verdict reaches Snakemake through two stamps: input
files that are newer than every result, since they are written each time the workflow starts.
"""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from coevo.history import preflight
from coevo.history.file import read_attributes
from coevo.history.identity import Run, identity, is_current
from coevo.history.store import Store
from coevo.support.writing import write_text

# Its content never changes, so Snakemake passes over it if it has a record of the job. A result
# of unknown origin is made again.
UNLESS_RECORDED = ".snakemake/coevo/constant"
# Its content always changes, so the job runs unless the stamp is marked `ancient`.
ALWAYS = ".snakemake/coevo/changing"


def write_stamps() -> None:
    write_text(Path(UNLESS_RECORDED), "")
    write_text(Path(ALWAYS), str(time.time_ns()))


class Inspector:
    """Looks at each history that the targets need, before any job starts."""

    def __init__(self, results: str) -> None:
        self.store = Store(results)
        self.wanted: dict[Path, Run] = {}  # those that are missing or out of date

    def must_rerun(self, run: Run, path: Path, runs_here: bool) -> bool:
        if exists := path.exists():
            self.store.adopt(path, attributes := read_attributes(path))
            if is_current(attributes, identity(run)):
                return False
            if path.stat().st_mtime > Path(ALWAYS).stat().st_mtime:  # by another machine's clock
                os.utime(path, (1, 1))
        preflight.check(run)
        if runs_here:
            preflight.refuse_if_too_large(run)
        self.wanted[path] = run
        # Only the history could say whether what a user's method read has changed.
        return exists or bool(run.files)

    def compile_kernels(self) -> None:
        """Compile before the runs start, or each of the first jobs would do it for itself."""
        new = [run for run in self.wanted.values() if not self.store.may_hold(identity(run))]
        kinds: dict[str, dict[object, dict[str, str]]] = {}
        for run in new if len(new) > 1 else ():
            kinds.setdefault(run.engine, {}).setdefault(
                (run.method, str(run.problem)), identity(run)
            )
        with ThreadPoolExecutor() as pool:
            list(pool.map(_warm_up, [list(each.values()) for each in kinds.values()]))

    def restore_finished(self) -> None:
        """When one run of a cluster job fails, Snakemake deletes its finished neighbours too."""
        for path, run in self.wanted.items():
            if not path.exists():
                self.store.restore(identity(run), path)


def _warm_up(identities: list[dict[str, str]]) -> None:
    """A fault in a user's method is left for that run's own job to report."""
    command = [sys.executable, "-P", "-m", "coevo.jobs.warm_up"]
    subprocess.run(command, input=json.dumps(identities).encode(), capture_output=True)
