"""Data flows one way through the package, and so do imports."""

import ast
import graphlib

from helpers import ROOT

LAYERS = [
    ("support", "errors"),
    ("config",),
    ("lattice", "schema"),
    ("domains",),
    ("history",),
    ("analysis",),
    ("claims",),
    ("render",),
    ("jobs", "api", "cli", "__main__"),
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
