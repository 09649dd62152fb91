"""Hosts and problems that outlive their generation."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np

from coevo.errors import InputError

if TYPE_CHECKING:
    from coevo.lattice.domain import Domain

Kind = Literal["hosts", "problems"]


class Kept:
    """An array of hosts or of problems that stays valid, and is freed with its last reference.

    Index it as any array, and join two with `+`. Where an array is expected, it gives the form
    that its hosts or problems have in the current generation.
    """

    def __init__(
        self, domain: "Domain", kind: Kind, lasting: np.ndarray, places: np.ndarray
    ) -> None:
        """`lasting` has the domain's own record of each, and `places` the array's shape."""
        self.domain, self.kind, self.lasting, self.places = domain, kind, lasting, places
        domain.kept[kind].add(self)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.places.shape

    def __len__(self) -> int:
        return len(self.places)

    def __iter__(self) -> Iterator["Kept"]:
        return (self[i] for i in range(len(self)))

    def __getitem__(self, index: Any) -> "Kept":
        chosen = np.asarray(self.places[index])
        used, places = np.unique(chosen, return_inverse=True)
        return Kept(self.domain, self.kind, self.lasting[used], places.reshape(chosen.shape))

    def __add__(self, other: "Kept") -> "Kept":
        checked(other, self.kind, self.domain, "+")
        places = np.concatenate(np.atleast_1d(self.places, other.places + len(self.lasting)))
        return Kept(self.domain, self.kind, np.concatenate([self.lasting, other.lasting]), places)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.asarray(self.current()[self.places], dtype)

    # NumPy asks for these where one entry of an array is assigned to.
    def __int__(self) -> int:
        return int(np.asarray(self))

    def __float__(self) -> float:
        return float(np.asarray(self))

    def current(self) -> np.ndarray:
        """The entries of `lasting` in this generation's form."""
        revive = self.domain.revive_hosts if self.kind == "hosts" else self.domain.revive_problems
        return revive(self.lasting)

    def __deepcopy__(self, _: object) -> Self:
        return self  # nothing can change it

    def __repr__(self) -> str:
        return f"<kept {self.kind} of shape {self.shape}>"


def checked(kept: object, kind: Kind, domain: "Domain", origin: str) -> Kept:
    if not isinstance(kept, Kept) or kept.kind != kind:
        advice = "; to name hosts by their cells, write cells=" * (origin == "hosts=")
        raise InputError(f"{origin} takes what arena.keep_{kind} returns{advice}")
    if kept.domain is not domain:
        raise InputError(f"{origin} was given {kind} that another run kept")
    return kept


def current(values: Any, kind: Kind, domain: "Domain", origin: str) -> Any:
    """Hosts or problems in this generation's form, whether they were kept or not."""
    return np.asarray(checked(values, kind, domain, origin)) if isinstance(values, Kept) else values
