"""Find a series' time where `fit` would not: in a column that counts periods, or in a year and a week."""

from collections.abc import Hashable, Sequence
from typing import Any

import pandas as pd

from ..models.date_parts import MONTH_NUMBERS
from ..models.dates import NAMED_YEARS
from ..models.time_order import find_time
from . import roles

PERIOD_NAME = roles.any_word(
    r"^(?:t|time|period|day|week|month|quarter|year|hour|trend)(?:\s(?:no|number|index))?$"
)
YEAR_NAME = roles.any_word(r"^(?:year|yr)$")
PARTS_OF_A_YEAR = [roles.any_word(rf"^(?:{words})$") for words in ("quarter|qtr", "month|mon", "week", "day")]
MOSTLY = 0.9
LEAST_FILLED = 0.7  # of all the combinations of the year and its part. A survey's dates fill fewer, or repeat


def guess_time(table: pd.DataFrame) -> Any:
    """Return the column that orders the rows in time, or a list of columns that do so together, or None."""
    if timeline := find_time(table):
        return list(timeline.parts) or timeline.name
    for name, column in table.items():
        if roles.is_named(PERIOD_NAME, name) and roles.is_number(column) and _counts_periods(column):
            return name
    years = [name for name in table if roles.is_named(YEAR_NAME, name) and roles.is_number(table[name])]
    if not years or not table[years[0]].between(*NAMED_YEARS).all():
        return None
    names = years[:1]
    for name in (name for part in PARTS_OF_A_YEAR for name in table if roles.is_named(part, name)):
        names.append(name)
        if not table.duplicated(names).any():
            return (
                names
                if len(table) >= LEAST_FILLED * table[names[0]].nunique() * table[name].nunique()
                else None
            )
    return None


def _counts_periods(column: pd.Series) -> bool:
    steps = column.sort_values().diff().iloc[1:]
    return bool(column.is_unique and not column.hasnans and (steps == steps.min()).mean() >= MOSTLY)


def places_in_time(table: pd.DataFrame, names: Sequence[Hashable]) -> pd.Series:
    """Number the rows in order of several columns, such as a year and then a month."""

    def in_order(column: pd.Series) -> pd.Series:
        months = column.astype(str).str[:3].str.lower().map(MONTH_NUMBERS)
        return column if months.hasnans else months

    keys = table[list(names)].dropna().apply(in_order)
    return keys.groupby(list(names)).ngroup().rename(None)
