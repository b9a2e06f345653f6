"""Mistakes that belong to several exercises."""

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.mistakes import Mistake, like

# Those that take another form in each exercise.

BROADCAST = Mistake(
    "column_minus_flat",
    "Every prediction is compared with every target. A column of shape (m, 1) minus a flat array of shape "
    "(m,) makes an m-by-m table. Keep both flat.",
)
SQUARE_OF_SUM = Mistake(
    "summed_before_squaring",
    "The errors are combined before they are squared, so misses above and below cancel. Which comes first?",
)
ABSOLUTE_ERRORS = Mistake("absolute_not_squared", "These are absolute errors. J squares each error.")
FITTED_ON_ALL = Mistake(
    "fitted_on_every_row", "The model is fitted on every row, so it has seen the ones that it is scored on."
)
STAR_FOR_AT = Mistake(
    "star_for_matrix_product",
    "* multiplies entry by entry and adds nothing up. A matrix product is written with @.",
)

# Those that leave the result right apart from a factor.

SIGN_OF_ERROR = Mistake(
    "error_backwards", "The error is prediction minus target, ŷ − y. Which way round is yours?"
)
SUMMED = Mistake("summed_not_averaged", "J is a mean over the rows: what happens to its 1/m?")
BY_N = Mistake("divided_by_n", "You divided by the number of features, n. The mean is over the m rows.")
BY_M_MINUS_1 = Mistake("divided_by_m_minus_1", "You divided by m − 1. This is a plain mean over all m rows.")
BY_M_TWICE = Mistake("averaged_twice", "You divide by m twice. A mean has already divided by m.")
FIXED_M = Mistake(
    "row_count_written_in",
    "You divide by a fixed number, whatever the size of the table. Take m from the arguments.",
)
BRACKETS = Mistake(
    "no_brackets_round_2m", "Python reads 1/2*m as (1/2)·m, which multiplies by m. Where do the brackets go?"
)
UPHILL = Mistake("stepped_uphill", "That is a step uphill. The gradient points the way in which J rises.")
NO_RATE = Mistake("no_learning_rate", "The learning rate is missing, so the step is the whole gradient.")

MEAN_FACTORS = {"m": SUMMED, "m/n": BY_N, "m/(m − 1)": BY_M_MINUS_1, "m/3": FIXED_M, "m/10": FIXED_M}
COST_FACTORS = MEAN_FACTORS | {
    "2": Mistake("half_left_out", "That is the mean squared error. J is half of it."),
    "2m": Mistake("plain_sum_of_squares", "That is the sum of the squared errors. J is half of their mean."),
    "m²": BRACKETS,
    "1/2": Mistake("halved_twice", "The ½ is in there twice."),
    "1/m": BY_M_TWICE,
    "4": Mistake("doubled_not_halved", "The 2 should divide, not multiply."),
}
GRADIENT_FACTORS = MEAN_FACTORS | {
    "-1": SIGN_OF_ERROR,
    "2": Mistake(
        "two_not_cancelled", "Differentiating the square brings down a 2. What does that 2 do to the ½ in J?"
    ),
    "1/2": Mistake(
        "half_not_cancelled",
        "The ½ in J is still there. What does the 2 from differentiating the square do to it?",
    ),
    "2m": Mistake("doubled_and_summed", "The 2 from the square cancels the ½ in J, and the 1/m stays."),
    "m²": Mistake("multiplied_by_m", "You multiply by m where you should divide."),
    "m²/2": Mistake("half_times_m", BRACKETS.feedback + " And does the ½ survive differentiating?"),
    "1/m": BY_M_TWICE,
}
STEP_FACTORS = GRADIENT_FACTORS | {
    "-1": UPHILL,
    "1/α": NO_RATE,
    "α": Mistake("learning_rate_twice", "The learning rate is applied twice."),
    "1/α²": Mistake(
        "divided_by_learning_rate", "You divide by the learning rate. A smaller α should make a shorter step."
    ),
}


def on_a_line(factors: dict[str, Mistake]) -> dict[str, Mistake]:
    """Return the factors that can arise with one feature, where there is no n."""
    return {factor: mistake for factor, mistake in factors.items() if mistake is not BY_N}


# Ways to get the errors wrong. `with_slips` puts each in the place of `errors`.


