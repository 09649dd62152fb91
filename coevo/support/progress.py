"""Progress bars for a person at a terminal or in Jupyter. A log gets none."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import event
from tqdm import tqdm


class _Compiling(event.Listener):
    def __init__(self) -> None:
        self.bar: tqdm | None = None

    def on_start(self, _: Any) -> None:
        if self.bar is None:
            self.bar = tqdm(bar_format="Compiling, on first use only: {n} kernels", leave=False)

    def on_end(self, _: Any) -> None:
        if self.bar is not None:
            self.bar.update()

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()
        self.bar = None


@contextmanager
def progress(total: int, unit: str) -> Iterator[Callable[[], object]]:
    """Yields the function to call after each step. The bar appears if a second passes."""
    if not (sys.stderr.isatty() or "ipykernel" in sys.modules):
        yield lambda: None
        return
    compiling = _Compiling()

    def step() -> None:
        compiling.close()
        bar.update()

    with (
        tqdm(total=total, unit=unit, leave=False, delay=1) as bar,
        event.install_listener("numba:compile", compiling),
    ):
        try:
            yield step
        finally:
            compiling.close()
