"""How an engine or a domain describes a variable that it records."""

from typing import NamedTuple

CURVE = ("generation",)


class Variable(NamedTuple):
    dimensions: tuple[str, ...]
    long_name: str


GENERATION = Variable(CURVE, "generation; 0 is the initial population")
