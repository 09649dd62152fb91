"""Bring data of any scale and offset to where random constants make sense, and formulas back."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from coevo.domains.trees.primitives import ADD, CONSTANT
from coevo.history.host import Host

AGREEMENT, ROUNDING = 1e-6, 1e-13  # of the targets' spread, and of their level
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

    def unscaled(self, host: Host, variables: tuple[str, ...], X: np.ndarray) -> Host:
        """The same formula in the names and units of the data `X`."""
        inputs = zip(host.variables, variables, self.centres, self.units, strict=True)
        spelled = {old: f"% - {new} {centre} {unit}" for old, new, centre, unit in inputs}
        body = " ".join(spelled.get(token, token) for token in host.prefix.split())
        prefix = f"+ {self.level} * {self.unit} {body}"
        plain = replace(host, prefix=prefix, variables=variables, points=X.T)
        folded = self._without_rounding(plain.folded())
        # Folding can overflow a coefficient, and changes what a protected division gives.
        is_same = np.allclose(folded(X), plain(X), rtol=0, atol=AGREEMENT * self.unit)
        return folded if is_same else plain

    def _without_rounding(self, host: Host) -> Host:
        """Where a formula has no offset, the level cancels only to its last bits."""
        symbols, constants = host.parse()
        has_offset = symbols[:2].tolist() == [ADD, CONSTANT]
        if has_offset and abs(constants[1]) < ROUNDING * (abs(self.level) + self.unit):
            return replace(host, prefix=host.prefix.split(maxsplit=2)[2])
        return host


def _extent(values: np.ndarray) -> np.ndarray:
    """Of each column, a size that a few outliers do not move."""
    usual, largest = np.quantile(abs(values), [0.75, 1], axis=0)
    return np.where(usual > 0, usual, np.where(largest > 0, largest, 1))
