"""Read a user's own file.

files.py opens it, and text_file.py or workbook.py gets the cells. stacked.py, header.py and layout.py find
the table among them, columns.py reads its numbers and dates, and totals.py finds the rows that sum up others.
"""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..arguments.missing_codes import missing_code
from ..text.table import PlainFrame
from ..text.wording import counted, listed
from .columns import Choices, typed_table
from .dates import Order
from .files import Source, opened
from .layout import Layout, Wishes, find_table
from .numbers import Decimal
from .periods import PERIODS, mixed_periods
from .totals import summary_rows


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
    table: int | Literal["all"] | None = None,
    member: str | None = None,
    periods: Literal["years", "quarters", "months"] | None = None,
) -> pd.DataFrame:
    """Return the table in a text file, workbook or data set, and say in a line what was read and left out.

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
    table: which of several tables, one under another, to read: 1 for the first, or "all" to join them.
    member: which file in a zip or tar archive to read.
    periods: which rows to keep, where one column mixes years, quarters and months.
    """
    skip = _as_list(skip)
    marks = decimal.values() if isinstance(decimal, dict) else [decimal]
    for name, value, valid, rule in [
        ("header", header, header is None or isinstance(header, int), "a row number, or False"),
        ("decimal", decimal, all(mark in (".", ",", None) for mark in marks), "'.' or ','"),
        ("totals", totals, totals in ("keep", "drop", None), "'keep' or 'drop'"),
        ("dates", dates, dates in ("day first", "month first", None), "'day first' or 'month first'"),
        ("table", table, table in (None, "all") or (type(table) is int and table > 0), "1, 2, … or 'all'"),
        ("periods", periods, periods in (None, *PERIODS), "'years', 'quarters' or 'months'"),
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
        grid = opened(Source(file, member, sheet, separator, encoding), Path(folder, "copy"))
        layout = find_table(grid, Wishes(header, table, skip, choices.markers, choices.text))
    layout, choices = _with_periods(layout, choices, periods)
    result, notes = _typed(layout, grid.separator, choices, totals)
    source = grid.description if layout.names else f"{grid.description}, no header"
    size = f"{counted(len(result), 'row')} and {counted(result.shape[1], 'column')}"
    parts = [
        f"Read {size} from {file.name} ({source})",
        *layout.notes,
        *notes,
        *_gaps(result),
        f"left out {', '.join(layout.rows_left_out + layout.columns_left_out) or 'nothing'}",
    ]
    print("; ".join(parts) + ".")
    return result


def _with_periods(layout: Layout, choices: Choices, wanted: str | None) -> tuple[Layout, Choices]:
    """Keep the rows of one kind of period, or else say that a column mixes several."""
    kinds = mixed_periods(layout.cells)
    if kinds is None:
        return layout, choices
    found = kinds.unique().tolist()
    mixture = f"{', '.join(found[:-1])} and {found[-1]} share column {kinds.name!r}"
    options = " or ".join(f"periods={kind!r}" for kind in found)
    if wanted != "years":
        choices = replace(choices, text=[*choices.text, kinds.name])
    if wanted is None:
        layout.notes.append(f"{mixture}, so the same time is counted more than once: pass {options}")
        return layout, choices
    if wanted not in found:
        raise ValueError(f"There are no {wanted}: {mixture}. Pass {options}.")
    layout.rows_left_out.append(f"{counted((kinds != wanted).sum(), 'row')} (not {wanted})")
    return replace(layout, cells=layout.cells[kinds == wanted]), choices


def _typed(
    layout: Layout, separator: str, choices: Choices, totals: str | None
) -> tuple[pd.DataFrame, list[str]]:
    """Return the table with its values read and its totals left out, and notes on how it was read."""
    table, notes, problems = typed_table(layout.cells, layout.marks, separator, choices)
    if totals != "keep" and (sums := summary_rows(table, layout.cells, drop=totals == "drop")):
        table, notes, problems = typed_table(layout.cells.drop(index=sums), layout.marks, separator, choices)
        layout.rows_left_out.append(f"{listed(sums, 'row')} (totals)")
    if problems or table.empty:
        raise ValueError("\n".join(problems[:5]) or "There are no rows of data left.")

    table = PlainFrame(table, copy=False)
    table.index = pd.RangeIndex(len(table))
    if table.columns[0] == "column 1" and "column 1" not in layout.names and table.shape[1] > 1:
        labels = table["column 1"]
        if labels.dtype == np.int64 and labels.iloc[0] in (0, 1) and (np.diff(labels) == 1).all():
            del table["column 1"]
            layout.columns_left_out.append("an unnamed column of row numbers")
        elif labels.is_unique:
            table.index = pd.Index(table.pop("column 1")).rename(None)
            notes.append("unnamed 'column 1' as the index")
    return table, notes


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
