"""How far the noise can move a fit: the classical, robust (HC3) and grouped standard errors.

Everything is worked in coordinates in which A's columns are at right angles and have length 1. A row is
then q, its leverage is h = ‖q‖², and any estimate is a direction times the fit. Errors are divided by s,
their usual size, so that neither units nor offsets cost digits.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..arguments import Matrix, Rows, Vector
from ..solvers.least_squares import Solution
from ..solvers.summary import BLOCK, Summary, centred_blocks

ALONE = 1e-7  # with a leverage this close to 1, the fit goes through the row whatever its noise
HEAVY = 0.1  # a row or group with less leverage cannot carry much of any estimate
FEW = 5  # an estimate that rests on fewer rows or groups than this has its own degrees of freedom,
FEW_OF_ALL = 1 / 6  # provided that they are under this share of them all
STRIP = 48  # columns
NEGLIGIBLE = 1e-8  # as a share of an estimate's variance


class Basis:
    """Turns rows of X into the coordinates q."""

    def __init__(self, data: Summary, solution: Solution, intercept: bool) -> None:
        n = len(data.x_mean)
        self.data, self.intercept = data, intercept
        self.degrees = data.m - n - intercept
        self.s = solution.error_length / np.sqrt(self.degrees) if self.degrees else np.nan
        self.exact = solution.error_length <= solution.rounding
        self.centre = np.append(data.x_mean, data.y_mean)
        self.fit = np.append(np.sqrt(data.m) * data.y_mean * intercept, data.R[:-1, -1])
        # A centred row (1, x, y) times this is (q, e / s). With no intercept, q's first entry stays 0.
        self._map = np.zeros((n + 2, n + 2))
        self._map[0, 0], self._map[1:-1, 1:-1] = intercept / np.sqrt(data.m), solution.inverse
        self._map[1:, -1] = np.append(solution.theta[1:], -1) / (self.s if self.s > 0 else 1)
        self._map[0] -= np.broadcast_to(data.remainder, n + 1) @ self._map[1:]

    def rows(self, X: Matrix, y: Any = 0.0) -> tuple[Matrix, Vector]:
        """Return each row's q, and its error over s."""
        block = np.empty((len(X), len(self._map)), order="F")
        block[:, 0], block[:, 1:-1], block[:, -1] = 1, X, y
        block[:, 1:] -= self.centre
        return self.mapped(block)

    def mapped(self, block: Matrix) -> tuple[Matrix, Vector]:
        """The same, for rows (1, x, y) that are already centred."""
        mapped = np.empty_like(block, order="F")
        for start in range(
            0, len(self._map), STRIP
        ):  # the map is triangular, so most strips need few columns
            end = start + STRIP
            np.matmul(self._map[:end, start:end].T, block.T[:end], out=mapped.T[start:end])
        return mapped[:, :-1], mapped[:, -1]

    def parameters(self) -> Matrix:
        """Return the direction of b, and then of each weight."""
        return np.vstack([self.rows(np.zeros((1, len(self.centre) - 1)))[0], self._map[1:-1, :-1]])


@dataclass
class Noise:
    """The fit's covariance over s², and what is needed to tell where that figure cannot be trusted."""

    covariance: Matrix
    degrees: int  # of freedom, for Student's t
    groups: int = 0
    # Each row's error over s, corrected for its leverage, and its prediction less the mean, for intervals.
    errors: Vector = field(default_factory=lambda: np.empty(0))
    predictions: Vector = field(default_factory=lambda: np.empty(0))
    # Directions that one row or group settles alone, and those in which one has much leverage, with which.
    alone: list[Matrix] = field(default_factory=list)
    heavy: list[Matrix] = field(default_factory=list)
    owners: list[Rows] = field(default_factory=list)

    def variances(self, unit: Matrix) -> Vector:
        """Return the variance over s² along each unit direction, or NaN where one group decides it."""
        found = np.maximum(((unit @ self.covariance) * unit).sum(axis=1), 0)
        return np.where(self.rests_on_one(unit), np.nan, found) if self.groups else found

    def rests_on_one(self, unit: Matrix) -> Any:
        """Say which estimates depend on a row or group whose noise the fit hides completely."""
        shares = (((unit @ part.T) ** 2).sum(axis=1) for part in self.alone)
        return sum(shares, np.zeros(len(unit))) > NEGLIGIBLE

    def degrees_along(self, unit: Matrix) -> Vector:
        """Return each estimate's degrees of freedom: fewer, if a handful of rows or groups carry it."""
        if not self.heavy:
            return np.full(len(unit), float(self.degrees))
        starts = np.flatnonzero(np.diff(np.concatenate(self.owners), prepend=-1))
        shares = np.add.reduceat((unit @ np.vstack(self.heavy).T) ** 2, starts, axis=1)
        carriers = 1 / np.maximum((shares**2).sum(axis=1), NEGLIGIBLE)
        few = carriers < min(FEW, FEW_OF_ALL * (self.groups or len(self.errors)))
        return np.where(few, np.clip(carriers - 1, 1, self.degrees), self.degrees)


