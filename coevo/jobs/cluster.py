"""The generic profile's status command: `python -m coevo.jobs.cluster JOB`.

JOB is whatever the submit command printed. A job that the scheduler has forgotten counts as a
success: Snakemake then looks for its outputs, and tries it again if they are missing.
"""

import os
import re
import shutil
import subprocess
import sys
from typing import NamedTuple


class Scheduler(NamedTuple):
    command: str
    failed: str  # patterns in what the command prints
    ended: str


SLURM = Scheduler(
    "squeue --noheader --states=all --format=%T --jobs",
    "FAIL|CANCELLED|TIMEOUT|OUT_OF_MEMORY|PREEMPTED|DEADLINE",
    r"COMPLETED|Invalid job id|\A\Z",
)
LSF = Scheduler("bjobs -noheader -o stat", "EXIT", "DONE|is not found")
SGE = Scheduler("qstat -j", "error reason", "do not exist")
PBS = Scheduler(
    "qstat -f", r"[Ee]xit_status = [-1-9]", "job_state = [CF]|Unknown Job Id|Job has finished"
)


def status(submitted: str) -> str:
    known = [SLURM, LSF, SGE if "SGE_ROOT" in os.environ else PBS]
    scheduler = next((each for each in known if shutil.which(each.command.split()[0])), None)
    if not scheduler or not (job := re.search(r"\d[\w.-]*", submitted)):
        sys.exit(f"Cannot ask after the job '{submitted}': give --cluster-generic-status-cmd.")
    done = subprocess.run([*scheduler.command.split(), job[0]], capture_output=True, text=True)
    answer = done.stdout + done.stderr
    if re.search(scheduler.failed, answer):
        return "failed"
    # A scheduler that is too busy to answer is asked again.
    return "success" if re.search(scheduler.ended, answer) else "running"


if __name__ == "__main__":
    print(status(sys.argv[1]))
