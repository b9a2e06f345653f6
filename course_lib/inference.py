"""The formulas of lesson 12: could chance alone have done it?

All but `slope_intervals` are the classical formulas, for independent error terms of equal variance. The
parameter `spare` is the degrees of freedom, m − n − 1.
"""

import numpy as np

from .arguments import Vector, guarded, validated
from .arguments.equivalent_problems import on_centred_y
from .arguments.guards import solvable, spare_rows, varying_columns, varying_target
from .arguments.kinds import Count, Feature, Features, Numbers, PerFeature, PerRow, Samples
from .arguments.residual_guards import enough_to_test, no_row_alone, some_noise
from .likelihood import leverage
from .regression import design_matrix, normal_equation, predict
from .uncertainty import standard_errors


@guarded(solvable)
@on_centred_y
def rss(X: Features, y: PerRow) -> float:
    """Return the residual sum of squares, Σ(y − ŷ)², of the least-squares fit."""
    w, b = normal_equation(X, y)
    return np.sum((y - predict(X, w, b)) ** 2)


@guarded(solvable, spare_rows, some_noise)
def t_statistics(X: Features, y: PerRow) -> Vector:
    """Return the t statistic of each parameter in θ = (b, w), for the null hypothesis that it is zero."""
    w, b = normal_equation(X, y)
    return np.append(b, w) / standard_errors(X, y)


@validated
def p_values(t: Numbers, spare: Count) -> Vector:
    """Return each t's two-sided p-value: the area of Student's t distribution that is further from zero."""
    from scipy.special import stdtr  # slow to import, and the early lessons never need it

    return 2 * stdtr(spare, -np.abs(t))


@validated
def t_multiplier(spare: Count) -> float:
    """Return the critical value: 95% of Student's t distribution lies within that distance of zero."""
    from scipy.special import stdtrit

    return float(stdtrit(spare, 0.975))


@guarded(solvable, spare_rows, some_noise, enough_to_test)
def f_statistic(X: Features, y: PerRow, q: Count) -> float:
    """Return F, for the null hypothesis that the last q columns of X all have a true coefficient of 0."""
    m, n = X.shape
    full = rss(X, y)
    reduced = rss(X[:, :-q], y) if q < n else np.sum((y - y.mean()) ** 2)
    return ((reduced - full) / q) / (full / (m - n - 1))


@guarded(solvable, spare_rows, varying_target)
def adjusted_r_squared(X: Features, y: PerRow) -> float:
    """Return R², but with each sum of squares divided by its degrees of freedom."""
    m, n = X.shape
    return 1 - (rss(X, y) / (m - n - 1)) / (np.sum((y - y.mean()) ** 2) / (m - 1))


@guarded(solvable, spare_rows)
def prediction_interval(X: Features, y: PerRow, x_new: PerFeature) -> tuple[float, float]:
    """Return (low, high): the classical 95% interval for the y of one new row, whose features are x_new."""
    m, n = X.shape
    w, b = normal_equation(X, y)
    A, a = design_matrix(X), np.append(1, x_new)
    h = a @ np.linalg.solve(A.T @ A, a)
    noise_variance = rss(X, y) / (m - n - 1)
    margin = t_multiplier(m - n - 1) * np.sqrt(noise_variance * (1 + h))
    return x_new @ w + b - margin, x_new @ w + b + margin


@guarded(varying_columns, spare_rows, no_row_alone)
def slope_intervals(x: Feature, towns: Samples) -> dict[str, tuple[Vector, Vector]]:
    """Return the "classical" and "robust" 95% intervals (low, high) for the slope, in many samples at once.

    Each row of `towns` is one sample of y, at the same x.
    """
    dx, dy = x - x.mean(), towns - towns.mean(axis=1, keepdims=True)
    B = dx / (dx @ dx)  # a slope is B · y
    slopes = dy @ B
    residuals = dy - np.outer(slopes, dx)
    variances = {
        "classical": np.sum(residuals**2, axis=1) / (len(x) - 2) * np.sum(B**2),
        "robust": (residuals / (1 - leverage(dx))) ** 2 @ B**2,
    }
    margins = {kind: t_multiplier(len(x) - 2) * np.sqrt(variance) for kind, variance in variances.items()}
    return {kind: (slopes - margin, slopes + margin) for kind, margin in margins.items()}
