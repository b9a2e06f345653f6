"""The covariance of a fit: classical, robust to heteroscedasticity (HC3), or clustered (CR3).

In the coordinates of `basis.py`, AᵀA is the identity matrix, so the two outer factors of the usual
"sandwich" formula (AᵀA)⁻¹ M (AᵀA)⁻¹ vanish. With rᵢ for a residual and hᵢ for a leverage:

    classical   s² I
    HC3         Σᵢ δᵢ δᵢᵀ,                 where δᵢ = qᵢ rᵢ / (1 − hᵢ)
    CR3         (G − 1)/G · Σ_g δ_g δ_gᵀ,  where δ_g = (I − Q_gᵀQ_g)⁻¹ Q_gᵀ r_g

δ is how far the fit moves when one row, or one of the G groups, is left out.

HC3: MacKinnon and White (1985), "Some heteroskedasticity-consistent covariance matrix estimators with
improved finite sample properties", Journal of Econometrics 29. CR3: MacKinnon, Nielsen and Webb (2023),
"Fast and reliable jackknife and bootstrap methods for cluster-robust inference", Journal of Applied
Econometrics 38.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..arguments import Matrix, Rows, Vector
from ..solvers.summary import BLOCK, centred_blocks
from .basis import Basis, squared_lengths

ALONE = 1e-7  # with a leverage this close to 1, the fit goes through the row whatever its y is
HIGH_LEVERAGE = 0.1  # a row or group with less leverage cannot be a large part of any estimate
FEW = 5  # an estimate that depends on fewer rows or groups than this has its own degrees of freedom,
FEW_OF_ALL = 1 / 6  # provided that they are under this share of them all
NEGLIGIBLE = 1e-8  # as a share of an estimate's variance
SERIES_TOLERANCE = 1e-11  # a series is summed until a term is this small beside the first
SIMILAR_SIZE = 1.2  # groups whose sizes are within this ratio are worked on together
TALL = 5  # rows for each column, above which it is quicker to multiply one group at a time
PADDING = -1  # in place of a row number


@dataclass
class Leverages:
    """The rows or groups (the units) that have so much leverage that their residuals say little."""

    units: int
    alone: list[Matrix] = field(default_factory=list)  # directions that one unit determines by itself
    high: list[Matrix] = field(default_factory=list)  # directions with high leverage, times √leverage
    owners: list[Rows] = field(default_factory=list)  # the unit to which each row of `high` belongs

    def record(self, alone: Matrix, high: Matrix, owners: Rows) -> None:
        if len(alone):
            self.alone.append(alone)
        if len(high):
            self.high.append(high)
            self.owners.append(owners)

    def depends_on_one(self, unit: Matrix) -> Any:
        """Say which unit directions depend on a row or group whose residual is always 0."""
        shares = (squared_lengths(unit @ part.T) for part in self.alone)
        return sum(shares, np.zeros(len(unit))) > NEGLIGIBLE

    def degrees(self, unit: Matrix) -> Vector:
        """Return the degrees of freedom where very few units determine an estimate, and elsewhere infinity.

        If the units have shares pᵢ of an estimate's variance, their effective number is 1 / Σ pᵢ².
        """
        if not self.high:
            return np.full(len(unit), np.inf)
        starts = np.flatnonzero(np.diff(np.concatenate(self.owners), prepend=-1))
        shares = np.add.reduceat((unit @ np.vstack(self.high).T) ** 2, starts, axis=1)
        effective = 1 / np.maximum(squared_lengths(shares), NEGLIGIBLE)
        return np.where(effective < min(FEW, FEW_OF_ALL * self.units), np.maximum(effective - 1, 1), np.inf)


@dataclass
class Covariance:
    """The covariance matrix of Qᵀy over s², and the degrees of freedom for Student's t."""

    matrix: Matrix
    degrees: int
    leverages: Leverages
    groups: int = 0
    # For prediction intervals: each row's ŷ − ȳ, and its residual over s·√(1 − h), which is NaN where h is 1.
    fitted: Vector = field(default_factory=lambda: np.empty(0))
    standardised: Vector = field(default_factory=lambda: np.empty(0))
    # A second estimate, for rows in time. Whichever of the two gives the wider interval is used.
    alternative: "Covariance | None" = None

    def variances(self, unit: Matrix) -> Vector:
        """Return the variance over s² along each unit direction, or NaN where one group determines it."""
        found = np.maximum(((unit @ self.matrix) * unit).sum(axis=1), 0)
        return np.where(self.leverages.depends_on_one(unit), np.nan, found) if self.groups else found


def classical(basis: Basis) -> Covariance:
    """Return s²(AᵀA)⁻¹, which is right for independent error terms with equal variance."""
    return Covariance(np.eye(len(basis.fit)), basis.degrees, Leverages(basis.data.m))


def robust(basis: Basis, X: Matrix, y: Vector, weights: Vector | None) -> Covariance:
    """Return HC3, from one pass over the rows."""
    m, size = len(y), len(basis.fit)
    found = Covariance(np.zeros((size, size)), basis.degrees, Leverages(m), 0, np.empty(m), np.empty(m))
    for rows, block in centred_blocks(X, y, basis.centre, 16, weights):
        q, residuals = basis.of_centred(block)
        np.subtract(block[:, -1], basis.s * residuals, out=found.fitted[rows])
        one_minus_h = 1 - squared_lengths(q)
        if one_minus_h.min() > 1 - HIGH_LEVERAGE:
            np.divide(residuals, np.sqrt(one_minus_h), out=found.standardised[rows])
        else:
            alone = one_minus_h < ALONE
            high = ~alone & (one_minus_h < 1 - HIGH_LEVERAGE)
            found.leverages.record(q[alone], q[high], rows.start + np.flatnonzero(high))
            residuals[alone] = one_minus_h[alone] = 1  # its residual is always 0, so it is given the size s
            found.standardised[rows] = np.where(alone, np.nan, residuals / np.sqrt(one_minus_h))
        q *= (residuals / one_minus_h)[:, None]  # each row is now its δ
        found.matrix += q.T @ q
        del q, residuals  # before the next block's are made
    if weights is not None:
        found.fitted /= np.sqrt(weights)
    return found


