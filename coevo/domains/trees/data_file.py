"""Problems from a CSV file."""

import csv
import io
import math
import re

import numpy as np

from coevo.config.lattice import MAX_PROBLEMS, MAX_VARIABLES, ProblemSource
from coevo.config.validation import unknown
from coevo.errors import InputError
from coevo.support.locations import find_file

NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def read_columns(source: ProblemSource) -> dict[str, np.ndarray]:
    """The input columns, then the target column, by name."""
    (header_line, header), *rows = _read_rows(source)
    # The config may spell a column in another case than the file does.
    asked = {
        name.casefold(): name for name in (*source.inputs, str(source.target)) if name not in header
    }
    header = [asked.get(name.casefold(), name) for name in header]
    wanted = [*(source.inputs or (name for name in header if name != source.target)), source.target]
    for name in [source.target, *wanted]:
        if name not in header:
            raise InputError(
                f"{source.csv}, line {header_line} (the header): {unknown('column', name, header)}"
            )
        if not name or header.count(name) > 1 or wanted.count(name) > 1:
            raise InputError(
                f"{source.csv}: column {header.index(name) + 1} ('{name}') has no name or is "
                "named twice; rename it, or list the columns to use under inputs"
            )
    if not 1 <= len(wanted) - 1 <= MAX_VARIABLES or len(rows) < 2:
        raise InputError(f"{source.csv}: needs 1 to {MAX_VARIABLES:,} input columns and two rows")
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise InputError(
                f"{source.csv}, line {line}: {len(cells)} cells, but the header has {len(header)}"
            )
    return {str(name): _column(source, header.index(str(name)), name, rows) for name in wanted}


def _read_rows(source: ProblemSource) -> list[tuple[int, list[str]]]:
    """The rows that are not blank, with their line numbers."""
    try:
        text = find_file(str(source.csv)).read_text(source.encoding)
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"{source.csv}: cannot be read as {source.encoding} ({error}); "
            "save it as CSV in UTF-8, or set the problem's encoding"
        ) from None
    rows = []
    try:
        header = text.lstrip().partition("\n")[0]
        delimiter = csv.Sniffer().sniff(header, delimiters=",;\t|").delimiter
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append((reader.line_num, cells))
            if len(rows) > MAX_PROBLEMS + 1:
                raise InputError(f"{source.csv}: more than the limit of {MAX_PROBLEMS:,} rows")
    except csv.Error as error:
        raise InputError(
            f"{source.csv}: {error}; the first line must name the columns, "
            "separated by commas, semicolons or tabs"
        ) from None
    return rows or [(1, [])]


def _column(
    source: ProblemSource, index: int, name: str | None, rows: list[tuple[int, list[str]]]
) -> np.ndarray:
    # Swapping the two marks makes the one that is not the decimal mark an error.
    marks = str.maketrans(f".{source.decimal}−", f"{source.decimal}.-")
    values = []
    for line, cells in rows:
        cell = cells[index] if index < len(cells) else ""
        text = cell.translate(marks)
        if not NUMBER.fullmatch(text) or not math.isfinite(float(text)):
            fault = f"'{cell}' is not a finite number" if cell else "the cell is empty"
            if "," in text:
                fault += f" (the problem's decimal is '{source.decimal}'; use no thousands marks)"
            if name != source.target and not source.inputs:
                fault += "; to leave this column out, list the others under inputs"
            raise InputError(f"{source.csv}, line {line}, column '{name}': {fault}")
        values.append(float(text))
    return np.array(values)
