"""The known mistakes in lesson 05."""

from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.mistakes import like
from course_lib.content.common import mistakes as slips
from course_lib.regression import (
    cost,
    design_matrix,
    gradient,
    step,
)

# sweep


def start_not_reset(X: Matrix, y: Vector, alphas: list[float], steps: int) -> Any:
    """Each rate carries on from where the last one stopped. Reset both w and b for every rate."""
    costs = []
    w, b = np.zeros(X.shape[1]), 0.0
    for alpha in alphas:
        for _ in range(steps):
            w, b = step(X, y, w, b, alpha)
        costs.append(cost(X, y, w, b))
    return costs


@like(start_not_reset)
def b_not_reset(X: Matrix, y: Vector, alphas: list[float], steps: int) -> Any:
    costs, b = [], 0.0
    for alpha in alphas:
        w = np.zeros(X.shape[1])
        for _ in range(steps):
            w, b = step(X, y, w, b, alpha)
        costs.append(cost(X, y, w, b))
    return costs


def one_step_too_few(X: Matrix, y: Vector, alphas: list[float], steps: int) -> Any:
    """Each run is one step short, or its cost is taken before the last step."""
    costs = []
    for alpha in alphas:
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(steps - 1):
            w, b = step(X, y, w, b, alpha)
        costs.append(cost(X, y, w, b))
    return costs


def one_step_too_many(X: Matrix, y: Vector, alphas: list[float], steps: int) -> Any:
    """Each run takes one step too many."""
    costs = []
    for alpha in alphas:
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(steps + 1):
            w, b = step(X, y, w, b, alpha)
        costs.append(cost(X, y, w, b))
    return costs


def every_step_from_zero(X: Matrix, y: Vector, alphas: list[float], steps: int) -> Any:
    """Only one step has any effect. Does each step start from the result of the last?"""
    costs = []
    for alpha in alphas:
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(steps):
            w, b = step(X, y, np.zeros(X.shape[1]), 0.0, alpha)
        costs.append(cost(X, y, w, b))
    return costs


def new_values_not_kept(X: Matrix, y: Vector, alphas: list[float], steps: int) -> Any:
    """These are the costs at the start. `step` returns the new values: are you keeping them?"""
    costs = []
    for alpha in alphas:
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(steps):
            step(X, y, w, b, alpha)
        costs.append(cost(X, y, w, b))
    return costs


def first_rate_only(X: Matrix, y: Vector, alphas: list[float], steps: int) -> Any:
    """Only the first rate is tried. Is the return inside the loop?"""
    costs = []
    for alpha in alphas:
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(steps):
            w, b = step(X, y, w, b, alpha)
        costs.append(cost(X, y, w, b))
        return costs


def last_rate_only(X: Matrix, y: Vector, alphas: list[float], steps: int) -> Any:
    """Only the last rate's cost is kept. Check where the list is made and appended to."""
    costs = []
    for alpha in alphas:
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(steps):
            w, b = step(X, y, w, b, alpha)
    costs.append(cost(X, y, w, b))
    return costs


@like(last_rate_only)
def last_cost_as_a_number(X: Matrix, y: Vector, alphas: list[float], steps: int) -> Any:
    costs = []
    for alpha in alphas:
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(steps):
            w, b = step(X, y, w, b, alpha)
        costs.append(cost(X, y, w, b))
    return costs[-1]


def cost_at_every_step(X: Matrix, y: Vector, alphas: list[float], steps: int) -> Any:
    """A cost is recorded at every step. Keep only each run's last."""
    costs = []
    for alpha in alphas:
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(steps):
            w, b = step(X, y, w, b, alpha)
            costs.append(cost(X, y, w, b))
    return costs


SWEEP = [
    start_not_reset,
    b_not_reset,
    one_step_too_few,
    one_step_too_many,
    every_step_from_zero,
    new_values_not_kept,
    first_rate_only,
    last_rate_only,
    last_cost_as_a_number,
    cost_at_every_step,
]


# max_stable_rate


def curvatures_without_ones(X: Matrix) -> Any:
    """The column of ones is missing. b is a parameter too, and it changes the curvatures."""
    A = X
    return 2 / np.linalg.eigvalsh(A.T @ A / len(X)).max()


def smallest_curvature(X: Matrix) -> Any:
    """That uses the smallest curvature. eigvalsh lists them in rising order."""
    A = np.column_stack([np.ones(len(X)), X])
    return 2 / np.linalg.eigvalsh(A.T @ A / len(X)).min()


