"""Summarise the data once. After that, J and its gradient take no longer for a million rows than for ten.

J depends on the data only through the means and the triangular factor R in the QR factorisation of the
centred table [X y]. R is used rather than XᵀX, which loses twice the digits and can give a negative cost.
Only for a long table that has hardly any digits to lose is R taken from XᵀX, which is far quicker.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arguments import Matrix, Vector
from ..arguments.rounding import Dependence, lengths

BLOCK = 8192
LONG = 10_000  # rows
WORTH_A_TRIAL = 10**6  # cells, from which a sample first shows whether XᵀX will do
WELL_CONDITIONED = 1e5  # for the scaled [1 X y]ᵀ[1 X y]. At least 11 of the 16 digits then survive
SMALLEST_SQUARE = 1e-200  # below this, a sum of squares may have lost terms to underflow


@dataclass(frozen=True)
class Summary:
    """All that least squares needs to know about m rows and n features."""

    m: int
    x_mean: Vector
    y_mean: float
    R: Matrix  # n + 1 columns, the last for y. Square, or with m + 1 rows if that is fewer
    remainder: Vector | float = 0.0  # what rounding left out of the means. It matters far from zero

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

    def spreads(self) -> Vector:
        """Return the length of each centred column of [X y]."""
        return lengths(self.R)

    def lengths(self) -> Vector:
        """Return the length of each column of [X y] as it was given."""
        return np.hypot(self.spreads(), np.sqrt(self.m) * np.append(self.x_mean, self.y_mean))

    def about_zero(self) -> "Summary":
        """Return the summary for a fit through the origin: nothing is subtracted from the columns."""
        means = np.sqrt(self.m) * np.append(self.x_mean, self.y_mean)
        R = np.asarray(np.linalg.qr(np.vstack([means, self.R]), mode="r"))
        return Summary(self.m, np.zeros_like(self.x_mean), 0.0, R)

    @cached_property
    def dependence(self) -> Dependence:
        """Which features, if any, can be calculated from the others."""
        return Dependence(self.R[:-1, :-1], self.x_mean, self.m)


def summarize(X: Matrix, y: Vector, weights: Vector | None = None) -> Summary:
    """Factorise the centred [X y] one block of rows at a time, so that X is never copied whole.

    `weights` must have a mean of 1. Each row is then multiplied by the square root of its weight.
    """
    m, n = X.shape
    # Subtracting a rough centre removes any large offset. A column of ones in front then takes out the rest
    # of the mean, more exactly than a sum over all the rows would.
    sample = slice(None, None, 1 + m // max(1000, 10 * n))
    centre = np.append(X[sample].mean(axis=0), y[sample].mean())
    promising = m >= max(LONG, 20 * n)
    if promising and X.size > WORTH_A_TRIAL:
        promising = _by_cholesky(X[sample], y[sample], centre, None) is not None
    R = _by_cholesky(X, y, centre, weights) if promising else None
    R = _by_qr(X, y, centre, weights) if R is None else R
    drift = R[0, 1:] / R[0, 0]
    mean = centre + drift
    return Summary(m, mean[:-1], float(mean[-1]), R[1:, 1:], (centre - mean) + drift)


def centred_blocks(
    X: Matrix, y: Vector, centre: Vector, parts: int, weights: Vector | None
) -> Iterator[tuple[slice, Matrix]]:
    """Yield some rows, and [1 X y] for them with the centre taken off. Each block overwrites the last.

    A long table comes in at least so many `parts`, which bounds the memory.
    """
    m, size = len(y), X.shape[1] + 2
    height = min(m, max(min(4 * BLOCK // size, m // parts + 1), 1024))  # small beside the cache, and beside X
    buffer = np.ones((height, size), order="F")
    for start in range(0, m, height):
        rows, block = slice(start, start + height), buffer[: m - start]
        np.subtract(X[rows].T, centre[:-1, None], out=block.T[1:-1])
        np.subtract(y[rows], centre[-1], out=block[:, -1])
        if weights is not None:
            block[:, 0] = np.sqrt(weights[rows])
            block[:, 1:] *= block[:, :1]
        yield rows, block


def _by_cholesky(X: Matrix, y: Vector, centre: Vector, weights: Vector | None) -> Matrix | None:
    """Return R from the columns' products, or None if that would cost digits."""
    products = np.zeros((len(centre) + 1, len(centre) + 1))
    for _, block in centred_blocks(X, y, centre, 6, weights):
        products += block.T @ block
    if np.diag(products).min() < SMALLEST_SQUARE:
        return None
    scale = np.sqrt(np.diag(products))
    scaled = products / np.outer(scale, scale)
    curvatures = np.linalg.eigvalsh(scaled)
    return np.linalg.cholesky(scaled).T * scale if curvatures[-1] < WELL_CONDITIONED * curvatures[0] else None


def _by_qr(X: Matrix, y: Vector, centre: Vector, weights: Vector | None) -> Matrix:
    m, n = X.shape
    size = n + 2
    if m < n:  # R is then wide, and its last two rows are 0
        table = np.column_stack([np.ones(m), X - centre[:-1], y - centre[-1]])
        table *= 1 if weights is None else np.sqrt(weights)[:, None]
        return np.vstack([np.linalg.qr(table, mode="r"), np.zeros((2, size))])
    # A narrow table goes BLOCK numbers at a time: they fit the cache, and are too few for numpy to start
    # threads, which wait on each other when the computer is busy. A wide one goes BLOCK rows at a time.
    height = BLOCK // size - size if size < 50 else BLOCK
    R = np.zeros((size, size))
    for start in range(0, m, height):
        rows = slice(start, start + height)
        block = np.empty((size + len(y[rows]), size), order="F")
        block[:size], block[size:, 0], block[size:, 1:-1], block[size:, -1] = R, 1, X[rows], y[rows]
        block[size:, 1:] -= centre
        if weights is not None:
            block[size:] *= np.sqrt(weights[rows])[:, None]
        R = np.asarray(np.linalg.qr(block, mode="r"))
    return R
