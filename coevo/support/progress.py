"""Progress bars for a person at a terminal or in Jupyter. A log gets none."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import event
from tqdm import tqdm

DELAY_SECONDS = 1.0
FORMAT = "{desc} {percentage:3.0f}%|{bar:30}| {elapsed}, {remaining} left"


class _Bar(event.Listener):
    """One line, which says so while Numba compiles."""

    def __init__(self, line: tqdm) -> None:
        self.line, self.title = line, line.desc

    def step(self) -> None:
        self.line.desc = self.title
        self.line.update()

    def on_start(self, _: Any) -> None:
        self.line.desc = "Compiling, on first use only"
        self.line.update(0)

    on_end = on_start


class _NotebookLine:
    """A file whose last line is a cell's output. Text on stderr would stay in the notebook."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.output: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        shown = {"text/plain": text.strip()} if text.strip() else {}
        if self.output:
            self.output.update(shown, raw=True)
        elif shown:
            self.output = display(shown, raw=True, display_id=True)


@contextmanager
def progress(total: int, unit: str) -> Iterator[Callable[[], object]]:
    """Yields the function to call after each step. The bar appears if a second passes."""
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    if not (in_notebook or sys.stderr.isatty()):
        yield lambda: None
        return
    with tqdm(
        desc=f"{unit}s".capitalize(),
        total=total,
        file=_NotebookLine() if in_notebook else sys.stderr,
        bar_format=FORMAT,
        delay=DELAY_SECONDS,
        miniters=0,
        leave=False,
    ) as line:
        bar = _Bar(line)
        with event.install_listener("numba:compile", bar):
            yield bar.step
