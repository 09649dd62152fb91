"""Which edits make a run stale."""

import shutil
import subprocess
import sys

import pytest
from helpers import ROOT

PRINT = (
    "from coevo.support.sources import digest_files, engine_digest, engine_files;"
    "print(engine_digest('schema'), digest_files(engine_files('schema')))"
)


@pytest.mark.parametrize(
    ("file", "added", "stale", "recompiled"),
    [
        ("schema/algorithm.py", '# A comment.\n\n"""And a docstring."""\n', False, True),
        ("schema/algorithm.py", "BREED = 7\n", True, True),
        ("schema/deeper/new.py", "BREED = 7\n", True, True),
        ("history/runs.py", "SEED = 7\n", True, True),
        ("render/style.py", "WIDTH = 7\n", False, False),
    ],
)
def test_an_edit_counts_if_it_can_change_a_run(tmp_path, file, added, stale, recompiled):
    def digests():
        return subprocess.check_output([sys.executable, "-c", PRINT], cwd=tmp_path).split()

    shutil.copytree(ROOT / "coevo", tmp_path / "coevo")
    before, path = digests(), tmp_path / "coevo" / file
    path.parent.mkdir(exist_ok=True)
    with path.open("a") as source:
        source.write(added)
    assert [old != new for old, new in zip(before, digests())] == [stale, recompiled]
