"""The formulas of lesson 11: what the noise says about the loss, and how far one row can move a fit."""

import numpy as np

from .arguments import Vector, guarded
from .arguments.equivalent_problems import on_centred_y, refined
from .arguments.guards import solvable, spare_rows
from .arguments.kinds import Coefficients, Features, PerRow, Positive, PositivePerRow
from .arguments.residual_guards import no_row_alone, solvable_when_weighted, some_noise
from .regression import design_matrix, normal_equation, predict


@guarded(by_name=True)
def log_likelihood(X: Features, y: PerRow, w: Coefficients, b: float, sigma: Positive) -> float:
    """Return ℓ, the log of the likelihood of (w, b), for normal noise with standard deviation sigma."""
    residuals = y - predict(X, w, b)
    return -len(y) * np.log(sigma * np.sqrt(2 * np.pi)) - np.sum(residuals**2) / (2 * sigma**2)


@guarded(solvable)
def leverage(X: Features) -> Vector:
    """Return each row's leverage: how far its prediction rises when its own y rises by 1."""
    A = design_matrix(X)
    B = np.linalg.solve(A.T @ A, A.T)  # (AᵀA)⁻¹Aᵀ, so the hat matrix is P = AB
    return np.sum(A * B.T, axis=1)  # the diagonal of P, without the rest of it


@guarded(solvable, no_row_alone)
@on_centred_y
def leave_one_out(X: Features, y: PerRow) -> Vector:
    """Return ŷ − y for each row, from a fit to all the other rows. It is minus the leave-one-out residual."""
    w, b = normal_equation(X, y)
    return (predict(X, w, b) - y) / (1 - leverage(X))


@guarded(solvable, spare_rows, no_row_alone, some_noise)
@on_centred_y
def cooks_distance(X: Features, y: PerRow) -> Vector:
    """Return each row's Cook's distance: how far leaving it out would move all the predictions."""
    m, n = X.shape
    w, b = normal_equation(X, y)
    residuals, h = y - predict(X, w, b), leverage(X)
    noise_variance = residuals @ residuals / (m - n - 1)
    return h * (residuals / (1 - h)) ** 2 / ((n + 1) * noise_variance)


@guarded(solvable, solvable_when_weighted)
@refined
def weighted_least_squares(X: Features, y: PerRow, omega: PositivePerRow) -> tuple[Vector, float]:
    """Return the (w, b) that minimises Σω(y − ŷ)², where omega holds one positive weight for each row."""
    A = design_matrix(X)
    weighted = omega[:, None] * A
    theta = np.linalg.solve(A.T @ weighted, weighted.T @ y)
    return theta[1:], theta[0]
