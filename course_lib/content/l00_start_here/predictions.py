"""The predictions of lesson 00."""

from course_lib.authoring import Question

ITEMS = {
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
}
