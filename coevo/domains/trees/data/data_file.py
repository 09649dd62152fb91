"""Problems from a data file. A row or a number that is ambiguous is refused, with its place."""

import csv
import re
from lzma import LZMAError
from zipfile import BadZipFile

import numpy as np
import pandas as pd
from python_calamine import CalamineError

from coevo.domains.trees.data.number_text import read_number, shown_decimal, why_no_number
from coevo.domains.trees.data.sheets import Sheet, read_sheet
from coevo.domains.trees.data.variable_names import loosely
from coevo.domains.trees.settings import TreeSource
from coevo.errors import InputError
from coevo.support.locations import find_file
from coevo.support.validation import unknown

UNREADABLE = (ValueError, OSError, EOFError, csv.Error, CalamineError, BadZipFile, LZMAError)
UNREADABLE = (ValueError, OSError, EOFError, csv.Error, CalamineError, BadZipFile, LZMAError)
INDEX = re.compile(r"(Unnamed: 0(\.\d+)*)?")  # as pandas and R save it, and pandas saves it again
RENAMED_INDEX = re.compile(r"X(\.\d+)?|\.\.\.\d+|index|level_0")
SUMMARY = r"(?i)\W*((grand |sub-?)?totals?|sum|summe|mean|average|avg|median|std|sd|min|max)\W*"


def read_table(source: TreeSource) -> tuple[list[str], list[np.ndarray]]:
    """The names of the inputs, and the columns: the inputs' and then the target's."""
    path = find_file(str(source.csv))
    try:
        return _columns(read_sheet(path, source), source)
    except (UnicodeError, LookupError) as error:
        fault = f"is not {source.encoding} ({error}); save it as CSV in UTF-8, or set encoding"
    except InputError as error:
        fault = str(error)
    except UNREADABLE as error:
        fault = f"cannot be read ({str(error).strip()})"
    raise InputError(f"{source.csv}: {fault}")


def _columns(sheet: Sheet, source: TreeSource) -> tuple[list[str], list[np.ndarray]]:
    header = [name.strip() for name in sheet.header]
    header += [""] * (sheet.cells.shape[1] - len(header))
    texts = [_texts(cells) for _, cells in sheet.cells.items()]
    used = _choose(header, source)
    decimal = source.decimal or sheet.decimal or shown_decimal(t for i in used for t in texts[i])
    table = pd.DataFrame({i: _numbers(sheet.cells.iloc[:, i], texts[i], decimal) for i in used})
    table = _rows_of_data(table, texts)
    for i, text in enumerate(texts):
        _check_rows(text, sheet, is_last=text.index == table.index[-1])
        if not any(header[i:]):
            spare = _numbers(sheet.cells.iloc[:, i], text, decimal)[table.index].dropna()
            if len(spare):
                raise InputError(f"row {spare.index[0]} has more cells than the header")
    names, columns = [], []
    for i, values in table.items():
        is_optional = not source.inputs and i != used[-1]
        if is_optional and values.isna().all():
            continue
        if not header[i]:
            fault = f"column {i + 1} has values but no name"
        elif len(bad := values.index[~np.isfinite(values)]):
            cell = texts[i].get(bad[0], "" if np.isnan(values[bad[0]]) else str(values[bad[0]]))
            fault = f"row {bad[0]}, column '{header[i]}': {why_no_number(cell, decimal)}"
        elif is_optional and _is_index_again(header[: i + 1], values):
            fault = f"the column '{header[i]}' counts the rows, like an index saved twice"
        else:
            names.append(header[i])
            columns.append(values.to_numpy())
            continue
        raise InputError(fault + "; list the columns to use under inputs" * is_optional)
    if len(names) < 2:
        raise InputError(f"needs an input column beside '{source.target}'")
    for summary in (np.sum, np.mean) if len(table) > 4 else ():
        if all(np.isclose(each[-1], summary(each[:-1]), 1e-6, 0) for each in columns):
            raise InputError(_summary_row(table.index[-1], f"the {summary.__name__} of the others"))
    return list(source.inputs) or names[:-1], columns


def _choose(header: list[str], source: TreeSource) -> list[int]:
    """The places of the inputs and of the target. A name in another case will do."""
    listed = []
    for name in (*source.inputs, str(source.target)):
        alike = [i for i, cell in enumerate(header) if loosely(cell) == loosely(name)]
        if not (places := [i for i in alike if header[i] == name] or alike):
            raise InputError(unknown("column", name, filter(None, header)))
        if len(places) > 1 or places[0] in listed:
            raise InputError(f"the column '{name}' is named twice")
        listed.append(places[0])
    if source.inputs:
        return listed
    if twice := [name for name in header if name and header.count(name) > 1]:
        raise InputError(f"the column '{twice[0]}' is named twice")
    named = [i for i, name in enumerate(header) if not INDEX.fullmatch(name)]
    return [i for i in range(named[0], named[-1] + 1) if i not in listed] + listed


def _texts(cells: pd.Series) -> pd.Series:
    """The cells that hold something, but that pandas did not take for numbers."""
    if cells.dtype.kind in "iuf":
        return cells[:0].astype(str)
    if cells.dtype == object:
        cells = cells[~cells.map(type).isin([int, float])]
    return cells.dropna().astype(str).str.strip()


def _numbers(cells: pd.Series, texts: pd.Series, decimal: str | None) -> pd.Series:
    """NaN for an empty cell, and infinity for one that is no number."""
    if not len(texts):
        return cells.astype(float)
    read = texts.map({text: read_number(text, decimal) for text in texts.unique() if text})
    return pd.concat([cells.drop(texts.index).astype(float), read.astype(float)]).sort_index()


def _rows_of_data(table: pd.DataFrame, texts: list[pd.Series]) -> pd.DataFrame:
    """Without blank rows, and the words above and below the numbers."""
    has_digits = np.isfinite(table).any(axis=1)
    for i in table:
        has_digits[texts[i].index[texts[i].str.match(r"\W*\d")]] = True
    if has_digits.sum() < 2:
        raise InputError("needs two rows of numbers below its header")
    first, last = has_digits.idxmax(), has_digits[::-1].idxmax()
    if all(texts[i].get(first, "").startswith("(") for i in table.loc[first].dropna().index):
        raise InputError(f"row {first} may hold units: delete it, or write minus signs")
    labelled = np.concatenate([text.index[text != ""] for text in texts])
    return table[table.notna().any(axis=1) | table.index.isin(labelled)].loc[first:last]


def _check_rows(text: pd.Series, sheet: Sheet, is_last: np.ndarray) -> None:
    """What a column of words shows about its rows, even if it is no input."""
    for row, cell in text[text.str.contains("\n", regex=False)].items():
        if sheet.separator and cell.count(sheet.separator) >= len(sheet.header) - 1:
            raise InputError(f"row {row}: a quotation mark takes in the rows below it")
    for row, cell in text[is_last].items():
        if re.fullmatch(SUMMARY, cell) and (text == cell).sum() == 1:
            raise InputError(_summary_row(row, f"labelled '{cell}'"))


def _summary_row(row: object, evidence: str) -> str:
    return f"row {row} is {evidence}. Delete it, or if it is data, move it up"


def _is_index_again(header: list[str], values: pd.Series) -> bool:
    counts = values.iloc[0] in (0, 1) and (values.diff().iloc[1:] == 1).all()
    return bool(counts and INDEX.fullmatch(header[0]) and RENAMED_INDEX.fullmatch(header[-1]))
