"""Reading YAML 1.2, in which `1e-3` is a number, `050` is fifty and `on` is a word."""

from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.constructor import ConstructorError, SafeConstructor

from coevo.errors import InputError

OLD_BOOLEANS = ("yes", "no", "on", "off")
NBSP = "\N{NO-BREAK SPACE}".encode()


class _Unambiguous(SafeConstructor):
    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, value in node.value:
            fault = None
            if str(key.value) in seen:  # the library lets this pass beside a merge key
                fault = f"the key '{key.value}' appears twice"
            elif value.id == "scalar" and not value.style and value.value.lower() in OLD_BOOLEANS:
                fault = f"'{value.value}' is ambiguous: write true or false, or put it in quotes"
            if fault:
                raise ConstructorError(problem=fault, problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


# A folder or a variant may be named after a date.
_Unambiguous.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)


def parse_yaml(text: str | bytes, origin: str) -> Any:
    loader = YAML(typ="safe", pure=True)
    loader.Constructor = _Unambiguous
    try:
        return loader.load(text)
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}" if mark and isinstance(text, bytes) else ""
        cause = getattr(error, "problem", None) or error
        hint = " (is a no-break space to blame?)" * (isinstance(text, bytes) and NBSP in text)
        if "alias" in str(error):
            hint += """ (a * needs quotes, as in functions: ["+", "-", "*", "%"])"""
        raise InputError(f"{origin}{line}: {cause}{hint}") from None


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        data = parse_yaml(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if not isinstance(data, dict):
        raise InputError(f"{path}: a config is a mapping, with lines such as 'seeds: 10'")
    return data
