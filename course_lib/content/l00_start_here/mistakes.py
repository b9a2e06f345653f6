"""The known mistakes in lesson 00."""

from typing import Any

from course_lib.arguments import Matrix
from course_lib.checker.mistakes import like

# column_ranges


def range_of_whole_table(X: Matrix) -> Any:
    """With no axis, you get the range of the whole table."""
    return X.max() - X.min()


def range_of_each_row(X: Matrix) -> Any:
    """That is one range per row. Which axis should disappear?"""
    return X.max(axis=1) - X.min(axis=1)


def smallest_not_subtracted(X: Matrix) -> Any:
    """These are the largest values. The smallest are still to come off."""
    return X.max(axis=0)


def one_axis_missing(X: Matrix) -> Any:
    """Only one of the two calls has an axis. The other covers the whole table."""
    return X.max(axis=0) - X.min()


@like(one_axis_missing)
def other_axis_missing(X: Matrix) -> Any:
    return X.max() - X.min(axis=0)


COLUMN_RANGES = [
    range_of_whole_table,
    range_of_each_row,
    smallest_not_subtracted,
    one_axis_missing,
    other_axis_missing,
]
