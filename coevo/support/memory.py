"""How much memory this process may take, so that what cannot fit is refused at once."""

import resource
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from coevo.errors import InputError

MEMBERSHIPS, CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}  # versions 2 and 1


class BeyondMemory(InputError):
    """Work that is too large for this machine, and may fit another."""


class Demand(NamedTuple):
    bytes: int
    cause: str  # the settings that decide it

    def check(self) -> None:
        if self.bytes > (limit := min([shared_limit(), *_process_limits()])):
            raise BeyondMemory(
                f"{self.cause} need about {self.bytes / 1e9:,.1f} GB of memory, and the limit "
                f"here is {max(limit, 0) / 1e9:,.1f} GB; lower one of them"
            )

    def at_once(self) -> int:
        """How many processes with this demand fit side by side; at least one."""
        return max(shared_limit() // self.bytes, 1)


def shared_limit() -> int:
    """The bytes for all our processes together: the machine's, or a control group's."""
    return min([psutil.virtual_memory().total, *_cgroup_limits()])


def _cgroup_limits() -> Iterator[int]:
    """Containers and cluster schedulers set these, on our own group or on one above it."""
    for line in MEMBERSHIPS.read_text().splitlines() if MEMBERSHIPS.exists() else ():
        _, controller, name = line.split(":", 2)
        group = Path(name.lstrip("/"))
        for each in (group, *group.parents) if controller in LIMIT_FILES else ():
            with suppress(OSError, ValueError):  # there is no such file, or it says "max"
                yield int((CGROUPS / controller / each / LIMIT_FILES[controller]).read_text())


def _process_limits() -> Iterator[int]:
    """`ulimit -v` also counts the address space that libraries reserve and never use."""
    for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
        if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
            used = psutil.Process().memory_info()
            yield limit - (used.vms - used.rss) * (kind == resource.RLIMIT_AS)
