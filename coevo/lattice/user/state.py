"""What an observer sees of a method's state."""

from collections import UserDict
from collections.abc import MutableMapping
from copy import deepcopy
from typing import Any


class Copies(UserDict[str, Any]):
    """A live view that hands out copies, so that nothing done to a value reaches the original."""

    def __init__(self, original: MutableMapping[str, Any]) -> None:
        self.data = original  # type: ignore[assignment]

    def __getitem__(self, key: str) -> Any:
        return deepcopy(self.data[key])
