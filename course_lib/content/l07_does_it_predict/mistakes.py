"""The known mistakes in lesson 07."""

from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.mistakes import like
from course_lib.content.common import mistakes as slips
from course_lib.evaluation import rmse
from course_lib.models.fitting import fit

# r_squared


def share_that_remains(y: Vector, y_hat: Vector) -> Any:
    """That is the share of the error that remains. R² is the share removed."""
    return np.sum((y_hat - y) ** 2) / np.sum((y.mean() - y) ** 2)


def bottom_from_predictions(y: Vector, y_hat: Vector) -> Any:
    """The bottom is built from the predictions. It should be the spread of the true y about its mean."""
    return 1 - np.sum((y_hat - y) ** 2) / np.sum((y_hat.mean() - y_hat) ** 2)


@like(bottom_from_predictions)
def bottom_from_mean_prediction(y: Vector, y_hat: Vector) -> Any:
    return 1 - np.sum((y_hat - y) ** 2) / np.sum((y_hat.mean() - y) ** 2)


def fraction_upside_down(y: Vector, y_hat: Vector) -> Any:
    """The fraction is upside down. The mean's error goes below."""
    return 1 - np.sum((y.mean() - y) ** 2) / np.sum((y_hat - y) ** 2)


def bottom_not_centred(y: Vector, y_hat: Vector) -> Any:
    """The bottom measures y from zero. Measure it from its mean."""
    return 1 - np.sum((y_hat - y) ** 2) / np.sum(y**2)


def rmses_compared(y: Vector, y_hat: Vector) -> Any:
    """You compare RMSEs. R² compares squared errors, with no root."""
    return 1 - np.sqrt(np.sum((y_hat - y) ** 2) / np.sum((y.mean() - y) ** 2))


def sum_and_mean_mixed(y: Vector, y_hat: Vector) -> Any:
    """The two halves of the fraction are not averaged alike. Use two sums, or two means."""
    return 1 - np.sum((y_hat - y) ** 2) / np.mean((y.mean() - y) ** 2)


@like(sum_and_mean_mixed)
def mean_over_sum(y: Vector, y_hat: Vector) -> Any:
    return 1 - np.mean((y_hat - y) ** 2) / np.sum((y.mean() - y) ** 2)


@like(sum_and_mean_mixed)
def mean_over_sample_variance(y: Vector, y_hat: Vector) -> Any:
    return 1 - np.mean((y_hat - y) ** 2) / y.var(ddof=1)


def holds_only_on_training_rows(y: Vector, y_hat: Vector) -> Any:
    """That equals R² only for a least-squares fit on its own training rows. Work from the errors."""
    return np.corrcoef(y, y_hat)[0, 1] ** 2


@like(holds_only_on_training_rows)
def explained_over_total(y: Vector, y_hat: Vector) -> Any:
    return np.sum((y_hat - y.mean()) ** 2) / np.sum((y.mean() - y) ** 2)


def variance_of_errors(y: Vector, y_hat: Vector) -> Any:
    """The variance of the errors ignores their mean, so a steady bias goes unpunished."""
    return 1 - np.var(y_hat - y) / np.var(y)


@like(slips.SQUARE_OF_SUM)
def errors_summed_then_squared(y: Vector, y_hat: Vector) -> Any:
    return 1 - np.sum(y_hat - y) ** 2 / np.sum((y.mean() - y) ** 2)


def sum_of_ratios(y: Vector, y_hat: Vector) -> Any:
    """You divide row by row, and then combine the ratios. R² needs one ratio of two sums: add up the top
    and the bottom separately, then divide.
    """
    return 1 - np.sum((y_hat - y) ** 2 / (y.mean() - y) ** 2)


@like(sum_of_ratios)
def mean_of_ratios(y: Vector, y_hat: Vector) -> Any:
    return 1 - np.mean((y_hat - y) ** 2 / (y.mean() - y) ** 2)


@like(sum_of_ratios)
def sum_of_scores_by_row(y: Vector, y_hat: Vector) -> Any:
    return np.sum(1 - (y_hat - y) ** 2 / (y.mean() - y) ** 2)


def absolute_errors_compared(y: Vector, y_hat: Vector) -> Any:
    """These are absolute errors. R² compares two sums of squares."""
    return 1 - np.sum(abs(y_hat - y)) / np.sum(abs(y.mean() - y))


