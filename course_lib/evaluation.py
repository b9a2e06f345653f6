"""The formulas of lesson 07: how well does a model predict?

`cross_validate` does not shuffle the rows. To combine its scores into one RMSE, take the square root of the
mean of their squares.
"""

import numpy as np

from .arguments import Matrix, Vector, guarded, validated
from .arguments.guards import every_fold_fits, varying_target
from .arguments.kinds import Count, Feature, Features, PerRow
from .regression import design_matrix


@validated
def rmse(y: PerRow, y_hat: PerRow) -> float:
    """Return the root of the mean squared error, in the units of y."""
    return np.sqrt(np.mean((y - y_hat) ** 2))


@guarded(varying_target)
def r_squared(y: PerRow, y_hat: PerRow) -> float:
    """Return R² = 1 − RSS / TSS: the share of the variation in y that the predictions explain."""
    return 1 - np.sum((y - y_hat) ** 2) / np.sum((y - y.mean()) ** 2)


@validated
def polynomial_features(x: Feature, degree: Count) -> Matrix:
    """Return the columns x, x², … up to the power `degree`."""
    return np.column_stack([x**power for power in range(1, degree + 1)])


@guarded(every_fold_fits)
def cross_validate(X: Features, y: PerRow, folds: Count) -> Vector:
    """Return one held-out RMSE per fold. Row i belongs to fold i % folds."""
    A, y = design_matrix(X - X.mean(axis=0)), y - y.mean()  # centring keeps more digits
    scores = []
    for fold in range(folds):
        held_out = np.arange(len(y)) % folds == fold
        Q, R = np.linalg.qr(A[~held_out])
        theta = np.linalg.solve(R, Q.T @ y[~held_out])
        scores.append(rmse(y[held_out], A[held_out] @ theta))
    return np.array(scores)
