"""The known mistakes in the cost J, which lessons 01 and 02 both ask for."""

from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.mistakes import like, with_slips
from course_lib.regression import (
    predict,
)

from . import mistakes as slips
from .mistakes import errors

# cost


def cost_from_errors(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """Return J. It is right, until a slip takes the place of `errors`."""
    error = errors(X, y, w, b)
    return error @ error / (2 * len(y))


@like(slips.SQUARE_OF_SUM)
def sum_then_square(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return error.sum() ** 2 / (2 * len(y))


@like(slips.SQUARE_OF_SUM)
def mean_then_square(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return error.mean() ** 2 / 2


@like(slips.ABSOLUTE_ERRORS)
def absolute_not_squared(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return abs(error).sum() / (2 * len(y))


def mean_absolute_error(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """This is the mean absolute error. J squares each error, and halves the mean."""
    error = predict(X, w, b) - y
    return abs(error).mean()


def errors_not_squared(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """The errors are not squared, so misses above and below cancel."""
    error = predict(X, w, b) - y
    return error.sum() / (2 * len(y))


def doubled_not_squared(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """This is the mean of the signed errors. A power takes two stars: one star doubles."""
    error = predict(X, w, b) - y
    return (error * 2).sum() / (2 * len(y))


def norm_not_squared(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """That is the norm of the errors, which has a square root in it. J needs the norm squared."""
    error = predict(X, w, b) - y
    return np.linalg.norm(error) / (2 * len(y))


def root_of_the_mean(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """That is the RMSE, which has a square root in it. J is half the mean squared error, with no root."""
    error = predict(X, w, b) - y
    return np.sqrt(error @ error / len(y))


@like(root_of_the_mean)
def half_the_root(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return np.sqrt(error @ error / len(y)) / 2


def root_of_the_cost(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """There is a square root round your result. J has none."""
    error = predict(X, w, b) - y
    return np.sqrt(error @ error / (2 * len(y)))


def squared_separately(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """You squared the prediction and the target separately. Square their difference."""
    return (predict(X, w, b) ** 2 - y**2).sum() / (2 * len(y))


def only_target_squared(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """Only the target is squared. Put brackets round the whole error."""
    return (predict(X, w, b) - y**2).sum() / (2 * len(y))


def squares_not_added_up(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """The squared errors are never added up. J is one number for the whole table."""
    error = predict(X, w, b) - y
    return error**2 / (2 * len(y))


def divided_inside_the_loop(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """The division is inside the loop, so the early rows are divided again and again."""
    total = 0.0
    for error in predict(X, w, b) - y:
        total += error**2
        total = total / (2 * len(y))
    return total


@like(slips.BROADCAST)
def all_pairs_summed(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b).reshape(-1, 1) - y
    return np.sum(error**2) / (2 * len(y))


@like(slips.BROADCAST)
def all_pairs_averaged(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b).reshape(-1, 1) - y
    return np.mean(error**2) / 2


@like(slips.first_row_only)
def first_square_only(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return error[0] ** 2 / (2 * len(y))


@like(slips.last_row_only)
def last_square_only(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return error[-1] ** 2 / (2 * len(y))


@like(slips.first_row_skipped)
def squares_from_the_second(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return error[1:] @ error[1:] / (2 * len(y))


@like(slips.last_row_skipped)
def squares_but_the_last(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return error[:-1] @ error[:-1] / (2 * len(y))


@like(slips.SUMMED)
def halved_sum(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return error @ error / 2


@like(slips.COST_FACTORS["2"])
def mean_squared_error(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return error @ error / len(y)


@like(slips.COST_FACTORS["2m"])
def bare_sum(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return error @ error


@like(slips.BRACKETS)
def half_times_m(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    return error @ error / 2 * len(y)


COST = [
    *with_slips(cost_from_errors, "errors", slips.IN_ANY_SUM + slips.LEFTOVER_INDEX),
    sum_then_square,
    mean_then_square,
    absolute_not_squared,
    mean_absolute_error,
    errors_not_squared,
    doubled_not_squared,
    norm_not_squared,
    root_of_the_mean,
    half_the_root,
    root_of_the_cost,
    squared_separately,
    only_target_squared,
    squares_not_added_up,
    divided_inside_the_loop,
    all_pairs_summed,
    all_pairs_averaged,
    first_square_only,
    last_square_only,
    squares_from_the_second,
    squares_but_the_last,
    halved_sum,
    mean_squared_error,
    bare_sum,
    half_times_m,
]


# cost, with many features


@like(slips.STAR_FOR_AT)
def star_in_the_errors(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = X * w + b - y[:, None]
    return np.sum(error**2) / (2 * len(y))


@like(slips.STAR_FOR_AT)
def star_and_one_cost_per_column(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = X * w + b - y[:, None]
    return sum(error**2) / (2 * len(y))


MANY_FEATURES = [
    *with_slips(cost_from_errors, "errors", slips.OVER_FEATURES),
    *COST,
    star_in_the_errors,
    star_and_one_cost_per_column,
]
