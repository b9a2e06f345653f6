"""Lesson 08: how far the weights can be trusted."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.linalg import inv, lstsq, pinv

import course_lib as cl
from course_lib.arguments import Matrix, Rows, Vector
from course_lib.authoring import Case, Exercise, Item, Mistake
from course_lib.content.common.cases import TABLES, adding
from course_lib.content.common.other_answers import least_squares, ones
from course_lib.regression import (
    design_matrix,
    normal_equation,
)
from course_lib.uncertainty import ridge, standard_errors, vif


def refit(X: Matrix, y: Vector, draws: Rows) -> Matrix:
    """Return the weights w of one fit per row of `draws`, which lists the rows of X and y to use."""
    weights = []
    for rows in draws:
        w, _ = normal_equation(X[rows], y[rows])
        weights.append(w)
    return np.array(weights)


def bootstrap_error(weights: Matrix) -> Vector:
    """Return each weight's standard error, given one row of weights per bootstrap fit."""
    return weights.std(axis=0, ddof=1)


def _draws(case: Case) -> Rows:
    """Return a few resamples that each leave out one row, so that every one of them can be fitted."""
    m = case["m"]
    return np.array([np.where(np.arange(m) == k, (k + 2) % m, np.arange(m))[::-1] for k in range(2 + m // 5)])


_WITH_SPARE_ROWS = TABLES[1:]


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
        cases=[case for case in TABLES if case["n"] > 1],
        why="The better the others predict a feature, the less of it is left to show its own effect.",
        hints=[
            "Loop over the columns. np.delete(X, j, axis=1) is X without column j.",
            "Use column j as the target of normal_equation, then predict it and pass both to r_squared.",
        ],
        mistakes=[
            Mistake(
                "r_squared_returned",
                "These are the R² values. One step remains.",
                edit=(
                    "1 / (1 - r_squared(X[:, j], predict(others, w, b)))",
                    "r_squared(X[:, j], predict(others, w, b))",
                ),
                report="returned R², not the inflation factor",
            ),
            Mistake(
                "reciprocal_missing",
                "That is 1 − R², the share of each feature that is its own. The factor is its reciprocal.",
                edit=(
                    "/ (1 - r_squared(X[:, j], predict(others, w, b)))",
                    "- r_squared(X[:, j], predict(others, w, b))",
                ),
                report="returned 1 − R², not its reciprocal",
            ),
            Mistake(
                "r_squared_squared",
                "R² is squared again. r_squared already returns the square.",
                edit=(
                    "r_squared(X[:, j], predict(others, w, b))",
                    "r_squared(X[:, j], predict(others, w, b)) ** 2",
                ),
                report="squared R² again",
            ),
            Mistake(
                "truth_and_predictions_swapped",
                "Each factor is too small by exactly 1. r_squared takes the true values first, then "
                "the predictions.",
                edit=(
                    "r_squared(X[:, j], predict(others, w, b))",
                    "r_squared(predict(others, w, b), X[:, j])",
                ),
                report="swapped the true values and the predictions",
            ),
            Mistake(
                "first_feature_only",
                "Only the first feature is done. Is the return inside the loop?",
                edit=("return np.array(factors)", "    return np.array(factors)"),
                report="dealt with only the first feature",
            ),
            Mistake(
                "helper_fit_without_intercept",
                "The fits that predict each feature have no intercept. Each is an ordinary "
                "regression, with a b of its own: normal_equation gives you both.",
                edit=[
                    ("normal_equation(others, X[:, j])", "np.linalg.lstsq(others, X[:, j])[0], 0.0"),
                    ("predict(others, w, b)", "predict(others, w, 0)"),
                    nothing_centred,
                    {
                        "normal_equation(others, X[:, j])": "np.linalg.lstsq(others, X[:, j])[0], 0.0",
                        "r_squared(X[:, j], predict(others, w, b))": (
                            "np.mean((others @ w - X[:, j].mean()) ** 2) / X[:, j].var()"
                        ),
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
        cases=adding(_WITH_SPARE_ROWS, draws=_draws),
        why="The same row numbers index X and y, so each house keeps its own price.",
        hints=[
            "Loop over draws. Each item is an array of row numbers, which can go in square brackets.",
            "normal_equation returns (w, b). Collect only the w of each.",
        ],
        mistakes=[
            Mistake(
                "only_one_resampled",
                "Only one of X and y is resampled, so houses get other houses' prices.",
                edit=[("y[rows]", "y"), ("X[rows]", "X")],
                report="resampled only one of X and y",
            ),
            Mistake(
                "nothing_resampled",
                "Every fit uses the original table. Index it with the draw.",
                edit={
                    "for rows in draws:": "for _ in draws:",
                    "normal_equation(X[rows], y[rows])": "normal_equation(X, y)",
                },
                report="refitted the original table every time",
            ),
            Mistake(
                "repeats_removed",
                "The repeats are removed. A row drawn twice has to count twice.",
                edit=(
                    "normal_equation(X[rows], y[rows])",
                    "normal_equation(X[np.unique(rows)], y[np.unique(rows)])",
                ),
                report="removed the repeats from a resample",
            ),
            Mistake(
                "first_draw_only",
                "Only the first draw is used. Is the return inside the loop?",
                edit=("return np.array(weights)", "    return np.array(weights)"),
                report="used only the first draw",
            ),
            Mistake(
                "fits_averaged",
                "The fits are averaged. Keep them all, because their spread is the point.",
                edit=("np.array(weights)", "np.mean(weights, axis=0)"),
                report="averaged the refits where they should keep them all",
            ),
            Mistake(
                "fits_in_columns",
                "Each fit is a column. It should be a row.",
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
        cases=_WITH_SPARE_ROWS,
        why="The noise says how far y can wander, and the inverse says how far that moves each parameter.",
        hints=[
            "Fit first, with normal_equation, and get the errors. s² is their sum of squares over m − n − 1.",
            "np.linalg.inv inverts, and np.diag picks out the diagonal. The root comes last.",
        ],
        mistakes=[
            Mistake(
                "noise_divided_by_m",
                "s² divides by m. The fit has used up n + 1 rows' worth of freedom.",
                edit=("(len(y) - A.shape[1])", "len(y)"),
                report="divided s² by m, not by the rows to spare",
            ),
            Mistake(
                "intercept_not_counted",
                "s² divides by m − n. The intercept is a fitted parameter too.",
                edit=("A.shape", "X.shape"),
                report="did not count the intercept as a parameter",
            ),
            Mistake(
                "noise_divided_by_m_minus_1",
                "s² divides by m − 1, which is right only when a mean is all that was fitted.",
                edit=("A.shape[1]", "1"),
                report="divided s² by m − 1, not by the rows to spare",
            ),
            Mistake(
                "intercept_counted_twice",
                "s² divides by m − n − 2. The width of A is already n + 1.",
                edit=("A.shape[1]", "A.shape[1] - 1"),
                report="counted the intercept twice",
            ),
            Mistake(
                "noise_not_divided",
                "s² is not divided by anything. It is the squared error per spare row.",
                edit=(" / (len(y) - A.shape[1])", ""),
                report="did not divide s² by the rows to spare",
            ),
            Mistake(
                "matrix_divided_by_m",
                "AᵀA is divided by m. Here it is the plain sum, which is why more rows help.",
                edit=("@ A", "@ A / len(y)"),
                report="divided AᵀA by m",
            ),
            Mistake(
                "variances_returned",
                "These are variances. A standard error is the root.",
                edit=(
                    "np.sqrt(noise_variance * np.diag(np.linalg.inv(A.T @ A)))",
                    "noise_variance * np.diag(np.linalg.inv(A.T @ A))",
                ),
                report="returned variances, not standard errors",
            ),
            Mistake(
                "reciprocal_for_inverse",
                "You took reciprocals of entries. Invert the whole matrix first, then take its diagonal.",
                edit=("np.linalg.inv", "1 / "),
                report="took each entry's reciprocal for the inverse",
            ),
            Mistake(
                "not_inverted",
                "AᵀA is not inverted. More data should make these smaller.",
                edit=("np.linalg.inv(A.T @ A)", "A.T @ A"),
                report="did not invert AᵀA",
            ),
            Mistake(
                "noise_left_out",
                "The noise s² is missing.",
                edit=("noise_variance * np.diag(np.linalg.inv(A.T @ A))", "np.diag(np.linalg.inv(A.T @ A))"),
                report="left out the noise",
            ),
            Mistake(
                "intercept_left_out",
                "The intercept's entry is missing. It comes first.",
                edit=("A.T @ A)))", "A.T @ A)))[1:]"),
                report="left out the intercept's entry",
            ),
            Mistake(
                "noise_squared_twice",
                "The noise is squared twice. The formula's e·e over the spare rows is already s².",
                edit=(" * np.diag(np.linalg.inv(A.T @ A))", "**2 * np.diag(np.linalg.inv(A.T @ A))"),
                report="squared the noise twice",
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
        optional=True,
        reference=ridge,
        cases=adding(penalty=[0.5, 2.0, 0.1, 3.0, 0.7]),
        parts=("w", "b"),
        why=(
            "The penalty adds the same amount to every curvature, "
            "which matters most to the flattest direction."
        ),
        hints=[
            "Centre X and y first, so that b is out of the way. np.eye(n) is the identity.",
            "Solve for w with np.linalg.solve. Then get b from the original means, as in lesson 01.",
        ],
        mistakes=[
            Mistake(
                "penalty_unused",
                "The penalty has no effect. It belongs on the diagonal of the matrix.",
                edit=(" + penalty * np.eye(n)", ""),
                report="never used the penalty",
            ),
            Mistake(
                "penalty_added_to_sums",
                "The penalty is added to plain sums. In this course it is added to their mean, so "
                "both sides need 1/m.",
                edit=[(" / m", ""), formula_from_a_book, formula_from_a_book_in_one_piece],
                report="added the penalty to sums, not to means",
            ),
            Mistake(
                "penalty_on_every_entry",
                "The penalty is added to every entry. It belongs on the diagonal alone.",
                edit=("np.eye(n)", "np.ones((n, n))"),
                report="added the penalty to every entry, not only the diagonal",
            ),
            Mistake(
                "one_side_divided_by_m",
                "Only one side is divided by m.",
                edit=[
                    ("centred.T @ (y - y.mean()) / m", "centred.T @ (y - y.mean())"),
                    ("centred.T @ centred / m", "centred.T @ centred"),
                ],
                report="divided only one side by m",
            ),
            Mistake(
                "penalty_out_by_two",
                "The penalty is out by a factor of 2. Differentiating cancels its ½.",
                edit=[("penalty", "2 * penalty"), ("penalty", "penalty / 2")],
                report="had the penalty out by a factor of 2",
            ),
            Mistake(
                "intercept_penalised",
                "The intercept is penalised too, so the answer depends on where zero is. Leave b free.",
                edit=[intercept_penalised, formula_from_a_book, formula_from_a_book_in_one_piece],
                report="penalised the intercept",
            ),
            Mistake(
                "features_not_centred",
                "X is not centred. The formula for w holds only for centred columns.",
                edit=[("X - X.mean(axis=0)", "X"), {"X - X.mean(axis=0)": "X", "(y - y.mean())": "y"}],
                report="did not centre the features",
            ),
            Mistake(
                "intercept_is_mean_of_y",
                "b is the mean of y, which suits centred features. Use the means of the original X.",
                edit=(" - X.mean(axis=0) @ w", ""),
                report="took the mean of y for the intercept",
            ),
            Mistake(
                "centred_by_one_mean",
                "X is centred by one overall mean. Each column needs its own, so give the mean an axis.",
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
            "The spread of the refits is already the standard error. "
            "More refits measure it better; they do not shrink it."
        ),
        hints=[
            "Should running the computer for longer make you surer about house prices?",
            "Dividing by a root is for the error of a mean. Is a mean being estimated here?",
        ],
        planted=(".std(axis=0, ddof=1)", ".std(axis=0, ddof=1) / np.sqrt(len(weights))"),
        mistakes=[
            Mistake(
                "variance_for_error",
                "That is the variance. A standard error is its root.",
                edit=("weights.std", "weights.var"),
                report="returned the variance, not the standard error",
            ),
            Mistake(
                "ddof_removed",
                "Nearly: the ddof=1 was not the bug, so put it back.",
                edit=(".std(axis=0, ddof=1)", ".std(axis=0)"),
                report="removed ddof=1, which was not the bug",
            ),
            Mistake(
                "spread_of_each_refit",
                "That is one spread per refit. You want one per weight.",
                edit=("axis=0", "axis=1"),
                report="measured the spread of each refit, not of each weight",
            ),
        ],
        other_answers=[lambda w: pd.DataFrame(w).std(), lambda w: [np.var(c, ddof=1) ** 0.5 for c in w.T]],
    ),
}
