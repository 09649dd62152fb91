"""What a person at a terminal sees while waiting, and that a log sees nothing."""

import io
import time

import numba
import pytest

from coevo.support import progress


@pytest.mark.parametrize("is_terminal", [True, False])
def test_compiling_and_steps_share_one_line(monkeypatch, is_terminal):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0.01)
    with progress.progress(2, "run") as step:
        for action in (numba.njit(lambda: 1), step):
            time.sleep(0.15)  # longer than the bar's interval between redraws
            action()
    shown = screen.getvalue()
    if is_terminal:
        *_, last, wiped, _ = shown.split("\r")
        assert shown.startswith("\rCompiling")
        assert (last[:9], wiped.strip(), "\n" in shown) == ("Runs  50%", "", False)
    else:
        assert not shown
