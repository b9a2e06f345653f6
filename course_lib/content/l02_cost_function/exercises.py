"""Lesson 02: predictions and cost with many features."""

import math
from typing import Any

import numpy as np
import pandas as pd

import course_lib as cl
from course_lib.arguments import Matrix, Vector
from course_lib.authoring import Exercise, Function, Item, Mistake
from course_lib.authoring.mistakes import after
from course_lib.content.common import drawings, families
from course_lib.content.common import mistakes as shared
from course_lib.content.common.cases import TABLES
from course_lib.content.common.other_answers import cost_by_loops, errors
from course_lib.regression import cost, predict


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


_WITHOUT_THE_LOOP = (
    "for i in range(m):\n    error = X[i] @ w + b - y[i]\n    total += error**2\nreturn total / (2 * m)",
    f"error = X @ w + b - y\nreturn {families.HALF_THE_MEAN_SQUARE}",
)
_OTHER_COSTS: list[Function] = [
    cost_by_loops,
    lambda a, t, p, c: np.linalg.norm(t - np.einsum("ij,j", a, p) - c) ** 2 / 2 / len(t),
    lambda X, y, w, b: pd.Series(errors(X, y, w, b)).pow(2).mean() / 2,
]
_WITH_A_LOOP = {
    "return X @ w + b": "y_hat = np.zeros(len(X))\n"
    "for i in range(len(X)):\n    y_hat[i] = X[i] @ w + b\nreturn y_hat"
}


# A wrong answer that is no small edit of a reference.


def total_not_reset(X: Matrix, w: Vector, b: float) -> Any:
    y_hat, total = [], 0.0
    for row in X:
        total += row @ w
        y_hat.append(total + b)
    return np.array(y_hat)


