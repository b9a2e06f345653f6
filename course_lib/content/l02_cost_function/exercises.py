"""Lesson 02: predictions and cost with many features."""

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.kinds import Exercise, Item, Question
from course_lib.content.common import cost_mistakes as costs
from course_lib.content.common import drawings
from course_lib.content.common import mistakes as slips
from course_lib.content.common.cases import TABLES
from course_lib.regression import cost, predict

from . import mistakes as wrong


def cost_loop(X: Matrix, y: Vector, w: Vector, b: float) -> float:
    """Return J, adding up the squared errors one row at a time."""
    m = len(y)
    total = 0.0
    for i in range(m):
        error = X[i] @ w + b - y[i]
        total += error**2
    return total / (2 * m)


def typical_error(X: Matrix, y: Vector, w: Vector, b: float) -> float:
    """Return the RMSE of the model (w, b)."""
    y_hat = X @ w + b
    return np.sqrt(np.mean((y_hat - y) ** 2))


ITEMS: dict[str, Item] = {
    "one_value": Question(
        answer=5,
        why=(
            "The superscript picks house 2, and the subscript picks its third feature, age. In numpy: "
            "X[1, 2]."
        ),
        replies={
            2: (
                "That is feature 2 of house 3. "
                "The superscript is the house, and the subscript is the feature."
            ),
            20: (
                "That is X[2, 2], the third house's age. "
                "The maths counts from 1, so house 2 is the second row."
            ),
            4: "That is the right house but its second feature. Count the features from 1.",
        },
        hints=[
            "The superscript is the row and the subscript is the column.",
            "Count both from 1: second row, third column.",
        ],
    ),
    "predict": Exercise(
        reference=predict,
        cases=TABLES,
        why="X @ w takes the dot product of every row with w, and b is then added to each.",
        hints=[
            "You need one dot product per row. Lesson 00 has an operator that does them all at once.",
            "Shapes: (m, n) with (n,) gives (m,). Then b goes on once.",
        ],
        mistakes=wrong.PREDICT,
        draw=drawings.predictions,
    ),
    "cost_loop": Exercise(
        reference=cost_loop,
        cases=TABLES,
        why="The loop is the Σ of the formula, and the division happens once, after it.",
        hints=[
            "Follow the loop above: a total that starts at zero, and one turn per house.",
            "Each turn adds that house's squared error. Divide after the loop has ended.",
        ],
        factors=slips.COST_FACTORS,
        mistakes=costs.MANY_FEATURES,
        template=cost,
    ),
    "cost": Exercise(
        reference=cost,
        cases=TABLES,
        why="The dot product of the errors with themselves is their sum of squares.",
        hints=[
            "Get all m errors in one array first. You already have a function for the predictions.",
            "Square that array and sum it, or take its dot product with itself. Then divide.",
        ],
        factors=slips.COST_FACTORS,
        mistakes=costs.MANY_FEATURES,
    ),
    "double_errors": Question(
        answer=4,
        why="Doubling an error multiplies its square by 4, so J grows 4 times. The RMSE only doubles.",
        replies={
            2: "That is what happens to the RMSE. J is built from squares.",
            1: "The ½ does not undo the doubling: it is in both the old J and the new one.",
        },
        hints=["Try one house with an error of 3, then 6.", "What is (2e)² divided by e²?"],
    ),
    "column_minus_flat": Question(
        answer="c",
        why=(
            "Broadcasting stretches the column across and the flat array down, and subtracts every price "
            "from every prediction. The mean then squashes that table into one believable number, "
            "thousands of times too large, with no warning."
        ),
        replies={
            "a": (
                "That would be helpful, but numpy lines shapes up from the right: "
                "the flat array counts as a row."
            ),
            "b": "There is no error, and that is the danger. A size of 1 stretches to match anything.",
        },
        hints=[
            "Broadcasting reads the shape (10,) as (1, 10).",
            "Every 1 stretches to match the other array.",
        ],
    ),
    "smaller_misses": Question(
        answer="a",
        why=(
            "Squaring gives the few huge misses most of the say, so the RMSE sits well above the middle "
            "miss. It is not what a typical house should expect."
        ),
        replies={
            "b": "That would be the median miss. What does squaring do to the few very large ones?",
            "c": "The RMSE is pulled towards the large misses, not the small ones.",
        },
        hints=[
            "Work out the RMSE of the four misses 1, 1, 1 and 10.",
            "How many of those four are below it?",
        ],
    ),
    "typical_error": Exercise(
        reference=typical_error,
        cases=TABLES,
        planted=wrong.column_of_predictions,
        why="vstack made the predictions a column, and a column minus a flat y is an m-by-m table.",
        hints=[
            "Print the shape of every array in the function.",
            "What shape is y_hat - y, and which line caused that?",
            "y_hat is the column, and y is already flat. .ravel() returns a new array, and changes nothing.",
        ],
        mistakes=wrong.TYPICAL_ERROR,
    ),
}
