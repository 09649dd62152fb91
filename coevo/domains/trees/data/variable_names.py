"""How the names of columns become the names of a host's variables."""

import itertools
import keyword
import re
import unicodedata
from collections.abc import Iterable

from coevo.domains.trees.primitives import FUNCTION_NAMES
from coevo.domains.trees.variables import RESERVED_NAMES

MAX_CHARACTERS = 100
MAX_BYTES = 240  # NetCDF's 255, less room for a prefix and a suffix


def as_python_reads(name: str) -> str:
    """Python turns the micro sign into the Greek letter, and so on, in formulas and keywords."""
    return unicodedata.normalize("NFKC", name)


def loosely(name: str) -> str:
    """What is left of a name without its case and its spacing."""
    return " ".join(as_python_reads(name).casefold().split())


def as_variables(names: Iterable[str]) -> tuple[str, ...]:
    """Distinct names that can be keywords, stand in a printed host and label a coordinate."""
    taken, variables = {*FUNCTION_NAMES, *RESERVED_NAMES, *keyword.kwlist}, []
    for stem in map(_identifier, names):
        numbered = (f"{stem}_in{number}" for number in itertools.count(2))
        choices = itertools.chain([stem, f"{stem}_in"], numbered)
        variables.append(next(name for name in choices if as_python_reads(name) not in taken))
        taken.add(as_python_reads(variables[-1]))
    return tuple(variables)


def _identifier(name: str) -> str:
    # The pattern \w would drop the vowel marks of Hindi and Thai.
    plain = "".join(sign if _is_allowed(sign) else as_python_reads(sign) for sign in name)
    words = "".join(sign if _is_allowed(sign) else " " for sign in plain)
    stem = unicodedata.normalize("NFC", re.sub(" +", "_", words).strip("_"))  # as NetCDF stores it
    stem = stem[:MAX_CHARACTERS].encode()[:MAX_BYTES].decode(errors="ignore")
    return stem if stem.isidentifier() else f"x_{stem}"


def _is_allowed(sign: str) -> bool:
    return f"x{sign}".isidentifier()
