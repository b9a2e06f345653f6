"""Lesson 00: how checks work, and the numpy that the course needs."""

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.authoring import Exercise, Item, Mistake
from course_lib.content.common.cases import TABLES


def column_ranges(X: Matrix) -> Vector:
    """Return the range of each column of X: its largest value minus its smallest."""
    return X.max(axis=0) - X.min(axis=0)


ITEMS: dict[str, Item] = {
    "column_ranges": Exercise(
        reference=column_ranges,
        cases=TABLES,
        why="With axis=0, numpy works down the table, and gives one value for each column.",
        hints=[
            "Arrays have .max and .min methods, which take an axis as .mean does.",
            "You want one value for each column, so you need the axis that goes down the table.",
        ],
        mistakes=[
            Mistake(
                "range_of_whole_table",
                "With no axis, you get the range of the whole table.",
                edit=("X.max(axis=0) - X.min(axis=0)", "X.max() - X.min()"),
                report="took the range of the whole table, not of each column",
            ),
            Mistake(
                "range_of_each_row",
                "That gives one range for each row. Which axis goes down the columns?",
                edit=("X.max(axis=0) - X.min(axis=0)", "X.max(axis=1) - X.min(axis=1)"),
                report="took the range of each row, not of each column",
            ),
            Mistake(
                "smallest_not_subtracted",
                "These are the largest values. You still need to subtract the smallest values.",
                edit=(" - X.min(axis=0)", ""),
                report="did not subtract the smallest value",
            ),
            Mistake(
                "one_axis_missing",
                "Only one of the two calls has an axis. The other one uses the whole table.",
                edit=[(".min(axis=0)", ".min()"), (".max(axis=0)", ".max()")],
                report="gave an axis to only one of the two calls",
            ),
            Mistake(
                "subtracted_backwards",
                "A range is the largest value minus the smallest.",
                edit=("X.max(axis=0) - X.min(axis=0)", "X.min(axis=0) - X.max(axis=0)"),
                report="subtracted the wrong way round",
            ),
        ],
        other_answers=[lambda X: np.ptp(X, axis=0), lambda t: [max(c) - min(c) for c in t.T]],
    ),
}