def largest_entry(X: Matrix) -> Any:
    """That is the matrix's largest entry, not its largest eigenvalue."""
    A = np.column_stack([np.ones(len(X)), X])
    return 2 / (A.T @ A / len(X)).max()


def curvature_for_rate(X: Matrix) -> Any:
    """That is the curvature, not yet a rate. A sharper curve needs a smaller α."""
    A = np.column_stack([np.ones(len(X)), X])
    return np.linalg.eigvalsh(A.T @ A / len(X)).max()


@like(curvature_for_rate)
def half_the_curvature(X: Matrix) -> Any:
    A = np.column_stack([np.ones(len(X)), X])
    return np.linalg.eigvalsh(A.T @ A / len(X)).max() / 2


def limit_for_each_direction(X: Matrix) -> Any:
    """That is one limit per direction. α has to satisfy them all."""
    A = np.column_stack([np.ones(len(X)), X])
    return 2 / np.linalg.eigvalsh(A.T @ A / len(X))


MAX_STABLE_RATE = [
    curvatures_without_ones,
    smallest_curvature,
    largest_entry,
    curvature_for_rate,
    half_the_curvature,
    limit_for_each_direction,
]


# standardize


def sample_deviation(X: Matrix) -> Any:
    """That deviation divides by m − 1 (ddof=1, as pandas does). This course divides by m."""
    mean, std = X.mean(axis=0), X.std(axis=0, ddof=1)
    return (X - mean) / std, mean, std


def variance_for_deviation(X: Matrix) -> Any:
    """That is the variance. The standard deviation is its root."""
    mean, std = X.mean(axis=0), X.var(axis=0)
    return (X - mean) / std, mean, std


def range_for_deviation(X: Matrix) -> Any:
    """That scales by the range. Standardising uses the standard deviation."""
    mean, std = X.mean(axis=0), np.ptp(X, axis=0)
    return (X - mean) / std, mean, std


def columns_pooled(X: Matrix) -> Any:
    """With no axis, all the columns are pooled. Each needs its own mean and deviation."""
    mean, std = X.mean(), X.std()
    return (X - mean) / std, mean, std


@like(columns_pooled)
def deviation_pooled(X: Matrix) -> Any:
    mean, std = X.mean(axis=0), X.std()
    return (X - mean) / std, mean, std


@like(columns_pooled)
def mean_pooled(X: Matrix) -> Any:
    mean, std = X.mean(), X.std(axis=0)
    return (X - mean) / std, mean, std


def statistics_along_the_rows(X: Matrix) -> Any:
    """These statistics run along the rows, mixing a house's size with its age. Use the other axis."""
    mean, std = X.mean(axis=1), X.std(axis=1)
    return (X - mean) / std, mean, std


@like(statistics_along_the_rows)
def rows_standardised(X: Matrix) -> Any:
    mean, std = X.mean(axis=1), X.std(axis=1)
    return (X - mean[:, None]) / std[:, None], mean, std


def only_mean_divided(X: Matrix) -> Any:
    """Only the mean is divided, because / comes before −. Where do the brackets go?"""
    mean, std = X.mean(axis=0), X.std(axis=0)
    return X - mean / std, mean, std


def not_centred(X: Matrix) -> Any:
    """The columns are not centred."""
    mean, std = X.mean(axis=0), X.std(axis=0)
    return X / std, mean, std


def not_divided(X: Matrix) -> Any:
    """The columns are centred, but not divided."""
    mean, std = X.mean(axis=0), X.std(axis=0)
    return X - mean, mean, std


STANDARDIZE = [
    sample_deviation,
    variance_for_deviation,
    range_for_deviation,
    columns_pooled,
    deviation_pooled,
    mean_pooled,
    statistics_along_the_rows,
    rows_standardised,
    only_mean_divided,
    not_centred,
    not_divided,
]


# unscale


def intercept_unchanged(w: Vector, b: float, mean: Vector, std: Vector) -> Any:
    """The intercept is unchanged. Centring moved the origin, so b has to move back."""
    w_raw = w / std
    return w_raw, b


def multiplied_by_deviation(w: Vector, b: float, mean: Vector, std: Vector) -> Any:
    """The weights are multiplied by the deviation. Is a square foot worth more than a deviation, or less?"""
    w_raw = w * std
    return w_raw, b - w_raw @ mean


@like(multiplied_by_deviation)
def multiplied_with_right_intercept(w: Vector, b: float, mean: Vector, std: Vector) -> Any:
    w_raw = w / std
    return w * std, b - w_raw @ mean


@like(multiplied_by_deviation, intercept_unchanged)
def multiplied_with_old_intercept(w: Vector, b: float, mean: Vector, std: Vector) -> Any:
    w_raw = w * std
    return w_raw, b


