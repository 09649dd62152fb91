"""The tutorial notebook runs, and what is committed of it is fit to read."""

import nbformat
from helpers import ROOT
from nbclient import NotebookClient

TUTORIAL = ROOT / "examples" / "tutorial.ipynb"


def executed(notebook, folder):
    return NotebookClient(notebook, timeout=300).execute(cwd=folder)


def kinds_of_output(notebook):
    """For each cell. A finished progress bar is an output that shows nothing."""
    return [
        {kind for output in cell.outputs for kind in output.get("data", [output.get("name")])}
        for cell in notebook.cells
        if cell.cell_type == "code"
    ]


def test_the_tutorial_shows_what_is_committed(tmp_path):
    committed, fresh = (nbformat.read(TUTORIAL, 4) for _ in range(2))
    kinds = kinds_of_output(executed(fresh, tmp_path))
    assert kinds == kinds_of_output(committed)
    assert sum("image/png" in each for each in kinds) >= 4
    assert not any("stderr" in each for each in kinds)
    assert TUTORIAL.stat().st_size < 500_000


def test_a_progress_bar_shows_in_a_notebook_and_leaves_nothing(tmp_path):
    code = (
        "import time\n"
        "from coevo.support import progress\n"
        "progress.DELAY_SECONDS = 0.01\n"
        "with progress.progress(2, 'run') as step:\n"
        "    time.sleep(0.2), step()"
    )
    notebook = executed(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), tmp_path)
    assert [output.data for output in notebook.cells[0].outputs] == [{}]
