"""Lesson 00: how checks work, and the numpy that the course needs."""

from course_lib.arguments import Matrix, Vector
from course_lib.checker.kinds import Exercise, Item, Question
from course_lib.checker.mistakes import Mistake
from course_lib.content.common.cases import TABLES

from . import mistakes as wrong


def column_ranges(X: Matrix) -> Vector:
    """Return the range of each column of X: its largest value minus its smallest."""
    return X.max(axis=0) - X.min(axis=0)


ITEMS: dict[str, Item] = {
    "product_shape": Question(
        answer="b",
        why="Each of the 4 rows is multiplied by w and added up, which leaves one number per row.",
        replies={
            "a": "That is the shape of X * w, which multiplies but does not add. @ also sums along each row.",
            "c": "The 2 is the size that X and w share, and it is the one that gets summed away.",
        },
        hints=["@ turns each row of X into one number.", "How many rows does X have?"],
    ),
    "mean_shape": Question(
        answer="c",
        why="axis=0 is the axis that disappears. Averaging down the rows leaves one mean per column.",
        replies={
            "a": "That is X.mean() with no axis, which averages the whole table.",
            "b": "That is axis=1. The axis that you name is the one that disappears, not the one that stays.",
        },
        hints=["The shape is (4, 2), and axis 0 is the 4.", "The axis that you name is averaged away."],
    ),
    "column_ranges": Exercise(
        reference=column_ranges,
        cases=TABLES,
        why="axis=0 works down the rows, and leaves one value per column.",
        hints=[
            "Arrays have .max and .min methods, which take an axis as .mean does.",
            "You want one value per column, so the axis that disappears is the rows' one.",
        ],
        factors={"-1": Mistake("subtracted_backwards", "A range is the largest value minus the smallest.")},
        mistakes=wrong.COLUMN_RANGES,
    ),
}
