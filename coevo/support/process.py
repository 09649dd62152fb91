"""Settings of the whole process that save time, each with the gain that was measured."""

import atexit
import gc
import sys


def collect_rarely() -> None:
    """A full collection walks all of Numba's or matplotlib's objects, and finds nothing."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # or there would be several more on the way out


def keep_temporary_memory() -> None:
    """Once it has freed a block this large, glibc keeps the memory of smaller temporary arrays.

    Otherwise it hands each back, and page faults take a fifth of a NumPy domain's time.
    """
    bytes(2**24)


def hide_scipy() -> None:
    """Numba imports SciPy's linear algebra if it can, which takes a quarter of a short job."""
    sys.modules.setdefault("scipy", None)  # type: ignore[arg-type]
