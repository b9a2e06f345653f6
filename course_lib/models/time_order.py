"""Are a table's rows a time series, and if so in what order?"""

import re
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Rows, Vector
from ..text.wording import counted, listed, quoted
from .date_parts import joined_dates
from .dates import HAS_A_YEAR, NAMED_YEARS, QUARTER, UNNAMED_YEARS, days_since, readings_as_dates
from .sorted_rows import neighbour_correlation, sorting_that_explains
from .table import names_a_column, one_for_each_row

FEWEST_ROWS = 8
FIRST_ROWS = 5000  # If dates repeat among these, the rest of a large table need not be read
FEWEST_SINGLE_STEPS = 1 / 3  # of the gaps. Dates drawn at random, as birthdays are, are seldom neighbours
UNEVEN_STEP = 0.15  # how far a gap may be from a whole number of steps. Months have 28 to 31 days
MOSTLY = 0.9
STRAY = 0.01  # of the rows may lack a time, or repeat one as an hour does when the clocks go back
TIME_WORDS = re.compile(
    r"year|yr|date|time|period|season|quarter|month|jahr|jaar|ann[ée]e|a[ñn]n?o\b|år|rok|год|年"
)
NOT_TIME_WORDS = re.compile(r"birth|born|\bdob\b|\byob\b|built|\bid\b|\bno\b|number|code|\brow|unnamed")
EPOCH = np.datetime64("1970-01-01")
STRONG_CORRELATION = 0.8  # between neighbouring residuals. Tables that are only sorted by group reach 0.7


@dataclass(frozen=True)
class Timeline:
    """When each row was observed."""

    order: Rows  # the rows' positions in the table, oldest first
    times: Vector  # in that order. Dates are counted in days
    step: float  # the usual time from one row to the next
    description: str  # why the rows are taken to be in time. It finishes "…, because"
    name: Hashable | None = None  # of the column or index level
    dated: bool = False
    detected: bool = False  # rather than given with time=
    in_index: bool = False
    parts: tuple[Hashable, ...] = ()  # the columns, if the date is kept in several

    @property
    def note(self) -> str:
        """What was assumed and why, and how to overrule it."""
        overrule = " If the rows are unrelated, pass time=False." if self.detected else ""
        return f"The rows are treated as a time series, because {self.description}.{overrule}"

    @cached_property
    def is_sorted(self) -> bool:
        return bool((self.order[1:] > self.order[:-1]).all())

    @cached_property
    def gaps(self) -> Vector:
        """The whole steps from each row to the next. Long gaps are rounded, so that few sizes occur."""
        gaps = np.diff(self.times)
        gaps /= self.step
        np.clip(np.rint(gaps, out=gaps), 1, None, out=gaps)
        long = np.flatnonzero(gaps > 10)
        gaps[long] = np.rint(1.2 ** np.rint(np.log(gaps[long]) / np.log(1.2)))
        return gaps

    @cached_property
    def positions(self) -> Vector:
        """The steps from the first row to each row."""
        return np.append(0, np.cumsum(self.gaps))

    @cached_property
    def span(self) -> float:
        return float(self.gaps.sum() + 1)

    def steps_beyond(self, rows: Any) -> Vector | None:
        """Return how far new rows come after the last row (negative: before the first), if they say."""
        if not hasattr(rows, "iloc"):
            return None
        for column in self._columns_of_times(pd.DataFrame(rows)):
            for times, dated in _readings(column):
                if dated == self.dated and np.isfinite(times).all():
                    return (times - np.clip(times, self.times[0], self.times[-1])) / self.step
        return None

    def _columns_of_times(self, table: pd.DataFrame) -> list[pd.Series]:
        """Return whatever holds another table's times in the way that this one's were held."""
        if self.parts:
            return [dates for parts, dates in joined_dates(table).items() if parts == self.parts]
        places = [j for j, name in enumerate(table.columns) if name == self.name]
        return [
            column
            for name, column, in_index in _columns_and_index(table, places)
            if name == self.name and (name is not None or (in_index and self.in_index))
        ]


