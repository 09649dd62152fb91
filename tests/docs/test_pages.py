"""Run the manual's examples as a reader would, and hold its tables against the code.

The examples of docs/experiments.md need the workflow; tests/workflow/test_docs.py runs them.
"""

import re
import runpy
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from helpers import ROOT, world

import coevo
from coevo.api.presentation import FIGURES, TABLES
from coevo.cli import main
from coevo.domains.arrays.functions import FUNCTIONS
from coevo.domains.arrays.run import ArrayRun
from coevo.domains.trees.run import TreeRun
from coevo.lattice.built_in import REGISTER, ROLES
from coevo.schema.settings import SchemaRun

THREE_IDEAS = ROOT / "examples" / "three_ideas.py"
PAGES = ["README.md", "CHANGELOG.md", "config/README.md"]
PAGES += [f"docs/{path.name}" for path in sorted(ROOT.glob("docs/*.md"))]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("loky.cpu_count", lambda: 1)  # workers take longer to start than these runs


def follow(page):
    """Save each block that names its file, run the others in turn, and return their variables."""
    variables = {}
    for language, code in re.findall(r"```(\w+)\n(.*?)```", (ROOT / page).read_text(), re.DOTALL):
        if named := re.match(r"# (\S+\.(?:yaml|py))\n", code):
            Path(named[1]).write_text(code)
        elif language == "sh":
            for line in code.splitlines():
                result = CliRunner().invoke(main, shlex.split(line)[1:], catch_exceptions=False)
                assert result.exit_code == 0, result.output
        elif code != THREE_IDEAS.read_text():
            exec(code, variables)
    return variables


def test_methods():
    made = follow("docs/methods.md")
    changes = [
        {},
        made["squared"],
        {"selection": made["tournament"]},
        {"host_variation": made["subtree_mutation"]},
        {"parasite_variation": made["jump"]},
    ]
    histories = [coevo.run(made["COEVOLUTION"] | change, **made["SMALL"]) for change in changes]
    digests = [history.attrs["data_digest"] for history in histories]
    assert len(set(digests)) == len(changes)
    assert made["history"].attrs["data_digest"] == digests[0]  # the watched run


def test_domains(capsys):
    made = follow("docs/domains.md")
    assert capsys.readouterr().out.startswith("x0*x1 + x2 256\n")
    assert Path("density.diagrams.png").exists()
    assert made["history"]["success"]
    assert min(map(float, made["history"]["final_host"].item().split())) > 9.9


def test_python(capsys):
    made = follow("docs/python.md")
    assert "\nx*y + 1\n" in capsys.readouterr().out
    assert made["fit"]["best_found_held_out_error"] < made["fit"]["linear_held_out_error"]
    assert made["lines"].sizes["generation"] == made["fit"].sizes["generation"]


def test_regression(capsys):
    made = follow("docs/regression.md")
    assert made["model"].predict([[2, 4]]) == pytest.approx(151.85)
    assert capsys.readouterr().out.count("3.7*x0/x1 + 150") >= 2


def test_three_ideas_fit_in_twenty_lines(monkeypatch):
    code, run_many = THREE_IDEAS.read_text(), coevo.run_many
    assert code in (ROOT / "docs" / "methods.md").read_text()
    assert len([line for line in code.splitlines() if line and '"""' not in line]) < 20
    tiny = {"seeds": 2, "lattice_size": 8, "generations": 20}
    monkeypatch.setattr(coevo, "run_many", lambda methods, **_: run_many(methods, **tiny))
    sizes = runpy.run_path(str(THREE_IDEAS))["outcomes"]["mean_size"].sum(["seed", "generation"])
    assert len(set(sizes.values.ravel())) == 4
    assert Path("three_ideas.png").exists()


def test_a_file_that_a_c_library_reads_is_covered_once_python_opens_it():
    def unseen(arena):
        with closing(sqlite3.connect("tax.db")) as database:
            return arena.sizes * database.execute("pragma user_version").fetchone()[0]

    def seen(arena):
        Path("tax.db").open("rb").close()
        return unseen(arena)

    Path("tax.db").touch()
    assert "dependencies" not in coevo.run(unseen, lattice_size=3, generations=1).attrs
    assert "tax.db" in coevo.run(seen, lattice_size=3, generations=1).attrs["dependencies"]


def undocumented(page, names):
    text = (ROOT / page).read_text()
    return [name for name in names if not re.search(rf"`{name}[`(.]", text)]


def test_every_attribute_of_a_history_is_documented():
    history = coevo.run("random", measurements={"one": lambda _: 1}, lattice_size=3, generations=1)
    assert undocumented("docs/histories.md", history.attrs) == []


def test_the_tables_are_complete():
    arena = {name for name in dir(world(lattice_size=3).arena) if not name.startswith("_")}
    variables = {*TreeRun.recorded, *ArrayRun.recorded, *SchemaRun.recorded}
    assert undocumented("docs/methods.md", {*arena, *ROLES} - {"advance"}) == []
    assert undocumented("config/README.md", REGISTER) == []
    assert undocumented("docs/domains.md", FUNCTIONS) == []
    assert undocumented("docs/histories.md", variables - {"generation", "schema"}) == []
    assert undocumented("docs/python.md", {*TABLES}.union(*FIGURES.values()) - {"strategies"}) == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    page = ROOT / page
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower()) if anchor else []
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings
        ]
