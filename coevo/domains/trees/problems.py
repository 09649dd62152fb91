"""The problems that hosts are tested on: points, and the target's value at each."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from coevo.domains.trees.data.arrays import columns_of, finite_table, is_frame
from coevo.domains.trees.data.variable_names import as_python_reads, as_variables
from coevo.domains.trees.formula import evaluate_formula
from coevo.domains.trees.run import data_memory
from coevo.domains.trees.settings import MAX_VARIABLES, TreeSource
from coevo.errors import InputError
from coevo.lattice.run import MAX_PROBLEMS
from coevo.support.validation import unknown


@dataclass(frozen=True)
class Problems:
    variables: tuple[str, ...]
    points: np.ndarray  # variable × problem
    targets: np.ndarray
    grid_shape: tuple[int, ...] | None = None  # the last variable changes fastest
    labels: tuple[str, ...] = ()  # the columns' own names, of which `variables` were made

    def __len__(self) -> int:
        return len(self.targets)

    def subset(self, chosen: np.ndarray) -> "Problems":
        """The problems with these indices, or under this mask."""
        indices = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        points, targets = self.points.take(indices, axis=1), self.targets[indices]
        return Problems(self.variables, points, targets, labels=self.labels)

    def errors(self, outputs: np.ndarray) -> np.ndarray:
        """The absolute error of an output for each problem; a NaN counts as +inf."""
        return np.fmin(np.abs(self.targets - outputs), np.inf)

    def check_tolerance(self, tolerance: float) -> None:
        low, high = self.targets.min(), self.targets.max()
        if high / 2 - low / 2 <= tolerance:
            raise InputError(
                f"the targets lie between {low:.6g} and {high:.6g}, so a constant is within the "
                f"tolerance ({tolerance:g}) everywhere, and would count as correct. "
                "Set a smaller tolerance, or rescale the targets."
            )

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


def load_problems(source: TreeSource, held_out: float = 0.0) -> tuple[Problems, Problems]:
    """The problems to evolve on, and the share held out. Neither depends on a run's seed."""
    rng = np.random.default_rng(source.data_seed)
    problems = _from_file(source) if source.csv else _from_formula(source, rng)
    return hold_out(problems, held_out, rng)


def hold_out(
    problems: Problems, share: float, data_seed: int | np.random.Generator = 0
) -> tuple[Problems, Problems]:
    """The problems to evolve on, and a random share that evolution never sees."""
    count = math.ceil(round(share * len(problems), 6))
    if len(problems) - count < 2:
        raise InputError(f"fewer than two problems are left to evolve on (held_out is {share})")
    if not count:
        return problems, problems.subset(np.arange(0))
    hidden = np.zeros(len(problems), bool)
    hidden[:count] = True
    np.random.default_rng(data_seed).shuffle(hidden)
    return problems.subset(~hidden), problems.subset(hidden)


def from_arrays(X: Any, y: Any) -> Problems:
    """Problems from rows of inputs and their targets. Unnamed inputs are x0, x1 and so on."""
    inputs, targets = columns_of(X, "X"), columns_of(y, "y")
    if len(targets) != 1:
        raise InputError(f"y: needs one value a row, but its shape is {np.shape(y)}")
    if inputs and len(inputs[0]) != len(targets[0]):
        raise InputError(
            f"X has the shape {np.shape(X)} and y has {np.shape(y)}; both need one row a problem"
        )
    indexes = [getattr(each, "index", None) for each in (X, y)]
    if all(hasattr(index, "equals") for index in indexes) and not X.index.equals(y.index):
        raise InputError(
            "X and y have different indexes, so their rows may not belong together. To pair them "
            "by index, pass y.loc[X.index]; to pair them by position, y.to_numpy()"
        )
    labels: list[Any] = list(X.columns) if is_frame(X) else [getattr(X, "name", None)]
    if all(isinstance(label, str) for label in labels):
        names, places = labels, [f"X, column '{label}'" for label in labels]
    else:
        names = [f"x{i}" for i in range(len(inputs))]
        places = [f"X, column {i}" for i in range(len(inputs))]
    return _from_columns(names, [*inputs, *targets], [*places, "y"])


