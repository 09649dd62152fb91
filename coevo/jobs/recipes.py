"""The `params:` of a rule that calls a function."""

import ast
import json
from functools import cache
from typing import Any

from coevo.errors import InputError
from coevo.support.locations import PACKAGE
from coevo.support.sources import module_digest
from coevo.support.validation import unknown


def call(function: str, **arguments: Any) -> dict[str, Any]:
    """Call "module:name" of coevo with the rule's named inputs and with `arguments`.

    An argument may be a function of the wildcards. Snakemake reruns the rule when the function,
    its arguments or any code behind it changes.
    """
    module, _, name = function.partition(":")
    if name not in (defined := _functions(module)):
        raise InputError(f"{function}: {unknown('function', name, defined)}")

    def values(wildcards: Any) -> dict[str, Any]:
        return {key: v(wildcards) if callable(v) else v for key, v in arguments.items()}

    def code(wildcards: Any) -> str:
        return module_digest("coevo.jobs.calling") + module_digest(f"coevo.{module}")

    def job(wildcards: Any, input: Any, output: Any) -> str:
        files = {"inputs": dict(input.items()), "outputs": list(output)}
        return json.dumps({"function": function, "arguments": values(wildcards), **files})

    return {"function": function, "arguments": values, "code": code, "job": job}


@cache
def _functions(module: str) -> list[str]:
    """Read from the source, since importing would load matplotlib and Numba into Snakemake."""
    path = PACKAGE.joinpath(*module.split(".")).with_suffix(".py")
    if not path.is_file():
        raise InputError(f"a rule calls the module coevo.{module}, which does not exist")
    statements = ast.parse(path.read_bytes()).body
    return [node.name for node in statements if isinstance(node, ast.FunctionDef)]
