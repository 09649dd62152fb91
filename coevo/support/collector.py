"""Python's garbage collector, in a process that is coevo's own."""

import atexit
import gc


def collect_rarely() -> None:
    """A full collection walks all of Numba's or matplotlib's objects, and finds nothing."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # or there would be several more on the way out
