"""Recipes. A job's first input is a small file that says what it is to compute.

A recipe is named by a digest of the settings and the code behind it. So Snakemake remakes a result
when those change, and also a result that it has no record of, since that is older than its recipe.
"""

import ast
import hashlib
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from coevo.errors import InputError
from coevo.support.locations import PACKAGE, find_file
from coevo.support.sources import digest_with_imports
from coevo.support.validation import unknown
from coevo.support.writing import replacing


def recipe_path(content: Any) -> Path:
    """In a folder of its own: Snakemake lists a folder once, and would miss later recipes."""
    digest = hashlib.sha256(json.dumps(content).encode()).hexdigest()
    return Path(".snakemake", "coevo", "recipes", digest[:16], "recipe.json")


def write_recipe(path: Path, content: Any) -> None:
    with replacing(path, durable=False) as partial:
        partial.write_text(json.dumps(content, indent=1))


def recipe_of_call(planning: bool, function: str, /, **arguments: Any) -> Callable[[Any], str]:
    """An input function, for a rule that calls `function` with its named inputs and `arguments`.

    `function` is "module:name" within coevo, or "file.py:name". An argument may be a function of
    the wildcards. Only the `planning` process writes recipes; a cluster job just finds its own.
    """
    module, _, name = function.rpartition(":")
    if name not in (defined := _functions(source := _source(module))):
        raise InputError(f"{function}: {unknown('function', name, defined)}")

    def recipe(wildcards: Any) -> str:
        values = {key: v(wildcards) if callable(v) else v for key, v in arguments.items()}
        code = [digest_with_imports(path) for path in (source, _source("jobs.calling"))]
        path = recipe_path(content := {"function": function, "arguments": values, "code": code})
        if planning:
            write_recipe(path, content)
        return str(path)

    return recipe


def _source(module: str) -> Path:
    of_coevo = PACKAGE.joinpath(*module.split(".")).with_suffix(".py")
    return find_file(module if module.endswith(".py") else str(of_coevo))


@cache
def _functions(source: Path) -> list[str]:
    """Read from the source, since importing would load matplotlib and Numba into Snakemake."""
    statements = ast.parse(source.read_bytes()).body
    return [node.name for node in statements if isinstance(node, ast.FunctionDef)]
