"""What `fit`, `compare` and `diagnose` assume about the rows: the options se, groups, time and weights."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Rows, Vector
from ..arguments.arrays import as_vector
from ..text.wording import counted, listed, quoted
from .formula import Formula, parse
from .table import names_a_column, one_for_each_row, only_in_the_index, prepared
from .time_order import Timeline, find_time

FEWEST_GROUPS = 5
WIDEST_WEIGHTS = 1e16  # the largest over the smallest. Beyond this, the lightest rows are lost in rounding


@dataclass(frozen=True)
class Assumptions:
    """How the rows are related, and how much each counts."""

    se: str = "robust"
    groups: Rows | None = None  # each row's group, numbered from 0
    weights: Vector | None = None  # scaled to have a mean of 1
    time: Timeline | None = None
    search: bool = False  # whether strongly correlated residuals may yet show that the rows are in time
    said_to_be_unrelated: bool = False  # by time=False
    weights_name: Hashable | None = None
    mean_weight: float = 1.0  # before the scaling


def read_formulas(
    texts: list[str], table: pd.DataFrame, intercept: bool = True, se: str = "robust", **options: Any
) -> tuple[list[Formula], pd.DataFrame, Assumptions]:
    """Return the formulas, the `prepared` columns that they read, and what the options say about the rows."""
    index = only_in_the_index(table)
    names, aside = [*table.columns.tolist(), *index], [*index, *named_columns(*options.values())]
    formulas = [parse(text, names, aside) for text in texts]
    if not intercept:
        formulas = [replace(formula, intercept=False) for formula in formulas]
    return formulas, prepared(table, *formulas), read_assumptions(table, se=se, **options)


def read_assumptions(
    table: pd.DataFrame,
    *,
    se: Any = "robust",
    groups: Any = None,
    time: Any = None,
    weights: Any = None,
) -> Assumptions:
    """Check the options against the table, and look for dates unless an option rules them out."""
    if not isinstance(se, str) or se not in ("robust", "classical"):
        raise ValueError(f'se must be "robust" (HC3) or "classical", but it is {quoted(se)}.')
    time = bool(time) if isinstance(time, np.bool_) else time
    in_time = time is not None and time is not False
    if se == "classical" and (groups is not None or in_time):
        option = "time" if groups is None else "groups"
        raise ValueError(
            f'se="classical" assumes unrelated rows, so it cannot go with {option}=. Leave se out.'
        )
    if groups is not None and in_time:
        raise ValueError(
            "groups= and time= cannot go together. If several things were each followed over time, pass only "
            "groups=, which allows for any correlation within a group."
        )
    search = time is None and se == "robust" and groups is None
    timeline = find_time(table, time) if search or in_time else None
    given = None if weights is None else checked_weights(one_for_each_row(weights, table, "weights"))
    return Assumptions(
        se=se,
        groups=None if groups is None else group_numbers(groups, table),
        weights=None if given is None else given / given.mean(),
        time=timeline,
        search=search and timeline is None,
        said_to_be_unrelated=time is False,
        weights_name=weights if names_a_column(weights) else None,
        mean_weight=1.0 if given is None else float(given.mean()),
    )


def named_columns(*options: Any) -> tuple[Hashable, ...]:
    """Return those of the options that are the names of columns."""
    return tuple(filter(names_a_column, options))


def checked_weights(column: pd.Series) -> Vector:
    """Return weights as floats, all above 0."""
    weights = as_vector(column.rename(None), "weights")
    if (wrong := weights <= 0).any():
        raise ValueError(
            f"Every weight must be above 0, but {counted(wrong.sum(), 'row')} "
            f"({listed(column.index[wrong], 'row')}) {'has' if wrong.sum() == 1 else 'have'} a weight of "
            "0 or less. To give a row no weight, leave it out of the table."
        )
    if weights.max() > WIDEST_WEIGHTS * weights.min():
        raise ValueError(
            f"The largest weight is over {WIDEST_WEIGHTS:.0e} times the smallest, so rounding would hide the "
            "rows with small weights. Leave those rows out, or check how the weights were calculated."
        )
    return weights


def group_numbers(groups: Any, table: pd.DataFrame) -> Rows:
    """Number each row's group from 0. `groups` is a column's name, or one label for each row."""
    numbers, found = pd.factorize(one_for_each_row(groups, table, "groups"))
    if len(found) < FEWEST_GROUPS:
        raise ValueError(
            f"Too few groups: {len(found)} cannot show how much groups differ, and at least {FEWEST_GROUPS} "
            "are needed. Leave groups= out, and put the column in the formula as a category."
        )
    return numbers