def find_time(table: pd.DataFrame, time: Any = None) -> Timeline | None:
    """Return the timeline that `time` names or gives. Left out, look for regularly spaced dates or years."""
    if time is False:
        return None
    if time is not None:
        return _given(table, time)
    if len(table) < FEWEST_ROWS:
        return None
    first_row = enumerate(table.iloc[0].tolist()) if len(table.columns) else []
    likely = [j for j, value in first_row if _could_start_a_timeline(value)]
    found = [timeline for each in _columns_and_index(table, likely) for timeline in _regular_timelines(*each)]
    if not any(timeline.dated for timeline in found):
        found += _timelines_in_several_columns(table)
    return min(found, key=lambda timeline: (not timeline.dated, timeline.span), default=None)


def _timelines_in_several_columns(table: pd.DataFrame) -> Iterator[Timeline]:
    """Yield a timeline for columns such as a year and a month, if together they are regularly spaced."""
    joined = joined_dates(table, rows=FIRST_ROWS)
    possible = [parts for parts, dates in joined.items() if dates.nunique() >= MOSTLY * len(dates)]
    if possible and len(table) > FIRST_ROWS:
        joined = joined_dates(table)
    for parts, dates in joined.items():
        if parts in possible:
            description = f"the columns {listed(parts)} together hold regularly spaced dates"
            for timeline in _regular_timelines(None, dates, in_index=False):
                yield replace(timeline, description=description, parts=parts)


def _columns_and_index(
    table: pd.DataFrame, places: Iterable[int]
) -> Iterator[tuple[Hashable, pd.Series, bool]]:
    """Yield some columns and then the index's levels: a name, the values, and whether it is the index."""
    for j in places:
        yield table.columns[j], table.iloc[:, j], False
    if not isinstance(table.index, pd.RangeIndex) or table.index.name is not None:
        for level, name in enumerate(table.index.names):
            yield name, pd.Series(table.index.get_level_values(level)), True


def _readings(column: pd.Series) -> list[tuple[Vector, bool]]:
    """Return each way to read a column as times, with whether they are dates."""
    if column.dtype.kind in "fiu":
        return [(column.to_numpy(float, na_value=np.nan), False)]
    if column.dtype.kind == "m":
        return [(column.dt.total_seconds().to_numpy(), False)]
    return [(days_since(EPOCH, dates), True) for dates in readings_as_dates(column)]


def _regular_timelines(name: Hashable, column: pd.Series, in_index: bool) -> Iterator[Timeline]:
    """Yield a timeline if the column holds regularly spaced dates or years, one row for each."""
    if column.dtype.kind in "bm":
        return
    words = as_words(name)
    for times, dated in _readings(column):
        times = _with_lost_times_restored(times)
        low, high = times.min(), times.max()
        if np.isnan(low) or (dated and "birth" in words) or not (dated or _could_be_years(low, high, words)):
            continue
        order, times = _sorted(times)
        step = _regular_step(np.diff(times))
        if step and (dated or TIME_WORDS.search(words) or _counts_up(times, strictly=name is None)):
            where = "the index" if name is None else quoted(name)
            description = f"{where} holds regularly spaced {'dates' if dated else 'years'}"
            yield Timeline(order, times, step, description, name, dated, True, in_index)


def as_words(name: Hashable) -> str:
    """Write a column's name as lower-case words: both YearBuilt and year_built become "year built"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_\W]+", " ", str(name)).lower().strip()


def _with_lost_times_restored(times: Vector) -> Vector:
    """Place the odd row whose time is missing between its neighbours, if the other rows are in order."""
    lost = np.isnan(times)
    if not 0 < lost.sum() <= max(1, STRAY * len(times)):
        return times
    changes, rows = np.diff(times[~lost]), np.arange(len(times))
    if (changes < 0).any() and (changes > 0).any():
        return times
    return np.interp(rows, rows[~lost], times[~lost])


def _could_start_a_timeline(value: Any) -> bool:
    """Rule out most columns by one value, so that the search costs next to nothing."""
    if isinstance(value, str):
        return HAS_A_YEAR.fullmatch(value) is not None or QUARTER.fullmatch(value) is not None
    return not isinstance(value, Real) or NAMED_YEARS[0] <= float(value) <= NAMED_YEARS[1]


def _could_be_years(low: float, high: float, words: str) -> bool:
    """Tell years from ID numbers and measurements, by their range and the words in their column's name."""
    earliest, latest = NAMED_YEARS if TIME_WORDS.search(words) else UNNAMED_YEARS
    return bool(earliest <= low and high <= latest) and not NOT_TIME_WORDS.search(words)


