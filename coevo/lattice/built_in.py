"""The register of the functions that a config can name without a file."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

Need = Literal["parasites", "all_problems", "sample_size"]

ROLES = (
    *("host_fitness", "parasite_fitness"),
    *("selection", "parasite_selection"),
    *("host_variation", "parasite_variation"),
)


class BuiltIn(NamedTuple):
    function: Callable[..., Any]
    roles: tuple[str, ...]
    needs: tuple[Need, ...]


REGISTER: dict[str, BuiltIn] = {}


def built_in[Function: Callable[..., Any]](
    *roles: str, needs: tuple[Need, ...] = ()
) -> Callable[[Function], Function]:
    """Offer a function for these roles. `needs` says what it reads beyond the hosts."""

    def register(function: Function) -> Function:
        REGISTER[function.__name__] = BuiltIn(function, roles, needs)
        return function

    return register
