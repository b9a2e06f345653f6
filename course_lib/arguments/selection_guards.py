"""Guards for the formulas that simulate samples, or that choose among features."""

import numpy as np

from ..text.wording import counted, listed
from .arrays import Matrix, Rows, Vector
from .guards import WORST_CONDITION, Labels, enough_rows, few_enough_columns, varying_columns
from .rounding import is_constant

STANDARD_ENOUGH = 1e-6  # how far a standardised column's mean may be from 0, and its deviation from 1


def standardised(X: Matrix, labels: Labels) -> None:
    """Refuse columns whose curvature is not 1, or whose mean is not 0."""
    off = np.maximum(np.abs(X.mean(axis=0)), np.abs(X.std(axis=0) - 1)) > STANDARD_ENOUGH
    if off.any():
        named = listed([labels[j] for j in np.flatnonzero(off).tolist()], "column")
        raise ValueError(f"X is not standardised: look at {named}. Use standardize(X) first.")


def comparable_spreads(X: Matrix, labels: Labels) -> None:
    """Refuse a column so narrow beside another that a solver would take it for rounding."""
    spreads = np.ptp(X, axis=0)
    lost = ~is_constant(X) & (spreads * WORST_CONDITION < spreads.max())
    if lost.any():
        named = listed([labels[j] for j in np.flatnonzero(lost).tolist()], "column")
        raise ValueError(
            f"Compared with the column that varies most, the spread of {named} would be lost in rounding. "
            "Standardise first."
        )


def folds_to_scale(X: Matrix, labels: Labels, folds: int) -> None:
    """Refuse folds that leave the other rows with a column that cannot be standardised."""
    if not 2 <= folds <= len(X):
        raise ValueError("folds must be between 2 and the number of rows.")
    varying_columns(X, labels)
    for fold in range(folds):
        try:
            varying_columns(X[np.arange(len(X)) % folds != fold], labels)
        except ValueError as refusal:
            raise ValueError(f"With fold {fold} held out: {refusal}") from None


def enough_to_select(X: Matrix, labels: Labels, count: int) -> None:
    """Refuse to choose more columns than there are, or than the rows can determine."""
    if count > X.shape[1]:
        raise ValueError(f"count is {count:,}, but X has only {counted(X.shape[1], 'column')}.")
    enough_rows(len(X), count + 1)
    few_enough_columns(X)
    varying_columns(X, labels)


def column_among_others(X: Matrix, j: int) -> None:
    """Refuse a j that is no column, or that leaves no others to hold fixed."""
    if X.shape[1] < 2:
        raise ValueError("X needs at least two columns: one to study, and another to hold fixed.")
    if j >= X.shape[1]:
        raise ValueError(f"j is {j:,}, but the columns of X are numbered from 0 to {X.shape[1] - 1:,}.")


def shuffles_of_the_rows(x: Vector, orders: Rows) -> None:
    """Refuse orders that do not deal every value out exactly once."""
    if orders.shape[1] != len(x) or (np.sort(orders, axis=1) != np.arange(len(x))).any():
        raise ValueError(f"Each row of orders must hold the row numbers 0 to {len(x) - 1:,}, once each.")
