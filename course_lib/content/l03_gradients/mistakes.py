"""The known mistakes in lesson 03."""

from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.mistakes import like, with_slips
from course_lib.content.common import mistakes as slips
from course_lib.content.common.mistakes import errors
from course_lib.regression import (
    cost,
    predict,
)

# partial_derivative


def slope_from_errors(X: Matrix, y: Vector, w: Vector, b: float, j: int) -> Any:
    """Return one weight's slope. It is right, until a slip takes the place of `errors`."""
    error = errors(X, y, w, b)
    return (error * X[:, j]).mean()


def feature_left_out(X: Matrix, y: Vector, w: Vector, b: float, j: int) -> Any:
    """The factor x_j is missing. By the chain rule, each error is multiplied by its own row's feature."""
    error = X @ w + b - y
    return error.mean()


def errors_from_one_feature(X: Matrix, y: Vector, w: Vector, b: float, j: int) -> Any:
    """The errors use only feature j. A prediction uses all of them, whichever slope you are after."""
    error = X[:, j] * w[j] + b - y
    return (error * X[:, j]).mean()


def column_before_j(X: Matrix, y: Vector, w: Vector, b: float, j: int) -> Any:
    """That is the column before j. Here j already counts from 0."""
    error = X @ w + b - y
    return (error * X[:, j - 1]).mean()


def times_the_weight(X: Matrix, y: Vector, w: Vector, b: float, j: int) -> Any:
    """You multiply by the weight. The derivative of w_j·x_j with respect to w_j is the feature."""
    error = X @ w + b - y
    return (error * w[j]).mean()


def row_for_column(X: Matrix, y: Vector, w: Vector, b: float, j: int) -> Any:
    """X[j] is a row: one house. Feature j is a column."""
    error = X @ w + b - y
    return (error * X[j]).mean()


def every_slope(X: Matrix, y: Vector, w: Vector, b: float, j: int) -> Any:
    """That is every weight's slope. This function is asked for one."""
    error = X @ w + b - y
    return X.T @ error / len(y)


@like(slips.SUMMED)
def products_summed(X: Matrix, y: Vector, w: Vector, b: float, j: int) -> Any:
    error = X @ w + b - y
    return (error * X[:, j]).sum()


PARTIAL_DERIVATIVE = [
    *with_slips(slope_from_errors, "errors", slips.IN_A_GRADIENT),
    feature_left_out,
    errors_from_one_feature,
    column_before_j,
    times_the_weight,
    row_for_column,
    every_slope,
    products_summed,
]


# gradient


