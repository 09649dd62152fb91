"""What the first lines of a CSV file tell: its header, its separator and its decimal mark."""

import csv
import re
from dataclasses import dataclass
from typing import NamedTuple

from coevo.domains.trees.data.number_text import is_ambiguous, readings
from coevo.domains.trees.data.variable_names import as_python_reads
from coevo.domains.trees.settings import MAX_VARIABLES, TreeSource
from coevo.errors import InputError
from coevo.support.validation import unknown

FIRST_LINES = 1_000
SEPARATORS = ",;\t|"
INDEX_NAME = re.compile(r"(Unnamed: 0)?")  # as pandas and R save it, and as pandas saves it again


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Layout:
    header: Row
    separator: str
    columns: list[int]  # the inputs' and then the target's, counted from 0
    names: list[str]  # of those columns
    decimal: str
    decimal_reason: str  # how the mark is known; empty if it is only the default


def find_layout(source: TreeSource, lines: list[str]) -> Layout:
    tables = {separator: _rows(lines, separator) for separator in SEPARATORS}
    headers = {
        separator: header
        for separator, rows in tables.items()
        if (header := _find_header(rows, str(source.target)))
    }
    if not headers:
        raise _no_header(source, [row for rows in tables.values() for row in rows])
    separator = max(headers, key=lambda separator: headers[separator].line)
    header = headers[separator]
    names = _choose_columns(source, header)
    cells = [
        (row.line, name, row.cells[column])
        for row in tables[separator]
        for column, name in names.items()
        if row.line > header.line and column < len(row.cells)
    ]
    decimal = _find_decimal(source, separator, cells)
    return Layout(header, separator, list(names), list(names.values()), *decimal)


def _rows(lines: list[str], separator: str) -> list[Row]:
    if not any(separator in line for line in lines):
        return []
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]


def _find_header(rows: list[Row], target: str) -> Row | None:
    """The last line that names the target before the numbers start: a title may name it too."""
    header = None
    for line, cells in rows:
        if header and _numbers_in(cells) > 1:
            break
        if sum(map(bool, cells)) > 1 and _columns_named(target, cells):
            last = max(column for column, cell in enumerate(cells) if cell)
            header = Row(line, cells[: last + 1])
    return header


def _no_header(source: TreeSource, rows: list[Row]) -> InputError:
    worded = [row for row in rows if not _numbers_in(row.cells)]
    line, cells = max(worded, key=lambda row: sum(map(bool, row.cells)), default=Row(0, []))
    if len(names := list(filter(None, cells))) > 1:
        return InputError(f"{source.csv}, line {line}: {unknown('column', source.target, names)}")
    return InputError(
        f"{source.csv}: one of the first {FIRST_LINES:,} lines must name the inputs and the "
        f"target '{source.target}', separated by commas, semicolons or tabs"
    )


def _numbers_in(cells: list[str]) -> int:
    return sum(bool(readings(cell)) for cell in cells)


def _columns_named(name: str, cells: list[str]) -> list[int]:
    """The config may spell a name in another case, or with other spaces, than the file does."""

    def loosely(text: str) -> list[str]:
        return as_python_reads(text).casefold().split()

    exact = [column for column, cell in enumerate(cells) if cell == name]
    return exact or [column for column, cell in enumerate(cells) if loosely(cell) == loosely(name)]


def _choose_columns(source: TreeSource, header: Row) -> dict[int, str]:
    """The names of the inputs and then of the target, by column."""
    place, names = f"{source.csv}, line {header.line} (the header)", {}
    for name in (*source.inputs, str(source.target)):
        columns = _columns_named(name, header.cells)
        if not columns:
            raise InputError(f"{place}: {unknown('column', name, filter(None, header.cells))}")
        if len(columns) > 1 or columns[0] in names:
            raise InputError(f"{place}: the column '{name}' is named twice")
        names[columns[0]] = name
    if not source.inputs:
        others = {column: name for column, name in enumerate(header.cells) if column not in names}
        if INDEX_NAME.fullmatch(header.cells[0]):
            others.pop(0, None)
        names = others | names
    if len(names) - 1 > MAX_VARIABLES:
        raise InputError(f"{place}: more than the limit of {MAX_VARIABLES:,} input columns")
    for name in filter(None, names.values()):
        if header.cells.count(name) > 1:
            raise InputError(
                f"{place}: the column '{name}' is named twice; rename one, or list the columns "
                "to use under inputs"
            )
    return names


def _find_decimal(
    source: TreeSource, separator: str, cells: list[tuple[int, str, str]]
) -> tuple[str, str]:
    """The mark and the reason for it: the first number that only one mark can explain."""
    if source.decimal == ",":
        return ",", "as the problem's decimal says"
    marked = [(line, name, cell) for line, name, cell in cells if "." in cell or "," in cell]
    for line, _, cell in marked:
        if len(marks := readings(cell)) == 1:
            return next(iter(marks)), f"as in '{cell}' on line {line}"
    # Semicolons are the custom where a point marks thousands, so there the default is no guide.
    for line, name, cell in marked if separator == ";" else ():
        if is_ambiguous(cell):
            raise InputError(f"{source.csv}, line {line}, column '{name}': {ambiguity(cell)}")
    return ".", ""


def ambiguity(cell: str) -> str:
    by_point, by_comma = readings(cell).values()
    other_fix = "remove the thousands marks" if "," in cell else "write it with one more 0"
    return (
        f"'{cell}' can be {by_comma:.15g} or {by_point:.15g}, and no other number tells which. "
        f"For the first, set the problem's decimal to ','; for the second, {other_fix}"
    )
