"""Telling a real difference from the rounding of float64, whatever the units and however far from zero."""

from typing import Any

import numpy as np

from .arrays import Matrix, Vector

ROUNDING = 1e-15  # of a value's size: a few units in its last place
ROUNDING_IN_QR = 10 * ROUNDING  # times √m, what a factorisation may add to a column


def is_rounding(spread: Any, size: Any) -> Any:
    """Say whether values of this size would have this spread from rounding alone: they are then constant."""
    return spread <= ROUNDING * size


def is_constant(values: Matrix | Vector) -> Any:
    """Say whether a vector, or each column of a matrix, differs by no more than rounding."""
    return is_rounding(np.ptp(values, axis=0), np.abs(values).max(axis=0))


def lengths(columns: Matrix) -> Vector:
    """Return the length of each column. Unlike a sum of squares, hypot cannot underflow."""
    return np.hypot.reduce(columns, axis=0)


class Dependence:
    """Which features can be calculated from the others, given R from the QR factorisation of the centred X.

    Each centred column is divided by its *uncentred* length, because that is the scale of the rounding in it.
    """

    def __init__(self, R: Matrix, mean: Vector, m: int) -> None:
        sizes = np.hypot(lengths(R), np.sqrt(m) * mean)
        U, singular, self._Vt = np.linalg.svd(R / np.where(sizes > 0, sizes, 1), full_matrices=False)
        self._singular = singular / (ROUNDING_IN_QR * np.sqrt(m))  # 1 is the most that rounding explains
        self._flat = self._singular <= 1
        self.unreachable: Matrix = U.T[self._flat]
        """One row for each direction that no weights can reach. Empty for independent features."""

    def columns(self) -> list[int]:
        """Return the features that take part in a dependence, and not those that rounding drags into it."""
        if not self._flat.any():
            return []
        share = np.linalg.norm(self._Vt[self._flat], axis=0)
        rounding = np.linalg.norm(self._Vt[~self._flat] / self._singular[~self._flat, None], axis=0)
        return np.flatnonzero((share > rounding) | (share == share.max())).tolist()
