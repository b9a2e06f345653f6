"""The formulas of lesson 08: how uncertain are the coefficients?"""

import numpy as np

from .arguments import Matrix, Vector, guarded
from .arguments.equivalent_problems import on_centred_y
from .arguments.guards import (
    few_enough_columns,
    several_features,
    solvable,
    solvable_with_penalty,
    spare_rows,
)
from .arguments.kinds import Count, Features, NonNegative, PerRow, Seed
from .evaluation import r_squared
from .regression import design_matrix, normal_equation, predict

MOST_REDRAWN = 1 / 20


@guarded(several_features, solvable)
def vif(X: Features) -> Vector:
    """Return each feature's variance inflation factor, 1 / (1 − R²), from predicting it with the others."""
    factors = []
    for j in range(X.shape[1]):
        others = np.delete(X, j, axis=1)
        w, b = normal_equation(others, X[:, j])
        factors.append(1 / (1 - r_squared(X[:, j], predict(others, w, b))))
    return np.array(factors)


@guarded(solvable)
def bootstrap(X: Features, y: PerRow, repeats: Count, rng: Seed) -> Matrix:
    """Return the coefficients of `repeats` refits, one row each, on m rows drawn with replacement.

    `rng` is a random generator or a seed. A resample that cannot be fitted is drawn again. If that happens
    to more than one in twenty, a ValueError is raised.
    """
    refits: list[Vector] = []
    failures = 0
    while len(refits) < repeats:
        rows = rng.integers(len(y), size=len(y))
        try:
            refits.append(normal_equation(X[rows], y[rows])[0])
        except ValueError as error:  # a rare draw from a small table has too few different rows
            failures += 1
            if failures > 1 + MOST_REDRAWN * repeats:
                raise ValueError(
                    "More than one resample in twenty cannot be fitted, so the others would give a "
                    "misleading result. Use more rows, or leave out a column that is the same in nearly "
                    "every row."
                ) from error
    return np.array(refits)


@guarded(solvable, spare_rows)
@on_centred_y
def standard_errors(X: Features, y: PerRow) -> Vector:
    """Return the standard errors of θ = (b, w): the roots of the diagonal of s²(AᵀA)⁻¹."""
    A = design_matrix(X)
    w, b = normal_equation(X, y)
    residuals = y - predict(X, w, b)
    noise_variance = residuals @ residuals / (len(y) - A.shape[1])
    return np.sqrt(noise_variance * np.diag(np.linalg.inv(A.T @ A)))


@guarded(few_enough_columns, solvable_with_penalty)
def ridge(X: Features, y: PerRow, penalty: NonNegative) -> tuple[Vector, float]:
    """Return the (w, b) that minimises J + ½·penalty·‖w‖². The intercept is not penalised."""
    m, n = X.shape
    centred = X - X.mean(axis=0)
    curvature = centred.T @ centred / m + penalty * np.eye(n)
    w = np.linalg.solve(curvature, centred.T @ (y - y.mean()) / m)
    return w, y.mean() - X.mean(axis=0) @ w
