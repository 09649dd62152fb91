"""The peak memory of this process."""

import resource
import sys
from pathlib import Path


def peak_megabytes() -> float:
    if sys.platform == "linux":  # where getrusage would report the parent's peak if it is higher
        status = Path("/proc/self/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