R_SQUARED = [
    share_that_remains,
    bottom_from_predictions,
    bottom_from_mean_prediction,
    fraction_upside_down,
    bottom_not_centred,
    rmses_compared,
    sum_and_mean_mixed,
    mean_over_sum,
    mean_over_sample_variance,
    holds_only_on_training_rows,
    explained_over_total,
    variance_of_errors,
    errors_summed_then_squared,
    sum_of_ratios,
    mean_of_ratios,
    sum_of_scores_by_row,
    absolute_errors_compared,
]


# polynomial_features


def starts_at_power_zero(x: Vector, degree: int) -> Any:
    """The power 0 is a column of ones, and the fit adds its own. Start at the power 1."""
    return np.column_stack([x**power for power in range(degree + 1)])


@like(starts_at_power_zero)
def powers_one_too_low(x: Vector, degree: int) -> Any:
    return np.column_stack([x**power for power in range(degree)])


def highest_power_missing(x: Vector, degree: int) -> Any:
    """The highest power is missing. range stops before its end."""
    return np.column_stack([x**power for power in range(1, degree)])


def powers_in_rows(x: Vector, degree: int) -> Any:
    """The powers are in rows. Features are columns."""
    return np.array([x**power for power in range(1, degree + 1)])


def powers_run_downwards(x: Vector, degree: int) -> Any:
    """The powers run downwards. Start with x itself."""
    return np.column_stack([x**power for power in range(degree, 0, -1)])


def multiples_not_powers(x: Vector, degree: int) -> Any:
    """These are multiples of x, not powers. A power takes two stars."""
    return np.column_stack([x * power for power in range(1, degree + 1)])


POLYNOMIAL_FEATURES = [
    starts_at_power_zero,
    powers_one_too_low,
    highest_power_missing,
    powers_in_rows,
    powers_run_downwards,
    multiples_not_powers,
]


# cross_validate


@like(slips.FITTED_ON_ALL)
def every_fold_fitted_on_all(X: Matrix, y: Vector, folds: int) -> Any:
    scores = []
    for fold in range(folds):
        held_out = np.arange(len(y)) % folds == fold
        model = fit(X, y)
        scores.append(rmse(y[held_out], model.predict(X[held_out])))
    return np.array(scores)


def training_errors(X: Matrix, y: Vector, folds: int) -> Any:
    """These are training errors. Score on the rows that were held out."""
    scores = []
    for fold in range(folds):
        held_out = np.arange(len(y)) % folds == fold
        model = fit(X[~held_out], y[~held_out])
        scores.append(rmse(y[~held_out], model.predict(X[~held_out])))
    return np.array(scores)


@like(training_errors)
def fitted_on_the_fold(X: Matrix, y: Vector, folds: int) -> Any:
    scores = []
    for fold in range(folds):
        held_out = np.arange(len(y)) % folds == fold
        model = fit(X[held_out], y[held_out])
        scores.append(rmse(y[held_out], model.predict(X[held_out])))
    return np.array(scores)


def masks_swapped(X: Matrix, y: Vector, folds: int) -> Any:
    """The masks have changed places. Fit on the many rows, and score on the one fold."""
    scores = []
    for fold in range(folds):
        held_out = np.arange(len(y)) % folds != fold
        model = fit(X[~held_out], y[~held_out])
        scores.append(rmse(y[held_out], model.predict(X[held_out])))
    return np.array(scores)


def scored_on_every_row(X: Matrix, y: Vector, folds: int) -> Any:
    """The score covers every row. Use only the held-out ones."""
    scores = []
    for fold in range(folds):
        held_out = np.arange(len(y)) % folds == fold
        model = fit(X[~held_out], y[~held_out])
        scores.append(rmse(y, model.predict(X)))
    return np.array(scores)


def root_missing(X: Matrix, y: Vector, folds: int) -> Any:
    """These are mean squared errors. Take the root."""
    scores = []
    for fold in range(folds):
        held_out = np.arange(len(y)) % folds == fold
        model = fit(X[~held_out], y[~held_out])
        scores.append(rmse(y[held_out], model.predict(X[held_out])) ** 2)
    return np.array(scores)


def scores_averaged(X: Matrix, y: Vector, folds: int) -> Any:
    """Return every fold's score, so that their spread can be seen."""
    scores = []
    for fold in range(folds):
        held_out = np.arange(len(y)) % folds == fold
        model = fit(X[~held_out], y[~held_out])
        scores.append(rmse(y[held_out], model.predict(X[held_out])))
    return np.mean(scores)


def first_fold_only(X: Matrix, y: Vector, folds: int) -> Any:
    """Only the first fold is scored. Is the return inside the loop?"""
    scores = []
    for fold in range(folds):
        held_out = np.arange(len(y)) % folds == fold
        model = fit(X[~held_out], y[~held_out])
        scores.append(rmse(y[held_out], model.predict(X[held_out])))
        return np.array(scores)


