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


@pytest.mark.parametrize(
    ("file", "old", "new", "stale"),
    [
        ("domains/trees/problems.py", "// step + 1", "// step + 2", True),
        ("domains/trees/problems.py", "take larger steps", "take longer steps", False),
        ("domains/trees/display/readable.py", "\nclass Form", "\nTITLE = 1\nclass Form", False),
    ],
)
def test_the_grid_is_part_of_the_engine_and_text_for_people_is_not(tmp_path, file, old, new, stale):
    def digest():
        code = "from coevo.support.sources import engine_digest; print(engine_digest('spatial'))"
        return subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)

    shutil.copytree(ROOT / "coevo", tmp_path / "coevo")
    before, path = digest(), tmp_path / "coevo" / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    assert (digest() != before) == stale
