"""The predictions of lesson 00."""

from course_lib.authoring import Question

ITEMS = {
    "product_shape": Question(
        answer="b",
        why=(
            "Each of the 4<!--= len(X) --> rows is multiplied by w, and the products in that row "
            "are added. That leaves one number for each row."
        ),
        replies={
            "a": (
                "That is the shape of X * w, which multiplies but does not add. The operator @ also "
                "adds along each row."
            ),
            "c": (
                "Each row has 2 entries, but @ adds their two products into one number. How many rows "
                "are there?"
            ),
        },
        hints=[
            "The operator @ turns each row of X into one number.",
            "How many rows does X have?",
        ],
        calculation={
            "a": "(X @ w).shape == (4, 2)",
            "b": "(X @ w).shape == (4,)",
            "c": "(X @ w).shape == (2,)",
        },
    ),
    "mean_shape": Question(
        answer="c",
        why=(
            "With axis=0, numpy averages down the table, from row to row. That gives one mean for "
            "each column."
        ),
        replies={
            "a": "That is what X.mean() gives with no axis. It averages the whole table.",
            "b": (
                "That is what axis=1 gives. It averages across each row, while axis=0 averages down "
                "each column."
            ),
        },
        hints=[
            "Axis 0 goes down the table, from row to row.",
            "If you average all the numbers on the way down, how many results do you get?",
        ],
        calculation={
            "a": "X.mean(axis=0).size == 1",
            "b": "X.mean(axis=0).size == 4",
            "c": "X.mean(axis=0).size == 2",
        },
    ),
}