ITEMS: dict[str, Item] = {
    "predict": Exercise(
        reference=predict,
        cases=TABLES,
        why="X @ w takes the dot product of every row with w, and b is then added to each.",
        hints=[
            "You need one dot product per row. Lesson 00 has an operator that does them all at once.",
            "The product of shapes (m, n) and (n,) has the shape (m,). After that, add b once.",
        ],
        draw=drawings.predictions,
        mistakes=[
            shared.NO_INTERCEPT.by((" + b", "")),
            shared.STAR_FOR_MATRIX_PRODUCT.by(("@ w", "* w")),
            shared.INTERCEPT_FOR_EVERY_FEATURE.by(("X @ w + b", "(X * w + b).sum(axis=1)")),
            Mistake(
                "summed_down_the_columns",
                "You add down the columns. The terms for one house are in one row, so add along the rows.",
                edit=("X @ w", "(X * w).sum(axis=0)"),
                report="summed down the columns, not along the rows",
            ),
            Mistake(
                "summed_with_no_axis",
                "With no axis, the sum adds all the houses together into one number.",
                edit=("X @ w", "(X * w).sum()"),
                report="summed with no axis",
            ),
            Mistake(
                "predictions_in_a_column",
                "Your predictions are a column, of shape (m, 1). Return a flat array, so that they can "
                "be compared with y.",
                edit=("@ w", "@ w[:, None]"),
                report="returned the predictions as a column",
            ),
            shared.INTERCEPT_SUBTRACTED.by(("+ b", "- b")),
            shared.LAST_FEATURE_ONLY.by(("X @ w", "X[:, -1] * w[-1]")),
            shared.THREE_FEATURES_ONLY.by(("X @ w", "X[:, :3] @ w[:3]")),
            shared.THREE_ROWS_ONLY.by(("return", "X = X[:3]\nreturn")),
            shared.FIRST_ROW_ONLY.by(
                ("X @ w + b", "(X @ w + b)[0]"),
                ("return", "X = X[:1]\nreturn"),
                _WITH_A_LOOP | {"return y_hat": "    return y_hat"},
            ),
            shared.FIRST_ROW_SKIPPED.by(
                ("X @ w + b", "(X @ w + b)[1:]"), _WITH_A_LOOP | {"range(len(X))": "range(1, len(X))"}
            ),
            shared.LAST_ROW_SKIPPED.by(
                ("X @ w + b", "(X @ w + b)[:-1]"), _WITH_A_LOOP | {"range(len(X))": "range(len(X) - 1)"}
            ),
            Mistake(
                "total_not_reset",
                "The running total is not reset, so each prediction includes the ones before it.",
                edit=total_not_reset,
                report="did not reset the running total",
            ),
        ],
        other_answers=[
            lambda X, w, b: errors(X, 0 * X[:, 0], w, b),
            lambda a, p, c: pd.DataFrame(a).dot(p) + c,
        ],
    ),
    "cost_loop": Exercise(
        reference=cost_loop,
        cases=TABLES,
        why=("The loop does the job of the Σ in the formula. The division happens once, after the loop."),
        hints=[
            "Follow the loop above: a total that starts at zero, and one turn per house.",
            "Each turn adds that house's squared error. Divide after the loop has ended.",
        ],
        mistakes=[
            *after(_WITHOUT_THE_LOOP, families.in_a_cost(families.TABLE)),
            *after(("(2 * m)", "(2 * len(y))"), families.in_the_divisor_of_a_cost(families.TABLE)),
            shared.NO_INTERCEPT.by((" + b", "")),
            shared.TARGETS_NOT_SUBTRACTED.by((" - y[i]", "")),
            shared.FIRST_ROW_ONLY.by(("return", "    return")),
            shared.LAST_ROW_ONLY.by(("+=", "=")),
            shared.FIRST_ROW_SKIPPED.by(("range(m)", "range(1, m)")),
            shared.LAST_ROW_SKIPPED.by(("range(m)", "range(m - 1)")),
            shared.THREE_ROWS_ONLY.by(("range(m)", "range(3)")),
            shared.ERRORS_NOT_SQUARED.by(("error**2", "error")),
            shared.ABSOLUTE_NOT_SQUARED.by(("error**2", "abs(error)")),
            shared.SUMMED_BEFORE_SQUARING.by({"error**2": "error", "return total": "return total**2"}),
        ],
        other_answers=_OTHER_COSTS,
    ),
    "cost": Exercise(
        reference=cost,
        cases=TABLES,
        why="The dot product of the errors with themselves is their sum of squares.",
        hints=[
            "Get all m errors in one array first. You already have a function for the predictions.",
            "Square that array and sum it, or take its dot product with itself. Then divide.",
        ],
        mistakes=[
            *after(
                {"predict(X, w, b)": "X @ w + b", "error @ error": "np.sum(error**2)"},
                families.in_a_cost(families.TABLE),
            ),
        ],
        other_answers=_OTHER_COSTS,
    ),
    "typical_error": Exercise(
        reference=typical_error,
        cases=TABLES,
        why=(
            "np.vstack made the predictions a column. Subtracting the flat array y from a column "
            "gives a table with m rows and m columns."
        ),
        hints=[
            "Print the shape of every array in the function.",
            "What shape is y_hat - y, and which line caused that?",
            (
                "y_hat is a column, and y is flat. The method .ravel() returns a flat array, but it does "
                "not change the original one."
            ),
        ],
        planted=("X @ w + b", "np.vstack([w @ house + b for house in X])"),
        mistakes=[
            Mistake(
                "root_missing",
                "That is the mean squared error. The RMSE is its root.",
                edit=("np.sqrt(np.mean((y_hat - y) ** 2))", "np.mean((y_hat - y) ** 2)"),
                report="left the root out of the RMSE",
            ),
            Mistake(
                "halved_like_the_cost",
                "The RMSE has no ½ in it. Only J does.",
                edit=("np.mean((y_hat - y) ** 2)", "np.mean((y_hat - y) ** 2) / 2"),
                report="put the cost's ½ into the RMSE",
            ),
        ],
        other_answers=[
            lambda X, y, w, b: math.sqrt(2 * cost_by_loops(X, y, w, b)),
            lambda X, y, w, b: cl.rmse(y, cl.predict(X, w, b)),
        ],
    ),
}
