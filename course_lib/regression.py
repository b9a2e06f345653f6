"""The formulas of lessons 01 to 06.

X has shape (m, n), y has shape (m,), w has shape (n,), and b is a number.
`standardize` uses the standard deviation that divides by m.
The decorators check and convert the arguments and look after rounding, so that each body is its formula.
"""

# To the type checker, vector @ vector looks like an array, although it is a number.
# mypy: disable-error-code="return-value"

import numpy as np

from .arguments import Matrix, Vector, guarded, validated
from .arguments.equivalent_problems import on_narrowed_X, refined
from .arguments.guards import few_enough_rows_or_columns, solvable, varying_columns
from .arguments.kinds import (
    Coefficients,
    Feature,
    Features,
    LearningRate,
    PerFeature,
    PerRow,
    PositivePerFeature,
)


@guarded(varying_columns)
def fit_line(x: Feature, y: PerRow) -> tuple[float, float]:
    """Return the slope and intercept (w, b) of the least-squares line."""
    dx, dy = x - x.mean(), y - y.mean()
    w = (dx * dy).sum() / (dx**2).sum()
    return w, y.mean() - w * x.mean()


@guarded(by_name=True)
def predict(X: Features, w: Coefficients, b: float) -> Vector:
    """Return ŷ = Xw + b: one prediction per row of X."""
    return X @ w + b


@guarded(by_name=True)
def cost(X: Features, y: PerRow, w: Coefficients, b: float) -> float:
    """Return J = Σe² / (2m), where e = ŷ − y."""
    error = predict(X, w, b) - y
    return error @ error / (2 * len(y))


@validated
def gradient(X: Features, y: PerRow, w: Coefficients, b: float) -> tuple[Vector, float]:
    """Return (dw, db), where ∂J/∂w = Xᵀe / m and ∂J/∂b is the mean error."""
    error = predict(X, w, b) - y
    return X.T @ error / len(y), error.mean()


@validated
def step(X: Features, y: PerRow, w: Coefficients, b: float, alpha: LearningRate) -> tuple[Vector, float]:
    """Return the new (w, b) after one step of gradient descent."""
    dw, db = gradient(X, y, w, b)
    return w - alpha * dw, b - alpha * db


@guarded(few_enough_rows_or_columns)
@on_narrowed_X
def max_stable_rate(X: Features) -> float:
    """Return the limit on α, from the curvatures λ of AᵀA/m: descent diverges at any rate above it."""
    A = np.column_stack([np.ones(len(X)), X])
    return 2 / np.linalg.eigvalsh(A.T @ A / len(X)).max()


@guarded(varying_columns)
def standardize(X: Features) -> tuple[Matrix, Vector, Vector]:
    """Return (Z, mean, std), where every column of Z has mean 0 and standard deviation 1."""
    mean, std = X.mean(axis=0), X.std(axis=0)
    return (X - mean) / std, mean, std


@validated
def unscale(w: Coefficients, b: float, mean: PerFeature, std: PositivePerFeature) -> tuple[Vector, float]:
    """Turn (w, b) fitted on standardised features into (w, b) for the original units."""
    w_raw = w / std
    return w_raw, b - w_raw @ mean


@validated
def design_matrix(X: Features) -> Matrix:
    """Return A: X with a column of ones in front."""
    return np.column_stack([np.ones(len(X)), X])


@guarded(solvable)
@refined
def normal_equation(X: Features, y: PerRow) -> tuple[Vector, float]:
    """Return the (w, b) with the least cost, by solving AᵀAθ = Aᵀy."""
    A = design_matrix(X)
    theta = np.linalg.solve(A.T @ A, A.T @ y)
    return theta[1:], theta[0]
