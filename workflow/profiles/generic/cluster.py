"""The generic profile's commands: `python cluster.py status|cancel JOB...`.

JOB is whatever the submit command printed. A job has succeeded only if the scheduler says so, or
if it has left the receipt that the profile's job script writes at its end.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

RECEIPTS = Path(".snakemake/coevo/receipts")


class Scheduler(NamedTuple):
    ask: str  # commands
    ask_accounts: str
    cancel: str
    succeeded: str  # patterns in what they print
    ended: str


SLURM = Scheduler(
    *("squeue --noheader --states=all --format=%T --jobs", "sacct -nX -o state -j", "scancel"),
    "COMPLETED",
    r"FAIL|CANCELLED|TIMEOUT|OUT_OF_MEMORY|PREEMPTED|DEADLINE|Invalid job id|\A\Z",
)
LSF = Scheduler("bjobs -noheader -o stat", "bhist -l", "bkill", "DONE|Done succ", "EXIT|not found")
SGE = Scheduler(
    *("qstat -j", "qacct -j", "qdel"),
    r"(?s)failed +0\b.*exit_status +0\b",
    "error reason|not exist",
)
PBS = Scheduler(
    *("qstat -f", "qstat -x -f", "qdel"),
    r"[Ee]xit_status = 0\b",
    "job_state = [CF]|Unknown Job Id|Job has finished",
)


def status(submitted: str) -> str:
    scheduler, job = _scheduler(), _number(submitted)
    reply = _output(scheduler.ask, job)
    if re.search(scheduler.succeeded, reply):
        return "success"
    if not re.search(scheduler.ended, reply):
        return "running"  # or the scheduler is too busy to reply, and is asked again
    receipts = list(RECEIPTS.glob(f"{job.split('.')[0]}.*"))  # a listing refreshes NFS's cache
    for receipt in receipts:
        receipt.unlink()  # numbers are used again
    finished = receipts or re.search(scheduler.succeeded, _output(scheduler.ask_accounts, job))
    return "success" if finished else "failed"


def cancel(*submitted: str) -> str:
    return _output(_scheduler().cancel, *map(_number, submitted))


def _scheduler() -> Scheduler:
    for scheduler in (SLURM, LSF, SGE if "SGE_ROOT" in os.environ else PBS):
        if shutil.which(scheduler.ask.split()[0]):
            return scheduler
    sys.exit("There is no squeue, bjobs or qstat: give --cluster-generic-status-cmd.")


def _number(submitted: str) -> str:
    if not (job := re.search(r"\d[\w.-]*", submitted)):
        sys.exit(f"'{submitted}' has no job number: give --cluster-generic-status-cmd.")
    return job[0]


def _output(command: str, *jobs: str) -> str:
    if not shutil.which(command.split()[0]):
        return ""
    done = subprocess.run([*command.split(), *jobs], capture_output=True, text=True)
    return done.stdout + done.stderr


if __name__ == "__main__":
    print(status(sys.argv[2]) if sys.argv[1] == "status" else cancel(*sys.argv[2:]))
