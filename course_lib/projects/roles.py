"""Tell measurements from ID numbers, codes and personal details, by a column's name and its values."""

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd

from ..models.time_order import as_words

FEWEST_GROUPS = 10  # fewer labels than this are fitted as a category
MOST_CATEGORIES = 30
MOST_NUMBERED_CATEGORIES = 12
LONG_ID = 7  # digits
LAST_YEAR = 2200
MOSTLY = 0.7  # of the steps down a column of ID numbers are 1, even when some rows have been removed


def any_word(*words: str) -> re.Pattern[str]:
    """Return a pattern that finds any of these, which are separated by spaces, as a whole word."""
    return re.compile(rf"\b(?:{'|'.join(' '.join(words).split())})\b")


# Each is searched for in a name that is written as lower-case words, such as "student no".
ID_NAME = any_word(
    r"ids? \w{3,}(?<!ac)(?<!lip)(?<!pa)(?<!val)(?<!flu)(?<!hum)(?<!sol)(?<!qu)(?<!br)(?<![ko])id",  # not acid
    r"id(?:no|nr|num|number|code) seqn psu stratum",
    r"(?<=\s)(?:no|nr|num|number)$ ^(?:nr|key|obs|row|case|record|ref|serial)$",
    r"code$ zip zipcode postcode postal fips ssn isbn sku pid uid rownames ^row\sname ^unnamed ^column\s1$",
    r"^(?:subject|subj|patient|student|participant|person|respondent|customer|employee|account|pupil)$",
    r"^(?:child|family|household|community|firm|company|hospital|clinic|doctor|teacher|store|cluster)$",
)
ONLY_AN_ID = any_word(r"^(?:id|rownames|row\sname)$")  # even with values such as 3.1 and 3.2
PERSONAL_NAME = any_word(r"\w*name names e?\s?mail phone telephone mobile tel address")
CATEGORY_NAME = any_word(
    r"(?:group|grp|type|treatment|treat|trt|diet|region|race|ethnicity|block|site|status|species|variety)$",
    r"(?:category|condition|method|occupation|industry|sector|religion|brand|colou?r|arm|batch|origin)$",
    r"^(?:product|lot|wafer|machine|operator|department|dept)$",
    r"^(?:month|quarter|season|weekday|class|state|centre|center|school|plot|country|city|town|district)$",
)
TIME_NAME = any_word(
    r"t times? years? yr days? weeks? months? quarter period date hours? visit wave trial age"
)
QUANTITY_NAME = any_word(
    r"x n dose conc size count score rank level temp temperature speed length height weight education educ",
    r"experience exper distance depth price rate total",
)


def is_named(pattern: re.Pattern[str], name: Hashable) -> bool:
    return pattern.search(as_words(str(name).replace("#", " no"))) is not None


def is_number(column: pd.Series) -> bool:
    return column.dtype.kind in "iufb" and column.nunique() > 1


def is_text(column: pd.Series) -> bool:
    return column.dtype.kind not in "iufbMm"


def _is_whole(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf" and column.count() > 0 and bool(column.dropna().mod(1).eq(0).all())


def _is_a_quantity(column: pd.Series) -> bool:
    return is_named(TIME_NAME, column.name) or is_named(QUANTITY_NAME, column.name)


def _counts_from_one(column: pd.Series) -> bool:
    """Say whether the values are nearly all the whole numbers from 0, 1, 101, 1001 or the like."""
    if not _is_whole(column) or column.min() < 0 or column.min() % 100 > 1:
        return False
    return bool(column.nunique() >= 0.9 * (column.max() - column.min() + 1))


def comes_in_runs(column: pd.Series) -> bool:
    """Say whether all the rows with one value stand together."""
    return bool(np.count_nonzero(np.diff(pd.factorize(column.dropna())[0])) < column.nunique())


def is_personal(column: pd.Series) -> bool:
    """Say whether a column seems to hold people's names, e-mail addresses or the like."""
    if not is_text(column):
        return (
            _is_whole(column)
            and is_named(PERSONAL_NAME, column.name)
            and column.median() > 10 ** (LONG_ID - 2)
        )
    return is_named(PERSONAL_NAME, column.name) or bool(
        column.dropna().astype(str).str.contains(r"\w@\w").any()
    )


def is_code(column: pd.Series) -> bool:
    """Say whether a column's numbers are labels, so that their size means nothing."""
    if not _is_whole(column) or column.nunique() <= 2:
        return column.dtype.kind == "f" and is_named(ONLY_AN_ID, column.name)
    if is_named(ID_NAME, column.name) or is_personal(column):
        return True
    values = column.dropna()
    if not values.is_unique or len(values) < FEWEST_GROUPS or is_named(TIME_NAME, column.name):
        return False
    if str(column.name).lower() != "x" and is_named(QUANTITY_NAME, column.name):
        return False
    steps = values.diff().iloc[1:]
    is_an_age_or_year = values.min() % 100 > 1 and values.min() <= LAST_YEAR
    counts_up = steps.gt(0).all() and steps.eq(1).mean() >= MOSTLY and not is_an_age_or_year
    digits = np.log10(values.clip(lower=1)).astype(int) + 1
    long_and_unrounded = digits.min() == digits.max() >= LONG_ID and values.mod(10).eq(0).mean() < 0.5
    return bool(_counts_from_one(column) or counts_up or long_and_unrounded)


def is_numbered_category(column: pd.Series) -> bool:
    """Say whether a column is a few numbered kinds, such as diets 1 to 4."""
    if not _is_whole(column) or not 3 <= column.nunique() <= MOST_NUMBERED_CATEGORIES:
        return False
    return is_named(CATEGORY_NAME, column.name)


def names_groups(column: pd.Series, table: pd.DataFrame) -> bool:
    """Say whether a column names things that each have several rows, such as chicks weighed weekly."""
    count = column.nunique()
    if column.hasnans or not FEWEST_GROUPS <= count <= len(column) / 1.5 or column.dtype.kind in "Mm":
        return False
    if column.value_counts().iloc[0] > len(column) / 3:
        return False
    if is_code(column) or (is_text(column) and is_named(ID_NAME, column.name)):
        return True
    if _is_a_quantity(column) or not (is_text(column) or _counts_from_one(column)):
        return False
    times = [name for name in table if table[name].dtype.kind == "M" or is_named(TIME_NAME, name)]
    followed_over_time = any(
        table[name].nunique() <= len(table) / 2 and not table.duplicated([column.name, name]).any()
        for name in times
    )
    return followed_over_time or comes_in_runs(column)
