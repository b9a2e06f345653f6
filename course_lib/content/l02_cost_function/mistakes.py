"""The known mistakes in lesson 02."""

from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.mistakes import like
from course_lib.content.common import mistakes as slips

# predict


@like(slips.no_intercept)
def predictions_without_b(X: Matrix, w: Vector, b: float) -> Any:
    return X @ w


@like(slips.STAR_FOR_AT)
def star_in_predict(X: Matrix, w: Vector, b: float) -> Any:
    return X * w + b


@like(slips.intercept_for_every_feature)
def b_inside_the_sum(X: Matrix, w: Vector, b: float) -> Any:
    return (X * w + b).sum(axis=1)


def summed_down_the_columns(X: Matrix, w: Vector, b: float) -> Any:
    """The sum runs down the columns. Each house's terms lie along a row."""
    return (X * w).sum(axis=0) + b


def summed_with_no_axis(X: Matrix, w: Vector, b: float) -> Any:
    """With no axis, the sum merges all the houses into one."""
    return (X * w).sum() + b


def predictions_in_a_column(X: Matrix, w: Vector, b: float) -> Any:
    """A column of predictions would broadcast against a flat y. Keep it flat."""
    return X @ w[:, None] + b


def intercept_subtracted(X: Matrix, w: Vector, b: float) -> Any:
    """The intercept is subtracted. A larger b should lift every prediction."""
    return X @ w - b


@like(slips.last_feature_only)
def last_term_only(X: Matrix, w: Vector, b: float) -> Any:
    return X[:, -1] * w[-1] + b


@like(slips.three_features_only)
def three_terms_only(X: Matrix, w: Vector, b: float) -> Any:
    return X[:, :3] @ w[:3] + b


@like(slips.three_rows_only)
def three_houses_only(X: Matrix, w: Vector, b: float) -> Any:
    return X[:3] @ w + b


@like(slips.first_row_only)
def first_house_as_a_number(X: Matrix, w: Vector, b: float) -> Any:
    return X[0] @ w + b


@like(slips.first_row_only)
def first_house_as_an_array(X: Matrix, w: Vector, b: float) -> Any:
    return X[:1] @ w + b


@like(slips.first_row_only)
def return_inside_the_loop(X: Matrix, w: Vector, b: float) -> Any:
    y_hat = np.zeros(len(X))
    for i in range(len(X)):
        y_hat[i] = X[i] @ w + b
        return y_hat


@like(slips.first_row_skipped)
def first_house_left_out(X: Matrix, w: Vector, b: float) -> Any:
    return X[1:] @ w + b


@like(slips.first_row_skipped)
def first_house_left_at_zero(X: Matrix, w: Vector, b: float) -> Any:
    y_hat = np.zeros(len(X))
    for i in range(1, len(X)):
        y_hat[i] = X[i] @ w + b
    return y_hat


@like(slips.last_row_skipped)
def last_house_left_out(X: Matrix, w: Vector, b: float) -> Any:
    return X[:-1] @ w + b


@like(slips.last_row_skipped)
def last_house_left_at_zero(X: Matrix, w: Vector, b: float) -> Any:
    y_hat = np.zeros(len(X))
    for i in range(len(X) - 1):
        y_hat[i] = X[i] @ w + b
    return y_hat


def total_not_reset(X: Matrix, w: Vector, b: float) -> Any:
    """The running total is not reset, so each prediction includes the ones before it."""
    y_hat, total = [], 0.0
    for row in X:
        total += row @ w
        y_hat.append(total + b)
    return np.array(y_hat)


PREDICT = [
    predictions_without_b,
    star_in_predict,
    b_inside_the_sum,
    summed_down_the_columns,
    summed_with_no_axis,
    predictions_in_a_column,
    intercept_subtracted,
    last_term_only,
    three_terms_only,
    three_houses_only,
    first_house_as_a_number,
    first_house_as_an_array,
    return_inside_the_loop,
    first_house_left_out,
    first_house_left_at_zero,
    last_house_left_out,
    last_house_left_at_zero,
    total_not_reset,
]


# typical_error


@like(slips.BROADCAST)
def column_of_predictions(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    y_hat = np.vstack([w @ house + b for house in X])
    return np.sqrt(np.mean((y_hat - y) ** 2))


def root_missing(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """That is the mean squared error. The RMSE is its root."""
    y_hat = X @ w + b
    return np.mean((y_hat - y) ** 2)


def halved_like_the_cost(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """The RMSE has no ½ in it. Only J does."""
    y_hat = X @ w + b
    return np.sqrt(np.mean((y_hat - y) ** 2) / 2)


TYPICAL_ERROR = [root_missing, halved_like_the_cost]