def _counts_up(years: Vector, strictly: bool) -> bool:
    """Say whether sorted numbers go up in ones. An index with no name may only be some of a table's rows."""
    return bool(np.mean(np.diff(years) == 1) >= (1 if strictly else MOSTLY))


def _sorted(times: Vector) -> tuple[Rows, Vector]:
    if (times[1:] >= times[:-1]).all():
        return np.arange(len(times)), times
    order = np.argsort(times)
    return order, times[order]


def _usual_step(gaps: Vector) -> float:
    """Return the usual size of the shortest gaps, which one stray gap does not change."""
    sample = np.sort(gaps[:: len(gaps) // 1000 | 1])
    shortest = sample[sample <= (1 + 2 * UNEVEN_STEP) * sample[len(sample) // 10]]
    return float(shortest.mean())


def _regular_step(gaps: Vector) -> float | None:
    """Return the step, if times do not repeat, many gaps are one step, and nearly all are whole steps."""
    if np.count_nonzero(gaps == 0) > STRAY * len(gaps):
        return None
    step = _usual_step(gaps)
    steps = gaps[:: len(gaps) // 5000 | 1] / step
    whole = np.abs(steps - np.rint(steps)) <= UNEVEN_STEP * np.sqrt(np.rint(steps))
    single = np.sum(np.abs(steps - 1) <= UNEVEN_STEP)
    enough = single >= max(FEWEST_SINGLE_STEPS * len(steps), FEWEST_ROWS - 2)
    return step if enough and whole.mean() >= MOSTLY else None


def _given(table: pd.DataFrame, time: Any) -> Timeline:
    if time is True:
        time = np.arange(len(table))
    name = time if names_a_column(time) else getattr(time, "name", None)
    column = one_for_each_row(time, table, "time")
    readings = _readings(column)
    if not readings:
        raise ValueError(
            f"time must be dates or numbers, but it holds {listed(column.unique(), most=3)}. Convert it with "
            "`pd.to_datetime`, or pass time=True if the rows are already in order, oldest first."
        )
    if len(table) < FEWEST_ROWS:
        raise ValueError(
            f"Too few rows: time= needs at least {FEWEST_ROWS} to show how neighbours are related."
        )
    timelines = []
    for times, dated in readings:
        if not np.isfinite(times).all():
            raise ValueError("time has an infinite value. Give every row a date or a finite number.")
        order, times = _sorted(times)
        if repeats := int(np.sum(np.diff(times) == 0)):
            example = column.iloc[order[np.argmin(np.diff(times))]]
            raise ValueError(
                f"time needs one row for each time, but {counted(repeats, 'row')} share a time with an "
                f"earlier row, such as {quoted(example)}. If several things were each followed over time, "
                "pass groups= with the column that names them, in place of time=. Otherwise average the "
                "rows of each time."
            )
        description = "time= gives their order" if name is None else f"time= orders them by {quoted(name)}"
        in_index = isinstance(time, pd.Index)
        timelines.append(
            Timeline(order, times, _usual_step(np.diff(times)), description, name, dated, False, in_index)
        )
    return min(timelines, key=lambda timeline: timeline.span)


def time_from_residuals(
    residuals: Vector, table: pd.DataFrame, targets: Collection[Hashable], features: Collection[Hashable]
) -> Timeline | None:
    """Take the rows' order for time, if neighbouring residuals are very alike for no other reason."""
    correlation, m = neighbour_correlation(residuals), len(residuals)
    if m < 2 * FEWEST_ROWS or correlation <= STRONG_CORRELATION:
        return None
    if sorting_that_explains(residuals, table, targets, features) is not None:
        return None
    size = "over 0.99" if correlation > 0.99 else f"{correlation:.2f}"
    description = f"the correlation between neighbouring residuals is {size}"
    return Timeline(np.arange(m), np.arange(m, dtype=float), 1.0, description, detected=True)