def from_frame(frame: Any, target: Hashable, inputs: Sequence[Hashable] = ()) -> Problems:
    """Problems from a DataFrame's columns. The inputs are by default all but the target."""
    if not is_frame(frame):
        raise InputError(f"a target's name needs a DataFrame, not a {type(frame).__name__}")
    columns = dict(zip(frame.columns, columns_of(frame, "the frame"), strict=True))
    chosen = [inputs] if isinstance(inputs, str) else list(inputs)
    if not isinstance(target, Hashable):
        raise InputError(f"target must be a column's name, not a {type(target).__name__}")
    labels = [*(chosen or (label for label in columns if label != target)), target]
    for label in labels:
        if label not in columns:
            raise InputError(f"the frame: {unknown('column', label, map(str, columns))}")
        if labels.count(label) > 1:
            raise InputError(f"the column '{label}' is twice among the inputs and the target")
    places = [f"the frame, column '{label}'" for label in labels]
    return _from_columns(list(map(str, labels[:-1])), [columns[label] for label in labels], places)


def _from_columns(names: list[str], columns: list[Any], places: list[str]) -> Problems:
    rows = len(columns[-1])
    if not (1 <= len(names) <= MAX_VARIABLES and 2 <= rows <= MAX_PROBLEMS):
        raise InputError(
            f"the data has {rows:,} row(s) of {len(names):,} input(s), and needs "
            f"2 to {MAX_PROBLEMS:,} rows of 1 to {MAX_VARIABLES:,} inputs"
        )
    table = finite_table(columns, places)
    return Problems(as_variables(names), table[:-1], table[-1], labels=tuple(names))


def _from_file(source: TreeSource) -> Problems:
    from coevo.domains.trees.data.data_file import read_table  # pandas is slow to import

    names, columns = read_table(source)
    return _from_columns(names, columns, [*names, str(source.target)])


def _from_formula(source: TreeSource, rng: np.random.Generator) -> Problems:
    names = as_variables(source.variables)
    for given, name in zip(source.variables, names, strict=True):
        if as_python_reads(given) != as_python_reads(name):
            raise InputError(f"variables: '{given}' is reserved or not a name; try '{name}'")
    shape = None
    if source.samples:
        data_memory(source.samples, len(names)).check()
        points = rng.random((len(names), source.samples))
        for values, (low, high) in zip(points, source.variables.values(), strict=True):
            values[:] = low + (high - low) * values
    else:
        axes = _grid_axes(source.variables.values())
        shape = tuple(map(len, axes))
        data_memory(math.prod(shape), len(names)).check()
        points = np.array(np.meshgrid(*axes, indexing="ij", copy=False)).reshape(len(axes), -1)
    columns = dict(zip(map(as_python_reads, names), points, strict=True))
    targets = evaluate_formula(str(source.formula), columns)
    if (bad := np.flatnonzero(~np.isfinite(targets))).size:
        place = ", ".join(f"{name} = {points[i, bad[0]]:g}" for i, name in enumerate(names))
        raise InputError(f"formula '{source.formula}' is {targets[bad[0]]} at {place}")
    if source.noise:
        targets += source.noise * targets.std() * rng.standard_normal(len(targets))
    return Problems(names, points, targets, shape)


def _grid_axes(spans: Iterable[tuple[float, ...]]) -> list[np.ndarray]:
    """Steps are added as exact decimals, so that a grid around 0 is exactly symmetric."""
    exact = [[Fraction(str(number)) for number in span] for span in spans]
    counts = [(high - low) // step + 1 for low, high, step in exact]
    if math.prod(counts) > MAX_PROBLEMS:
        raise InputError(
            f"variables: the grid has {math.prod(counts):,} points, and the limit is "
            f"{MAX_PROBLEMS:,}; take larger steps, or use samples"
        )
    return [_axis(low, step, count) for (low, _, step), count in zip(exact, counts, strict=True)]


def _axis(low: Fraction, step: Fraction, count: int) -> np.ndarray:
    """Each value is a quotient of whole numbers, and so is rounded only once."""
    unit = math.lcm(low.denominator, step.denominator)
    first, stride = int(low * unit), int(step * unit)
    fits_a_float = max(unit, abs(first) + count * stride) <= 2**53
    steps = np.arange(count, dtype=float if fits_a_float else object)
    return np.asarray((first + steps * stride) / unit, float)
