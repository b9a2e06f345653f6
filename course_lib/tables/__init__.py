"""Read a user's own file.

text_file.py or workbook.py gets the cells, header.py and layout.py find the table among them, columns.py
reads its numbers and dates, and totals.py finds the rows that only sum up others.
"""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..arguments.missing_codes import missing_code
from ..text.table import PlainFrame
from ..text.wording import counted, listed
from . import cells
from .columns import Choices, typed_table
from .dates import Order
from .layout import find_table
from .numbers import Decimal
from .text_file import ENCODINGS, TextFile
from .totals import summary_rows
from .workbook import SIGNATURES, Sheet

SLOW_TEXT, SLOW_WORKBOOK = 10**7, 10**6  # bytes, from which there is a wait to announce


def read_table(
    path: str | PathLike[str],
    *,
    header: int | None = None,
    decimal: Decimal = None,
    missing: Iterable[str | float] = (),
    text: Iterable[str | int] = (),
    skip: Iterable[int] = (),
    totals: Literal["keep", "drop"] | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    dates: Order = None,
) -> pd.DataFrame:
    """Return the table in a CSV or text file or a workbook, and say in one line what was read and left out.

    Start with the path alone. If the file can be read in two ways, the error names the argument to add.
    Rows are numbered as in the file, from 1.

    header: the row that holds the column names, or False if none does.
    decimal: "." or ",", the decimal mark in a value like 25.461. A dict gives it column by column.
    missing: further words or numbers that stand for a missing value, such as ["n.d.", -200].
    text: columns to keep as text.
    skip: rows to leave out.
    totals: "keep" or "drop" the rows that look like totals.
    sheet: which sheet of a workbook to read.
    separator: the character between cells. " " means any run of spaces.
    encoding: that of a text file, such as "cp949", if it is neither Unicode nor Western European.
    dates: "day first" or "month first", for a column of dates like 01/03/2024 that leaves it open.
    """
    skip = _as_list(skip)
    marks = decimal.values() if isinstance(decimal, dict) else [decimal]
    for name, value, valid, rule in [
        ("header", header, header is None or isinstance(header, int), "a row number, or False"),
        ("decimal", decimal, all(mark in (".", ",", None) for mark in marks), "'.' or ','"),
        ("totals", totals, totals in ("keep", "drop", None), "'keep' or 'drop'"),
        ("dates", dates, dates in ("day first", "month first", None), "'day first' or 'month first'"),
        ("skip", skip, all(isinstance(row, int) for row in skip), "a list of row numbers"),
        ("separator", separator, separator is None or len(str(separator)) == 1, "one character"),
    ]:
        if not valid:
            raise ValueError(f"{name} must be {rule}, but it is {value!r}.")
    if header is not None and header is not False and header < 1:
        raise ValueError("Rows count from 1: pass header=1 for the first row, or header=False for no header.")

    file = Path(path).expanduser()
    choices = Choices(decimal, {str(marker).strip() for marker in _as_list(missing)}, _as_list(text), dates)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        grid = _opened(file, Path(folder, "copy"), sheet, separator, encoding)
        layout = find_table(grid, header, skip, choices.markers, choices.text)
    table, notes, problems = typed_table(layout.cells, layout.marks, grid.separator, choices)
    left_out, unused = layout.rows_left_out, layout.columns_left_out
    if totals != "keep" and (sums := summary_rows(table, layout.cells, drop=totals == "drop")):
        rest = layout.cells.drop(index=sums)
        table, notes, problems = typed_table(rest, layout.marks, grid.separator, choices)
        left_out.append(f"{listed(sums, 'row')} (totals)")
    if problems or table.empty:
        raise ValueError("\n".join(problems[:5]) or "No rows of data are left.")

    table = PlainFrame(table, copy=False)
    table.index = pd.RangeIndex(len(table))
    if table.columns[0] == "column 1" and "column 1" not in layout.names and table.shape[1] > 1:
        labels = table["column 1"]
        if labels.dtype == np.int64 and labels.iloc[0] in (0, 1) and (np.diff(labels) == 1).all():
            del table["column 1"]
            unused.append("an unnamed column of row numbers")
        elif labels.is_unique:
            table.index = pd.Index(table.pop("column 1")).rename(None)
            notes.append("unnamed 'column 1' as the index")
    source = grid.description if layout.names else f"{grid.description}, no header"
    size = f"{counted(len(table), 'row')} and {counted(table.shape[1], 'column')}"
    parts = [
        f"Read {size} from {file.name} ({source})",
        *layout.notes,
        *notes,
        *_gaps(table),
        f"left out {', '.join(left_out + unused) or 'nothing'}",
    ]
    print("; ".join(parts) + ".")
    return table


def _opened(
    file: Path, copy: Path, sheet: str | None, separator: str | None, encoding: str | None
) -> cells.Grid:
    """Return the cells of a text file or of one sheet of a workbook, whatever the file's name ends in."""
    if not file.is_file():
        raise FileNotFoundError(
            f"There is no file at {str(file)!r}. Check the name and its ending, and put the file in the "
            "notebook's folder."
        )
    size = file.stat().st_size
    if size > cells.MOST_BYTES:
        raise ValueError(
            f"{file.name} is past the limit of {cells.MOST_BYTES // 10**6} MB. Save a part of it."
        )
    with file.open("rb") as stream:
        is_workbook = stream.read(4) in SIGNATURES
    if size > (SLOW_WORKBOOK if is_workbook else SLOW_TEXT):
        print(f"Reading {file.name} ({size / 10**6:.0f} MB) …", flush=True)
    try:
        grid = Sheet(file, sheet) if is_workbook else TextFile(file, copy, separator, encoding)
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"{file.name} cannot be read in that encoding ({error}). Try {ENCODINGS}.") from None
    if not grid.sample:
        raise ValueError(f"{file.name} is empty.")
    return grid


def _gaps(table: pd.DataFrame) -> list[str]:
    """Say where values are missing, and where a number such as −999 seems to stand for that."""
    gaps = {name: count for name in table if (count := table[name].isna().sum())}
    notes = [f"{counted(sum(gaps.values()), 'missing value')} in {listed(gaps)}"] if gaps else []
    numeric = table.select_dtypes("number")
    codes = {name: code for name in numeric if (code := missing_code(numeric[name].to_numpy(float)))}
    if codes:
        values = ", ".join(f"{code:.15g}" for code in sorted(set(codes.values())))
        notes.append(f"{values} in {listed(codes)} may stand for missing: if so, pass missing=[{values}]")
    return notes


def _as_list(values: Any) -> list[Any]:
    return [values] if isinstance(values, str | int | float) else list(values)
