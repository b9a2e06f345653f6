"""Summarise the data once. After that, the cost and its gradient take no longer for a million rows than for ten.

J depends on the data only through the means and the triangular factor R in the QR factorisation of the
centred table [X y]. R is used rather than XᵀX, which loses twice the digits and can give a negative cost.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .validation import Matrix, Vector

BLOCK_ROWS = 4096


@dataclass(frozen=True)
class Summary:
    """All that least squares needs to know about m rows and n features."""

    m: int
    x_mean: Vector
    y_mean: float
    R: Matrix  # (n + 1, n + 1); its last column belongs to y

    def cost(self, w: Any, b: Any) -> Any:
        """Return J. For a whole grid at once, give w the shape (…, n) and b the shape (…)."""
        spread = w @ self.R[:, :-1].T - self.R[:, -1]
        mean_error = w @ self.x_mean + b - self.y_mean
        return ((spread**2).sum(axis=-1) / self.m + mean_error**2) / 2

    def square_system(self) -> tuple[Matrix, Vector]:
        """Return M and t such that J(θ) = ½‖Mθ − t‖² + a constant, for θ = (b, w). Then MᵀM = AᵀA/m."""
        scaled = self.R[:-1] / np.sqrt(self.m)
        top = np.concatenate([[1], self.x_mean, [self.y_mean]])
        system = np.vstack([top, np.column_stack([np.zeros(len(scaled)), scaled])])
        return system[:, :-1], system[:, -1]

    def curvatures(self) -> Vector:
        """Return the eigenvalues of AᵀA/m, largest first."""
        return np.linalg.svd(self.square_system()[0], compute_uv=False) ** 2

    def dependence(self) -> tuple[Matrix, Matrix]:
        """Return, one per row, the directions that no weights can reach and the weights that change nothing.

        Both are empty when the features are independent. Each centred column is divided by its *uncentred*
        length, because that is the scale of the rounding in it, whatever its units and offset.
        """
        features = self.R[:-1, :-1]
        lengths = np.sqrt((features**2).sum(axis=0) + self.m * self.x_mean**2)
        U, singular, Vt = np.linalg.svd(features / np.where(lengths > 0, lengths, 1))
        flat = singular <= 1e-14 * np.sqrt(self.m)
        return U.T[flat], Vt[flat]


def summarize(X: Matrix, y: Vector) -> Summary:
    """Factorise the centred [X y] one block of rows at a time, so that X is never copied whole."""
    m, n = X.shape
    x_mean, y_mean = X.mean(axis=0), float(y.mean())
    R = np.zeros((n + 1, n + 1))
    for start in range(0, m, BLOCK_ROWS):
        rows = slice(start, start + BLOCK_ROWS)
        R = np.linalg.qr(np.vstack([R, np.column_stack([X[rows] - x_mean, y[rows] - y_mean])]), mode="r")
    return Summary(m, x_mean, y_mean, R)
