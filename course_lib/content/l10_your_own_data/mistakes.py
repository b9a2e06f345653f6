"""The known mistakes in lesson 10."""

from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Rows, Vector
from course_lib.checker.mistakes import like
from course_lib.content.common import mistakes as slips
from course_lib.evaluation import rmse
from course_lib.models.fitting import fit
from course_lib.regression import (
    max_stable_rate,
    standardize,
    step,
    unscale,
)

# held_out_scores


def baseline_saw_held_out_rows(X: Matrix, y: Vector, held_out: Rows) -> Any:
    """The baseline has seen the held-out rows. Its mean must come from the training rows alone."""
    model = fit(X[~held_out], y[~held_out])
    baseline = np.full(held_out.sum(), y[held_out].mean())
    return rmse(y[held_out], model.predict(X[held_out])), rmse(y[held_out], baseline)


@like(baseline_saw_held_out_rows)
def baseline_from_every_row(X: Matrix, y: Vector, held_out: Rows) -> Any:
    model = fit(X[~held_out], y[~held_out])
    baseline = np.full(held_out.sum(), y.mean())
    return rmse(y[held_out], model.predict(X[held_out])), rmse(y[held_out], baseline)


@like(slips.FITTED_ON_ALL)
def model_fitted_on_all(X: Matrix, y: Vector, held_out: Rows) -> Any:
    model = fit(X, y)
    baseline = np.full(held_out.sum(), y[~held_out].mean())
    return rmse(y[held_out], model.predict(X[held_out])), rmse(y[held_out], baseline)


def training_errors(X: Matrix, y: Vector, held_out: Rows) -> Any:
    """These are training errors. Score on the held-out rows."""
    X, y = X[~held_out], y[~held_out]
    return rmse(y, fit(X, y).predict(X)), rmse(y, np.full(len(y), y.mean()))


def roots_missing(X: Matrix, y: Vector, held_out: Rows) -> Any:
    """These are mean squared errors. Take the roots."""
    model = fit(X[~held_out], y[~held_out])
    baseline = np.full(held_out.sum(), y[~held_out].mean())
    return rmse(y[held_out], model.predict(X[held_out])) ** 2, rmse(y[held_out], baseline) ** 2


HELD_OUT_SCORES = [
    baseline_saw_held_out_rows,
    baseline_from_every_row,
    model_fitted_on_all,
    training_errors,
    roots_missing,
]


# fit_by_descent


def not_converted_back(X: Matrix, y: Vector, steps: int) -> Any:
    """These weights are per standard deviation. Convert them back."""
    Z, mean, std = standardize(X)
    alpha = max_stable_rate(Z) / 2
    w, b = np.zeros(Z.shape[1]), 0.0
    for _ in range(steps):
        w, b = step(Z, y, w, b, alpha)
    return w, b


def intercept_not_converted_back(X: Matrix, y: Vector, steps: int) -> Any:
    """The weights are converted back, but the intercept is not."""
    Z, mean, std = standardize(X)
    alpha = max_stable_rate(Z) / 2
    w, b = np.zeros(Z.shape[1]), 0.0
    for _ in range(steps):
        w, b = step(Z, y, w, b, alpha)
    return w / std, b


def rate_from_raw_table(X: Matrix, y: Vector, steps: int) -> Any:
    """The rate comes from the raw X, but you descend on the standardised table."""
    Z, mean, std = standardize(X)
    alpha = max_stable_rate(X) / 2
    w, b = np.zeros(Z.shape[1]), 0.0
    for _ in range(steps):
        w, b = step(Z, y, w, b, alpha)
    return unscale(w, b, mean, std)


def rate_at_the_limit(X: Matrix, y: Vector, steps: int) -> Any:
    """The rate is the limit itself, where descent bounces for ever. Use half."""
    Z, mean, std = standardize(X)
    alpha = max_stable_rate(Z)
    w, b = np.zeros(Z.shape[1]), 0.0
    for _ in range(steps):
        w, b = step(Z, y, w, b, alpha)
    return unscale(w, b, mean, std)


def steps_on_raw_table(X: Matrix, y: Vector, steps: int) -> Any:
    """The steps are taken on the raw X. Descend on the standardised table."""
    Z, mean, std = standardize(X)
    alpha = max_stable_rate(Z) / 2
    w, b = np.zeros(Z.shape[1]), 0.0
    for _ in range(steps):
        w, b = step(X, y, w, b, alpha)
    return unscale(w, b, mean, std)


FIT_BY_DESCENT = [
    not_converted_back,
    intercept_not_converted_back,
    rate_from_raw_table,
    rate_at_the_limit,
    steps_on_raw_table,
]


# worst_rows


def signed_errors_sorted(y: Vector, y_hat: Vector, count: int) -> Any:
    """It sorts signed errors, so it finds only the predictions that are too high."""
    error = y_hat - y
    return np.argsort(-error)[:count]


def smallest_misses(y: Vector, y_hat: Vector, count: int) -> Any:
    """These are the smallest misses. argsort puts the smallest value first."""
    return np.argsort(np.abs(y_hat - y))[:count]


def only_low_predictions(y: Vector, y_hat: Vector, count: int) -> Any:
    """Now it finds only the predictions that are too low."""
    return np.argsort(y_hat - y)[:count]


def largest_last(y: Vector, y_hat: Vector, count: int) -> Any:
    """These are the right rows, but the largest should come first."""
    return np.argsort(np.abs(y_hat - y))[-count:]


WORST_ROWS = [smallest_misses, only_low_predictions, largest_last]
