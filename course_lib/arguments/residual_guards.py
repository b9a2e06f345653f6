"""Guards for the formulas that measure the noise, or one row's part in it."""

import numpy as np

from .arrays import Matrix, Vector
from .guards import WORST_CONDITION
from .rounding import is_rounding, lengths

LEAST_SHARE_OF_OTHERS = 1e-6  # 1 − h below this could be rounding, at the worst condition number allowed
ROUNDINGS_IN_A_FIT = 10


def _basis(X: Matrix) -> Matrix:
    """Return unit columns at right angles that span the centred X."""
    return np.linalg.qr(X - X.mean(axis=0))[0]


def no_row_alone(X: Matrix) -> None:
    """Refuse a row with leverage 1, which the other rows cannot predict."""
    leverages = 1 / len(X) + np.sum(_basis(X) ** 2, axis=1)
    for row in np.flatnonzero(1 - leverages < LEAST_SHARE_OF_OTHERS).tolist():
        raise ValueError(
            f"Row {row} (counting from 0) has a leverage of 1: the fit goes through it whatever its y, so it "
            "cannot be judged against the others. A category seen once does this, and so does a wildly "
            "wrong feature. Merge the category, correct the value, or leave the row out."
        )


def some_noise(X: Matrix, y: Vector) -> None:
    """Refuse a perfect fit, whose errors are rounding alone."""
    Q, centred = _basis(X), y - y.mean()
    errors = Q @ (Q.T @ centred) - centred
    w = np.linalg.solve(Q.T @ (X - X.mean(axis=0)), Q.T @ centred)
    size = np.abs(y).max() + np.abs(X).max(axis=0) @ np.abs(w)
    if is_rounding(errors.std(), ROUNDINGS_IN_A_FIT * size):
        raise ValueError(
            "The fit is perfect, so there is no noise to measure anything against. "
            "Is y constant, or worked out from the features?"
        )


def solvable_when_weighted(X: Matrix, omega: Vector) -> None:
    """Refuse row weights so uneven that the rows which count cannot settle the fit."""
    weighted = np.sqrt(omega)[:, None] * np.column_stack([np.ones(len(X)), X])
    if np.linalg.cond(weighted / lengths(weighted)) > np.sqrt(WORST_CONDITION):
        raise ValueError(
            "omega is so uneven that too few rows count, and rounding would decide the answer. "
            "Look at its largest values: is the noise of those rows really so small?"
        )


def enough_to_test(X: Matrix, q: int) -> None:
    """Refuse to test more columns than there are."""
    if q > X.shape[1]:
        raise ValueError(f"q is the number of columns to test. It is {q}, but X has only {X.shape[1]}.")