def fold_zero_skipped(X: Matrix, y: Vector, folds: int) -> Any:
    """Fold 0 is skipped. The folds count from 0."""
    scores = []
    for fold in range(1, folds):
        held_out = np.arange(len(y)) % folds == fold
        model = fit(X[~held_out], y[~held_out])
        scores.append(rmse(y[held_out], model.predict(X[held_out])))
    return np.array(scores)


def folds_in_blocks(X: Matrix, y: Vector, folds: int) -> Any:
    """Your folds are blocks of neighbouring rows. Here the rows are dealt out like cards: row i belongs to
    fold i % folds. Blocks mislead when a table is sorted.
    """
    scores = []
    for fold in range(folds):
        held_out = np.isin(np.arange(len(y)), np.array_split(np.arange(len(y)), folds)[fold])
        model = fit(X[~held_out], y[~held_out])
        scores.append(rmse(y[held_out], model.predict(X[held_out])))
    return np.array(scores)


@like(folds_in_blocks)
def blocks_of_equal_size(X: Matrix, y: Vector, folds: int) -> Any:
    scores = []
    for fold in range(folds):
        held_out = np.arange(len(y)) // (len(y) // folds) == fold
        model = fit(X[~held_out], y[~held_out])
        scores.append(rmse(y[held_out], model.predict(X[held_out])))
    return np.array(scores)


@like(folds_in_blocks)
def last_block_takes_the_rest(X: Matrix, y: Vector, folds: int) -> Any:
    scores = []
    for fold in range(folds):
        held_out = np.minimum(np.arange(len(y)) // (len(y) // folds), folds - 1) == fold
        model = fit(X[~held_out], y[~held_out])
        scores.append(rmse(y[held_out], model.predict(X[held_out])))
    return np.array(scores)


@like(folds_in_blocks)
def blocks_rounded_up(X: Matrix, y: Vector, folds: int) -> Any:
    scores = []
    for fold in range(folds):
        held_out = np.arange(len(y)) // np.ceil(len(y) / folds) == fold
        model = fit(X[~held_out], y[~held_out])
        scores.append(rmse(y[held_out], model.predict(X[held_out])))
    return np.array(scores)


@like(folds_in_blocks)
def blocks_between_cuts(X: Matrix, y: Vector, folds: int) -> Any:
    scores = []
    for fold in range(folds):
        held_out = np.isin(np.arange(len(y)), range(fold * len(y) // folds, (fold + 1) * len(y) // folds))
        model = fit(X[~held_out], y[~held_out])
        scores.append(rmse(y[held_out], model.predict(X[held_out])))
    return np.array(scores)


@like(folds_in_blocks)
def quotient_for_remainder(X: Matrix, y: Vector, folds: int) -> Any:
    scores = []
    for fold in range(folds):
        held_out = np.arange(len(y)) // folds == fold
        model = fit(X[~held_out], y[~held_out])
        scores.append(rmse(y[held_out], model.predict(X[held_out])))
    return np.array(scores)


CROSS_VALIDATE = [
    every_fold_fitted_on_all,
    training_errors,
    fitted_on_the_fold,
    masks_swapped,
    scored_on_every_row,
    root_missing,
    scores_averaged,
    first_fold_only,
    fold_zero_skipped,
    folds_in_blocks,
    blocks_of_equal_size,
    last_block_takes_the_rest,
    blocks_rounded_up,
    blocks_between_cuts,
    quotient_for_remainder,
]


# held_out_rmse


def fitted_on_the_test_rows(X_train: Matrix, y_train: Vector, X_test: Matrix, y_test: Vector) -> Any:
    """The model is fitted on the rows that it is scored on."""
    model = fit(X_test, y_test)
    return rmse(y_test, model.predict(X_test))


def scored_on_training_rows(X_train: Matrix, y_train: Vector, X_test: Matrix, y_test: Vector) -> Any:
    """Now it is scored on the training rows too. Fit on one set and score on the other."""
    model = fit(X_train, y_train)
    return rmse(y_train, model.predict(X_train))


def sets_swapped(X_train: Matrix, y_train: Vector, X_test: Matrix, y_test: Vector) -> Any:
    """The two sets have changed places."""
    model = fit(X_test, y_test)
    return rmse(y_train, model.predict(X_train))


HELD_OUT_RMSE = [scored_on_training_rows, sets_swapped]
