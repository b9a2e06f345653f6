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

_RSS, _TSS = "np.sum((y - y_hat) ** 2)", "np.sum((y - y.mean()) ** 2)"
_FRACTION = f"{_RSS} / {_TSS}"
_RATIOS = "(y - y_hat) ** 2 / (y - y.mean()) ** 2"  # one for each row
_SCORE = "rmse(y[held_out], model.predict(X[held_out]))"


# Right answers that are written unlike the references.


def folds_of(y: Any, k: Any) -> Any:
    return [(np.delete(np.arange(len(y)), slice(f, None, k)), slice(f, None, k)) for f in range(k)]


ITEMS: dict[str, Item] = {
    "r_squared": Exercise(
        reference=r_squared,
        cases=TABLES,
        why=(
            "RSS / TSS is the share of the variation in y that is left in the residuals. So 1 minus that "
            "fraction is the share that the model explains."
        ),
        hints=[
            "You need two sums of squares. The RSS uses y minus the predictions, and the TSS uses y minus "
            "its mean.",
            "Divide the RSS by the TSS, and subtract the result from 1.",
        ],
        mistakes=[
            Mistake(
                "share_that_remains",
                "That is RSS / TSS, the share of the variation that is not explained. R² is the share that "
                "is explained.",
                edit=("1 - ", ""),
                report="gave the share that is not explained",
            ),
            Mistake(
                "bottom_from_predictions",
                "Your TSS uses the predictions. It should measure how far the actual values are from their "
                "own mean.",
                edit=[("y - y.mean()", "y_hat.mean() - y_hat"), ("y.mean", "y_hat.mean")],
                report="calculated the TSS from the predictions",
            ),
            Mistake(
                "fraction_upside_down",
                "The fraction is upside down. The RSS goes on the top, and the TSS below.",
                edit={"y - y_hat": "y.mean() - y", "y - y.mean()": "y_hat - y"},
                report="had the fraction upside down",
            ),
            Mistake(
                "bottom_not_centred",
                "Your TSS squares y itself. Subtract the mean of y first.",
                edit=("y - y.mean()", "y"),
                report="did not subtract the mean in the TSS",
            ),
            Mistake(
                "rmses_compared",
                "You took a square root, so you are comparing two RMSEs. R² compares the sums of squares "
                "themselves.",
                edit=(_FRACTION, f"np.sqrt({_FRACTION})"),
                report="compared two RMSEs, and not two sums of squares",
            ),
            shared.SUM_AND_MEAN_MIXED.by(
                (_TSS, "np.mean((y - y.mean()) ** 2)"),
                (_RSS, "np.mean((y - y_hat) ** 2)"),
                (_FRACTION, "np.mean((y - y_hat) ** 2) / y.var(ddof=1)"),
            ),
            Mistake(
                "holds_only_on_training_rows",
                "That equals R² only for a least-squares fit on its own training rows. Use the residuals, "
                "so that it works on a test set too.",
                edit=[
                    (f"1 - {_FRACTION}", "np.corrcoef(y, y_hat)[0, 1] ** 2"),
                    ("1 - np.sum((y - y_hat)", "np.sum((y_hat - y.mean())"),
                ],
                report="used a form of R² that holds only on the training rows",
            ),
            Mistake(
                "variance_of_errors",
                "np.var subtracts the mean of the residuals first. So it would not notice if every "
                "prediction were too high by the same amount. Square the residuals themselves.",
                edit=(_FRACTION, "np.var(y - y_hat) / np.var(y)"),
                report="used the variance of the residuals, which ignores their mean",
            ),
            shared.SUMMED_BEFORE_SQUARING.by((_RSS, "np.sum(y - y_hat) ** 2")),
            Mistake(
                "sum_of_ratios",
                "You divide in each row, and then combine the results. Calculate the RSS and the TSS first, "
                "and divide only once.",
                edit=[
                    (_FRACTION, f"np.sum({_RATIOS})"),
                    (_FRACTION, f"np.mean({_RATIOS})"),
                    (f"1 - {_FRACTION}", f"np.sum(1 - {_RATIOS})"),
                ],
                report="divided row by row before adding up",
            ),
            Mistake(
                "absolute_errors_compared",
                "You used absolute values. R² compares two sums of squares.",
                edit={"np.sum((": "np.sum(abs(", " ** 2": ""},
                report="used absolute values in place of squares",
            ),
            Mistake(
                "one_minus_explained_share",
                "The top of your fraction compares the predictions with the mean of y. It should compare "
                "them with the actual values.",
                edit=("y - y_hat", "y_hat - y.mean()"),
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
        why="Each power is one more column. The prediction is still a sum of coefficients multiplied by "
        "columns, so least squares works as before.",
        hints=[
            "Make a list with one array for each power.",
            "range(1, 3) gives 1 and 2, but not 3. np.column_stack turns a list of arrays into columns.",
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
                "The highest power is missing. range stops one number before its second argument.",
                edit=(" + 1", ""),
                report="left out the highest power",
            ),
            Mistake(
                "powers_in_rows",
                "Each power is in a row of your result. Each feature should be a column.",
                edit=("np.column_stack", "np.array"),
                report="put the powers in rows, not columns",
            ),
            Mistake(
                "powers_run_downwards",
                "The highest power comes first in your result. Start with x itself.",
                edit=("range(1, degree + 1)", "range(degree, 0, -1)"),
                report="put the powers in falling order",
            ),
            Mistake(
                "multiples_not_powers",
                "These are multiples of x, and not powers. In Python, a power is written with two stars, as "
                "in x**2.",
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
        why="Every row is scored exactly once, by a model that was not fitted on it.",
        hints=[
            "Loop over the folds. For each fold, make a mask as in the example. ~mask picks the other rows.",
            "Fit on the rows outside the fold, and predict the rows inside it. Collect each fold's RMSE in "
            "a list.",
        ],
        mistakes=[
            shared.FITTED_ON_EVERY_ROW.by(("fit(X[~held_out], y[~held_out])", "fit(X, y)")),
            shared.TRAINING_ERRORS.by(
                (_SCORE, "rmse(y[~held_out], model.predict(X[~held_out]))"),
                ("fit(X[~held_out], y[~held_out])", "fit(X[held_out], y[held_out])"),
            ),
            Mistake(
                "masks_swapped",
                "You fit on one fold, and score on all the others. Do the opposite: the one fold is for "
                "scoring.",
                edit=("np.arange(len(y)) % folds == fold", "np.arange(len(y)) % folds != fold"),
                report="fitted on the fold and scored on the rest",
            ),
            Mistake(
                "scored_on_every_row",
                "Each score uses every row of the table. Use only the rows that were held out.",
                edit=(_SCORE, "rmse(y, model.predict(X))"),
                report="scored on every row, not only the held-out ones",
            ),
            Mistake(
                "root_missing",
                "These are mean squared errors. Take the square root of each, to get the RMSE.",
                edit=(_SCORE, f"{_SCORE} ** 2"),
                report="left the root out of the RMSE",
            ),
            Mistake(
                "scores_averaged",
                "You returned the mean of the scores. Return an array with one score for each fold.",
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
                "Fold 0 is missing. The folds are numbered from 0.",
                edit=("range(folds)", "range(1, folds)"),
                report="skipped fold 0",
            ),
            Mistake(
                "folds_in_blocks",
                "Your folds are blocks of neighbouring rows, which can mislead when a table is sorted. In "
                "this exercise, row i belongs to fold i % folds.",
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
                report="made each fold from a block of neighbouring rows",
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
        why="The function fitted the model on the test rows. So its score was really a training RMSE, which "
        "cannot show over-fitting.",
        hints=[
            "Two of the four arguments are never used.",
            "On which rows should the model be fitted?",
        ],
        planted=("fit(X_train, y_train)", "fit(X_test, y_test)"),
        mistakes=[
            Mistake(
                "scored_on_training_rows",
                "The model is now fitted and scored on the training rows. Fit it on one set, and score it "
                "on the other.",
                edit=("rmse(y_test, model.predict(X_test))", "rmse(y_train, model.predict(X_train))"),
                report="fitted and scored on the same rows",
            ),
            Mistake(
                "sets_swapped",
                "You fit on the test set, and score on the training set. Do the opposite.",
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
