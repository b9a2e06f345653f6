"""The known mistakes in lesson 08."""

from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Rows, Vector
from course_lib.checker.mistakes import like
from course_lib.evaluation import r_squared
from course_lib.regression import (
    design_matrix,
    normal_equation,
    predict,
)

# vif


def r_squared_returned(X: Matrix) -> Any:
    """These are the R² values. One step remains."""
    factors = []
    for j in range(X.shape[1]):
        others = np.delete(X, j, axis=1)
        w, b = normal_equation(others, X[:, j])
        factors.append(r_squared(X[:, j], predict(others, w, b)))
    return np.array(factors)


def reciprocal_missing(X: Matrix) -> Any:
    """That is 1 − R², the share of each feature that is its own. The factor is its reciprocal."""
    factors = []
    for j in range(X.shape[1]):
        others = np.delete(X, j, axis=1)
        w, b = normal_equation(others, X[:, j])
        factors.append(1 - r_squared(X[:, j], predict(others, w, b)))
    return np.array(factors)


def r_squared_squared(X: Matrix) -> Any:
    """R² is squared again. r_squared already returns the square."""
    factors = []
    for j in range(X.shape[1]):
        others = np.delete(X, j, axis=1)
        w, b = normal_equation(others, X[:, j])
        factors.append(1 / (1 - r_squared(X[:, j], predict(others, w, b)) ** 2))
    return np.array(factors)


def truth_and_predictions_swapped(X: Matrix) -> Any:
    """Each factor is too small by exactly 1. r_squared takes the true values first, then the predictions."""
    factors = []
    for j in range(X.shape[1]):
        others = np.delete(X, j, axis=1)
        w, b = normal_equation(others, X[:, j])
        factors.append(1 / (1 - r_squared(predict(others, w, b), X[:, j])))
    return np.array(factors)


def first_feature_only(X: Matrix) -> Any:
    """Only the first feature is done. Is the return inside the loop?"""
    factors = []
    for j in range(X.shape[1]):
        others = np.delete(X, j, axis=1)
        w, b = normal_equation(others, X[:, j])
        factors.append(1 / (1 - r_squared(X[:, j], predict(others, w, b))))
        return np.array(factors)


def helper_fit_without_intercept(X: Matrix) -> Any:
    """The fits that predict each feature have no intercept. Each is an ordinary regression, with a b of its
    own: normal_equation gives you both.
    """
    factors = []
    for j in range(X.shape[1]):
        others = np.delete(X, j, axis=1)
        w, b = np.linalg.lstsq(others, X[:, j])[0], 0.0
        factors.append(1 / (1 - r_squared(X[:, j], predict(others, w, b))))
    return np.array(factors)


@like(helper_fit_without_intercept)
def helper_intercept_dropped(X: Matrix) -> Any:
    factors = []
    for j in range(X.shape[1]):
        others = np.delete(X, j, axis=1)
        w, b = normal_equation(others, X[:, j])
        factors.append(1 / (1 - r_squared(X[:, j], predict(others, w, 0))))
    return np.array(factors)


@like(helper_fit_without_intercept)
def nothing_centred(X: Matrix) -> Any:
    return np.diag(X.T @ X) * np.diag(np.linalg.inv(X.T @ X))


VIF = [
    r_squared_returned,
    reciprocal_missing,
    r_squared_squared,
    truth_and_predictions_swapped,
    first_feature_only,
    helper_fit_without_intercept,
    helper_intercept_dropped,
    nothing_centred,
]


# refit


def only_one_resampled(X: Matrix, y: Vector, draws: Rows) -> Any:
    """Only one of X and y is resampled, so houses get other houses' prices."""
    weights = []
    for rows in draws:
        w, _ = normal_equation(X[rows], y)
        weights.append(w)
    return np.array(weights)


@like(only_one_resampled)
def only_y_resampled(X: Matrix, y: Vector, draws: Rows) -> Any:
    weights = []
    for rows in draws:
        w, _ = normal_equation(X, y[rows])
        weights.append(w)
    return np.array(weights)


def nothing_resampled(X: Matrix, y: Vector, draws: Rows) -> Any:
    """Every fit uses the original table. Index it with the draw."""
    weights = []
    for _ in draws:
        w, _ = normal_equation(X, y)
        weights.append(w)
    return np.array(weights)


def repeats_removed(X: Matrix, y: Vector, draws: Rows) -> Any:
    """The repeats are removed. A row drawn twice has to count twice."""
    weights = []
    for rows in draws:
        w, _ = normal_equation(X[np.unique(rows)], y[np.unique(rows)])
        weights.append(w)
    return np.array(weights)


