"""What every part of the config shares: strict keys, number types and readable errors."""

import difflib
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from coevo.errors import InputError

LONGEST_LIST = 12


def _not_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"Input should be a number, not {str(value).lower()}")
    return value


Integer = Annotated[int, BeforeValidator(_not_boolean)]
Number = Annotated[float, BeforeValidator(_not_boolean), Field(allow_inf_nan=False)]
Probability = Annotated[Number, Field(ge=0, le=1)]
Seed = Annotated[Integer, Field(ge=0, lt=2**62)]
SeedCount = Annotated[Integer, Field(ge=1, le=100_000)]


def unknown(kind: str, name: object, allowed: Iterable[str]) -> str:
    """The message for a name that is not allowed: the nearest names, and all if they are few."""
    few = len(allowed := list(allowed)) <= LONGEST_LIST
    folded = {other.casefold(): other for other in allowed}
    close = difflib.get_close_matches(str(name).casefold(), folded, n=1 if few else 3)
    message = f"unknown {kind} {str(name)!r}"
    if close:
        message += f" (did you mean {' or '.join(repr(folded[other]) for other in close)}?)"
    if few:
        return f"{message}; allowed: {', '.join(allowed)}"
    nearest = difflib.get_close_matches(str(name), allowed, n=3, cutoff=0)
    return message if close else f"{message}; the nearest are {', '.join(nearest)}"


def named[Entry](entries: Mapping[str, Entry], kind: str, name: str, *place: str) -> Entry:
    """The entry of that name. `place` is where the config mentions it."""
    if name not in entries:
        prefix = f"{'.'.join(place)}: " if place else ""
        raise InputError(prefix + unknown(kind, name, entries))
    return entries[name]


class Section(BaseModel):
    """An immutable mapping of the config that refuses keys it does not know."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        for key in data if isinstance(data, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(unknown("key", key, cls.model_fields))
        return data

    @classmethod
    def stored(cls, data: Mapping[str, Any]) -> Self:
        """From a history, which may list the keys of other domains, at their defaults."""
        return cls.checked({key: data[key] for key in data if key in cls.model_fields})

    @classmethod
    def checked(cls, data: Any, *place: str) -> Self:
        """Validate `data`, found at `place` in the config, or raise an InputError."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            faults = [_describe(fault, place) for fault in error.errors()]
            raise InputError("\n".join(faults)) from None


def _describe(fault: Any, place: tuple[str, ...]) -> str:
    # Where a key takes several types, pydantic adds the name of each to the place.
    parts = [str(part) for part in (*place, *fault["loc"])]
    key = ".".join(part for part in parts if not part.endswith("]")) or "config"
    if fault["type"] == "value_error":
        return f"{key}: {fault['ctx']['error']}"
    given = "" if fault["type"] == "missing" else f" (got {fault['input']!r})"
    return f"{key}: {fault['msg'].replace('tuple', 'list')}{given}"
