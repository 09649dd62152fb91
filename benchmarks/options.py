"""What the command line asks of a part, and what a part returns."""

from pathlib import Path
from typing import Any, NamedTuple

Tables = dict[str, list[dict[str, Any]]]


class Options(NamedTuple):
    seeds: range
    peers: tuple[str, ...]
    sides: tuple[str, ...]
    against: Path | None
