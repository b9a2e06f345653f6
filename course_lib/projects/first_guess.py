"""A first guess at a project's target, features, groups and time, which the student may then change."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..models.diagnosis.examined_fit import standard
from ..models.diagnosis.leaks import is_cut_from
from ..models.formula import as_code
from ..models.table import is_category
from ..text.wording import counted, listed
from . import roles
from .time_columns import guess_time, places_in_time

MOST_FEATURES = 10
FEWEST_ROWS = 10
TEST_SHARE = 0.2
ROWS_FOR_EACH_COEFFICIENT = 5
FEWEST_IN_A_CATEGORY = 3  # rows, in the category that a typical row belongs to
SHARE_OF_ROWS_KEPT = 0.8
FEW_VALUES = 12  # a column with no more than this is a poor target, if there is another
REDUNDANT = 0.999  # the R² with which the features so far predict a column: a VIF of 1,000
SAME_ORDER = 0.9999  # the rank correlation of a column that is the target in other units
FEWEST_TO_AGREE = 100  # rows. Fewer can be in the same order because the fit is simply good
EXACT = 1e-8  # of the target's variance

NAMES_ROWS = "ID numbers, names or other text that cannot be a feature"
TOO_MANY = "more than a first model should have"


@dataclass
class Guess:
    """The columns for a first model. `left_out` gives, for each reason, the columns that it applies to."""

    target: Hashable
    groups: Hashable | None = None
    time: Any = None  # a column, or a list of columns
    terms: dict[Hashable, str] = field(default_factory=dict)  # each feature, and how the formula writes it
    left_out: dict[str, list[Hashable]] = field(default_factory=lambda: defaultdict(list))

    def formula(self) -> str:
        return f"{as_code(self.target)} ~ {' + '.join(self.terms.values())}"


def possible_targets(table: pd.DataFrame) -> list[Hashable]:
    """Return the columns of numbers, with the likeliest target first: the last column of measurements."""
    time = guess_time(table)

    def unlikeliness(name: Hashable) -> tuple[bool, ...]:
        column = table[name]
        is_a_label = roles.is_code(column) or roles.names_groups(column, table)
        is_a_time = name == time or roles.is_named(roles.TIME_NAME, name)
        has_gaps = column.count() < SHARE_OF_ROWS_KEPT * len(table)
        return is_a_label, column.nunique() <= 2, is_a_time, column.nunique() <= FEW_VALUES, has_gaps

    return sorted((name for name in table.columns[::-1] if roles.is_number(table[name])), key=unlikeliness)


def guess(table: pd.DataFrame, target: Hashable | None = None) -> Guess:
    """Choose the first few columns that can be fitted together. How well they predict plays no part."""
    target = _target(table, target)
    table = table[table[target].notna()]
    if len(table) < FEWEST_ROWS:
        raise ValueError(
            f"Only {counted(len(table), 'row')} have a value of {target!r}, and a project needs "
            f"{FEWEST_ROWS} rows or more, so that some can be held out to test the model."
        )
    others = table.drop(columns=target)
    found = Guess(target, time=guess_time(others))
    if found.time is None:
        candidates = [name for name in others if roles.names_groups(others[name], others)]
        found.groups = min(candidates, key=lambda name: others[name].nunique(), default=None)

    for name in sorted(others, key=lambda name: name != found.time):  # a time series starts with its trend
        if name != found.groups and (reason := _try_adding(found, table, name)):
            found.left_out[reason].append(name)
    if not found.terms:
        _last_resort(found, table)
    return found


def _target(table: pd.DataFrame, chosen: Hashable | None) -> Hashable:
    numbers = possible_targets(table)
    if not numbers:
        raise ValueError("The table has no column of numbers that vary, so there is nothing to predict.")
    if chosen is None and roles.is_code(table[numbers[0]]):
        raise ValueError(
            f"The only numbers in the table are in {listed(numbers, 'column')}, and look like ID numbers or "
            "row numbers, so there is nothing to predict. If they are measurements, name one as the target."
        )
    if chosen is None or chosen in numbers:
        return numbers[0] if chosen is None else chosen
    alike = [name for name in numbers if str(name).casefold() == str(chosen).strip().casefold()]
    if len(alike) != 1:
        choices = listed((name for name in table if name in numbers), most=30)
        raise ValueError(
            f"{chosen!r} is not a column of numbers in the table. The columns of numbers are {choices}."
        )
    return alike[0]


def _try_adding(found: Guess, table: pd.DataFrame, name: Hashable) -> str:
    """Add a feature, or return the reason for leaving it out."""
    column = table[name]
    if column.nunique() < 2:
        return "the same in every row"
    if column.dtype.kind in "Mm" and name != found.time:
        return "dates that are not one regular series"
    term = _term(column) if name != found.time else as_code(name)
    if term is None:
        return NAMES_ROWS
    if len(found.terms) == MOST_FEATURES:
        return TOO_MANY
    terms = found.terms | {name: term}
    rows = table[[found.target, *terms]].replace([np.inf, -np.inf], np.nan).dropna()
    if len(rows) < SHARE_OF_ROWS_KEPT * len(table) or (column.dtype.kind == "f" and np.isinf(column).any()):
        return "too many missing values"
    is_labels = term.startswith("C(") or roles.is_text(column)
    if name != found.time and is_labels and _is_new_in_the_test_rows(found, table, name):
        return "categories that the test rows would not share with the training rows"
    blocks = [as_numbers(rows[each], is_category=terms[each].startswith("C(")) for each in terms]
    coefficients = 1 + sum(block.shape[1] for block in blocks)
    if len(rows) < (ROWS_FOR_EACH_COEFFICIENT if found.terms else 2) * coefficients:
        return "too many features for so few rows"
    earlier, y = np.hstack([np.empty((len(rows), 0)), *blocks[:-1]]), as_numbers(rows[found.target])
    if not all(block.size for block in blocks) or _unexplained(blocks[-1], earlier) < 1 - REDUNDANT:
        return "almost determined by the features before them"
    if name != found.time and table.shape[1] > 2 and _gives_the_target_away(rows[name], y, np.hstack(blocks)):
        return "probably calculated from the target"
    found.terms = terms
    return ""


def _is_new_in_the_test_rows(found: Guess, table: pd.DataFrame, name: Hashable) -> bool:
    """Say whether many categories belong to one group each, or occur only in the latest rows."""
    if found.groups is not None:
        groups_of_each = table[found.groups].groupby(table[name], observed=True).transform("nunique")
        return bool((groups_of_each > 1).mean() < SHARE_OF_ROWS_KEPT)
    if found.time is None:
        return False
    order = places_in_time(table, found.time if isinstance(found.time, list) else [found.time]).sort_values()
    values, cut = table[name].loc[order.index], int((1 - TEST_SHARE) * len(order))
    return bool(values.iloc[cut:].isin(values.iloc[:cut]).mean() < SHARE_OF_ROWS_KEPT)


def _term(column: pd.Series) -> str | None:
    """Return the column as a formula should have it, or None if it is neither measurements nor a category."""
    code = as_code(column.name)
    if roles.is_personal(column):
        return None
    if roles.is_number(column) and not roles.is_code(column):
        return f"C({code})" if roles.is_numbered_category(column) else code
    sizes = column.value_counts()
    if len(sizes) > roles.MOST_CATEGORIES or column.map(sizes).astype(float).median() < FEWEST_IN_A_CATEGORY:
        return None
    return code if is_category(column) else f"C({code})"


def as_numbers(column: pd.Series, is_category: bool = False) -> np.ndarray:
    """Return a column as a matrix with standardised columns: itself, or its dummy variables."""
    if column.dtype.kind == "M":
        column = (column - column.min()).dt.total_seconds()
    dummies = is_category or roles.is_text(column)
    columns = pd.get_dummies(column.astype(object), drop_first=True) if dummies else column.to_frame()
    return standard(columns.to_numpy(float))


def _unexplained(new: np.ndarray, earlier: np.ndarray) -> float:
    """Return the least share of variance that the earlier columns leave in any mixture of the new ones."""
    rest = new - earlier @ np.linalg.lstsq(earlier, new)[0]
    return float(np.linalg.eigvalsh(rest.T @ rest / len(rest))[0])


def _gives_the_target_away(column: pd.Series, y: np.ndarray, X: np.ndarray) -> bool:
    """Say whether a column is the target in other units or in bands, or completes a sum that equals it."""
    if is_cut_from(column, y[:, 0]):
        return True
    if not roles.is_number(column):
        return False
    ranks = as_numbers(column.rank()) * as_numbers(pd.Series(y[:, 0]).rank())
    same_order = len(y) >= FEWEST_TO_AGREE and abs(ranks.mean()) > SAME_ORDER
    return bool(same_order or _unexplained(y, X) < EXACT)


def _last_resort(found: Guess, table: pd.DataFrame) -> None:
    """With no other feature, take a date or a column that counts the rows, as a trend."""
    for reason, names in found.left_out.items():
        for name in names:
            column = table[name]
            is_a_count = roles.is_number(column) and not roles.is_named(roles.ID_NAME, name)
            usable = column.dtype.kind == "M" or (is_a_count and not roles.is_personal(column))
            if usable and column.nunique() > 1 and column.count() >= FEWEST_ROWS:
                found.terms = {name: as_code(name)}
                found.left_out[reason].remove(name)
                return
    if (
        found.groups is not None
        and roles.is_number(table[found.groups])
        and not roles.is_code(table[found.groups])
    ):
        found.terms, found.groups = {found.groups: as_code(found.groups)}, None
        return
    reasons = "".join(f" Left out ({reason}): {listed(names)}." for reason, names in found.left_out.items())
    reasons += "" if found.groups is None else f" {found.groups!r} only says which group a row belongs to."
    raise ValueError(
        f"No column can predict {found.target!r}. A model needs another column, of numbers, dates or a few "
        f"categories, that is mostly filled in.{reasons}"
    )
