"""Read and describe a table without showing any of its values, which may be names or addresses."""

import io
import re
from contextlib import redirect_stdout
from os import PathLike
from typing import Any

import pandas as pd

from .. import tables
from ..text.table import PlainFrame
from ..text.wording import listed, quoted

QUOTED = re.compile(r"""(?<!\w)(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")""")
KINDS = {"f": "numbers", "i": "whole numbers", "u": "whole numbers", "b": "true or false", "M": "dates"}


def read_table(path: str | PathLike[str], **options: Any) -> pd.DataFrame:
    """Do what `cl.read_table` does, with the same options, but quote no value of the table while doing it."""
    with redirect_stdout(io.StringIO()) as printed:
        table = tables.read_table(path, **options)
    said = printed.getvalue().strip()
    print(shown := _without_values(said, table))
    if shown != said:
        print(
            "That line leaves out values from the file, because they may be private. `cl.read_table` shows "
            "them, so do not hand in its output."
        )
    return numbered(table)


def _without_values(said: str, table: pd.DataFrame) -> str:
    """Take out everything in quotes but the names of columns, and any code for a missing value."""
    names = set(map(quoted, [*table.columns, "column 1"]))  # the last is an index that has no name

    def hidden(match: re.Match[str]) -> str:
        return match[0] if match[0] in names else "…"

    def without_codes(clause: str) -> str:
        if "missing=[" not in clause:
            return clause
        return f"an extreme value in {', '.join(QUOTED.findall(clause))} may stand for a missing value"

    return "; ".join(map(without_codes, QUOTED.sub(hidden, said).split("; ")))


def numbered(table: pd.DataFrame) -> pd.DataFrame:
    """Number the rows. Any other index becomes a column, because messages name rows by their index."""
    if isinstance(table.index, pd.RangeIndex):
        return table
    name = table.index.name or "row name"
    return table.reset_index(drop=name in table.columns or table.index.nlevels > 1, names=name)


def describe(table: pd.DataFrame) -> pd.DataFrame:
    """Return what each column holds, and how many of its values are missing and how many are different."""
    facts = {
        "holds": [KINDS.get(dtype.kind, "text") for dtype in table.dtypes],
        "missing values": table.isna().sum().to_numpy(),
        "different values": table.nunique().to_numpy(),
    }
    return PlainFrame(facts, index=table.columns)


def require_columns(table: pd.DataFrame, names: list[Any], setting: str) -> None:
    """Refuse a name that is not a column's."""
    if unknown := [name for name in names if name not in table.columns]:
        raise ValueError(
            f"{setting} names {listed(unknown)}, which the table does not have. Its columns are "
            f"{listed(table.columns, most=50)}."
        )
