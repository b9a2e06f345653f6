"""The known mistakes in lesson 12."""

from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Rows, Vector
from course_lib.checker.mistakes import like
from course_lib.inference import rss, t_multiplier
from course_lib.regression import design_matrix, fit_line, normal_equation
from course_lib.uncertainty import standard_errors


def _slopes(x: Vector, y: Vector, orders: Rows) -> tuple[float, Vector]:
    """Return the slope of the data, and those of its shuffles."""
    return fit_line(x, y)[0], np.array([fit_line(x, y[order])[0] for order in orders])


def data_not_counted(x: Vector, y: Vector, orders: Rows) -> float:
    """The data's own order is one of the possibilities. Count it both on top and underneath."""
    observed, slopes = _slopes(x, y, orders)
    return np.sum(np.abs(slopes) >= abs(observed)) / len(orders)


@like(data_not_counted)
def data_only_on_top(x: Vector, y: Vector, orders: Rows) -> float:
    observed, slopes = _slopes(x, y, orders)
    return (np.sum(np.abs(slopes) >= abs(observed)) + 1) / len(orders)


@like(data_not_counted)
def data_only_underneath(x: Vector, y: Vector, orders: Rows) -> float:
    observed, slopes = _slopes(x, y, orders)
    return np.sum(np.abs(slopes) >= abs(observed)) / (len(orders) + 1)


def one_tail(x: Vector, y: Vector, orders: Rows) -> float:
    """Only one side of zero counts. A steep fall is as surprising as a steep rise, so compare sizes."""
    observed, slopes = _slopes(x, y, orders)
    return (np.sum(slopes >= observed) + 1) / (len(orders) + 1)


@like(one_tail)
def upper_tail(x: Vector, y: Vector, orders: Rows) -> float:
    observed, slopes = _slopes(x, y, orders)
    return (np.sum(slopes >= abs(observed)) + 1) / (len(orders) + 1)


def observed_keeps_its_sign(x: Vector, y: Vector, orders: Rows) -> float:
    """When the data's slope is negative, every shuffle beats it. Take its size too."""
    observed, slopes = _slopes(x, y, orders)
    return (np.sum(np.abs(slopes) >= observed) + 1) / (len(orders) + 1)


def middle_counted(x: Vector, y: Vector, orders: Rows) -> float:
    """You count the shuffles that are nearer to zero than the data. The p-value counts the others."""
    observed, slopes = _slopes(x, y, orders)
    return (np.sum(np.abs(slopes) < abs(observed)) + 1) / (len(orders) + 1)


def nothing_shuffled(x: Vector, y: Vector, orders: Rows) -> float:
    """Every shuffle ties with the data. Put y in the new order, and leave x as it is."""
    observed, slopes = _slopes(x, y, np.sort(orders))
    return (np.sum(np.abs(slopes) >= abs(observed)) + 1) / (len(orders) + 1)


SHUFFLE_P = [
    data_not_counted,
    data_only_on_top,
    data_only_underneath,
    one_tail,
    upper_tail,
    observed_keeps_its_sign,
    middle_counted,
    nothing_shuffled,
]


def intercept_last(X: Matrix, y: Vector) -> Vector:
    """The parameters and their standard errors are in different orders. In θ, the intercept comes first."""
    w, b = normal_equation(X, y)
    return np.append(w, b) / standard_errors(X, y)


def intercept_left_out(X: Matrix, y: Vector) -> Vector:
    """The intercept's t is missing. It comes first."""
    w, _ = normal_equation(X, y)
    return w / standard_errors(X, y)[1:]


def over_the_variance(X: Matrix, y: Vector) -> Vector:
    """You divide by the variance. t has no units, so what divides a weight must be in the weight's units."""
    w, b = normal_equation(X, y)
    return np.append(b, w) / standard_errors(X, y) ** 2


def upside_down(X: Matrix, y: Vector) -> Vector:
    """The ratio is upside down. A smaller standard error should make t larger."""
    w, b = normal_equation(X, y)
    return standard_errors(X, y) / np.append(b, w)


def rows_counted_twice(X: Matrix, y: Vector) -> Vector:
    """These are √m times too large. A standard error already allows for the number of rows."""
    w, b = normal_equation(X, y)
    return np.append(b, w) / (standard_errors(X, y) / np.sqrt(len(y)))


def signs_lost(X: Matrix, y: Vector) -> Vector:
    """The signs are lost. t has the sign of its weight: only the p-value ignores it."""
    w, b = normal_equation(X, y)
    return np.abs(np.append(b, w)) / standard_errors(X, y)


T_STATISTICS = [
    intercept_last,
    intercept_left_out,
    over_the_variance,
    upside_down,
    rows_counted_twice,
    signs_lost,
]


