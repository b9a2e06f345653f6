"""The formulas of lesson 14b, for rows that are equally spaced in time, with the oldest first.

In `forward_validate`, the last block may be shorter than `horizon`.
"""

import numpy as np

from .arguments import Matrix, Vector, guarded, validated
from .arguments.kinds import Count, Features, PerRow, Position, Samples
from .arguments.series_guards import (
    Persistence,
    every_past_fits,
    lag_within_series,
    lags_within_series,
    some_residuals,
    varying_series,
)
from .evaluation import rmse
from .regression import normal_equation, predict


@validated
def persistent_series(shocks: Samples, rho: Persistence) -> Matrix:
    """Return one AR(1) series for each row of shocks: each value is rho times the one before, plus its shock.

    A series starts at its first shock. With rho = 1 it is a random walk.
    """
    series = shocks.copy()
    for i in range(1, series.shape[1]):
        series[:, i] += rho * series[:, i - 1]
    return series


@guarded(varying_series, lag_within_series)
def autocorrelation(series: PerRow, lag: Position) -> float:
    """Return the autocorrelation of a series with its own values `lag` rows earlier."""
    distances = series - series.mean()
    later, earlier = distances[lag:], distances[: len(series) - lag]
    return np.sum(later * earlier) / np.sum(distances**2)


@guarded(some_residuals)
def durbin_watson(residuals: PerRow) -> float:
    """Return the sum of the squared changes from each residual to the next, divided by the RSS."""
    return np.sum(np.diff(residuals) ** 2) / np.sum(residuals**2)


@guarded(lags_within_series)
def lag_matrix(series: PerRow, lags: Count) -> Matrix:
    """Return the features for predicting series[lags:]. Column 0 holds lag 1, column 1 lag 2, and so on."""
    m = len(series)
    return np.column_stack([series[lags - lag : m - lag] for lag in range(1, lags + 1)])


@guarded(every_past_fits)
def forward_validate(X: Features, y: PerRow, first: Count, horizon: Count) -> Vector:
    """Return one RMSE for each block of `horizon` rows from row `first` on, fitting on all earlier rows."""
    scores = []
    for start in range(first, len(y), horizon):
        end = start + horizon
        w, b = normal_equation(X[:start], y[:start])
        scores.append(rmse(y[start:end], predict(X[start:end], w, b)))
    return np.array(scores)
