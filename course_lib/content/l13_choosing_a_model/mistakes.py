"""The known mistakes in lesson 13."""

from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.mistakes import like
from course_lib.evaluation import rmse
from course_lib.regression import design_matrix, normal_equation, predict, standardize
from course_lib.selection import (
    Method,
    choose_penalty,
    coordinate_sweep,
    simulate_fits,
    soft_threshold,
)
from course_lib.solvers.lasso import lasso

# simulate_fits


def noise_left_out(X: Matrix, truth: Vector, noise: Matrix) -> Matrix:
    """Every fit is to the true values, so all are the same. A sample's prices include its row of noise."""
    return simulate_fits(X, truth, 0 * noise)


def truth_left_out(X: Matrix, truth: Vector, noise: Matrix) -> Matrix:
    """The fits are to the noise alone. A price is the true value plus the noise."""
    return simulate_fits(X, 0 * truth, noise)


def prices_not_predictions(X: Matrix, truth: Vector, noise: Matrix) -> Matrix:
    """These are the samples' prices. Fit each sample, and return what that fit predicts."""
    return truth + noise


def noise_after_the_fit(X: Matrix, truth: Vector, noise: Matrix) -> Matrix:
    """The noise is added to the predictions. It belongs in the prices, before the fit sees them."""
    return simulate_fits(X, truth, 0 * noise) + noise


def noise_piles_up(X: Matrix, truth: Vector, noise: Matrix) -> Matrix:
    """Each sample keeps the noise of those before it. Start from the true values every time."""
    return simulate_fits(X, truth, noise.cumsum(axis=0))


def fitted_without_intercept(X: Matrix, truth: Vector, noise: Matrix) -> Matrix:
    """The fits have no intercept. X comes without its column of ones."""
    return (X @ np.linalg.lstsq(X, (truth + noise).T)[0]).T


def ones_added_twice(X: Matrix, truth: Vector, noise: Matrix) -> Matrix:
    """normal_equation adds the column of ones itself. Give it X, and not the design matrix."""
    A = design_matrix(X)
    return np.array([predict(A, *normal_equation(A, truth + luck)) for luck in noise])


def parameters_not_predictions(X: Matrix, truth: Vector, noise: Matrix) -> Matrix:
    """These are each fit's parameters. Use them to predict the rows of X."""
    return np.linalg.lstsq(design_matrix(X), (truth + noise).T)[0].T


# bias_variance


def squared_before_averaging(predictions: Matrix, truth: Vector) -> Any:
    """Your bias² is the whole squared error, variance included. Average each house's predictions first."""
    average = predictions.mean(axis=0)
    return np.mean((predictions - truth) ** 2), np.mean((predictions - average) ** 2)


def biases_cancel(predictions: Matrix, truth: Vector) -> Any:
    """The biases are averaged before they are squared, so one too high hides one too low."""
    average = predictions.mean(axis=0)
    return np.mean(average - truth) ** 2, np.mean((predictions - average) ** 2)


def bias_not_squared(predictions: Matrix, truth: Vector) -> Any:
    """The bias is not squared. Only its square can be added to a variance."""
    average = predictions.mean(axis=0)
    return np.mean(average - truth), np.mean((predictions - average) ** 2)


def variance_round_the_truth(predictions: Matrix, truth: Vector) -> Any:
    """Your variance is measured from the truth. Measure it from the predictions' own average."""
    average = predictions.mean(axis=0)
    return np.mean((average - truth) ** 2), np.mean((predictions - truth) ** 2)


def variance_between_houses(predictions: Matrix, truth: Vector) -> Any:
    """Your variance counts differences between houses. It is how one house varies, down its column."""
    average = predictions.mean(axis=0)
    return np.mean((average - truth) ** 2), predictions.var()


@like(variance_between_houses)
def variance_along_rows(predictions: Matrix, truth: Vector) -> Any:
    average = predictions.mean(axis=0)
    return np.mean((average - truth) ** 2), predictions.var(axis=1).mean()


