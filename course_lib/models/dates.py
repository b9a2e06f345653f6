"""Dates in a table: recognising them, counting their days, and their place in the calendar."""

import datetime
import re
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

ISO_DATE = re.compile(r"\d{4}-\d\d(-\d\d([ T]\d\d:\d\d.*)?)?")  # 2024-03-29 or 2024-03: never ambiguous
QUARTER = re.compile(r"\d{4}[ -]?[Qq][1-4]")
HAS_A_YEAR = re.compile(r"(?=.*\b\d{4}\b).{6,}|\d\d?([-/.])\w{1,3}\1\d\d")
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
DAY = np.timedelta64(1, "D")
NAMED_YEARS, UNNAMED_YEARS = (1000, 2200), (1700, 2050)  # for a column whose name does, or does not, say so

# The functions of a date that a formula understands.
CALENDAR: dict[str, Callable[[pd.DatetimeIndex], Any]] = {
    "year": lambda dates: dates.year.to_numpy(float),
    "quarter": lambda dates: pd.Categorical.from_codes(dates.quarter - 1, pd.Index(["Q1", "Q2", "Q3", "Q4"])),
    "month": lambda dates: pd.Categorical.from_codes(dates.month - 1, pd.Index(MONTHS)),
    "weekday": lambda dates: pd.Categorical.from_codes(dates.day_of_week, pd.Index(WEEKDAYS)),
    "hour": lambda dates: pd.Categorical(dates.hour),
}


def as_dates(column: pd.Series) -> pd.Series | None:
    """Return a column as dates by the local clock, if it holds dates, periods or text such as 2024-03-29."""
    if isinstance(column.dtype, pd.PeriodDtype):
        return column.dt.to_timestamp()
    if column.dtype.kind != "M":
        first = _first_value(column)
        if not (isinstance(first, datetime.date) or (isinstance(first, str) and ISO_DATE.fullmatch(first))):
            return None
        try:
            column = pd.to_datetime(column, format="ISO8601")
        except (ValueError, TypeError):
            return None
    if column.dtype.kind != "M":  # text in several time zones
        return None
    return column if isinstance(column.dtype, np.dtype) and column.dt.tz is None else _local(column)


def _local(dates: pd.Series) -> pd.Series:
    return pd.Series(pd.DatetimeIndex(dates).tz_localize(None), dates.index, name=dates.name)


def _first_value(column: pd.Series) -> Any:
    """Return the first value that is not missing, or None for a column of numbers."""
    if column.dtype.kind in "fiub" or isinstance(column.dtype, pd.CategoricalDtype):
        return None
    return next(
        (cell for cell in column.array[:100] if pd.api.types.is_scalar(cell) and pd.notna(cell)), None
    )


def readings_as_dates(column: pd.Series) -> list[pd.Series]:
    """Return each way in which a whole column can be read as dates: 03/04/2024 has two."""
    if isinstance(column.dtype, pd.DatetimeTZDtype):  # in UTC, no hour is repeated when the clocks go back
        return [column.dt.tz_convert(None)]
    if (dates := as_dates(column)) is not None:
        return [dates]
    first = _first_value(column)
    if not isinstance(first, str):
        return []
    if QUARTER.fullmatch(first):
        parts = column.str.extract(r"^(\d{4})[ -]?[Qq]([1-4])$").astype(float)
        return [pd.to_datetime({"year": parts[0], "month": 3 * parts[1] - 2, "day": 1}, errors="coerce")]
    if not HAS_A_YEAR.fullmatch(first):
        return []
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # that the day came first after all
        styles = {guess_datetime_format(first, dayfirst=day_first) for day_first in (False, True)}
    styles |= {"%b %Y", "%d/%m/%y", "%m/%d/%y", "%d-%b-%y"}  # pandas does not guess these
    fitting = [
        style for style in styles if style and pd.notna(pd.to_datetime(first, format=style, errors="coerce"))
    ]
    readings = [pd.to_datetime(column, format=style, errors="coerce", utc=True) for style in sorted(fitting)]
    return [dates.dt.tz_convert(None) for dates in readings if dates.count() == column.count()]


def days_since(origin: Any, dates: Any) -> Any:
    """Return the days from a date to each of some others, as floats."""
    return (np.asarray(dates) - origin) / DAY


def date_text(date: Any) -> str:
    """Write a date as 2024-03-29, with its time of day if it has one."""
    return str(pd.Timestamp(date).round("s")).removesuffix(" 00:00:00")
