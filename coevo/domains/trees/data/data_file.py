"""Problems from a CSV file."""

import csv
import io
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple, TextIO

import numpy as np
import pandas as pd

from coevo.domains.trees.data.data_layout import FIRST_LINES, Layout, Row, ambiguity, find_layout
from coevo.domains.trees.data.number_text import is_ambiguous, read_number, readings
from coevo.domains.trees.settings import TreeSource
from coevo.errors import InputError
from coevo.lattice.run import MAX_PROBLEMS
from coevo.support.locations import find_file

CELLS_AT_ONCE = 2**18


class Block(NamedTuple):
    """Some rows of the file."""

    columns: list[np.ndarray]  # NaN for an empty cell, and infinite for one that is no number
    has_digits: np.ndarray  # unlike a row of units, or a note
    is_blank: np.ndarray
    is_too_long: np.ndarray


class Headed(io.TextIOBase):
    """The rest of a file, below a header of our own."""

    def __init__(self, header: str, file: TextIO) -> None:
        self.unread, self.file = header, file

    def read(self, size: int | None = -1) -> str:
        header, self.unread = self.unread, ""
        return header or self.file.read(size or -1)


def read_table(source: TreeSource) -> tuple[list[str], np.ndarray]:
    """The inputs' names, and a table of column × row: the inputs and then the target."""
    try:
        with find_file(str(source.csv)).open(encoding=source.encoding) as file:
            layout = find_layout(source, list(itertools.islice(file, FIRST_LINES)))
            return _join(source, layout, file, list(_read_blocks(source, layout, file)))
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"{source.csv}: cannot be read as {source.encoding} ({error}); "
            "save it as CSV in UTF-8, or set the problem's encoding"
        ) from None
    except (csv.Error, pd.errors.ParserError, OSError) as error:
        raise InputError(f"{source.csv}: cannot be read as CSV ({error})") from None


def _below_header(file: TextIO, layout: Layout) -> TextIO:
    file.seek(0)
    for _ in range(layout.header.line):
        file.readline()
    return file


def _read_blocks(source: TreeSource, layout: Layout, file: TextIO) -> Iterator[Block]:
    spare, rows = len(layout.header.cells), 0  # one more column, which shows a row that is too long
    header = layout.separator.join(map(str, range(spare + 1))) + "\n"
    frames = pd.read_csv(
        Headed(header, _below_header(file, layout)),
        sep=layout.separator,
        decimal=layout.decimal,
        usecols=range(spare + 1),  # which lets a row end in any number of separators
        index_col=False,
        skipinitialspace=True,
        skip_blank_lines=False,
        keep_default_na=False,
        na_values=[""],
        chunksize=CELLS_AT_ONCE // spare + 1,
        low_memory=False,
    )
    for frame in frames:
        numbers = [_numbers(frame[str(column)], layout) for column in layout.columns]
        filled = np.array([_is_filled(cells) for _, cells in frame.items()])
        block = Block(
            columns=[values for values, _ in numbers],
            has_digits=np.sum([digits for _, digits in numbers], axis=0) > 0,
            is_blank=filled.sum(axis=0) == 0,
            is_too_long=filled[spare],
        )
        if (rows := rows + block.has_digits.sum()) > MAX_PROBLEMS:
            raise InputError(f"{source.csv}: more than the limit of {MAX_PROBLEMS:,} rows")
        yield block


def _is_filled(cells: pd.Series) -> np.ndarray:
    if cells.dtype.kind in "iuf":
        return cells.notna().to_numpy()
    return (cells.notna() & (cells.astype(str).str.strip() != "")).to_numpy()


def _numbers(cells: pd.Series, layout: Layout) -> tuple[np.ndarray, np.ndarray]:
    """A column's values, and which of its cells start as a number does."""
    filled = _is_filled(cells)
    if cells.dtype.kind in "iuf":
        return cells.to_numpy(float, copy=True), filled

    def number(text: str) -> float:
        unsure = not layout.decimal_reason and "," in text
        return math.inf if unsure else read_number(text, layout.decimal)

    texts = cells.astype(str).where(filled)
    values = texts.map(number, na_action="ignore").to_numpy(float)
    return values, texts.str.match(r"\W*\d", na=False).to_numpy()


def _join(
    source: TreeSource, layout: Layout, file: TextIO, blocks: list[Block]
) -> tuple[list[str], np.ndarray]:
    """Leave out blank rows, words above and below the numbers, and columns with nothing in them."""
    has_digits, is_blank, is_too_long = (
        np.concatenate([np.empty(0, bool), *(block[field] for block in blocks)])
        for field in (1, 2, 3)
    )
    if has_digits.sum() < 2:
        raise InputError(f"{source.csv}: needs two rows of numbers below line {layout.header.line}")
    kept = ~is_blank
    kept[: has_digits.argmax()] = kept[len(kept) - has_digits[::-1].argmax() :] = False
    rows = np.flatnonzero(kept)
    if is_too_long[rows].any():
        line, cells = _find_row(file, layout, rows[is_too_long[rows].argmax()])
        raise InputError(
            f"{source.csv}, line {line}: {len(cells)} cells, but the header has "
            f"{len(layout.header.cells)}"
        )
    table, names = np.empty((len(layout.columns), len(rows))), list[str]()
    for column, name in zip(layout.columns, layout.names, strict=True):
        values = np.concatenate([block.columns.pop(0) for block in blocks])[kept]
        is_optional = not source.inputs and column != layout.columns[-1]
        if is_optional and np.isnan(values).all():
            continue
        if not name:
            fault = f", line {layout.header.line}: column {column + 1} has values but no name"
        elif not (finite := np.isfinite(values)).all():
            line, cells = _find_row(file, layout, rows[finite.argmin()])
            cell = "".join(cells[column : column + 1]).strip()
            fault = f", line {line}, column '{name}': {_describe(cell, layout)}"
        else:
            table[len(names)] = values
            names.append(name)
            continue
        advice = "; to leave this column out, list the others under inputs" if is_optional else ""
        raise InputError(f"{source.csv}{fault}{advice}")
    if len(names) < 2:
        raise InputError(f"{source.csv}: needs an input column beside '{source.target}'")
    return names[:-1], table[: len(names)]


def _find_row(file: TextIO, layout: Layout, row: int) -> Row:
    """pandas keeps neither line numbers nor the cells' text, so an error reads the file again."""
    lines = _below_header(file, layout)
    reader = csv.reader(lines, delimiter=layout.separator, skipinitialspace=True)
    cells = next(itertools.islice(reader, int(row), None))
    return Row(layout.header.line + reader.line_num, cells)


def _describe(cell: str, layout: Layout) -> str:
    if not cell:
        return "the cell is empty"
    if is_ambiguous(cell):
        return ambiguity(cell)
    if not readings(cell):
        return f"'{cell}' is not a finite number"
    if layout.decimal_reason:
        return (
            f"'{cell}' does not have the decimal mark '{layout.decimal}', {layout.decimal_reason}"
        )
    return f"'{cell}' has a comma; set the problem's decimal to ',', or use no thousands marks"
