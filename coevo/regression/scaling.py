"""Bring data of any scale and offset to where random constants make sense, and formulas back."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from coevo.history.host import Host

FAR = 10  # a column is centred if it lies so many times its own spread from zero


@dataclass(frozen=True)
class Scaling:
    """Inputs keep their zero where they can, since products and ratios depend on it."""

    centres: np.ndarray
    units: np.ndarray
    level: float
    unit: float

    @classmethod
    def of(cls, X: np.ndarray, y: np.ndarray) -> Self:
        centres = np.median(X, axis=0)
        centres *= abs(centres) > FAR * _extent(X - centres)
        units = 10.0 ** np.floor(np.log10(_extent(X - centres)))
        level = float(np.median(y))
        return cls(centres, units, level, float(_extent(y - level)))

    def scaled(self, X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return (X - self.centres) / self.units, (y - self.level) / self.unit

    def unscaled(self, host: Host, variables: tuple[str, ...]) -> Host:
        """The same formula in the data's own units and names."""
        inputs = zip(host.variables, variables, self.centres, self.units, strict=True)
        spelled = {old: f"% - {new} {centre} {unit}" for old, new, centre, unit in inputs}
        body = " ".join(spelled.get(token, token) for token in host.prefix.split())
        return replace(host, prefix=f"+ {self.level} * {self.unit} {body}", variables=variables)


def _extent(values: np.ndarray) -> np.ndarray:
    """Of each column, a size that a few outliers do not move."""
    usual, largest = np.quantile(abs(values), [0.75, 1], axis=0)
    return np.where(usual > 0, usual, np.where(largest > 0, largest, 1))
