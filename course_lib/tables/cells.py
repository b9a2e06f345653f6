"""A file's cells, whether they come from text or from a workbook, and the limits on their number."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import compress
from typing import Any, Protocol, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import is_string_dtype

Cell: TypeAlias = str | float  # a float needs no interpreting: a workbook stored it, or pandas has read it
Rows: TypeAlias = dict[int, list[Cell]]  # by row number in the file, from 1

MOST_BYTES = 100_000_000
MOST_CELLS = 20_000_000
MOST_COLUMNS = 5_000
SAMPLE_ROWS = 200
LONGEST_ADVICE = 500  # characters. A message offers an option whole, so that it works, or not at all
SPACES = {"  ": r"[ \t]{2,}|\t", " ": r"[ \t]+"}  # as separators. With the first, a name may hold single ones


class Grid(Protocol):
    """A text file or a sheet. The layout is decided from `sample`, and then `body` is checked against it."""

    sample: Rows
    lines: list[str]  # the start of a text file, as written
    separator: str  # empty for a sheet
    description: str
    is_data_set: bool  # from a format that holds one table, whose first row names the columns
    widths: np.ndarray  # how many cells each row has

    def body(self, rows: range, plain: dict[int, str]) -> pd.DataFrame:
        """Return these rows as a table. `plain` has the decimal mark of each column of plain numbers."""

    def all_rows(self) -> Iterator[list[Any]]:
        """Yield every row as it is written, blank ones too."""


def rows_of(grid: Grid, numbers: list[int]) -> Rows:
    """Return the rows with these numbers, which are in order."""
    wanted = np.isin(np.arange(1, max(numbers, default=0) + 1), numbers).tolist()
    found = zip(numbers, compress(grid.all_rows(), wanted), strict=False)
    return {number: [*map(tidy, row)] or [""] for number, row in found}


def visible(text: str) -> str:
    """Remove the differences that nobody can see: no-break spaces, accents stored separately and the like."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\ufeff", "").replace("\u200b", "")


def tidy(value: Any) -> Cell:
    return float(value) if type(value) in (int, float) else visible(str(value)).strip()


def tidy_column(column: pd.Series) -> pd.Series:
    """Leave a column of numbers alone. In any other, a gap is an empty string."""
    if holds_numbers(column):
        return column
    if getattr(column.dtype, "storage", "") == "pyarrow":
        return column.fillna("").str.strip()
    if is_string_dtype(column):  # without pyarrow, plain Python strings are the quickest
        return pd.Series([*map(str.strip, column.to_numpy(object, na_value=""))], column.index, object)
    return column.astype(object).where(column.notna(), "").map(tidy)


def holds_numbers(column: pd.Series) -> bool:
    return column.dtype.kind in "if"


def is_filled(column: pd.Series) -> np.ndarray:
    if column.dtype == object:
        return column.to_numpy() != ""
    return (column.notna() if holds_numbers(column) else column != "").to_numpy()


def written(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def first_rows(rows: Iterable[Iterable[Any]]) -> Rows:
    """Return the first rows that hold something. Comments come too, but do not count."""
    sample, room = {}, SAMPLE_ROWS
    for number, values in enumerate(rows, 1):
        row = [tidy(value) for value in values]
        if row.count("") < len(row):
            sample[number] = row
            room -= not is_comment(row)
        if not room or len(sample) > 10 * SAMPLE_ROWS:
            break
    return sample


def is_comment(row: list[Cell]) -> bool:
    """Say whether a row starts with a # that is not part of a value such as #1 or #N/A."""
    return bool(re.match(r"#(?!\d|[A-Z/0]+[!?]|N/A|[0-9A-Fa-f]{6}$)", str(row[0])))


def check_size(rows: int, columns: int, cure: str = "Save a part of it.") -> None:
    if columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise ValueError(
            f"With about {rows:,} rows and {columns:,} columns, the table is past the limit of "
            f"{MOST_COLUMNS:,} columns or {MOST_CELLS:,} cells. {cure}"
        )