def _sums(X: Matrix, y: Vector, q: int) -> tuple[float, float, int]:
    """Return the RSS without the last q columns, the RSS with them, and the rows to spare with them."""
    m, n = X.shape
    return rss(X[:, :-q], y) if q < n else np.sum((y - y.mean()) ** 2), rss(X, y), m - n - 1


def climb_not_shared(X: Matrix, y: Vector, q: int) -> float:
    """That is the whole climb. Even useless columns each add about 1 to it, so share it among the q."""
    reduced, full, spare = _sums(X, y, q)
    return (reduced - full) / (full / spare)


def noise_from_the_reduced_model(X: Matrix, y: Vector, q: int) -> float:
    """s² comes from the smaller model, whose errors hold whatever the q columns explain. Use the full one."""
    reduced, full, spare = _sums(X, y, q)
    return ((reduced - full) / q) / (reduced / spare)


@like(noise_from_the_reduced_model)
def noise_and_spare_rows_from_the_reduced_model(X: Matrix, y: Vector, q: int) -> float:
    reduced, full, spare = _sums(X, y, q)
    return ((reduced - full) / q) / (reduced / (spare + q))


def spare_rows_miscounted(X: Matrix, y: Vector, q: int) -> float:
    """s² divides by the wrong count. The full model has fitted n weights and an intercept."""
    reduced, full, spare = _sums(X, y, q)
    return ((reduced - full) / q) / (full / (spare + 1))


@like(spare_rows_miscounted)
def noise_over_m(X: Matrix, y: Vector, q: int) -> float:
    reduced, full, _ = _sums(X, y, q)
    return ((reduced - full) / q) / (full / len(y))


def climb_reversed(X: Matrix, y: Vector, q: int) -> float:
    """F cannot be negative. Which of the two models has the larger RSS?"""
    reduced, full, spare = _sums(X, y, q)
    return ((full - reduced) / q) / (full / spare)


def first_columns_tested(X: Matrix, y: Vector, q: int) -> float:
    """The smaller model leaves out the first q columns. The ones on trial are the last q."""
    reduced, full, spare = _sums(X[:, ::-1], y, q)
    return ((reduced - full) / q) / (full / spare)


def no_columns_left(X: Matrix, y: Vector, q: int) -> float:
    """When q = n, the reduced model has no columns, and rss needs one. What does that model predict?"""
    m, n = X.shape
    full, reduced = rss(X, y), rss(X[:, :-q], y)
    return ((reduced - full) / q) / (full / (m - n - 1))


F_STATISTIC = [
    no_columns_left,
    climb_not_shared,
    noise_from_the_reduced_model,
    noise_and_spare_rows_from_the_reduced_model,
    spare_rows_miscounted,
    noise_over_m,
    climb_reversed,
    first_columns_tested,
]


def _at(X: Matrix, y: Vector, x_new: Vector) -> tuple[Any, Any, Any, float]:
    """Return the prediction at x_new, its h, s and the multiplier."""
    w, b = normal_equation(X, y)
    A, a, spare = design_matrix(X), np.append(1, x_new), len(y) - len(w) - 1
    return x_new @ w + b, a @ np.linalg.solve(A.T @ A, a), np.sqrt(rss(X, y) / spare), t_multiplier(spare)


def interval_for_the_mean(X: Matrix, y: Vector, x_new: Vector) -> tuple[float, float]:
    """That is the interval for the mean of such houses. One house also brings its own noise."""
    y_hat, h, s, multiplier = _at(X, y, x_new)
    reach = multiplier * s * np.sqrt(h)
    return y_hat - reach, y_hat + reach


def line_taken_as_known(X: Matrix, y: Vector, x_new: Vector) -> tuple[float, float]:
    """That allows for the new house's noise, but takes the fitted line for the true one."""
    y_hat, _, s, multiplier = _at(X, y, x_new)
    reach = multiplier * s
    return y_hat - reach, y_hat + reach


def deviations_added(X: Matrix, y: Vector, x_new: Vector) -> tuple[float, float]:
    """You added the two standard deviations. Add the variances, and then take the root."""
    y_hat, h, s, multiplier = _at(X, y, x_new)
    reach = multiplier * s * (1 + np.sqrt(h))
    return y_hat - reach, y_hat + reach


def root_forgotten(X: Matrix, y: Vector, x_new: Vector) -> tuple[float, float]:
    """Part of the variance has not had its root taken. The reach must be in the units of y."""
    y_hat, h, s, multiplier = _at(X, y, x_new)
    reach = multiplier * s**2 * (1 + h)
    return y_hat - reach, y_hat + reach