def one_sample_fewer(predictions: Matrix, truth: Vector) -> Any:
    """Nearly: divide by the number of samples, not one fewer, so that the two parts add up exactly."""
    average = predictions.mean(axis=0)
    return np.mean((average - truth) ** 2), predictions.var(axis=0, ddof=1).mean()


# soft_threshold


def hard_threshold(value: Vector, penalty: float) -> Vector:
    """Small values become zero, but large ones are untouched. The penalty pulls on those too."""
    return np.where(np.abs(value) > penalty, value, 0)


def overshoots_zero(value: Vector, penalty: float) -> Vector:
    """A small value is pulled through zero and out on the other side. It should stop there."""
    return value - np.sign(value) * penalty


def sign_lost(value: Vector, penalty: float) -> Vector:
    """The sizes are right, but negative values come out positive."""
    return np.maximum(np.abs(value) - penalty, 0)


def negatives_dropped(value: Vector, penalty: float) -> Vector:
    """Every negative value becomes zero. A large one should move up by the penalty, and stay negative."""
    return np.maximum(value - penalty, 0)


def shrunk_like_ridge(value: Vector, penalty: float) -> Vector:
    """That is ridge's rule, which takes off a share. The lasso takes off a fixed amount."""
    return value / (1 + penalty)


# coordinate_sweep


def all_at_once(X: Matrix, y: Vector, w: Vector, penalty: float) -> Vector:
    """Every weight uses the starting errors. Each must see the changes made before its turn."""
    return soft_threshold(w - X.T @ (X @ w - y) / len(y), penalty)


def never_thresholded(X: Matrix, y: Vector, w: Vector, penalty: float) -> Vector:
    """The penalty has no effect, so these sweeps would end at least squares."""
    return coordinate_sweep(X, y, w, 0)


def slope_summed(X: Matrix, y: Vector, w: Vector, penalty: float) -> Vector:
    """The slope is summed over the rows. ∂J/∂wⱼ is a mean."""
    w = np.array(w, dtype=float)
    for j in range(len(w)):
        error = X @ w - y
        w[j] = soft_threshold(w[j] - np.sum(error * X[:, j]), penalty)
    return w


def steps_uphill(X: Matrix, y: Vector, w: Vector, penalty: float) -> Vector:
    """Each step goes uphill. The error is ŷ − y, and its slope is subtracted."""
    w = np.array(w, dtype=float)
    for j in range(len(w)):
        error = X @ w - y
        w[j] = soft_threshold(w[j] + np.mean(error * X[:, j]), penalty)
    return w


def step_thresholded(X: Matrix, y: Vector, w: Vector, penalty: float) -> Vector:
    """The step is thresholded. The penalty charges for the weight, so threshold where the step lands."""
    w = np.array(w, dtype=float)
    for j in range(len(w)):
        error = X @ w - y
        w[j] = w[j] - soft_threshold(np.mean(error * X[:, j]), penalty)
    return w


def old_weight_forgotten(X: Matrix, y: Vector, w: Vector, penalty: float) -> Vector:
    """The weight is replaced by the step alone. A step starts from where the weight is now."""
    w = np.array(w, dtype=float)
    for j in range(len(w)):
        error = X @ w - y
        w[j] = soft_threshold(-np.mean(error * X[:, j]), penalty)
    return w


# choose_penalty


def _scored(X: Matrix, y: Vector, penalties: Vector, folds: int, method: Method, scale: Any) -> Matrix:
    """Return each fold's RMSE for each penalty. `scale` gives the scaled rows to fit on and to predict."""
    scores = np.zeros((folds, len(penalties)))
    for fold in range(folds):
        held_out = np.arange(len(y)) % folds == fold
        Z, Z_held_out = scale(X, held_out)
        for k, penalty in enumerate(penalties):
            w, b = method(Z, y[~held_out], penalty)
            scores[fold, k] = rmse(y[held_out], Z_held_out @ w + b)
    return scores


def _pooled(penalties: Vector, by_fold: Matrix) -> tuple[float, Vector]:
    scores = np.sqrt(np.mean(by_fold**2, axis=0))  # the cases' folds are all of one size
    return penalties[scores.argmin()], scores


