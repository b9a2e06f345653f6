"""Lesson 07: judging predictions."""

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.kinds import Case, Exercise, Item, Question
from course_lib.content.common.cases import TABLES, adding
from course_lib.evaluation import polynomial_features, r_squared, rmse
from course_lib.models.fitting import fit

from . import mistakes as wrong


def held_out_rmse(X_train: Matrix, y_train: Vector, X_test: Matrix, y_test: Vector) -> float:
    """Return the RMSE on the test rows of a model that has seen only the training rows."""
    model = fit(X_train, y_train)
    return rmse(y_test, model.predict(X_test))


def cross_validate(X: Matrix, y: Vector, folds: int) -> Vector:
    """Return one held-out RMSE per fold. Row i belongs to fold i % folds."""
    scores = []
    for fold in range(folds):
        held_out = np.arange(len(y)) % folds == fold
        model = fit(X[~held_out], y[~held_out])
        scores.append(rmse(y[held_out], model.predict(X[held_out])))
    return np.array(scores)


_NINE = np.array([[1.0], [2], [4], [5], [7], [8], [3], [9], [6]]), np.array([3.0, 4, 9, 8, 15, 14, 5, 21, 10])
_FOLDED: list[Case] = [
    {"X": X, "y": y, "folds": folds, "m": len(y), "sizes": {"m": len(y), "folds": folds}}
    for (X, y), folds in [(_NINE, 3), (_NINE, 2), ((TABLES[4]["X"], TABLES[4]["y"]), 4)]
]
_SPLITS = [
    {
        **case,
        "X_train": case["X"][:5],
        "y_train": case["y"][:5],
        "X_test": case["X"][5:],
        "y_test": case["y"][5:],
    }
    for case in _FOLDED[1:]
]

ITEMS: dict[str, Item] = {
    "r_squared": Exercise(
        reference=r_squared,
        cases=TABLES,
        why=(
            "The fraction is the share of the mean's squared error that remains, "
            "so 1 minus it is the share removed."
        ),
        hints=[
            "You need two sums of squares: the model's errors, and the errors of always predicting y's mean.",
            "Divide the model's by the mean's, and subtract that from 1.",
        ],
        mistakes=wrong.R_SQUARED,
    ),
    "leaky_feature": Question(
        answer="b",
        why=(
            "The held-out rows carry the tax too, so the score is superb. But the tax is not known until "
            "after the sale, so the model cannot price a single house."
        ),
        replies={
            "a": "How would you work out this feature for a house whose price you do not know yet?",
            "c": (
                "Holding rows out catches over-fitting. "
                "It cannot catch a column that holds the answer in every row."
            ),
        },
        hints=[
            "The new column is computed from the price.",
            "Do the held-out rows have it? Would a new house?",
        ],
    ),
    "higher_degree": Question(
        answer="b",
        why="A higher degree can always copy a lower one, so training error cannot rise. Held-out error can.",
        replies={
            "a": (
                "The extra bends are spent on the accidents of these few houses. Do other houses share them?"
            ),
            "c": (
                "With its new weights at zero, the bigger model is the smaller one. "
                "Can its best fit be worse?"
            ),
        },
        hints=[
            "Can degree 9 draw a straight line if it wants to?",
            "The fit is chosen by looking at only one of the two sets.",
        ],
    ),
    "polynomial_features": Exercise(
        optional=True,
        reference=polynomial_features,
        cases=adding(degree=[3, 2, 4, 6, 5]),
        why="Each power is one more column, and the model stays linear in its weights.",
        hints=[
            "Make a list with one array per power.",
            "range stops before its end. np.column_stack joins the list.",
        ],
        mistakes=wrong.POLYNOMIAL_FEATURES,
    ),
    "cross_validate": Exercise(
        reference=cross_validate,
        cases=_FOLDED,
        why="Every row is scored exactly once, by a model that never saw it.",
        hints=[
            "Loop over the folds. For each, make a True/False mask as in the example; ~mask is its opposite.",
            "fit on the rows outside the fold, predict the rows inside it, and collect rmse(y, ŷ) in a list.",
        ],
        mistakes=wrong.CROSS_VALIDATE,
    ),
    "dummy_trap": Question(
        answer="c",
        why=(
            "Every row has exactly one 1, so the five columns add up to the column of ones, and any "
            "amount can move between them and b. That is lesson 06's level valley, and here it is called "
            "the dummy trap."
        ),
        replies={
            "a": "The fifth column tells the model nothing new: it is 1 exactly when the other four are 0.",
            "b": "Add any amount to all five weights, and take it off b. Does any prediction change?",
        },
        hints=["Add the five columns together, row by row.", "Is that sum already a column of A?"],
    ),
    "log_in_dollars": Question(
        answer="a",
        why=(
            "This model multiplies the price for every square foot, so for a few huge houses it predicts "
            "millions. It misses most houses by less, but those few decide the RMSE. Logging the size as "
            "well tames them."
        ),
        replies={
            "b": (
                "The two models have different shapes. What does each predict for a house four times the "
                "usual size?"
            ),
            "c": (
                "Even errors in logs are percentages. What is a large percentage of a very large prediction?"
            ),
        },
        hints=[
            "In dollars, the log model is an exponential curve in size.",
            "Recall the strays in its residual plot, and what squaring does to a few huge misses.",
        ],
    ),
    "held_out_rmse": Exercise(
        reference=held_out_rmse,
        cases=_SPLITS,
        planted=wrong.fitted_on_the_test_rows,
        why="It fitted on the test rows, so its score was a training error under another name.",
        hints=["Two of the four arguments are never used.", "Which rows may the fit see?"],
        mistakes=wrong.HELD_OUT_RMSE,
    ),
}
