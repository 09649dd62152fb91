"""The front of size against error, against a list of every host that a run had."""

import numpy as np
import pytest
from click.testing import CliRunner

import coevo
from coevo.cli import main

SMALL = {"lattice_size": 8, "generations": 12, "fit_constants": True, "held_out": 0.2}


def test_it_holds_exactly_the_hosts_that_none_beats():
    seen = set()

    def watch(world):
        seen.update(zip(world.arena.sizes.tolist(), world.arena.mean_error().tolist()))

    history = coevo.run("random", watch=watch, **SMALL)
    expected = [a for a in seen if not any(b != a and b[0] <= a[0] and b[1] <= a[1] for b in seen)]
    front = coevo.front(history)
    assert list(zip(front["size"].values, front["error"].values)) == sorted(expected)
    assert [len(coevo.Host(text)) for text in front["host"].values] == list(front["size"])
    assert front["held_out_error"][-1] == pytest.approx(history["best_found_held_out_error"])
    assert len(coevo.table(front)) == len(expected) > 2
    assert np.array_equal(coevo.figure(front).axes[0].lines[0].get_ydata(), front["error"])


def test_the_command_lists_and_draws_it(tmp_path):
    coevo.run("random", **SMALL).to_netcdf(path := tmp_path / "run.nc")
    result = CliRunner().invoke(main, ["show", str(path), "--front", str(tmp_path / "a.png")])
    assert "Held-out error" in result.output and (tmp_path / "a.png").exists()
