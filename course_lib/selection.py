"""The formulas of lesson 13: how flexible should a model be, and which features belong in it?"""

import numpy as np

from .arguments import Matrix, Vector, guarded, validated
from .arguments.equivalent_problems import on_centred_truth
from .arguments.guards import few_enough_rows_or_columns, solvable, spare_rows
from .arguments.kinds import (
    Coefficients,
    Count,
    Feature,
    Features,
    Method,
    NonNegative,
    NonNegativeNumbers,
    NumberOrNumbers,
    NumbersOrEmpty,
    PerRow,
    Samples,
)
from .arguments.residual_guards import some_noise
from .arguments.selection_guards import (
    comparable_spreads,
    enough_to_select,
    folds_to_scale,
    standardised,
)
from .evaluation import rmse
from .regression import design_matrix, normal_equation, predict, standardize


@guarded(solvable)
@on_centred_truth
def simulate_fits(X: Features, truth: PerRow, noise: Samples) -> Matrix:
    """Return one row of predictions for X per row of `noise`, from a fit to that sample's targets."""
    A = design_matrix(X)
    predictions = []
    for luck in noise:
        theta = np.linalg.solve(A.T @ A, A.T @ (truth + luck))
        predictions.append(A @ theta)
    return np.array(predictions)


@validated
def bias_variance(predictions: Samples, truth: PerRow) -> tuple[float, float]:
    """Return (bias², variance), each averaged over the houses. `predictions` has one row per sample."""
    average = predictions.mean(axis=0)
    return np.mean((average - truth) ** 2), np.mean((predictions - average) ** 2)


@validated
def soft_threshold(value: NumberOrNumbers, penalty: NonNegative) -> Vector:
    """Move each value towards zero by `penalty`, and stop at zero."""
    return value - np.clip(value, -penalty, penalty)


@guarded(standardised)
def coordinate_sweep(X: Features, y: PerRow, w: Coefficients, penalty: NonNegative) -> Vector:
    """Return the lasso's coefficients after updating each one in turn, from the first. X is standardised."""
    w = np.array(w, dtype=float)
    for j in range(len(w)):
        error = X @ w - y  # b would shift every error alike, which a centred column cancels
        w[j] = soft_threshold(w[j] - np.mean(error * X[:, j]), penalty)
    return w


@guarded(folds_to_scale)
def choose_penalty(
    X: Features, y: PerRow, penalties: NonNegativeNumbers, folds: Count, method: Method
) -> tuple[float, Vector]:
    """Return the best penalty, and every penalty's cross-validated RMSE. Row i is in fold i % folds."""
    predictions = np.zeros((len(penalties), len(y)))
    for fold in range(folds):
        held_out = np.arange(len(y)) % folds == fold
        Z, mean, std = standardize(X[~held_out])
        for k, penalty in enumerate(penalties):
            w, b = method(Z, y[~held_out], penalty)
            predictions[k, held_out] = (X[held_out] - mean) / std @ w + b
    scores = np.array([rmse(y, y_hat) for y_hat in predictions])
    return penalties[scores.argmin()], scores


@guarded(enough_to_select)
def forward_selection(X: Features, y: PerRow, count: Count) -> list[int]:
    """Return the numbers of `count` columns, each the one that lowered RSS most when it joined."""
    X, y = standardize(X)[0], y - y.mean()  # so that no fit needs an intercept
    chosen: list[int] = []

    def rss_with(j: int) -> float:
        columns = X[:, [*chosen, j]]
        error = columns @ np.linalg.lstsq(columns, y)[0] - y
        return float(error @ error)

    for _ in range(count):
        chosen.append(min((j for j in range(X.shape[1]) if j not in chosen), key=rss_with))
    return chosen


@validated
def hinge_features(x: Feature, knots: NumbersOrEmpty) -> Matrix:
    """Return x, and then the column max(x − knot, 0) for each knot."""
    return np.column_stack([x, *(np.maximum(x - knot, 0) for knot in knots)])


@guarded(solvable, spare_rows, some_noise)
def aic_bic(X: Features, y: PerRow) -> tuple[float, float]:
    """Return (AIC, BIC): −2ℓ, plus 2 or log m for each of the n + 1 parameters."""
    m, n = X.shape
    mse = rmse(y, predict(X, *normal_equation(X, y))) ** 2
    misfit = m * (np.log(2 * np.pi * mse) + 1)
    return misfit + 2 * (n + 1), misfit + np.log(m) * (n + 1)


@guarded(few_enough_rows_or_columns, comparable_spreads)
def minimum_norm(X: Features, y: PerRow) -> tuple[Vector, float]:
    """Return the (w, b) with the least ‖w‖, among all that have the least cost."""
    centred = X - X.mean(axis=0)
    centred -= centred.mean(axis=0)  # what rounding left of the mean would pass for one more direction
    w = np.linalg.lstsq(centred, y - y.mean())[0]
    return w, y.mean() - X.mean(axis=0) @ w
