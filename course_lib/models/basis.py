"""Coordinates in which the design matrix has orthonormal columns.

Write the design matrix as A = QR. Row i of Q is called qᵢ, and its leverage is hᵢ = ‖qᵢ‖². The fit is Qᵀy,
and any estimate (a coefficient, a prediction, an effect) is a vector d, its direction, times Qᵀy. Residuals
are divided by s, the residual standard error, so that neither units nor offsets cost digits.
"""

from typing import Any

import numpy as np

from ..arguments import Matrix, Vector
from ..solvers.least_squares import Solution
from ..solvers.summary import Summary

STRIP = 48  # columns that are multiplied at a time


class Basis:
    """Turns rows of X into rows of Q."""

    def __init__(self, data: Summary, solution: Solution, intercept: bool) -> None:
        n = len(data.x_mean)
        self.data, self.intercept = data, intercept
        self.degrees = data.m - n - intercept  # of freedom, for the residuals
        self.s = solution.error_length / np.sqrt(self.degrees) if self.degrees else np.nan
        self.exact = solution.error_length <= solution.rounding
        self.centre = np.append(data.x_mean, data.y_mean)
        self.fit = np.append(np.sqrt(data.m) * data.y_mean * intercept, data.R[:-1, -1])  # Qᵀy
        # A centred row (1, x, y) times this is (q, residual / s). With no intercept, q's first entry stays 0.
        self._map = np.zeros((n + 2, n + 2))
        self._map[0, 0], self._map[1:-1, 1:-1] = intercept / np.sqrt(data.m), solution.inverse
        self._map[1:, -1] = np.append(-solution.theta[1:], 1) / (self.s if self.s > 0 else 1)
        self._map[0] -= np.broadcast_to(data.remainder, n + 1) @ self._map[1:]

    def coordinates(self, X: Matrix) -> Matrix:
        """Return each row's q, which is also the direction of its prediction."""
        return self.coordinates_and_residuals(X, 0.0)[0]

    def coordinates_and_residuals(
        self, X: Matrix, y: Any, weights: Vector | None = None
    ) -> tuple[Matrix, Vector]:
        """Return each row's q, and its residual y − ŷ over s. Both are multiplied by √weight."""
        block = np.empty((len(X), len(self._map)), order="F")
        block[:, 0] = 1
        np.subtract(X.T, self.centre[:-1, None], out=block.T[1:-1])
        np.subtract(y, self.centre[-1], out=block[:, -1])
        if weights is not None:
            block *= np.sqrt(weights)[:, None]
        return self.of_centred(block)

    def of_centred(self, block: Matrix) -> tuple[Matrix, Vector]:
        """The same, for rows (1, x, y) that are already centred and weighted."""
        mapped = np.empty_like(block, order="F")
        for start in range(0, len(self._map), STRIP):
            end = start + STRIP  # the map is triangular, so a strip needs no columns beyond its end
            np.matmul(self._map[:end, start:end].T, block.T[:end], out=mapped.T[start:end])
        return mapped[:, :-1], mapped[:, -1]

    def parameters(self) -> Matrix:
        """Return the direction of the intercept, and then of each coefficient."""
        return np.vstack([self.coordinates(np.zeros((1, len(self.centre) - 1))), self._map[1:-1, :-1]])


def squared_lengths(rows: Matrix) -> Vector:
    """Return ‖row‖² for each row. For the rows of Q these are the leverages."""
    return np.einsum("...j,...j->...", rows, rows)