@like(root_forgotten)
def noise_not_rooted(X: Matrix, y: Vector, x_new: Vector) -> tuple[float, float]:
    y_hat, h, s, multiplier = _at(X, y, x_new)
    reach = multiplier * s**2 * np.sqrt(1 + h)
    return y_hat - reach, y_hat + reach


def normal_multiplier(X: Matrix, y: Vector, x_new: Vector) -> tuple[float, float]:
    """A multiplier of about 2 needs plenty of rows. With few, s is unsure too: use t_multiplier."""
    y_hat, h, s, _ = _at(X, y, x_new)
    reach = 1.96 * s * np.sqrt(1 + h)
    return y_hat - reach, y_hat + reach


@like(normal_multiplier)
def multiplier_of_two(X: Matrix, y: Vector, x_new: Vector) -> tuple[float, float]:
    y_hat, h, s, _ = _at(X, y, x_new)
    reach = 2 * s * np.sqrt(1 + h)
    return y_hat - reach, y_hat + reach


PREDICTION_INTERVAL = [
    interval_for_the_mean,
    line_taken_as_known,
    deviations_added,
    root_forgotten,
    noise_not_rooted,
    normal_multiplier,
    multiplier_of_two,
]


def _misses(x: Vector, towns: Matrix, w_true: float, parameter: int = 1) -> Vector:
    """Return how many standard errors each town's slope is above the truth."""
    return np.array([(fit_line(x, y)[0] - w_true) / standard_errors(x, y)[parameter] for y in towns])


def misses_counted(x: Vector, towns: Matrix, w_true: float) -> Any:
    """That is the number of intervals that miss the truth. Count those that hold it."""
    return np.sum(np.abs(_misses(x, towns, w_true)) > t_multiplier(len(x) - 2))


def share_returned(x: Vector, towns: Matrix, w_true: float) -> Any:
    """That is the share of the towns. Return their number."""
    return np.mean(np.abs(_misses(x, towns, w_true)) <= t_multiplier(len(x) - 2))


def one_end_checked(x: Vector, towns: Matrix, w_true: float) -> Any:
    """Only one end of each interval is checked. It can miss on either side."""
    return np.sum(_misses(x, towns, w_true) <= t_multiplier(len(x) - 2))


@like(one_end_checked)
def other_end_checked(x: Vector, towns: Matrix, w_true: float) -> Any:
    return np.sum(-_misses(x, towns, w_true) <= t_multiplier(len(x) - 2))


def every_town_counted(x: Vector, towns: Matrix, w_true: float) -> Any:
    """Every town counts. An interval always holds its own slope: does it hold w_true, at both ends?"""
    return len(towns)


def two_errors_wide(x: Vector, towns: Matrix, w_true: float) -> Any:
    """Your intervals reach about 2 standard errors. So few rows need more: use t_multiplier."""
    return np.sum(np.abs(_misses(x, towns, w_true)) <= 2)


def error_of_the_intercept(x: Vector, towns: Matrix, w_true: float) -> Any:
    """That uses the intercept's standard error, which comes first. You need the slope's."""
    return np.sum(np.abs(_misses(x, towns, w_true, parameter=0)) <= t_multiplier(len(x) - 2))


COUNT_COVERING = [
    misses_counted,
    share_returned,
    one_end_checked,
    other_end_checked,
    every_town_counted,
    two_errors_wide,
    error_of_the_intercept,
]


def search_not_repeated(Z: Matrix, y: Vector, orders: Rows) -> Vector:
    best = np.abs(Z.T @ y).argmax()
    return np.array([np.abs(Z[:, best] @ y[order]) for order in orders])


def best_without_sizes(Z: Matrix, y: Vector, orders: Rows) -> Vector:
    """The search is repeated, but it passes over strong negative scores. Take sizes before the largest."""
    return np.array([(Z.T @ y[order]).max() for order in orders])


@like(best_without_sizes)
def size_of_the_largest(Z: Matrix, y: Vector, orders: Rows) -> Vector:
    return np.array([np.abs((Z.T @ y[order]).max()) for order in orders])


def column_numbers(Z: Matrix, y: Vector, orders: Rows) -> Vector:
    """Those say which column won each search. Return the winning scores."""
    return np.array([np.abs(Z.T @ y[order]).argmax() for order in orders])


def average_column(Z: Matrix, y: Vector, orders: Rows) -> Vector:
    """That is the score of an average column. The data were allowed their best one."""
    return np.array([np.abs(Z.T @ y[order]).mean() for order in orders])


BEST_BY_CHANCE = [best_without_sizes, size_of_the_largest, column_numbers, average_column]
