"""A derived result, and how to make it."""

from dataclasses import dataclass, field
from typing import Any

from coevo.analysis.run_set import RunSet

SUFFIXES = {
    "analysis": (".nc",),
    "table": (".csv", ".md", ".tex", ".html"),
    "figure": (".png", ".pdf"),
    "listing": (".csv",),
    "page": (".html",),
    "command": (),
}


@dataclass(frozen=True)
class Step:
    """A call of a plain function, whose return value the job writes to the step's files.

    Each input is a path or a mapping of paths. The function gets NetCDF files as datasets, and
    other files as paths.
    """

    kind: str
    function: str  # "module:name", within coevo
    inputs: dict[str, Any] = field(default_factory=dict)
    arguments: dict[str, Any] = field(default_factory=dict)
    runs: RunSet | None = None
    title: str = ""
    caption: str = ""
    needs: tuple[str, ...] = ()  # files that must exist, and that the function finds for itself

    @property
    def histories(self) -> int:
        return len(self.runs.methods) * self.runs.seeds if self.runs else 0

    @property
    def megabytes(self) -> int:
        return 1_000 + self.histories // 2

    @property
    def minutes(self) -> int:
        return 5 + self.histories // 200
