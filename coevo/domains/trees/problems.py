"""The problems that hosts are tested on: points, and the target's value at each."""

import keyword
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from coevo.config.lattice import MAX_PROBLEMS, ProblemSource
from coevo.config.variables import RESERVED_NAMES
from coevo.domains.trees.data_file import read_columns
from coevo.domains.trees.formula import evaluate_formula
from coevo.domains.trees.primitives import FUNCTION_NAMES
from coevo.errors import InputError


@dataclass(frozen=True)
class Problems:
    variables: tuple[str, ...]
    points: np.ndarray  # variable × problem
    targets: np.ndarray
    grid_shape: tuple[int, ...] | None = None  # the last variable changes fastest

    def __len__(self) -> int:
        return len(self.targets)

    def subset(self, chosen: np.ndarray) -> "Problems":
        return Problems(self.variables, self.points[:, chosen], self.targets[chosen])

    def errors(self, host: Callable[..., np.ndarray]) -> np.ndarray:
        """A host's absolute error on each problem; a NaN counts as +inf."""
        values = host(**dict(zip(self.variables, self.points, strict=True)))
        return np.fmin(np.abs(self.targets - values), np.inf)

    def index_of(self, point: tuple[float, ...]) -> int:
        """The problem at `point`, for the parasites to start on."""
        if len(point) == len(self.variables):
            matches = np.flatnonzero(np.equal(self.points.T, point).all(axis=1))
            if matches.size:
                return int(matches[0])
        raise InputError(
            f"parasite_start: {list(point)} is not one of the problems; give values of "
            f"{', '.join(self.variables)}, such as {self.points[:, 0].tolist()}"
        )


def load_problems(source: ProblemSource, held_out: float = 0.0) -> tuple[Problems, Problems]:
    """The problems to evolve on, and the share held out. Neither depends on a run's seed."""
    rng = np.random.default_rng(source.data_seed)
    problems = _from_file(source) if source.csv else _from_formula(source, rng)
    hidden = rng.permutation(len(problems)) < math.ceil(round(held_out * len(problems), 6))
    if len(problems) - hidden.sum() < 2:
        raise InputError(f"fewer than two problems are left to evolve on (held_out is {held_out})")
    return problems.subset(~hidden) if hidden.any() else problems, problems.subset(hidden)


def _from_file(source: ProblemSource) -> Problems:
    *inputs, (_, targets) = read_columns(source).items()
    names, columns = zip(*inputs, strict=True)
    return Problems(_as_tokens(names), np.array(columns), targets)


def _from_formula(source: ProblemSource, rng: np.random.Generator) -> Problems:
    names = tuple(source.variables)
    for name, token in zip(names, _as_tokens(names), strict=True):
        if name != token:
            raise InputError(f"variables: '{name}' is reserved or not a name; try '{token}'")
    shape = None
    if source.samples:
        spans = source.variables.values()
        points = np.array([low + (high - low) * rng.random(source.samples) for low, high in spans])
    else:
        axes = _grid_axes(source.variables.values())
        shape = tuple(map(len, axes))
        points = np.array([axis.ravel() for axis in np.meshgrid(*axes, indexing="ij")])
    targets = evaluate_formula(str(source.formula), dict(zip(names, points, strict=True)))
    if (bad := np.flatnonzero(~np.isfinite(targets))).size:
        place = ", ".join(f"{name} = {points[i, bad[0]]:g}" for i, name in enumerate(names))
        raise InputError(f"formula '{source.formula}' is {targets[bad[0]]} at {place}")
    return Problems(names, points, targets, shape)


def _grid_axes(spans: Iterable[tuple[float, ...]]) -> list[list[float]]:
    """Steps are added as exact decimals, so that a grid around 0 is exactly symmetric."""
    exact = [[Fraction(str(number)) for number in span] for span in spans]
    counts = [(high - low) // step + 1 for low, high, step in exact]
    if math.prod(counts) > MAX_PROBLEMS:
        raise InputError(
            f"variables: the grid has {math.prod(counts):,} points, and the limit is "
            f"{MAX_PROBLEMS:,}; take larger steps, or use samples"
        )
    return [
        [float(low + i * step) for i in range(count)]
        for (low, _, step), count in zip(exact, counts, strict=True)
    ]


def _as_tokens(names: Iterable[str]) -> tuple[str, ...]:
    """Distinct names that can stand in a printed host and label a history's coordinate."""
    tokens: list[str] = []
    for name in names:
        token = re.sub(r"\W+", "_", name).strip("_")[:100]
        token = token if token.isidentifier() else f"x_{token}"
        while token in (*tokens, *FUNCTION_NAMES, *RESERVED_NAMES) or keyword.iskeyword(token):
            token += "_in"
        tokens.append(token)
    return tuple(tokens)
