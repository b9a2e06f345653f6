"""Samples of two features and a target, with their bootstrap refits at any correlation and penalty."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.arguments.rounding import ROUNDING_IN_QR
from course_lib.content.common.explorer_data import Data, load

ROWS, REFITS = 100, 300
TRUE_W = np.array([3.0, 2.0])
NOISE = 1.5
FEWEST_ROWS, MOST_ROWS = 10, 100_000
MOST_AT_ONCE = 1_000_000  # resampled rows held in memory
DEPENDENT = 100 * ROUNDING_IN_QR  # the determinant of a resample's covariance, beside 1 for the whole table


def _mixer(correlation: float) -> Matrix:
    """Return what turns two uncorrelated columns, `shared` and `apart`, into two with this correlation."""
    shared, apart = np.sqrt((1 + correlation) / 2), np.sqrt((1 - correlation) / 2)
    return np.array([[shared, shared], [apart, -apart]])


def _covariances(columns: Matrix, shares: Matrix) -> Any:
    """Return the 3×3 covariance of the columns, for each way of sharing a weight of 1 among the rows."""
    means = shares @ columns
    products = shares @ (columns[:, :, None] * columns[:, None, :]).reshape(len(columns), -1)
    return products.reshape(-1, 3, 3) - means[:, :, None] * means[:, None, :]


def resampled(rng: np.random.Generator, m: int, count: int) -> Matrix:
    """Return the share that each of m rows has in each of `count` resamples."""
    picks = rng.integers(m, size=(count, m)) + m * np.arange(count)[:, None]
    positions = picks.ravel().astype(np.intp)  # in a browser, indexes have 32 bits
    return np.bincount(positions, minlength=count * m).reshape(count, m) / m


class Sample:
    """Rows of (shared, apart, noise). The features are a mix of the first two, and y = X·truth + noise."""

    def __init__(self, columns: Matrix, truth: Vector, seed: int) -> None:
        self.columns, self.truth = columns, truth
        m, rng = len(columns), np.random.default_rng([seed, REFITS])
        batches = np.array_split(np.arange(REFITS), 1 + REFITS * m // MOST_AT_ONCE)
        refits = np.vstack([_covariances(columns, resampled(rng, m, len(batch))) for batch in batches])
        usable = np.linalg.det(refits[:, :2, :2]) > DEPENDENT  # a resample can miss a rare value altogether
        self._covariances = np.vstack([[np.cov(columns.T, bias=True)], refits[usable]])

    def table(self, correlation: float) -> tuple[Matrix, Vector]:
        """Return X and y."""
        X = self.columns[:, :2] @ _mixer(correlation)
        return X, X @ self.truth + self.columns[:, 2]

    def fits(self, correlation: float, penalty: float) -> tuple[Matrix, Vector, Matrix]:
        """Return the valley's curvature, its minimum, and the weights of every bootstrap refit."""
        mixer = _mixer(correlation)
        features = mixer.T @ self._covariances[:, :2, :2] @ mixer
        with_y = features @ self.truth + self._covariances[:, 2, :2] @ mixer
        curvatures = features + penalty * np.eye(2)
        weights: Any = np.linalg.solve(curvatures, with_y[..., None])[..., 0]
        return curvatures[0], weights[0], weights[1:]


def _whitened(columns: Matrix) -> Matrix:
    """Return two columns with mean 0, deviation 1 and no correlation, as near these as can be."""
    left, _, right = np.linalg.svd(columns - columns.mean(axis=0), full_matrices=False)
    return np.sqrt(len(columns)) * left @ right


@dataclass(frozen=True)
class Source:
    """Where samples come from: a made-up world whose weights are known, or the rows of a table."""

    truth: Vector
    noise: float
    m: int
    correlation: float | None = None
    data: Data | None = None
    columns: Matrix | None = None

    def sample(self, count: int) -> Sample:
        """Return fresh made-up rows. For a table, return it whole first, and then rows drawn from it."""
        rng = np.random.default_rng(count)
        if self.columns is None:
            columns = np.column_stack([_whitened(rng.normal(size=(ROWS, 2))), rng.normal(0, NOISE, ROWS)])
            return Sample(columns, self.truth, count)
        while count:
            columns = self.columns[rng.integers(self.m, size=self.m)]
            if np.linalg.det(np.cov(columns[:, :2].T)) > DEPENDENT:
                return Sample(columns, self.truth, count)
        return Sample(self.columns, self.truth, count)


def source(X: Any, y: Any) -> Source:
    """Return the made-up world, or a table with its two features standardised and its fit as the truth."""
    if X is None and y is None:
        return Source(TRUE_W, NOISE, ROWS)
    data = load(X, y, 2, 2)
    m = len(data.y)
    if not FEWEST_ROWS <= m <= MOST_ROWS:
        raise ValueError(
            f"This explorer resamples {FEWEST_ROWS} to {MOST_ROWS:,} rows, but it was given {m:,}."
        )
    if not data.best_cost:
        raise ValueError(
            "The features give y exactly, so every refit would be the same. Use data with some noise."
        )
    std = data.X.std(axis=0)
    Z = (data.X - data.X.mean(axis=0)) / std
    parts, truth = Z @ [[1, 1], [1, -1]], data.w * std
    shared, apart = parts.var(axis=0)
    noise = data.y - data.y.mean() - Z @ truth
    columns = np.column_stack([parts / parts.std(axis=0), noise])
    correlation = float(np.clip((shared - apart) / (shared + apart), -1 + DEPENDENT, 1 - DEPENDENT))
    felt = (columns[:, :2] * noise[:, None]).std(axis=0).max()  # rows far out count for more in a fit
    return Source(truth, float(felt), m, correlation, data, columns)
