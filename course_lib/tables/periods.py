"""Years, quarters and months as statistics offices write them: 2021, 2021 Q3, 2021 JAN, 2021M01, 202101."""

import re

import pandas as pd

from .cells import Cell, holds_numbers, written

_YEAR = r"(?:1[6-9]|20)\d\d"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
PERIODS = {
    "years": rf"{_YEAR}",
    "quarters": rf"{_YEAR}[- ]?Q[1-4]|Q[1-4][- ]?{_YEAR}",
    "months": rf"{_YEAR}(?:[-/]|[- ]?M)?(?:0[1-9]|1[0-2])|{_YEAR}[- ]?{_MONTH}|{_MONTH}[- ]{_YEAR}",
}
_PERIOD = re.compile("|".join(f"(?P<{kind}>{form})" for kind, form in PERIODS.items()), re.IGNORECASE)
MOST_PERIODS = 20_000  # different values. A column with more holds something else


def period_kind(cell: Cell) -> str | None:
    """Return "years", "quarters" or "months" for a cell that is one."""
    match = _PERIOD.fullmatch(written(cell))
    return match.lastgroup if match else None


def mixed_periods(cells: pd.DataFrame) -> pd.Series | None:
    """Return each row's kind of period, if one of the first columns holds periods of several lengths."""
    for name in cells.columns[:4]:
        column = cells[name]
        if all(map(period_kind, column.head(5))) and len(values := column.unique()) <= MOST_PERIODS:
            kinds = {value: period_kind(value) for value in values}
            by_chance = holds_numbers(column) and len(kinds) < 5
            if None not in kinds.values() and len(set(kinds.values())) > 1 and not by_chance:
                return column.map(kinds)
    return None
