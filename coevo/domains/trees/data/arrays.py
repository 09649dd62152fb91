"""Numbers from a user's arrays and data frames, checked."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from coevo.domains.trees.data.variable_names import as_python_reads, as_variables, loosely
from coevo.errors import InputError
from coevo.support.validation import unknown


def is_frame(data: Any) -> bool:
    return hasattr(data, "columns")  # which needs no import of pandas


def columns_of(data: Any, what: str) -> list[Any]:
    """The columns of a frame, or of an array of rows. A 1-D array is one column."""
    if is_frame(data):
        if len(set(data.columns)) < len(data.columns):
            labels = list(data.columns)
            twice = next(label for label in labels if labels.count(label) > 1)
            raise InputError(f"{what}: the column '{twice}' is named twice")
        return [data[label] for label in data.columns]
    try:
        array = np.asanyarray(data.toarray() if hasattr(data, "toarray") else data)
    except ValueError:
        raise InputError(f"{what}: its rows differ in length") from None
    if array.ndim not in (1, 2):
        found = f"its shape is {array.shape}" if array.ndim else f"it is a {type(data).__name__}"
        raise InputError(f"{what}: needs an array of rows × columns or a DataFrame, but {found}")
    array = array.view(np.ndarray) if isinstance(array, np.matrix) else array
    return [array] if array.ndim == 1 else list(array.T)


def points_of(data: Any, variables: Sequence[str]) -> np.ndarray:
    """The variables' values, variable × row: by name where the columns have names, or in order."""
    columns = columns_of(data, "X")
    labels = list(data.columns) if is_frame(data) else []
    spellings = [as_variables([str(label)])[0] for label in labels]
    if any(isinstance(label, str) for label in labels) or set(variables) <= set(spellings):
        chosen = [column_of(variable, labels, "X") for variable in variables]
        places = [f"X, column '{labels[i]}'" for i in chosen]
        return finite_table([columns[i] for i in chosen], places)
    if len(columns) != len(variables):
        raise InputError(
            f"X has the shape {np.shape(data)}, but needs (rows, {len(variables)}): "
            f"a column for each of {', '.join(variables)}"
        )
    return finite_table(columns, [f"X, column {i} ({name})" for i, name in enumerate(variables)])


def column_of(variable: str, labels: Sequence[Any], owner: str) -> int:
    """As in a file, a name in another case will do if there is no better."""
    spellings = [as_variables([str(label)])[0] for label in labels]
    for plain in (as_python_reads, loosely):
        found = [i for i, spelling in enumerate(spellings) if plain(spelling) == plain(variable)]
        if len(found) > 1:
            names = " and ".join(f"'{labels[i]}'" for i in found)
            raise InputError(f"{owner}: the columns {names} can each be {variable}; drop one")
        if found:
            return found[0]
    raise InputError(
        f"{owner} lacks a column for the variable '{variable}': "
        f"{unknown('column', variable, map(str, labels))}"
    )


def finite_table(columns: Sequence[Any], places: Sequence[str]) -> np.ndarray:
    """A copy as floats, column × row. `places` say how to call each column in an error."""
    table = np.empty((len(columns), len(columns[0])))
    for values, column, place in zip(table, columns, places, strict=True):
        cells = np.asarray(column)
        if cells.dtype.kind in "biuf":
            values[:] = cells
        elif cells.dtype.kind in "OUST":
            values[:] = [_number(cell, place, row) for row, cell in enumerate(cells.tolist())]
        else:
            raise InputError(f"{place}: holds {cells.dtype} values, not real numbers")
        if isinstance(column, np.ma.MaskedArray):
            values[np.ma.getmaskarray(column)] = np.nan
        if not (finite := np.isfinite(values)).all():
            row = int(finite.argmin())
            value = "NaN" if np.isnan(values[row]) else values[row]
            raise InputError(
                f"{place}, row {row} (counted from 0): {value} is not a finite number; "
                "drop such rows, or fill them in"
            )
    return table


def _number(cell: Any, place: str, row: int) -> float:
    try:
        return float(cell)
    except TypeError, ValueError, OverflowError:
        raise InputError(f"{place}, row {row} (counted from 0): {cell!r} is not a number") from None