def clustered(basis: Basis, X: Matrix, y: Vector, weights: Vector | None, groups: Rows) -> Covariance:
    """Return CR3, the jackknife that leaves out a whole group at a time."""
    m, size, count = len(y), len(basis.fit), int(groups.max()) + 1
    matrix, leverages = np.zeros((size, size)), Leverages(count)
    fitted, standardised = np.empty((2, m + 1))  # the last place takes the padding
    for members in _stacks_of_groups(groups, 12 * BLOCK // (size + 4)):
        # numpy is quick along what lies together in memory: a tall group's rows, or else the many groups.
        order: Any = "C" if members.shape[1] > TALL * size else "F"
        rows = members.ravel(order)
        targets = y.take(rows)
        q, residuals = basis.coordinates_and_residuals(_taken(X, rows), targets)
        fitted[rows] = targets - basis.centre[-1] - basis.s * residuals
        if weights is not None:
            q *= np.sqrt(weights[rows])[:, None]
            residuals *= np.sqrt(weights[rows])
        q.T[:, np.flatnonzero(rows == PADDING)] = 0
        leverage = squared_lengths(q).reshape(members.shape, order=order)
        Q, r = q.reshape(*members.shape, size, order=order), residuals.reshape(members.shape, order=order)

        if leverage.sum(axis=1).max() > HIGH_LEVERAGE:
            moves = _moves_with_high_leverage(Q, r, leverages, groups[members[:, 0]])
        else:
            moves = _moves(Q, r)
        matrix += moves.T @ moves
        left_out = r + _times(Q, moves)  # each row's residual from the fit without its group
        leverage[leverage > 1 - ALONE] = np.nan
        standardised[rows] = (left_out * np.sqrt(1 - leverage)).ravel(order)
    degrees = min(count - 1, basis.degrees)
    return Covariance(matrix * (count - 1) / count, degrees, leverages, count, fitted[:m], standardised[:m])


def _taken(X: Matrix, rows: Rows) -> Matrix:
    """Return X[rows], by the quickest route for the way in which X is stored."""
    return X.T.take(rows, axis=1).T if X.flags.f_contiguous else X.take(rows, axis=0)


def _times(matrices: Any, vectors: Matrix) -> Matrix:
    """Multiply each group's matrix by its vector. `@` goes group by group, which is slow for small ones."""
    if matrices.flags.f_contiguous or matrices.mT.flags.f_contiguous:
        return np.einsum("gij,gj->gi", matrices, vectors, order="F")
    return (matrices @ vectors[..., None])[..., 0]


def _moves(Q: Any, r: Any) -> Any:
    """Return δ = (I − QᵀQ)⁻¹ Qᵀr for each group in a stack, where no group has high leverage.

    With H = QᵀQ, the inverse is the series I + H + H² + …, whose terms shrink at least tenfold each.
    """
    _, height, width = Q.shape
    H = Q.mT @ Q if height > TALL * width else None  # for short groups it is quicker to apply Q and then Qᵀ
    term = _times(Q.mT, r)
    moves, smallest = term.copy("K"), SERIES_TOLERANCE * np.abs(term).max()
    while np.abs(term).max() > smallest:
        term = _times(Q.mT, _times(Q, term)) if H is None else _times(H, term)
        moves += term
    return moves


def _moves_with_high_leverage(Q: Any, r: Any, leverages: Leverages, owners: Rows) -> Any:
    """The same from QᵀQ = V diag(λ) Vᵀ, which also shows the directions in which I − QᵀQ has no inverse."""
    if Q.shape[1] > Q.shape[2]:
        eigenvalues, V = np.linalg.eigh(Q.mT @ Q)
    else:  # a short group has no more directions than rows
        _, singular, Vt = np.linalg.svd(Q, full_matrices=False)
        eigenvalues, V = singular**2, Vt.mT
    alone = eigenvalues > 1 - ALONE
    high = ~alone & (eigenvalues > HIGH_LEVERAGE)
    leverages.record(V.mT[alone], V.mT[high] * np.sqrt(eigenvalues[high, None]), owners[high.nonzero()[0]])
    return _times(V, _times(V.mT, _times(Q.mT, r)) / np.where(alone, np.inf, 1 - eigenvalues))


def _stacks_of_groups(groups: Rows, most_rows: int) -> Iterator[Rows]:
    """Yield row numbers with one group to a line, so that numpy can take many groups at once.

    Groups of about one size share a stack, and the shorter lines are filled up with PADDING.
    """
    sizes = np.bincount(groups)
    order = np.argsort(groups.astype(np.min_scalar_type(len(sizes))), kind="stable")  # short types sort fast
    starts, classes = np.cumsum(sizes) - sizes, np.ceil(np.log(sizes) / np.log(SIMILAR_SIZE))
    for each in np.unique(classes):
        alike = np.flatnonzero(classes == each)
        places = np.arange(sizes[alike].max())
        lines = max(1, most_rows // len(places))
        for first in range(0, len(alike), lines):
            some = alike[first : first + lines, None]
            yield np.where(places < sizes[some], order.take(starts[some] + places, mode="clip"), PADDING)