def first_draw_only(X: Matrix, y: Vector, draws: Rows) -> Any:
    """Only the first draw is used. Is the return inside the loop?"""
    weights = []
    for rows in draws:
        w, _ = normal_equation(X[rows], y[rows])
        weights.append(w)
        return np.array(weights)


def fits_averaged(X: Matrix, y: Vector, draws: Rows) -> Any:
    """The fits are averaged. Keep them all, because their spread is the point."""
    weights = []
    for rows in draws:
        w, _ = normal_equation(X[rows], y[rows])
        weights.append(w)
    return np.mean(weights, axis=0)


def fits_in_columns(X: Matrix, y: Vector, draws: Rows) -> Any:
    """Each fit is a column. It should be a row."""
    weights = []
    for rows in draws:
        w, _ = normal_equation(X[rows], y[rows])
        weights.append(w)
    return np.column_stack(weights)


REFIT = [
    only_one_resampled,
    only_y_resampled,
    nothing_resampled,
    repeats_removed,
    first_draw_only,
    fits_averaged,
    fits_in_columns,
]


# standard_errors


def noise_divided_by_m(X: Matrix, y: Vector) -> Any:
    """s² divides by m. The fit has used up n + 1 rows' worth of freedom."""
    A = design_matrix(X)
    w, b = normal_equation(X, y)
    error = predict(X, w, b) - y
    noise_variance = error @ error / len(y)
    return np.sqrt(noise_variance * np.diag(np.linalg.inv(A.T @ A)))


def intercept_not_counted(X: Matrix, y: Vector) -> Any:
    """s² divides by m − n. The intercept is a fitted parameter too."""
    A = design_matrix(X)
    w, b = normal_equation(X, y)
    error = predict(X, w, b) - y
    noise_variance = error @ error / (len(y) - X.shape[1])
    return np.sqrt(noise_variance * np.diag(np.linalg.inv(A.T @ A)))


def noise_divided_by_m_minus_1(X: Matrix, y: Vector) -> Any:
    """s² divides by m − 1, which is right only when a mean is all that was fitted."""
    A = design_matrix(X)
    w, b = normal_equation(X, y)
    error = predict(X, w, b) - y
    noise_variance = error @ error / (len(y) - 1)
    return np.sqrt(noise_variance * np.diag(np.linalg.inv(A.T @ A)))


def intercept_counted_twice(X: Matrix, y: Vector) -> Any:
    """s² divides by m − n − 2. The width of A is already n + 1."""
    A = design_matrix(X)
    w, b = normal_equation(X, y)
    error = predict(X, w, b) - y
    noise_variance = error @ error / (len(y) - A.shape[1] - 1)
    return np.sqrt(noise_variance * np.diag(np.linalg.inv(A.T @ A)))


def noise_not_divided(X: Matrix, y: Vector) -> Any:
    """s² is not divided by anything. It is the squared error per spare row."""
    A = design_matrix(X)
    w, b = normal_equation(X, y)
    error = predict(X, w, b) - y
    noise_variance = error @ error
    return np.sqrt(noise_variance * np.diag(np.linalg.inv(A.T @ A)))


def matrix_divided_by_m(X: Matrix, y: Vector) -> Any:
    """AᵀA is divided by m. Here it is the plain sum, which is why more rows help."""
    A = design_matrix(X)
    w, b = normal_equation(X, y)
    error = predict(X, w, b) - y
    noise_variance = error @ error / (len(y) - A.shape[1])
    return np.sqrt(noise_variance * np.diag(np.linalg.inv(A.T @ A / len(y))))


def variances_returned(X: Matrix, y: Vector) -> Any:
    """These are variances. A standard error is the root."""
    A = design_matrix(X)
    w, b = normal_equation(X, y)
    error = predict(X, w, b) - y
    noise_variance = error @ error / (len(y) - A.shape[1])
    return noise_variance * np.diag(np.linalg.inv(A.T @ A))


def reciprocal_for_inverse(X: Matrix, y: Vector) -> Any:
    """You took reciprocals of entries. Invert the whole matrix first, then take its diagonal."""
    A = design_matrix(X)
    w, b = normal_equation(X, y)
    error = predict(X, w, b) - y
    noise_variance = error @ error / (len(y) - A.shape[1])
    return np.sqrt(noise_variance * np.diag(1 / (A.T @ A)))


