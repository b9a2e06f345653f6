"""The formulas of lesson 14: when is a coefficient a causal effect?"""

import numpy as np

from .arguments import Vector, guarded
from .arguments.guards import solvable, varying_columns
from .arguments.kinds import Coefficients, Feature, Features, PerRow, Position, RowNumbers
from .arguments.selection_guards import column_among_others, shuffles_of_the_rows
from .regression import fit_line, normal_equation, predict


@guarded(varying_columns)
def omitted_bias(X: Features, w: Coefficients) -> float:
    """Return how much column 0's coefficient rises when the others are left out. w is from the full fit."""
    bias = 0.0
    for j in range(1, len(w)):
        delta, _ = fit_line(X[:, 0], X[:, j])
        bias += w[j] * delta
    return bias


@guarded(column_among_others, solvable)
def partial_regression(X: Features, y: PerRow, j: Position) -> tuple[Vector, Vector, float]:
    """Return the residuals of column j and of y, given the other columns, and the slope between them."""
    others = np.delete(X, j, axis=1)
    x_left = X[:, j] - predict(others, *normal_equation(others, X[:, j]))
    y_left = y - predict(others, *normal_equation(others, y))
    return x_left, y_left, fit_line(x_left, y_left)[0]


@guarded(varying_columns, shuffles_of_the_rows)
def lottery_slopes(x: Feature, y: PerRow, effect: float, orders: RowNumbers) -> Vector:
    """Return the slope of price on spending in one experiment per row of `orders`."""
    untouched = y - effect * x
    slopes = []
    for order in orders:
        slope, _ = fit_line(x[order], untouched + effect * x[order])
        slopes.append(slope)
    return np.array(slopes)
