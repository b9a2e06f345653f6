"""Neighbouring residuals are alike in a time series, but also in a table that has only been sorted."""

from collections.abc import Collection, Hashable
from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Matrix, Vector

MOSTLY_IN_ORDER = 0.9  # of the steps from row to row. It is under 1 for rows that are sorted within groups
WEAK_CORRELATION = 0.25
MANY_TURNS = 0.6  # independent values change direction at 2/3 of the rows, and a random walk at 1/2
SMOOTH = 0.005  # a curve that leaves less than this share of the variance has explained the values
CENTRED = 1e-6  # a mean that is a smaller share of the mean square than this makes no difference
SMALLEST_GROUP = 5  # rows, on average


def neighbour_correlation(residuals: Vector) -> float:
    """Return the correlation of each residual with the next, or 0 if they are constant."""
    m, mean = len(residuals), residuals.mean()
    is_centred = mean**2 * m < CENTRED * (residuals @ residuals)  # as most are, which saves a copy
    centred = residuals if is_centred else residuals - mean
    earlier, later = centred[:-1], centred[1:]
    size = np.sqrt((earlier @ earlier) * (later @ later))
    return float(earlier @ later / size) if m > 2 and size > 0 else 0.0


def sorting_that_explains(
    residuals: Vector, table: pd.DataFrame, targets: Collection[Hashable], features: Collection[Hashable]
) -> Hashable | None:
    """Return a column by which the rows are sorted, if that alone makes neighbouring residuals alike.

    It does so if the residuals look independent once that column is allowed for. For the target, it is enough
    that the features do. A series that only ever rises is sorted too, but it passes neither test.
    """
    for name, column in table.items():
        if (rest := _without_groups(residuals, column)) is not None and _looks_independent(rest):
            return name
        if (curves := _curves_if_sorted(column, name in targets or name in features)) is None:
            continue
        rest = _without_curves(residuals, curves)
        if _looks_independent(rest) or (name in features and rest.var() < SMOOTH * residuals.var()):
            return name
        if name in targets:
            others = (_as_numbers(values) for each, values in table.items() if each in features)
            if all(_looks_independent(_without_curves(values, curves)) for values in others):
                return name
    return None


def _looks_independent(values: Vector) -> bool:
    changes = np.diff(values)
    turns = np.mean(changes[1:] * changes[:-1] < 0)
    return bool(turns > MANY_TURNS or neighbour_correlation(values) < WEAK_CORRELATION)


def _as_numbers(column: pd.Series) -> Vector:
    """Return a column's numbers, or else a number for each of its labels."""
    if column.dtype.kind in "fiub":
        return column.to_numpy(float, na_value=np.nan)
    return pd.factorize(column.astype(str))[0].astype(float)


def _without_groups(values: Vector, column: pd.Series) -> Vector | None:
    """Subtract each group's mean, if the rows with equal values of the column are all together."""
    labels = _as_numbers(column)
    starts = np.flatnonzero(np.diff(labels, prepend=np.nan))
    if not 1 < len(starts) <= len(values) / SMALLEST_GROUP or len(set(labels[starts])) < len(starts):
        return None
    sizes = np.diff(starts, append=len(values))
    return values - np.repeat(np.add.reduceat(values, starts) / sizes, sizes)


def _curves_if_sorted(column: pd.Series, in_model: bool) -> Matrix | None:
    """Return polynomials in a sorted column of numbers, and in its ranks, which suit a skewed column."""
    if column.dtype.kind not in "fiu":
        return None
    values = _as_numbers(column)
    known = np.isfinite(values)
    changes = np.diff(values[known])
    if not changes.any() or max(np.mean(changes >= 0), np.mean(changes <= 0)) < MOSTLY_IN_ORDER:
        return None
    if not in_model and (changes == 1).all():  # it only numbers the rows
        return None
    values = np.where(known, values, values[known].max())

    def polynomials(x: Any, degree: int) -> Matrix:
        return np.polynomial.legendre.legvander(2 * (x - x.min()) / np.ptp(x) - 1, degree)

    return np.hstack([polynomials(values, 3), polynomials(pd.Series(values).rank().to_numpy(float), 6)])


def _without_curves(values: Vector, curves: Matrix) -> Vector:
    return values - curves @ np.linalg.lstsq(curves, values, rcond=None)[0]