def not_inverted(X: Matrix, y: Vector) -> Any:
    """AᵀA is not inverted. More data should make these smaller."""
    A = design_matrix(X)
    w, b = normal_equation(X, y)
    error = predict(X, w, b) - y
    noise_variance = error @ error / (len(y) - A.shape[1])
    return np.sqrt(noise_variance * np.diag(A.T @ A))


def noise_left_out(X: Matrix, y: Vector) -> Any:
    """The noise s² is missing."""
    A = design_matrix(X)
    return np.sqrt(np.diag(np.linalg.inv(A.T @ A)))


def intercept_left_out(X: Matrix, y: Vector) -> Any:
    """The intercept's entry is missing. It comes first."""
    A = design_matrix(X)
    w, b = normal_equation(X, y)
    error = predict(X, w, b) - y
    noise_variance = error @ error / (len(y) - A.shape[1])
    return np.sqrt(noise_variance * np.diag(np.linalg.inv(A.T @ A)))[1:]


def noise_squared_twice(X: Matrix, y: Vector) -> Any:
    """The noise is squared twice. The formula's e·e over the spare rows is already s²."""
    A = design_matrix(X)
    w, b = normal_equation(X, y)
    error = predict(X, w, b) - y
    noise_variance = error @ error / (len(y) - A.shape[1])
    return np.sqrt(noise_variance**2 * np.diag(np.linalg.inv(A.T @ A)))


STANDARD_ERRORS = [
    noise_divided_by_m,
    intercept_not_counted,
    noise_divided_by_m_minus_1,
    intercept_counted_twice,
    noise_not_divided,
    matrix_divided_by_m,
    variances_returned,
    reciprocal_for_inverse,
    not_inverted,
    noise_left_out,
    intercept_left_out,
    noise_squared_twice,
]


# ridge


def penalty_unused(X: Matrix, y: Vector, penalty: float) -> Any:
    """The penalty has no effect. It belongs on the diagonal of the matrix."""
    m = len(X)
    centred = X - X.mean(axis=0)
    curvature = centred.T @ centred / m
    w = np.linalg.solve(curvature, centred.T @ (y - y.mean()) / m)
    return w, y.mean() - X.mean(axis=0) @ w


def penalty_added_to_sums(X: Matrix, y: Vector, penalty: float) -> Any:
    """The penalty is added to plain sums. In this course it is added to their mean, so both sides
    need 1/m.
    """
    m, n = X.shape
    centred = X - X.mean(axis=0)
    curvature = centred.T @ centred + penalty * np.eye(n)
    w = np.linalg.solve(curvature, centred.T @ (y - y.mean()))
    return w, y.mean() - X.mean(axis=0) @ w


def penalty_on_every_entry(X: Matrix, y: Vector, penalty: float) -> Any:
    """The penalty is added to every entry. It belongs on the diagonal alone."""
    m, n = X.shape
    centred = X - X.mean(axis=0)
    curvature = centred.T @ centred / m + penalty * np.ones((n, n))
    w = np.linalg.solve(curvature, centred.T @ (y - y.mean()) / m)
    return w, y.mean() - X.mean(axis=0) @ w


def one_side_divided_by_m(X: Matrix, y: Vector, penalty: float) -> Any:
    """Only one side is divided by m."""
    m, n = X.shape
    centred = X - X.mean(axis=0)
    curvature = centred.T @ centred / m + penalty * np.eye(n)
    w = np.linalg.solve(curvature, centred.T @ (y - y.mean()))
    return w, y.mean() - X.mean(axis=0) @ w


@like(one_side_divided_by_m)
def right_side_divided_by_m(X: Matrix, y: Vector, penalty: float) -> Any:
    m, n = X.shape
    centred = X - X.mean(axis=0)
    curvature = centred.T @ centred + penalty * np.eye(n)
    w = np.linalg.solve(curvature, centred.T @ (y - y.mean()) / m)
    return w, y.mean() - X.mean(axis=0) @ w


def penalty_out_by_two(X: Matrix, y: Vector, penalty: float) -> Any:
    """The penalty is out by a factor of 2. Differentiating cancels its ½."""
    m, n = X.shape
    centred = X - X.mean(axis=0)
    curvature = centred.T @ centred / m + 2 * penalty * np.eye(n)
    w = np.linalg.solve(curvature, centred.T @ (y - y.mean()) / m)
    return w, y.mean() - X.mean(axis=0) @ w