def errors(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """Return ŷ − y, for one feature or for many."""
    return np.dot(X, w) + b - y


def no_intercept(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """b is missing from the predictions. Every prediction includes the intercept."""
    return np.dot(X, w) - y


def targets_not_subtracted(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """The targets are never subtracted, so you work on the predictions, not on their errors."""
    return np.dot(X, w) + b


def intercept_with_wrong_sign(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """b has the wrong sign. Written out, the error is (w·x + b) − y: check your brackets."""
    return np.dot(X, w) - (y + b)


def first_row_only(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """Only the first row counts. Is the return inside the loop? Look at its indentation."""
    error = np.zeros(len(y))
    for i in range(len(y)):
        error[i] = np.dot(X[i], w) + b - y[i]
        return error
    return error


def last_row_only(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """Only the last row counts. Does each turn of the loop add to the total, or replace it?"""
    for i in range(len(y)):
        error = np.zeros(len(y))
        error[i] = np.dot(X[i], w) + b - y[i]
    return error


def first_row_skipped(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """The first row is skipped. The maths counts from 1, but Python counts from 0."""
    error = np.zeros(len(y))
    for i in range(1, len(y)):
        error[i] = np.dot(X[i], w) + b - y[i]
    return error


def last_row_skipped(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """The last row is skipped. range(m) already stops at m − 1."""
    error = np.zeros(len(y))
    for i in range(len(y) - 1):
        error[i] = np.dot(X[i], w) + b - y[i]
    return error


def three_rows_only(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """Only the first three rows count. Take m from the arguments: tables come in many sizes."""
    error = np.zeros(len(y))
    for i in range(3):
        error[i] = np.dot(X[i], w) + b - y[i]
    return error


IN_ANY_SUM = [
    no_intercept,
    targets_not_subtracted,
    intercept_with_wrong_sign,
    first_row_only,
    last_row_only,
    first_row_skipped,
    last_row_skipped,
    three_rows_only,
]


def one_row_m_times(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """One row is counted m times. Is the index in the loop's body the loop's own, or one left over?"""
    i = len(y) - 1
    error = np.zeros(len(y))
    for row in range(len(y)):
        error[row] = np.dot(X[i], w) + b - y[i]
    return error


@like(one_row_m_times)
def first_row_m_times(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    i = 0
    error = np.zeros(len(y))
    for row in range(len(y)):
        error[row] = np.dot(X[i], w) + b - y[i]
    return error


@like(one_row_m_times)
def second_row_m_times(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    i = 1
    error = np.zeros(len(y))
    for row in range(len(y)):
        error[row] = np.dot(X[i], w) + b - y[i]
    return error


@like(one_row_m_times)
def third_row_m_times(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    i = 2
    error = np.zeros(len(y))
    for row in range(len(y)):
        error[row] = np.dot(X[i], w) + b - y[i]
    return error


@like(one_row_m_times)
def index_left_by_the_features(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    i = np.size(w) - 1
    error = np.zeros(len(y))
    for row in range(len(y)):
        error[row] = np.dot(X[i], w) + b - y[i]
    return error


LEFTOVER_INDEX = [
    one_row_m_times,
    first_row_m_times,
    second_row_m_times,
    third_row_m_times,
    index_left_by_the_features,
]


def intercept_for_every_feature(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """b is added once for every feature. Each prediction should get it only once."""
    return (X * w + b).sum(axis=1) - y


def last_feature_only(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """Only the last feature counts. Does your inner loop add to the total, or replace it?"""
    for j in range(len(w)):
        total = X[:, j] * w[j]
    return total + b - y


def three_features_only(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """At most three features count. Take n from the arguments: tables come in many widths."""
    return X[:, :3] @ w[:3] + b - y


OVER_FEATURES = [intercept_for_every_feature, last_feature_only, three_features_only]


def signs_lost(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """The errors have lost their signs. The sign is what says which way to move."""
    return abs(np.dot(X, w) + b - y)


def errors_still_squared(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """The errors are still squared. What is the derivative of e²?"""
    return (np.dot(X, w) + b - y) ** 2


def product_of_means(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """You averaged the errors and the feature separately, then multiplied. Each error must meet its own
    row's value first: the mean of products is not the product of means.
    """
    return np.full(len(y), np.mean(np.dot(X, w) + b - y))


IN_A_SLOPE = [signs_lost, errors_still_squared, product_of_means]
IN_A_GRADIENT = IN_ANY_SUM + OVER_FEATURES + IN_A_SLOPE
