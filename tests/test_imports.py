"""Data flows one way through the package, and so do imports."""

import ast
import graphlib

import pytest
from helpers import ROOT

from coevo.support.sources import engine_files

LAYERS = [
    ("support", "errors"),
    ("lattice", "schema"),
    ("domains",),
    ("config",),
    ("history",),
    ("analysis",),
    ("claims",),
    ("render",),
    ("jobs", "api", "cli", "store_command", "__main__"),
    ("regression",),
]
RANK = {part: rank for rank, layer in enumerate(LAYERS) for part in layer}
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for path in ROOT.glob("coevo/**/*.py")
    if path.name != "__init__.py"
}


def imports(path):
    """Every module of coevo that a file imports, in a function or for its types too."""
    names = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
    return names & set(SOURCES)


IMPORTS = {module: imports(path) for module, path in SOURCES.items()}


def rank(module):
    return RANK[module.split(".")[1]]


def test_no_import_runs_backwards():
    pairs = [(module, other) for module, others in IMPORTS.items() for other in others]
    assert [(module, other) for module, other in pairs if rank(other) > rank(module)] == []


def test_no_imports_form_a_cycle():
    assert len(list(graphlib.TopologicalSorter(IMPORTS).static_order())) == len(SOURCES)


@pytest.mark.parametrize("part", ["lattice", "config"])
def test_only_the_domains_know_of_trees(part):
    used = [IMPORTS[module] for module in IMPORTS if module.startswith(f"coevo.{part}.")]
    assert used
    assert [name for name in set().union(*used) if name.startswith("coevo.domains.trees")] == []


def test_no_engine_imports_what_only_displays_hosts():
    """Those files are outside the engine's digest, so they must not be able to change a run."""
    engine = [module for module, path in SOURCES.items() if path in engine_files("spatial")]
    assert "coevo.domains.trees.problems" in engine
    assert [(m, other) for m in engine for other in IMPORTS[m] if ".display." in other] == []