def gradient_from_errors(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """Return (dw, db). It is right, until a slip takes the place of `errors`."""
    error = errors(X, y, w, b)
    return X.T @ error / len(y), error.mean()


@like(feature_left_out)
def mean_error_for_each_weight(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return np.full(len(w), error.mean()), error.mean()


@like(feature_left_out)
def mean_error_for_all_weights(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return error.mean(), error.mean()


@like(slips.STAR_FOR_AT)
def star_in_the_gradient(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return X.T * error / len(y), error.mean()


def slopes_merged(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """The weights' slopes are merged into one. Average over the rows only, with an axis."""
    error = predict(X, w, b) - y
    return (X.T * error).mean(), error.mean()


@like(slopes_merged)
def slopes_added_up(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return (X.T * error).sum() / len(y), error.mean()


def mean_after_the_product(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """@ has already summed over the rows, so a mean on top merges the weights. Divide by m instead."""
    error = predict(X, w, b) - y
    return (X.T @ error).mean(), error.mean()


def mean_along_the_rows(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """That is one value per row. Each weight's slope is a mean down its column."""
    error = predict(X, w, b) - y
    return (X.T * error).mean(axis=0), error.mean()


def db_not_combined(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """The errors are not combined. b is one number, and so is its slope."""
    error = predict(X, w, b) - y
    return X.T @ error / len(y), error


@like(db_not_combined)
def db_divided_but_not_combined(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return X.T @ error / len(y), error / len(y)


def first_weight_only(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """Only the first weight gets its slope. Is the return inside the loop over the features?"""
    error = predict(X, w, b) - y
    dw = np.zeros(len(w))
    for j in range(len(w)):
        dw[j] = (error * X[:, j]).mean()
        return dw, error.mean()


def db_inside_the_feature_loop(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """db is added to inside the loop over the features, so each error counts n times."""
    error = predict(X, w, b) - y
    dw, db = np.zeros(len(w)), 0.0
    for j in range(len(w)):
        dw[j] += (error * X[:, j]).mean()
        db += error.mean()
    return dw, db


@like(slips.BROADCAST)
def column_minus_flat(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b).reshape(-1, 1) - y
    return X.T @ error / len(y), error.mean()


@like(slips.SUMMED)
def both_summed(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return X.T @ error, error.sum()


@like(slips.SIGN_OF_ERROR)
def target_minus_prediction(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = y - predict(X, w, b)
    return X.T @ error / len(y), error.mean()


GRADIENT = [
    *with_slips(gradient_from_errors, "errors", slips.IN_A_GRADIENT),
    mean_error_for_each_weight,
    mean_error_for_all_weights,
    star_in_the_gradient,
    slopes_merged,
    slopes_added_up,
    mean_after_the_product,
    mean_along_the_rows,
    db_not_combined,
    db_divided_but_not_combined,
    first_weight_only,
    db_inside_the_feature_loop,
    column_minus_flat,
    both_summed,
    target_minus_prediction,
]


# numerical_gradient


def one_sided_difference(X: Matrix, y: Vector, w: Vector, b: float, h: float) -> Any:
    """This is a one-sided difference, so the curve of J biases it. Nudge both ways."""
    dw = np.zeros(len(w))
    for j in range(len(w)):
        nudge = np.zeros(len(w))
        nudge[j] = h
        dw[j] = (cost(X, y, w + nudge, b) - cost(X, y, w, b)) / h
    db = (cost(X, y, w, b + h) - cost(X, y, w, b)) / h
    return dw, db


@like(one_sided_difference)
def backward_difference(X: Matrix, y: Vector, w: Vector, b: float, h: float) -> Any:
    dw = np.zeros(len(w))
    for j in range(len(w)):
        nudge = np.zeros(len(w))
        nudge[j] = h
        dw[j] = (cost(X, y, w, b) - cost(X, y, w - nudge, b)) / h
    db = (cost(X, y, w, b) - cost(X, y, w, b - h)) / h
    return dw, db


def one_point_unmoved(X: Matrix, y: Vector, w: Vector, b: float, h: float) -> Any:
    """One of your two costs is at the unmoved point. Is a nudge undone too early, or left out?"""
    dw = np.zeros(len(w))
    for j in range(len(w)):
        nudge = np.zeros(len(w))
        nudge[j] = h
        dw[j] = (cost(X, y, w + nudge, b) - cost(X, y, w, b)) / (2 * h)
    db = (cost(X, y, w, b + h) - cost(X, y, w, b)) / (2 * h)
    return dw, db


@like(one_point_unmoved)
def upper_point_unmoved(X: Matrix, y: Vector, w: Vector, b: float, h: float) -> Any:
    dw = np.zeros(len(w))
    for j in range(len(w)):
        nudge = np.zeros(len(w))
        nudge[j] = h
        dw[j] = (cost(X, y, w, b) - cost(X, y, w - nudge, b)) / (2 * h)
    db = (cost(X, y, w, b) - cost(X, y, w, b - h)) / (2 * h)
    return dw, db


def all_weights_nudged(X: Matrix, y: Vector, w: Vector, b: float, h: float) -> Any:
    """All the weights are nudged at once. A partial derivative moves one and holds the rest."""
    dw = np.zeros(len(w))
    for j in range(len(w)):
        nudge = np.full(len(w), h)
        dw[j] = (cost(X, y, w + nudge, b) - cost(X, y, w - nudge, b)) / (2 * h)
    db = (cost(X, y, w, b + h) - cost(X, y, w, b - h)) / (2 * h)
    return dw, db


@like(all_weights_nudged)
def one_slope_for_all(X: Matrix, y: Vector, w: Vector, b: float, h: float) -> Any:
    dw = (cost(X, y, w + h, b) - cost(X, y, w - h, b)) / (2 * h)
    db = (cost(X, y, w, b + h) - cost(X, y, w, b - h)) / (2 * h)
    return dw, db


def nudges_pile_up(X: Matrix, y: Vector, w: Vector, b: float, h: float) -> Any:
    """The nudges pile up: each weight's nudge is still there for the next. Start each from zeros."""
    dw = np.zeros(len(w))
    nudge = np.zeros(len(w))
    for j in range(len(w)):
        nudge[j] = h
        dw[j] = (cost(X, y, w + nudge, b) - cost(X, y, w - nudge, b)) / (2 * h)
    db = (cost(X, y, w, b + h) - cost(X, y, w, b - h)) / (2 * h)
    return dw, db


def raised_and_lowered_are_one_array(X: Matrix, y: Vector, w: Vector, b: float, h: float) -> Any:
    """dw is all zeros. Is each slope stored? Are the raised and lowered weights one array?"""
    dw = np.zeros(len(w))
    for j in range(len(w)):
        raised = lowered = w.astype(float)
        raised[j] += h
        lowered[j] -= h
        dw[j] = (cost(X, y, raised, b) - cost(X, y, lowered, b)) / (2 * h)
    db = (cost(X, y, w, b + h) - cost(X, y, w, b - h)) / (2 * h)
    return dw, db


NUMERICAL_GRADIENT = [
    one_sided_difference,
    backward_difference,
    one_point_unmoved,
    upper_point_unmoved,
    all_weights_nudged,
    one_slope_for_all,
    nudges_pile_up,
    raised_and_lowered_are_one_array,
]


# line_gradient


@like(slips.product_of_means)
def two_means_multiplied(x: Vector, y: Vector, w: float, b: float) -> Any:
    error = w * x + b - y
    return np.mean(error) * np.mean(x), np.mean(error)


@like(feature_left_out)
def line_slope_without_x(x: Vector, y: Vector, w: float, b: float) -> Any:
    error = w * x + b - y
    return error.mean(), error.mean()


LINE_GRADIENT = [line_slope_without_x]
