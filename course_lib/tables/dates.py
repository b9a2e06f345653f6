"""Dates as people write them. pandas reads them, but is never left to guess between day and month."""

import re
import warnings
from functools import cache
from typing import Literal, TypeAlias

import pandas as pd
from pandas.tseries.api import guess_datetime_format

from .cells import LONGEST_ADVICE

Order: TypeAlias = Literal["day first", "month first"] | None

YEARS_AHEAD = 10  # a two-digit year that would be further in the future is in the last century

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(st|nd|rd|th|\.)?"
_YEAR_LAST = r"\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?[-/]\d\d?[-/]\d\d|\d\d\.\d\d\.\d\d"
_DATE = re.compile(
    rf"([a-z]{{3,9}},? )?(\d{{4}}[-/.](\d\d?|{_MONTH})[-/.]\d\d?|(?P<year_last>{_YEAR_LAST})"
    rf"|({_DAY}[- /]?{_MONTH}|{_MONTH}[- ]{_DAY}),?[- /]?(\d\d)?\d\d|{_MONTH}[- ]\d{{4}})"
    r"(,?[ T]\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?(?P<zone> ?(Z|UTC|[-+]\d\d(:?\d\d)?))?)?"
    r"|\d{8}T\d{6}",
    re.IGNORECASE,
)
_PAST_12 = r"(1[3-9]|[23]\d)[-/.]"
_PROOFS = {"day first": rf"[\n ]{_PAST_12}", "month first": rf"[\n ]\d\d?[-/.]{_PAST_12}"}


def read_dates(cells: pd.Series, told: Order) -> tuple[pd.Series | None, str]:
    """Return the cells as dates, or None, and what to tell the user. Its own cells decide the order."""
    sample = cells.iloc[:: 1 + len(cells) // 50]
    matches = [match for match in map(_DATE.fullmatch, sample) if match]
    if 2 * len(matches) <= len(sample):
        return None, "text"
    order = None
    if any(match["year_last"] for match in matches):
        lines = "\n" + "\n".join(cells.unique())
        proven = [order for order, proof in _PROOFS.items() if re.search(proof, lines)]
        if len(proven) > 1:
            return None, "text (some dates have the day first and some the month: correct the file)"
        order = proven[0] if proven else told
        if not order:
            return None, "text (to read it as dates, pass dates='day first' or dates='month first')"
    dates = _parsed(cells, matches[0], order == "day first", any(match["zone"] for match in matches))
    if dates.hasnans:
        strays = cells[dates.isna()].unique().tolist()
        option = f", or pass missing={strays}" if len(str(strays)) < LONGEST_ADVICE else ""
        return None, f"text ({strays[0][:40]!r} is not a date: correct it{option})"
    remarks: list[str] = [order] if order else []
    if not all(re.search(r"\d{4}", match[0]) for match in matches):  # pandas puts a birth in '65 in 2065
        two_digits = ~cells.str.contains(r"\d{4}")
        too_late = two_digits & (dates.dt.year > pd.Timestamp.now().year + YEARS_AHEAD)
        dates = dates.mask(too_late, dates - pd.DateOffset(years=100))
        remarks.append(f"years {dates.min().year} to {dates.max().year}")
    return dates, f"dates ({', '.join(remarks)})" if remarks else "dates"


def _parsed(cells: pd.Series, example: re.Match[str], day_first: bool, zoned: bool) -> pd.Series:
    """Read the cells that are written like the example all at once, and the others one by one."""

    def parsed(cell: str) -> object:
        match = _DATE.fullmatch(cell)
        if not match or (match["zone"] and not zoned):
            return None
        return pd.to_datetime(
            cell, dayfirst=day_first and bool(match["year_last"]), utc=zoned, errors="coerce"
        )

    with warnings.catch_warnings(action="ignore", category=UserWarning):  # that it guesses a format
        style = guess_datetime_format(example[0], dayfirst=day_first and bool(example["year_last"]))
        dates = pd.to_datetime(cells, format=style or "%Y-%m-%d", utc=zoned, errors="coerce")
        if dates.hasnans:
            others = cells[dates.isna()]
            return dates.fillna(pd.to_datetime(others.astype(object).map(cache(parsed)), utc=zoned))
    return dates
