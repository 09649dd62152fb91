"""The `parameters` of a method or a domain, given to the functions that take them."""

import inspect
from annotationlib import Format
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from coevo.errors import InputError
from coevo.lattice.user.code import UserCode


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """Its annotations may name what only a type checker imports."""
    return inspect.signature(function, annotation_format=Format.FORWARDREF)


class Parameters:
    def __init__(self, values: Mapping[str, Any], code: UserCode) -> None:
        self.values = {
            key: code.objects.get(value, value) if isinstance(value, str) else value
            for key, value in values.items()
        }
        self.unused = set(values)

    def bind(
        self, function: Callable[..., Any], positional: int, **offered: Any
    ) -> Callable[..., Any]:
        """The first so many arguments are the caller's, whatever their names."""
        arguments = list(signature_of(function).parameters.values())
        takes_any = any(each.kind == each.VAR_KEYWORD for each in arguments)
        taken = {each.name for each in arguments[:positional] if each.kind <= each.VAR_POSITIONAL}
        accepted = {each.name for each in arguments} - taken
        given = {
            key: value
            for key, value in self.values.items()
            if key in accepted or (takes_any and key not in taken)
        }
        self.unused -= set(given)
        given |= {key: value for key, value in offered.items() if key in accepted}
        return partial(function, **given)

    def refuse_unused(self, owner: str) -> None:
        if self.unused:
            raise InputError(f"parameters: no function of the {owner} takes '{min(self.unused)}'")