@like(penalty_out_by_two)
def penalty_halved(X: Matrix, y: Vector, penalty: float) -> Any:
    m, n = X.shape
    centred = X - X.mean(axis=0)
    curvature = centred.T @ centred / m + penalty / 2 * np.eye(n)
    w = np.linalg.solve(curvature, centred.T @ (y - y.mean()) / m)
    return w, y.mean() - X.mean(axis=0) @ w


def intercept_penalised(X: Matrix, y: Vector, penalty: float) -> Any:
    """The intercept is penalised too, so the answer depends on where zero is. Leave b free."""
    A, m = design_matrix(X), len(y)
    theta = np.linalg.solve(A.T @ A / m + penalty * np.eye(A.shape[1]), A.T @ y / m)
    return theta[1:], theta[0]


@like(intercept_penalised, penalty_added_to_sums)
def formula_from_a_book(X: Matrix, y: Vector, penalty: float) -> Any:
    A = design_matrix(X)
    theta = np.linalg.solve(A.T @ A + penalty * np.eye(A.shape[1]), A.T @ y)
    return theta[1:], theta[0]


@like(intercept_penalised, penalty_added_to_sums)
def formula_from_a_book_in_one_piece(X: Matrix, y: Vector, penalty: float) -> Any:
    A = design_matrix(X)
    return np.linalg.solve(A.T @ A + penalty * np.eye(A.shape[1]), A.T @ y)


def features_not_centred(X: Matrix, y: Vector, penalty: float) -> Any:
    """X is not centred. The formula for w holds only for centred columns."""
    m, n = X.shape
    centred = X
    curvature = centred.T @ centred / m + penalty * np.eye(n)
    w = np.linalg.solve(curvature, centred.T @ (y - y.mean()) / m)
    return w, y.mean() - X.mean(axis=0) @ w


@like(features_not_centred)
def neither_centred(X: Matrix, y: Vector, penalty: float) -> Any:
    m, n = X.shape
    centred = X
    curvature = centred.T @ centred / m + penalty * np.eye(n)
    w = np.linalg.solve(curvature, centred.T @ y / m)
    return w, y.mean() - X.mean(axis=0) @ w


def intercept_is_mean_of_y(X: Matrix, y: Vector, penalty: float) -> Any:
    """b is the mean of y, which suits centred features. Use the means of the original X."""
    m, n = X.shape
    centred = X - X.mean(axis=0)
    curvature = centred.T @ centred / m + penalty * np.eye(n)
    w = np.linalg.solve(curvature, centred.T @ (y - y.mean()) / m)
    return w, y.mean()


def centred_by_one_mean(X: Matrix, y: Vector, penalty: float) -> Any:
    """X is centred by one overall mean. Each column needs its own, so give the mean an axis."""
    m, n = X.shape
    centred = X - X.mean()
    curvature = centred.T @ centred / m + penalty * np.eye(n)
    w = np.linalg.solve(curvature, centred.T @ (y - y.mean()) / m)
    return w, y.mean() - X.mean(axis=0) @ w


@like(centred_by_one_mean)
def one_mean_throughout(X: Matrix, y: Vector, penalty: float) -> Any:
    m, n = X.shape
    centred = X - X.mean()
    curvature = centred.T @ centred / m + penalty * np.eye(n)
    w = np.linalg.solve(curvature, centred.T @ (y - y.mean()) / m)
    return w, y.mean() - np.sum(X.mean() * w)


RIDGE = [
    penalty_unused,
    penalty_added_to_sums,
    penalty_on_every_entry,
    one_side_divided_by_m,
    right_side_divided_by_m,
    penalty_out_by_two,
    penalty_halved,
    intercept_penalised,
    formula_from_a_book,
    formula_from_a_book_in_one_piece,
    features_not_centred,
    neither_centred,
    intercept_is_mean_of_y,
    centred_by_one_mean,
    one_mean_throughout,
]


# bootstrap_error


def divided_by_root_of_refits(weights: Matrix) -> Any:
    """The spread is divided by the root of the number of refits."""
    return weights.std(axis=0, ddof=1) / np.sqrt(len(weights))


def variance_for_error(weights: Matrix) -> Any:
    """That is the variance. A standard error is its root."""
    return weights.var(axis=0, ddof=1)


def ddof_removed(weights: Matrix) -> Any:
    """Nearly: the ddof=1 was not the bug, so put it back."""
    return weights.std(axis=0)


def spread_of_each_refit(weights: Matrix) -> Any:
    """That is one spread per refit. You want one per weight."""
    return weights.std(axis=1, ddof=1)


BOOTSTRAP_ERROR = [variance_for_error, ddof_removed, spread_of_each_refit]