def _by_training_rows(X: Matrix, held_out: Any) -> tuple[Matrix, Matrix]:
    Z, mean, std = standardize(X[~held_out])
    return Z, (X[held_out] - mean) / std


def _by_all_rows(X: Matrix, held_out: Any) -> tuple[Matrix, Matrix]:
    Z = standardize(X)[0]
    return Z[~held_out], Z[held_out]


def _each_by_itself(X: Matrix, held_out: Any) -> tuple[Matrix, Matrix]:
    return standardize(X[~held_out])[0], standardize(X[held_out])[0]


def _training_rows_only(X: Matrix, held_out: Any) -> tuple[Matrix, Matrix]:
    return standardize(X[~held_out])[0], X[held_out]


def _not_at_all(X: Matrix, held_out: Any) -> tuple[Matrix, Matrix]:
    return X[~held_out], X[held_out]


def scaled_before_the_split(X: Matrix, y: Vector, penalties: Vector, folds: int, method: Method) -> Any:
    """The whole table is standardised at once, so the held-out rows help to set the scale."""
    return _pooled(penalties, _scored(X, y, penalties, folds, method, _by_all_rows))


def held_out_scaled_alone(X: Matrix, y: Vector, penalties: Vector, folds: int, method: Method) -> Any:
    """The held-out rows are scaled by their own statistics. The weights expect those of the fitted rows."""
    return _pooled(penalties, _scored(X, y, penalties, folds, method, _each_by_itself))


def held_out_left_raw(X: Matrix, y: Vector, penalties: Vector, folds: int, method: Method) -> Any:
    """The weights are for standardised rows, but the held-out rows are still raw."""
    return _pooled(penalties, _scored(X, y, penalties, folds, method, _training_rows_only))


def never_scaled(X: Matrix, y: Vector, penalties: Vector, folds: int, method: Method) -> Any:
    """Nothing is standardised, so the charge on each weight depends on its units."""
    return _pooled(penalties, _scored(X, y, penalties, folds, method, _not_at_all))


def roots_averaged(X: Matrix, y: Vector, penalties: Vector, folds: int, method: Method) -> Any:
    """Nearly: you averaged the folds' RMSEs. Pool all the squared errors, and take one root at the end."""
    scores = _scored(X, y, penalties, folds, method, _by_training_rows).mean(axis=0)
    return penalties[scores.argmin()], scores


def position_not_penalty(X: Matrix, y: Vector, penalties: Vector, folds: int, method: Method) -> Any:
    """The scores are right, but you return the best one's position. Which penalty is in that position?"""
    _, scores = choose_penalty(X, y, penalties, folds, method)
    return scores.argmin(), scores


def worst_penalty(X: Matrix, y: Vector, penalties: Vector, folds: int, method: Method) -> Any:
    """The scores are right, but you picked the highest. They are errors."""
    _, scores = choose_penalty(X, y, penalties, folds, method)
    return penalties[scores.argmax()], scores


# The bug hunt


def kept_in_raw_units(X: Matrix, y: Vector, penalty: float) -> Any:
    w, _ = lasso(X, y, penalty)
    return np.flatnonzero(w)


def only_positive_kept(X: Matrix, y: Vector, penalty: float) -> Any:
    """The units no longer matter, but a feature with a negative weight is kept too."""
    w, _ = lasso(standardize(X)[0], y, penalty)
    return np.flatnonzero(w > 0)


def target_scaled_too(X: Matrix, y: Vector, penalty: float) -> Any:
    """Scaling X was the cure, but y is scaled as well, which changes what this penalty means."""
    w, _ = lasso(standardize(X)[0], y / y.std(), penalty)
    return np.flatnonzero(w)


def divided_by_variance(X: Matrix, y: Vector, penalty: float) -> Any:
    """Dividing by the variance turns the units upside down. What makes every column's spread equal to 1?"""
    w, _ = lasso(X / X.var(axis=0), y, penalty)
    return np.flatnonzero(w)
