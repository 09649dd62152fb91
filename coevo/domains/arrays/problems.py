"""Tables from problems' numbers to their rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from coevo.errors import InputError
from coevo.lattice.domain import indices
from coevo.support.rows import rows_of

GENERATION_BITS = 40
PLACE = (1 << GENERATION_BITS) - 1  # the bits of a number that give its row


class Listed:
    """Every problem there is. A number is a place in the list."""

    def __init__(self, rows: np.ndarray) -> None:
        self.rows, self._keys = rows, rows_of(np.ascontiguousarray(rows))
        self._by_key = np.argsort(self._keys, kind="stable")

    def take(self, numbers: np.ndarray) -> np.ndarray:
        return self.rows.take(numbers, axis=0)

    def add(self, rows: np.ndarray, origin: str) -> np.ndarray:
        keys = rows_of(np.ascontiguousarray(rows))
        places = np.searchsorted(self._keys, keys, sorter=self._by_key)
        found = self._by_key[places.clip(max=len(self.rows) - 1)]
        if len(strays := rows[self._keys[found] != keys]):
            raise InputError(f"{origin} returned {strays[0]}, not one of all_problems")
        return found

    def checked(self, numbers: Any, origin: str) -> np.ndarray:
        return indices(numbers, len(self.rows), origin)


class Generated:
    """A test set, numbered from 0, and the problems made in this generation.

    The high bits of those problems' numbers count the generations, so no number comes twice.
    """

    def __init__(self, tests: np.ndarray) -> None:
        self.rows, self._tests, self._used = tests, len(tests), len(tests)
        self._base = 1 << GENERATION_BITS

    def __getitem__(self, index: Any) -> np.ndarray:
        """For a method, to which this is `arena.inputs`."""
        numbers, *within = index if isinstance(index, tuple) else (index,)
        numbers = self.checked(numbers, "the index of inputs")
        return self.take(numbers)[(*[slice(None)] * numbers.ndim, *within)]

    def take(self, numbers: np.ndarray) -> np.ndarray:
        return self.rows.take(numbers & PLACE, axis=0)

    def distinct(self, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows of these problems, once each, and the place of every problem among them."""
        slots, used = numbers & PLACE, np.zeros(self._used, bool)
        used[slots] = True
        taken, places = np.flatnonzero(used), np.empty(self._used, np.int64)
        places[taken] = np.arange(len(taken))
        return self.rows[taken], places[slots]

    def add(self, rows: np.ndarray, origin: str = "") -> np.ndarray:
        start, self._used = self._used, self._used + len(rows)
        if self._used > len(self.rows):
            self.rows = np.resize(self.rows, (2 * self._used, *self.rows.shape[1:]))
        self.rows[start : self._used] = rows
        return np.arange(self._base + start, self._base + self._used)

    def checked(self, numbers: Any, origin: str) -> np.ndarray:
        numbers = np.asarray(numbers)
        if numbers.dtype.kind in "iu" and numbers.size:
            numbers = numbers.astype(np.int64, copy=False)
            first, end = self._base + self._tests, self._base + self._used
            if first <= numbers.min() <= numbers.max() < end:
                return numbers
            is_test = (numbers >= 0) & (numbers < self._tests)
            if (is_test | (numbers >= first) & (numbers < end)).all():
                return numbers
        raise InputError(
            f"{origin} must be numbers of problems of this generation. To use a problem later, "
            "save what arena.keep_problems returns for it."
        )

    @contextmanager
    def rewinding(self) -> Iterator[None]:
        used = self._used
        yield
        self._used = used

    def start_generation(self) -> None:
        self._used = self._tests
        self._base += 1 << GENERATION_BITS
