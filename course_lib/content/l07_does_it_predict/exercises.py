"""Lesson 07: judging predictions."""

import math
from typing import Any

import numpy as np

import course_lib as cl
from course_lib.arguments import Matrix, Vector
from course_lib.authoring import Case, Exercise, Item, Mistake
from course_lib.content.common import mistakes as shared
from course_lib.content.common.cases import TABLES, adding
from course_lib.content.common.other_answers import miss
from course_lib.evaluation import polynomial_features, r_squared, rmse
from course_lib.models.fitting import fit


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


# Right answers that are written unlike the references.


def folds_of(y: Any, k: Any) -> Any:
    return [(np.delete(np.arange(len(y)), slice(f, None, k)), slice(f, None, k)) for f in range(k)]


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
        mistakes=[
            Mistake(
                "share_that_remains",
                "That is the share of the error that remains. R² is the share removed.",
                edit=("1 - ", ""),
                report="gave the share of the error that remains, not the share removed",
            ),
            Mistake(
                "bottom_from_predictions",
                "The bottom is built from the predictions. It should be the spread of the true y "
                "about its mean.",
                edit=[("y.mean() - y", "y_hat.mean() - y_hat"), ("y.mean", "y_hat.mean")],
                report="built the bottom of R² from the predictions",
            ),
            Mistake(
                "fraction_upside_down",
                "The fraction is upside down. The mean's error goes below.",
                edit={"y_hat - y": "y - y.mean()", "y.mean() - y": "y_hat - y"},
                report="had the fraction upside down",
            ),
            Mistake(
                "bottom_not_centred",
                "The bottom measures y from zero. Measure it from its mean.",
                edit=("(y.mean() - y) ** 2", "y**2"),
                report="measured y from zero, not from its mean",
            ),
            Mistake(
                "rmses_compared",
                "You compare RMSEs. R² compares squared errors, with no root.",
                edit=(
                    "np.sum((y_hat - y) ** 2) / np.sum((y.mean() - y) ** 2)",
                    "np.sqrt(np.sum((y_hat - y) ** 2) / np.sum((y.mean() - y) ** 2))",
                ),
                report="compared RMSEs, not squared errors",
            ),
            Mistake(
                "sum_and_mean_mixed",
                "The two halves of the fraction are not averaged alike. Use two sums, or two means.",
                edit=[
                    ("np.sum((y.mean() - y) ** 2)", "np.mean((y.mean() - y) ** 2)"),
                    ("np.sum((y_hat - y) ** 2)", "np.mean((y_hat - y) ** 2)"),
                    (
                        "np.sum((y_hat - y) ** 2) / np.sum((y.mean() - y) ** 2)",
                        "np.mean((y_hat - y) ** 2) / y.var(ddof=1)",
                    ),
                ],
                report="mixed a sum and a mean in one fraction",
            ),
            Mistake(
                "holds_only_on_training_rows",
                "That equals R² only for a least-squares fit on its own training rows. Work from the errors.",
                edit=[
                    (
                        "1 - np.sum((y_hat - y) ** 2) / np.sum((y.mean() - y) ** 2)",
                        "np.corrcoef(y, y_hat)[0, 1] ** 2",
                    ),
                    ("1 - np.sum((y_hat - y)", "np.sum((y_hat - y.mean())"),
                ],
                report="used a form of R² that holds only on the training rows",
            ),
            Mistake(
                "variance_of_errors",
                "The variance of the errors ignores their mean, so a steady bias goes unpunished.",
                edit=(
                    "np.sum((y_hat - y) ** 2) / np.sum((y.mean() - y) ** 2)",
                    "np.var(y_hat - y) / np.var(y)",
                ),
                report="used the errors' variance, which hides a steady bias",
            ),
            shared.SUMMED_BEFORE_SQUARING.by(("np.sum((y_hat - y) ** 2)", "np.sum(y_hat - y) ** 2")),
            Mistake(
                "sum_of_ratios",
                "You divide row by row, and then combine the ratios. R² needs one ratio of two sums: "
                "add up the top and the bottom separately, then divide.",
                edit=[
                    (
                        "np.sum((y_hat - y) ** 2) / np.sum((y.mean() - y) ** 2)",
                        "np.sum((y_hat - y) ** 2 / (y.mean() - y) ** 2)",
                    ),
                    (
                        "np.sum((y_hat - y) ** 2) / np.sum((y.mean() - y) ** 2)",
                        "np.mean((y_hat - y) ** 2 / (y.mean() - y) ** 2)",
                    ),
                    (
                        "1 - np.sum((y_hat - y) ** 2) / np.sum((y.mean() - y) ** 2)",
                        "np.sum(1 - (y_hat - y) ** 2 / (y.mean() - y) ** 2)",
                    ),
                ],
                report="divided row by row before adding up",
            ),
            Mistake(
                "absolute_errors_compared",
                "These are absolute errors. R² compares two sums of squares.",
                edit={"np.sum((": "np.sum(abs(", " ** 2": ""},
                report="compared absolute errors, not squared ones",
            ),
            Mistake(
                "one_minus_explained_share",
                "The top of your fraction compares the predictions with the mean of y. It should "
                "measure how far the predictions are from the true values.",
                edit=("y_hat - y", "y_hat - y.mean()"),
                report="subtracted the explained share from 1",
            ),
        ],
        other_answers=[
            lambda y, p: 1 - np.mean((y - p) ** 2) / np.var(y),
            lambda y, p: 1 - (math.dist(y, p) / math.dist(y, [sum(y) / len(y)] * len(y))) ** 2,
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
        mistakes=[
            Mistake(
                "starts_at_power_zero",
                "The power 0 is a column of ones, and the fit adds its own. Start at the power 1.",
                edit=[
                    ("range(1, degree + 1)", "range(degree + 1)"),
                    ("range(1, degree + 1)", "range(degree)"),
                ],
                report="started at the power 0",
            ),
            Mistake(
                "highest_power_missing",
                "The highest power is missing. range stops before its end.",
                edit=(" + 1", ""),
                report="left out the highest power",
            ),
            Mistake(
                "powers_in_rows",
                "The powers are in rows. Features are columns.",
                edit=("np.column_stack", "np.array"),
                report="put the powers in rows, not columns",
            ),
            Mistake(
                "powers_run_downwards",
                "The powers run downwards. Start with x itself.",
                edit=("range(1, degree + 1)", "range(degree, 0, -1)"),
                report="put the powers in falling order",
            ),
            Mistake(
                "multiples_not_powers",
                "These are multiples of x, not powers. A power takes two stars.",
                edit=("x**power", "x * power"),
                report="made multiples of x, not powers",
            ),
        ],
        other_answers=[
            lambda x, d: x[:, None] ** np.arange(1, d + 1),
            lambda x, d: [[v ** (k + 1) for k in range(d)] for v in x],
        ],
    ),
    "cross_validate": Exercise(
        reference=cross_validate,
        cases=_FOLDED,
        why="Every row is scored exactly once, by a model that never saw it.",
        hints=[
            "Loop over the folds. For each, make a True/False mask as in the example; ~mask is its opposite.",
            "fit on the rows outside the fold, predict the rows inside it, and collect rmse(y, ŷ) in a list.",
        ],
        mistakes=[
            shared.FITTED_ON_EVERY_ROW.by(("fit(X[~held_out], y[~held_out])", "fit(X, y)")),
            Mistake(
                "training_errors",
                "These are training errors. Score on the rows that were held out.",
                edit=[
                    (
                        "rmse(y[held_out], model.predict(X[held_out]))",
                        "rmse(y[~held_out], model.predict(X[~held_out]))",
                    ),
                    ("fit(X[~held_out], y[~held_out])", "fit(X[held_out], y[held_out])"),
                ],
                report="scored on the training rows",
            ),
            Mistake(
                "masks_swapped",
                "The masks have changed places. Fit on the many rows, and score on the one fold.",
                edit=("np.arange(len(y)) % folds == fold", "np.arange(len(y)) % folds != fold"),
                report="fitted on the fold and scored on the rest",
            ),
            Mistake(
                "scored_on_every_row",
                "The score covers every row. Use only the held-out ones.",
                edit=("rmse(y[held_out], model.predict(X[held_out]))", "rmse(y, model.predict(X))"),
                report="scored on every row, not only the held-out ones",
            ),
            Mistake(
                "root_missing",
                "These are mean squared errors. Take the root.",
                edit=(
                    "rmse(y[held_out], model.predict(X[held_out]))",
                    "rmse(y[held_out], model.predict(X[held_out])) ** 2",
                ),
                report="left the root out of the RMSE",
            ),
            Mistake(
                "scores_averaged",
                "Return every fold's score, so that their spread can be seen.",
                edit=("np.array", "np.mean"),
                report="averaged the folds' scores where they should keep each",
            ),
            Mistake(
                "first_fold_only",
                "Only the first fold is scored. Is the return inside the loop?",
                edit=("return np.array(scores)", "    return np.array(scores)"),
                report="scored only the first fold",
            ),
            Mistake(
                "fold_zero_skipped",
                "Fold 0 is skipped. The folds count from 0.",
                edit=("range(folds)", "range(1, folds)"),
                report="skipped fold 0",
            ),
            Mistake(
                "folds_in_blocks",
                "Your folds are blocks of neighbouring rows. Here the rows are dealt out like cards: "
                "row i belongs to fold i % folds. Blocks mislead when a table is sorted.",
                edit=[
                    (
                        "np.arange(len(y)) % folds == fold",
                        "np.isin(np.arange(len(y)), np.array_split(np.arange(len(y)), folds)[fold])",
                    ),
                    ("% folds", "// (len(y) // folds)"),
                    (
                        "np.arange(len(y)) % folds",
                        "np.minimum(np.arange(len(y)) // (len(y) // folds), folds - 1)",
                    ),
                    ("% folds", "// np.ceil(len(y) / folds)"),
                    (
                        "np.arange(len(y)) % folds == fold",
                        "np.isin(range(len(y)), range(fold * len(y) // folds, (fold + 1) * len(y) // folds))",
                    ),
                    ("% folds", "// folds"),
                ],
                report="cut the folds as blocks where they should deal the rows out",
            ),
        ],
        other_answers=[
            lambda X, y, k: [miss(X[a], y[a], X[t], y[t]) for a, t in folds_of(y, k)],
            lambda X, y, k: [
                cl.rmse(cl.predict(X[t], *cl.normal_equation(X[a], y[a])), y[t]) for a, t in folds_of(y, k)
            ],
        ],
    ),
    "held_out_rmse": Exercise(
        reference=held_out_rmse,
        cases=_SPLITS,
        why="It fitted on the test rows, so its score was a training error under another name.",
        hints=["Two of the four arguments are never used.", "Which rows may the fit see?"],
        planted=("fit(X_train, y_train)", "fit(X_test, y_test)"),
        mistakes=[
            Mistake(
                "scored_on_training_rows",
                "Now it is scored on the training rows too. Fit on one set and score on the other.",
                edit=("rmse(y_test, model.predict(X_test))", "rmse(y_train, model.predict(X_train))"),
                report="fitted and scored on the same rows",
            ),
            Mistake(
                "sets_swapped",
                "The two sets have changed places.",
                edit={
                    "fit(X_train, y_train)": "fit(X_test, y_test)",
                    "rmse(y_test, model.predict(X_test))": "rmse(y_train, model.predict(X_train))",
                },
                report="swapped the training and held-out rows",
            ),
        ],
        other_answers=[miss, lambda a, b, c, d: np.sqrt(2 * cl.cost(c, d, *cl.normal_equation(a, b)))],
    ),
}
