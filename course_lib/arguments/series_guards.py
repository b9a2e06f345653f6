"""Guards for the formulas of a series in time."""

from typing import Annotated, TypeAlias

from .arrays import Matrix, Vector
from .guards import Labels, solvable
from .kinds import number_that_is
from .rounding import is_constant

Persistence: TypeAlias = Annotated[float, number_that_is("from −1 to 1", lambda rho: abs(rho) <= 1)]


def varying_series(series: Vector) -> None:
    """Refuse a series that is always at its mean."""
    if is_constant(series):
        raise ValueError("The series has the same value in every row, so it has no autocorrelation.")


def some_residuals(residuals: Vector) -> None:
    """Refuse residuals that have no neighbours, or an RSS of zero."""
    if len(residuals) < 2 or not residuals.any():
        raise ValueError("The Durbin–Watson statistic needs at least two residuals, and not all zero.")


def lag_within_series(series: Vector, lag: int) -> None:
    """Refuse a lag that leaves no pair of values."""
    if lag >= len(series):
        raise ValueError(f"A lag of {lag} needs more than {lag} values, but the series has {len(series)}.")


def lags_within_series(series: Vector, lags: int) -> None:
    """Refuse so many lags that no row has them all."""
    lag_within_series(series, lags)


def every_past_fits(X: Matrix, labels: Labels, first: int) -> None:
    """Refuse a first training set that leaves nothing to forecast, or that has no single best fit."""
    if first >= len(X):
        raise ValueError(f"first is {first}, but there are only {len(X)} rows, so none is left to forecast.")
    try:
        solvable(X[:first], labels)
    except ValueError as error:
        raise ValueError(f"The first {first} rows cannot be fitted on their own. {error}") from None
