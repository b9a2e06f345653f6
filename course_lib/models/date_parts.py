"""A date that is kept in several columns, such as a year and a month."""

import re
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arguments import Rows
from .dates import MONTHS, NAMED_YEARS

NUMBERED = re.compile(r"[a-z]*\s*(\d{1,4})(?:\.0)?")  # 3, 03, Q3 or M03
MONTH_NUMBERS = {month.lower(): number for number, month in enumerate(MONTHS, start=1)}
NUMPYS_FIRST_YEAR = 1970


class Part(NamedTuple):
    """One part of a date: what its column may be called, its unit in numpy, and its range."""

    names: tuple[str, ...]
    unit: str
    lowest: int
    highest: int


YEAR = Part(("year", "yr"), "Y", *NAMED_YEARS)
QUARTER = Part(("quarter", "qtr"), "3M", 1, 4)
MONTH = Part(("month", "mon"), "M", 1, 12)
DAY = Part(("day",), "D", 1, 31)
HOUR = Part(("hour", "hr"), "h", 0, 24)


def joined_dates(table: pd.DataFrame, rows: int | None = None) -> dict[tuple[Hashable, ...], pd.Series]:
    """Return the dates that each set of columns makes, in the first `rows` rows or in all of them."""
    places = {str(name).strip().lower(): j for j, name in enumerate(table.columns.tolist())}

    def read(part: Part) -> tuple[Hashable, Rows] | None:
        for column in (table.iloc[:rows, places[name]] for name in part.names if name in places):
            codes, values = pd.factorize(column, use_na_sentinel=False)
            if len(values) <= part.highest - part.lowest + 1:
                numbers = np.array([_as_number(value) for value in values], dtype=np.int64)
                if ((part.lowest <= numbers) & (numbers <= part.highest)).all():
                    return column.name, numbers[codes]
        return None

    if places.keys().isdisjoint(QUARTER.names + MONTH.names) or not (year := read(YEAR)):
        return {}
    joined = {}
    for parts in [QUARTER], [MONTH, DAY, HOUR]:
        names, dates = [year[0]], (year[1] - NUMPYS_FIRST_YEAR).astype("datetime64[Y]")
        for part in parts:
            if not (found := read(part)):
                break
            names.append(found[0])
            dates = dates + (found[1] - part.lowest).astype(f"timedelta64[{part.unit}]")
            joined[tuple(names)] = pd.Series(dates.astype("datetime64[s]"))
    return joined


def _as_number(value: object) -> int:
    """Read 3, "03", "Q3" or "March" as 3. Anything else is −1, which is in no part's range."""
    text = str(value).strip().lower()
    number = NUMBERED.fullmatch(text)
    return int(number[1]) if number else MONTH_NUMBERS.get(text[:3], -1)
