"""Guards for the formulas that measure the noise, or one row's part in it."""

import numpy as np

from .arrays import Matrix, Vector
from .guards import CLEARLY_SOLVABLE, WORST_CONDITION, is_well_conditioned
from .rounding import is_rounding, lengths

LEAST_SHARE_OF_OTHERS = 1e-6  # 1 − h below this could be rounding, at the worst condition number allowed
CLEARLY_SHARED = 0.99  # a leverage that stays under 1 whatever the normal equation's rounding
ROUNDINGS_IN_A_FIT = 10
REFINEMENTS = 4
CLEARLY_NOISY = 1e-4  # of the fit's size: more than the normal equation's rounding could leave


def no_row_alone(X: Matrix) -> None:
    """Refuse a row with leverage 1, which the other rows cannot predict."""
    A = np.column_stack([np.ones(len(X)), X])
    if is_well_conditioned(X) and np.einsum("ij,ij->i", A @ np.linalg.inv(A.T @ A), A).max() < CLEARLY_SHARED:
        return
    leverages = 1 / len(X) + np.sum(np.linalg.qr(X - X.mean(axis=0))[0] ** 2, axis=1)
    for row in np.flatnonzero(1 - leverages < LEAST_SHARE_OF_OTHERS).tolist():
        raise ValueError(
            f"Row {row} (counting from 0) has a leverage of 1: the fit goes through it whatever its y, so "
            "its residual is always 0. This happens with a category that occurs only once, or with an "
            "extreme value of a feature. Merge the category, correct the value, or leave the row out."
        )


def some_noise(X: Matrix, y: Vector) -> None:
    """Refuse a perfect fit, whose residuals are only rounding."""
    centred, y_centred = X - np.ones(len(X)) @ X / len(X), y - y.mean()
    inverse = np.linalg.inv(centred.T @ centred)  # a guard such as `solvable` has shown that there is one
    w, errors = np.zeros(X.shape[1]), y_centred
    for _ in range(REFINEMENTS):  # each fits what the last left over, which restores at least six digits
        w += inverse @ (errors @ centred)
        errors = y_centred - centred @ w
        size = np.abs(y).max() + max(X.max(), -X.min()) * np.abs(w).sum()
        if errors.std() > CLEARLY_NOISY * size:
            return
    size = np.abs(y).max() + np.abs(X).max(axis=0) @ np.abs(w)
    if is_rounding(errors.std(), ROUNDINGS_IN_A_FIT * size):
        raise ValueError(
            "The fit is perfect, so there is no noise in the residuals, and its size cannot be estimated. "
            "Is y constant, or calculated from the features?"
        )


def solvable_when_weighted(X: Matrix, omega: Vector) -> None:
    """Refuse row weights so uneven that the rows which count cannot determine the fit."""
    if is_well_conditioned(X, CLEARLY_SOLVABLE * (omega.min() / omega.max()) ** 2):
        return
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
