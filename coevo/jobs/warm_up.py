"""Compile the kernels of some runs: `python -m coevo.jobs.warm_up`, with identities on stdin."""

import json
import sys

from coevo.history.identity import run_from
from coevo.history.runs import warm_up

if __name__ == "__main__":
    for identity in json.load(sys.stdin):
        warm_up(run_from(identity))
