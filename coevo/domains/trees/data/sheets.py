"""A data file as a spreadsheet shows it: a header, and the rows below it by their numbers."""

import csv
import itertools
import warnings
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from coevo.domains.trees.data.number_text import readings, shown_decimal
from coevo.domains.trees.data.variable_names import loosely
from coevo.domains.trees.settings import TreeSource
from coevo.errors import InputError
from coevo.lattice.run import MAX_PROBLEMS
from coevo.support.validation import unknown

FIRST_ROWS = 1_000
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


class Sheet(NamedTuple):
    header: list[str]
    cells: pd.DataFrame  # numbers, text, or NaN where empty
    separator: str = ""
    decimal: str | None = None  # unless nothing has shown it yet


def read_sheet(path: Path, source: TreeSource) -> Sheet:
    if path.suffix.lower() == ".parquet":
        frame = pd.read_parquet(path).reset_index(drop=True)
        return Sheet(list(map(str, frame)), frame.rename(index=lambda row: row + 1))
    if path.suffix.lower() not in WORKBOOKS:
        return _read_csv(path, source)
    frame = pd.read_excel(path, header=None, engine="calamine", dtype=object, na_filter=False)
    rows = frame.head(FIRST_ROWS).astype(str).to_numpy().tolist()
    _, number = _find_header({"": rows}, str(source.target))
    return Sheet(rows[number - 1], frame.rename(index=lambda row: row + 1).iloc[number:])


def _read_csv(path: Path, source: TreeSource) -> Sheet:
    read = partial(pd.read_csv, path, encoding=source.encoding, skip_blank_lines=False)
    whole_lines = {"sep": "\0", "quoting": csv.QUOTE_NONE, "dtype": str, "na_filter": False}
    lines = read(names=["line"], nrows=FIRST_ROWS, **whole_lines)["line"] + "\n"
    tables = {
        separator: list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        for separator in ",;\t|"
        if lines.str.contains(separator, regex=False).any()
    }
    separator, number = _find_header(tables, str(source.target))
    header, *rows = tables[separator][number - 1 :]
    columns = [i for i, name in enumerate(header) if _is_used(name, source)]
    decimal = source.decimal or shown_decimal(
        row[i] for row in rows for i in columns if i < len(row)
    )
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        cells = read(
            sep=separator,
            names=range(max(map(len, [header, *rows]))),
            skiprows=number,
            nrows=MAX_PROBLEMS + FIRST_ROWS,
            decimal=decimal or ".",
            dtype=None if decimal or separator == "," else str,  # 1.200 may yet be 1200
            skipinitialspace=True,
            keep_default_na=False,
            na_values=[""],
        )
    if len(cells) == MAX_PROBLEMS + FIRST_ROWS:
        raise InputError(f"more than the limit of {MAX_PROBLEMS:,} rows")
    cells.index += number + 1
    return Sheet(header, cells, separator, decimal)


def _is_used(name: str, source: TreeSource) -> bool:
    listed = map(loosely, (*source.inputs, str(source.target)))
    return loosely(name) in listed if source.inputs else bool(name)


def _find_header(tables: dict[str, list[list[str]]], target: str) -> tuple[str, int]:
    """The last row that names the target before the numbers start: a title may name it too."""
    found: dict[str, int] = {}
    for separator, rows in tables.items():
        for number, cells in enumerate(rows, 1):
            if separator in found and _numbers_in(cells) > 1:
                break
            if sum(map(bool, cells)) > 1 and loosely(target) in map(loosely, cells):
                found[separator] = number
    if found:
        return max(found.items(), key=lambda each: each[1])
    worded = (row for row in itertools.chain(*tables.values()) if not _numbers_in(row))
    names = max((list(filter(None, row)) for row in worded), key=len, default=[])
    raise InputError(
        unknown("column", target, names)
        if len(names) > 1
        else f"one of the first {FIRST_ROWS:,} rows must name the inputs and the target "
        f"'{target}', separated by commas, semicolons or tabs"
    )


def _numbers_in(cells: list[str]) -> int:
    return sum(bool(readings(cell)) for cell in cells)