def classical(basis: Basis) -> Noise:
    """Return s²(AᵀA)⁻¹, which is right for independent errors of equal spread."""
    return Noise(np.eye(len(basis.fit)), basis.degrees)


def robust(basis: Basis, X: Matrix, y: Vector) -> Noise:
    """Return HC3: each row's variance is taken to be the square of its leave-one-out error, e / (1 − h)."""
    m, size = len(y), len(basis.fit)
    noise = Noise(np.zeros((size, size)), basis.degrees, errors=np.empty(m), predictions=np.empty(m))
    for rows, block in centred_blocks(X, y, basis.centre, parts=16):
        q, error = basis.mapped(block)
        np.add(block[:, -1], basis.s * error, out=noise.predictions[rows])
        free = 1 - np.einsum("ij,ij->i", q, q)
        if free.min() > 1 - HEAVY:
            np.divide(error, np.sqrt(free), out=noise.errors[rows])
        else:
            alone, heavy = free < ALONE, (free >= ALONE) & (free < 1 - HEAVY)
            _note(noise, q[alone], q[heavy], rows.start + np.flatnonzero(heavy))
            error[alone] = free[alone] = 1  # its own error is always 0, so it borrows the usual size
            noise.errors[rows] = np.where(alone, np.nan, error / np.sqrt(free))
        q *= (error / free)[:, None]
        noise.covariance += q.T @ q
        del q, error  # before the next block's are made
    return noise


def grouped(basis: Basis, X: Matrix, y: Vector, groups: Rows) -> Noise:
    """Return the cluster jackknife (CR3): as HC3, but with a whole group left out at a time."""
    m, size, count = len(y), len(basis.fit), int(groups.max()) + 1
    noise = Noise(np.zeros((size, size)), min(count - 1, basis.degrees), count, np.empty(m), np.empty(m))
    for rows in _groups_of_one_size(groups, BLOCK):
        q, error = basis.rows(X[rows.ravel()], y[rows.ravel()])
        noise.predictions[rows.ravel()] = y[rows.ravel()] - basis.centre[-1] + basis.s * error
        q, error = q.reshape(*rows.shape, size), error.reshape(rows.shape)
        _, root, directions = np.linalg.svd(q, full_matrices=False)
        free = 1 - root**2
        alone = free < ALONE
        pull = np.einsum("gkp,gp->gk", directions, np.einsum("gip,gi->gp", q, error))
        moves = np.einsum("gk,gkp->gp", pull / np.where(alone, np.inf, free), directions)
        noise.covariance += moves.T @ moves * (count - 1) / count

        leverage = np.einsum("gip,gip->gi", q, q)
        left_out = error + np.einsum("gip,gp->gi", q, moves)
        noise.errors[rows] = left_out * np.sqrt(np.where(leverage < 1 - ALONE, 1 - leverage, np.nan))
        heavy = (root**2 > HEAVY) & ~alone
        owners = groups[rows[heavy.nonzero()[0], 0]]
        _note(noise, directions[alone], directions[heavy] * root[heavy, None], owners)
    return noise


def _note(noise: Noise, alone: Matrix, heavy: Matrix, owners: Rows) -> None:
    if len(alone):
        noise.alone.append(alone)
    if len(heavy):
        noise.heavy.append(heavy)
        noise.owners.append(owners)


def _groups_of_one_size(groups: Rows, height: int) -> Iterator[Rows]:
    """Yield row numbers with one group to a line, so that numpy can take many groups at once."""
    order, sizes = np.argsort(groups, kind="stable"), np.bincount(groups)
    starts = np.cumsum(sizes) - sizes
    for size in np.unique(sizes):
        rows = order[starts[sizes == size, None] + np.arange(size)]
        yield from np.array_split(rows, min(len(rows), 1 + rows.size // height))