def weight_treated_as_feature(w: Vector, b: float, mean: Vector, std: Vector) -> Any:
    """That undoes the scaling of a feature. A weight changes the opposite way."""
    return w * std + mean, b


def intercept_from_scaled_weights(w: Vector, b: float, mean: Vector, std: Vector) -> Any:
    """b is corrected with the scaled weights. The means are in raw units, so they need the raw weights."""
    w_raw = w / std
    return w_raw, b - w @ mean


def correction_added(w: Vector, b: float, mean: Vector, std: Vector) -> Any:
    """The correction to b has the wrong sign. Multiply out w·(x − μ)/σ again."""
    w_raw = w / std
    return w_raw, b + w_raw @ mean


def correction_divided_twice(w: Vector, b: float, mean: Vector, std: Vector) -> Any:
    """The correction to b is divided by the deviation twice."""
    w_raw = w / std
    return w_raw, b - w_raw @ (mean / std)


@like(slips.STAR_FOR_AT)
def star_in_the_correction(w: Vector, b: float, mean: Vector, std: Vector) -> Any:
    w_raw = w / std
    return w_raw, b - w_raw * mean


@like(slips.last_feature_only)
def last_correction_only(w: Vector, b: float, mean: Vector, std: Vector) -> Any:
    w_raw = w / std
    return w_raw, b - w_raw[-1] * mean[-1]


UNSCALE = [
    intercept_unchanged,
    multiplied_by_deviation,
    multiplied_with_right_intercept,
    multiplied_with_old_intercept,
    weight_treated_as_feature,
    intercept_from_scaled_weights,
    correction_added,
    correction_divided_twice,
    star_in_the_correction,
    last_correction_only,
]


# predict_new


def scaled_by_the_new_rows(X_new: Matrix, X_train: Matrix, w: Vector, b: float) -> Any:
    """The new rows are scaled by their own statistics."""
    Z_new = (X_new - X_new.mean(axis=0)) / X_new.std(axis=0)
    return Z_new @ w + b


def new_rows_not_scaled(X_new: Matrix, X_train: Matrix, w: Vector, b: float) -> Any:
    """The new rows are not scaled at all, but the weights expect scaled features."""
    return X_new @ w + b


def one_statistic_from_new_rows(X_new: Matrix, X_train: Matrix, w: Vector, b: float) -> Any:
    """One of the two statistics still comes from the new rows."""
    Z_new = (X_new - X_train.mean(axis=0)) / X_new.std(axis=0)
    return Z_new @ w + b


@like(one_statistic_from_new_rows)
def mean_from_new_rows(X_new: Matrix, X_train: Matrix, w: Vector, b: float) -> Any:
    Z_new = (X_new - X_new.mean(axis=0)) / X_train.std(axis=0)
    return Z_new @ w + b


def training_rows_predicted(X_new: Matrix, X_train: Matrix, w: Vector, b: float) -> Any:
    """These are predictions for the training rows, not the new ones."""
    Z_new = (X_train - X_train.mean(axis=0)) / X_train.std(axis=0)
    return Z_new @ w + b


PREDICT_NEW = [new_rows_not_scaled, one_statistic_from_new_rows, mean_from_new_rows, training_rows_predicted]


# line_search_rate


def b_left_out(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """b is left out. It moves in the same step, so db belongs in both halves of the fraction."""
    dw, db = gradient(X, y, w, b)
    change = X @ dw
    return np.sum(dw**2) / np.mean(change**2)


@like(b_left_out)
def b_left_out_above(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    dw, db = gradient(X, y, w, b)
    change = X @ dw + db
    return np.sum(dw**2) / np.mean(change**2)


@like(b_left_out)
def b_left_out_below(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    dw, db = gradient(X, y, w, b)
    change = X @ dw
    return (np.sum(dw**2) + db**2) / np.mean(change**2)


def fraction_upside_down(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """That is the curvature along the gradient. The rate is its reciprocal."""
    dw, db = gradient(X, y, w, b)
    change = X @ dw + db
    return np.mean(change**2) / (np.sum(dw**2) + db**2)


def db_put_last(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """g is put together as (dw, db). With the ones in front of A, db comes first."""
    dw, db = gradient(X, y, w, b)
    change = design_matrix(X) @ np.append(dw, db)
    return (np.sum(dw**2) + db**2) / np.mean(change**2)


LINE_SEARCH_RATE = [b_left_out, b_left_out_above, b_left_out_below, fraction_upside_down, db_put_last]
