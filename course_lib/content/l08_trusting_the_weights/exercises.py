"""Lesson 08: how uncertain the coefficients are."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.linalg import inv, lstsq, pinv

import course_lib as cl
from course_lib.arguments import Matrix, Rows, Vector
from course_lib.authoring import Case, Exercise, Item, Mistake
from course_lib.content.common import mistakes as shared
from course_lib.content.common.cases import MORE_ROWS_THAN_PARAMETERS, SEVERAL_FEATURES, adding
from course_lib.content.common.other_answers import least_squares, ones
from course_lib.regression import (
    design_matrix,
    normal_equation,
)
from course_lib.uncertainty import ridge, standard_errors, vif


def refit(X: Matrix, y: Vector, draws: Rows) -> Matrix:
    """Return the coefficients w of one fit per row of `draws`, which lists the rows of X and y to use."""
    refits = []
    for rows in draws:
        w, _ = normal_equation(X[rows], y[rows])
        refits.append(w)
    return np.array(refits)


def bootstrap_error(weights: Matrix) -> Vector:
    """Return each coefficient's standard error, given one row of coefficients per bootstrap fit."""
    return weights.std(axis=0, ddof=1)


def _draws(case: Case) -> Rows:
    """Return a few resamples that each leave out one row, so that every one of them can be fitted."""
    m = case["m"]
    return np.array([np.where(np.arange(m) == k, (k + 2) % m, np.arange(m))[::-1] for k in range(2 + m // 5)])


_R_SQUARED = "r_squared(X[:, j], predict(others, w, b))"
_DIAGONAL = "np.diag(np.linalg.inv(A.T @ A))"


# Wrong answers that are no small edit of a reference.


def nothing_centred(X: Matrix) -> Any:
    return np.diag(X.T @ X) * np.diag(np.linalg.inv(X.T @ X))


def intercept_penalised(X: Matrix, y: Vector, penalty: float) -> Any:
    A, m = design_matrix(X), len(y)
    theta = np.linalg.solve(A.T @ A / m + penalty * np.eye(A.shape[1]), A.T @ y / m)
    return theta[1:], theta[0]


def formula_from_a_book(X: Matrix, y: Vector, penalty: float) -> Any:
    A = design_matrix(X)
    theta = np.linalg.solve(A.T @ A + penalty * np.eye(A.shape[1]), A.T @ y)
    return theta[1:], theta[0]


def formula_from_a_book_in_one_piece(X: Matrix, y: Vector, penalty: float) -> Any:
    A = design_matrix(X)
    return np.linalg.solve(A.T @ A + penalty * np.eye(A.shape[1]), A.T @ y)


# Right answers that are written unlike the references.


def ridge_by_extra_rows(X: Any, y: Any, penalty: Any) -> Any:
    m, n = X.shape
    extra = math.sqrt(m * penalty) * np.eye(n + 1)[1:]
    theta = lstsq(np.vstack([ones(X), extra]), np.r_[y, np.zeros(n)])[0]
    return theta[1:], theta[0]


def ridge_by_covariance(X: Any, y: Any, penalty: Any) -> Any:
    C = np.cov(np.c_[X, y].T, ddof=0)
    w = inv(C[:-1, :-1] + penalty * np.identity(X.shape[1])) @ C[:-1, -1]
    return w, np.mean(y - X @ w)


ITEMS: dict[str, Item] = {
    "vif": Exercise(
        reference=vif,
        cases=SEVERAL_FEATURES,
        why="If the other features predict a feature well, little of its variation is left when they are "
        "held fixed. Its coefficient must be estimated from that small part.",
        hints=[
            "Loop over the columns. For column j, the features are all the other columns, and the target is "
            "column j.",
            "Fit with normal_equation, and predict column j. Pass the column and its predictions to "
            "r_squared.",
        ],
        mistakes=[
            Mistake(
                "r_squared_returned",
                "These are the values of R². The VIF is 1 divided by (1 − R²).",
                edit=(f"1 / (1 - {_R_SQUARED})", _R_SQUARED),
                report="returned R², not the inflation factor",
            ),
            Mistake(
                "reciprocal_missing",
                "That is 1 − R², the share of each feature that the others do not explain. The VIF is 1 "
                "divided by that share.",
                edit=(f"/ (1 - {_R_SQUARED})", f"- {_R_SQUARED}"),
                report="returned 1 − R², not its reciprocal",
            ),
            Mistake(
                "r_squared_squared",
                "You squared the result of r_squared, but that result is already R².",
                edit=(_R_SQUARED, f"{_R_SQUARED} ** 2"),
                report="squared R² again",
            ),
            Mistake(
                "truth_and_predictions_swapped",
                "Each factor is too small by exactly 1. r_squared takes the actual values first, and then "
                "the predictions.",
                edit=(_R_SQUARED, "r_squared(predict(others, w, b), X[:, j])"),
                report="swapped the true values and the predictions",
            ),
            Mistake(
                "first_feature_only",
                "You returned the VIF of the first feature only. Is the return inside the loop?",
                edit=("return np.array(factors)", "    return np.array(factors)"),
                report="dealt with only the first feature",
            ),
            Mistake(
                "helper_fit_without_intercept",
                "The fits that predict each feature have no intercept. Each is an ordinary regression, so "
                "use both the w and the b that normal_equation returns.",
                edit=[
                    ("normal_equation(others, X[:, j])", "np.linalg.lstsq(others, X[:, j])[0], 0.0"),
                    ("predict(others, w, b)", "predict(others, w, 0)"),
                    nothing_centred,
                    {
                        "normal_equation(others, X[:, j])": "np.linalg.lstsq(others, X[:, j])[0], 0.0",
                        _R_SQUARED: "np.mean((others @ w - X[:, j].mean()) ** 2) / X[:, j].var()",
                    },
                ],
                report="predicted each feature with no intercept",
            ),
        ],
        other_answers=[
            lambda X: np.diag(inv(np.corrcoef(X.T))),
            lambda X: [1 / (1 - cl.fit(np.delete(X, j, 1), c).r2) for j, c in enumerate(X.T)],
        ],
    ),
    "refit": Exercise(
        reference=refit,
        cases=adding(MORE_ROWS_THAN_PARAMETERS, draws=_draws),
        why="The same row numbers pick the rows of X and of y, so each house keeps its own price.",
        hints=[
            "Loop over draws. Each item is an array of row numbers, which you can use as in X[rows].",
            "normal_equation returns (w, b). Collect only the w of each fit.",
        ],
        mistakes=[
            Mistake(
                "only_one_resampled",
                "You pick the drawn rows from only one of X and y, so houses get the prices of other houses.",
                edit=[("y[rows]", "y"), ("X[rows]", "X")],
                report="resampled only one of X and y",
            ),
            Mistake(
                "nothing_resampled",
                "Every fit uses the original table. Use the row numbers in draws to pick the rows of each "
                "sample.",
                edit={"for rows in": "for _ in", "[rows]": ""},
                report="refitted the original table every time",
            ),
            Mistake(
                "repeats_removed",
                "You removed the repeated rows. A row that was drawn twice must appear twice in the sample.",
                edit=("[rows]", "[np.unique(rows)]"),
                report="removed the repeats from a resample",
            ),
            Mistake(
                "first_draw_only",
                "Only the first sample is fitted. Is the return inside the loop?",
                edit=("return np.array(refits)", "    return np.array(refits)"),
                report="used only the first draw",
            ),
            Mistake(
                "fits_averaged",
                "You returned the mean of the refits. Return them all, because we need to see how much they "
                "vary.",
                edit=("np.array(refits)", "np.mean(refits, axis=0)"),
                report="averaged the refits where they should keep them all",
            ),
            Mistake(
                "fits_in_columns",
                "Each refit is a column of your result. It should be a row.",
                edit=("np.array", "np.column_stack"),
                report="put each fit in a column, not a row",
            ),
        ],
        other_answers=[
            lambda X, y, draws: [least_squares(X[r], y[r])[1:] for r in draws],
            lambda X, y, draws: pd.DataFrame([cl.fit(X[r], y[r]).w for r in draws]),
        ],
    ),
    "standard_errors": Exercise(
        reference=standard_errors,
        cases=MORE_ROWS_THAN_PARAMETERS,
        why="s² estimates the variance of the noise. The diagonal of the inverse says how strongly that "
        "noise affects each parameter.",
        hints=[
            "Fit with normal_equation, and calculate the residuals. s² is the sum of their squares, divided "
            "by m − n − 1.",
            "Make A with design_matrix, and invert A.T @ A. Multiply the diagonal by s², and take the "
            "square root last.",
        ],
        mistakes=[
            Mistake(
                "noise_divided_by_m",
                "Your s² divides the RSS by m. Divide by the degrees of freedom, which allow for the fitted "
                "parameters.",
                edit=("(len(y) - A.shape[1])", "len(y)"),
                report="divided the RSS by m, and not by the degrees of freedom",
            ),
            Mistake(
                "intercept_not_counted",
                "Your s² divides the RSS by m − n. The intercept is a fitted parameter too.",
                edit=("A.shape", "X.shape"),
                report="did not count the intercept as a parameter",
            ),
            Mistake(
                "noise_divided_by_m_minus_1",
                "Your s² divides the RSS by m − 1. That is right only when the mean is the one fitted "
                "parameter.",
                edit=("A.shape[1]", "1"),
                report="divided the RSS by m − 1, and not by the degrees of freedom",
            ),
            Mistake(
                "intercept_counted_twice",
                "Your s² divides the RSS by m − n − 2. A has n + 1 columns, so its width already counts the "
                "intercept.",
                edit=("A.shape[1]", "A.shape[1] - 1"),
                report="counted the intercept twice",
            ),
            Mistake(
                "noise_not_divided",
                "You used the RSS in place of s². Divide it by the degrees of freedom.",
                edit=(" / (len(y) - A.shape[1])", ""),
                report="did not divide the RSS by the degrees of freedom",
            ),
            Mistake(
                "matrix_divided_by_m",
                "You divided AᵀA by m. This formula uses AᵀA itself, which grows as you add rows.",
                edit=("@ A", "@ A / len(y)"),
                report="divided AᵀA by m",
            ),
            Mistake(
                "variances_returned",
                "These are variances. A standard error is the square root of a variance.",
                edit=(f"np.sqrt(noise_variance * {_DIAGONAL})", f"noise_variance * {_DIAGONAL}"),
                report="returned variances, not standard errors",
            ),
            Mistake(
                "reciprocal_for_inverse",
                "You divided 1 by each entry, which does not give the inverse of a matrix. Invert the whole "
                "matrix first, and then take its diagonal.",
                edit=("np.linalg.inv", "1 / "),
                report="took each entry's reciprocal for the inverse",
            ),
            Mistake(
                "not_inverted",
                "You did not invert AᵀA. Without the inverse, more rows would make the standard errors "
                "larger.",
                edit=("np.linalg.inv(A.T @ A)", "A.T @ A"),
                report="did not invert AᵀA",
            ),
            Mistake(
                "noise_left_out",
                "You did not multiply by s², the estimated variance of the noise.",
                edit=(f"noise_variance * {_DIAGONAL}", _DIAGONAL),
                report="left out s²",
            ),
            shared.INTERCEPT_LEFT_OUT.by(("A.T @ A)))", "A.T @ A)))[1:]")),
            Mistake(
                "noise_squared_twice",
                "You squared s² again. The RSS divided by the degrees of freedom is already s².",
                edit=(f" * {_DIAGONAL}", f"**2 * {_DIAGONAL}"),
                report="squared s² again",
            ),
        ],
        other_answers=[
            lambda X, y: [(model := cl.fit(X, y, se="classical")).b_se, *model.w_se],
            lambda X, y: (
                np.linalg.norm(pinv(ones(X)), axis=1)
                * np.sqrt(lstsq(ones(X), y)[1] / (len(y) - len(X.T) - 1))
            ),
        ],
    ),
    "ridge": Exercise(
        reference=ridge,
        cases=adding(penalty=[0.5, 2.0, 0.1, 3.0, 0.7]),
        parts=("w", "b"),
        why=(
            "The penalty adds γ to the diagonal of the matrix. That shrinks the coefficients, most of all "
            "in the directions in which they are most uncertain."
        ),
        hints=[
            "First subtract each column's mean from X, and the mean of y from y. You can then find w "
            "without b.",
            "Build the matrix on the left of the equation, and the vector on its right, and pass them to "
            "np.linalg.solve. Then find b from the means of the original X and y.",
        ],
        mistakes=[
            Mistake(
                "penalty_unused",
                "The penalty has no effect on your result. Add it to the diagonal of the matrix.",
                edit=(" + penalty * np.eye(n)", ""),
                report="never used the penalty",
            ),
            Mistake(
                "penalty_added_to_sums",
                "You added the penalty to sums of squares. In this course it is added to their means, so "
                "divide both products by m.",
                edit=[(" / m", ""), formula_from_a_book, formula_from_a_book_in_one_piece],
                report="added the penalty to sums, not to means",
            ),
            Mistake(
                "penalty_on_every_entry",
                "You added the penalty to every entry of the matrix. Use the identity matrix, to add it "
                "only to the diagonal.",
                edit=("np.eye(n)", "np.ones((n, n))"),
                report="added the penalty to every entry, not only the diagonal",
            ),
            Mistake(
                "one_side_divided_by_m",
                "Only one side of your equation is divided by m. Both sides should be.",
                edit=[
                    ("centred.T @ (y - y.mean()) / m", "centred.T @ (y - y.mean())"),
                    ("centred.T @ centred / m", "centred.T @ centred"),
                ],
                report="divided only one side by m",
            ),
            Mistake(
                "penalty_out_by_two",
                "Your penalty is wrong by a factor of 2. Differentiating the square gives a 2, which "
                "cancels the ½.",
                edit=[("penalty", "2 * penalty"), ("penalty", "penalty / 2")],
                report="had the penalty wrong by a factor of 2",
            ),
            Mistake(
                "intercept_penalised",
                "Your penalty also applies to the intercept. Centre the data to find w, and then find b "
                "from the means.",
                edit=[intercept_penalised, formula_from_a_book, formula_from_a_book_in_one_piece],
                report="penalised the intercept",
            ),
            Mistake(
                "features_not_centred",
                "You did not centre X. The equation for w is true only after each column's mean has been "
                "subtracted.",
                edit=[("X - X.mean(axis=0)", "X"), {"X - X.mean(axis=0)": "X", "(y - y.mean())": "y"}],
                report="did not centre the features",
            ),
            Mistake(
                "intercept_is_mean_of_y",
                "Your b is the mean of y, which is right only for centred features. Use the means of the "
                "original X too.",
                edit=(" - X.mean(axis=0) @ w", ""),
                report="took the mean of y for the intercept",
            ),
            Mistake(
                "centred_by_one_mean",
                "You subtracted one overall mean from X. Each column needs its own mean, so give the mean "
                "an axis.",
                edit=[
                    ("X - X.mean(axis=0)", "X - X.mean()"),
                    {"X - X.mean(axis=0)": "X - X.mean()", "X.mean(axis=0) @ w": "np.sum(X.mean() * w)"},
                ],
                report="centred every column by one overall mean",
            ),
        ],
        other_answers=[ridge_by_extra_rows, ridge_by_covariance],
    ),
    "bootstrap_error": Exercise(
        reference=bootstrap_error,
        cases=adding(weights=lambda case: case["X"]),
        why=(
            "The standard deviation of the refitted coefficients is already the standard error. More refits "
            "measure it more accurately, but only more houses can make it smaller."
        ),
        hints=[
            "Should running the computer for longer make you more certain about house prices?",
            "Dividing by a square root gives the standard error of a mean. Do we want the mean of the "
            "refits here, or their spread?",
        ],
        planted=(".std(axis=0, ddof=1)", ".std(axis=0, ddof=1) / np.sqrt(len(weights))"),
        mistakes=[
            Mistake(
                "variance_for_error",
                "That is the variance. A standard error is the square root of a variance.",
                edit=("weights.std", "weights.var"),
                report="returned the variance, not the standard error",
            ),
            Mistake(
                "ddof_removed",
                "You are close. The ddof=1 was not the bug, so put it back.",
                edit=(".std(axis=0, ddof=1)", ".std(axis=0)"),
                report="removed ddof=1, which was not the bug",
            ),
            Mistake(
                "spread_of_each_refit",
                "That is one standard deviation for each refit. You need one for each coefficient, which is "
                "a column.",
                edit=("axis=0", "axis=1"),
                report="measured the spread of each refit, and not of each coefficient",
            ),
        ],
        other_answers=[lambda w: pd.DataFrame(w).std(), lambda w: [np.var(c, ddof=1) ** 0.5 for c in w.T]],
    ),
}
