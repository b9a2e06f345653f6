"""The known mistakes in lesson 14."""

from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Rows, Vector
from course_lib.causes import omitted_bias, partial_regression
from course_lib.checker.mistakes import like
from course_lib.regression import fit_line, normal_equation, predict

# omitted_bias


def slope_backwards(X: Matrix, w: Vector) -> float:
    """δ is fitted the wrong way round. It is how much of the missing column comes with one of column 0."""
    return sum(w[j] * fit_line(X[:, j], X[:, 0])[0] for j in range(1, len(w)))


def lone_weight_not_bias(X: Matrix, w: Vector) -> float:
    """That is the whole weight that column 0 gets alone. The bias is only the part that it borrows."""
    return w[0] + omitted_bias(X, w)


def only_one_missing_column(X: Matrix, w: Vector) -> float:
    """Only one of the missing columns counts. Each of them lends something to column 0."""
    return omitted_bias(X[:, :2], w[:2])


@like(only_one_missing_column)
def only_the_last_column(X: Matrix, w: Vector) -> float:
    return omitted_bias(X[:, [0, -1]], w[[0, -1]])


def correlation_for_slope(X: Matrix, w: Vector) -> float:
    """You used correlations, which have no units. δ is a slope."""
    return float(np.atleast_2d(np.corrcoef(X.T))[0, 1:] @ w[1:])


def wrong_weight_lent(X: Matrix, w: Vector) -> float:
    """Each δ is multiplied by column 0's weight. Whose effect is being borrowed?"""
    return omitted_bias(X, np.full(len(w), w[0]))


# forge_prices


def true_effect_not_cancelled(x: Vector, hidden: Vector, effect: float, apparent: float) -> Vector:
    """Your bias equals `apparent`. But the lone slope is the true effect plus the bias."""
    delta, _ = fit_line(x, hidden)
    return effect * x + apparent / delta * hidden


def delta_ignored(x: Vector, hidden: Vector, effect: float, apparent: float) -> Vector:
    """The hidden column's weight is the bias that you want. But only δ times that weight reaches x."""
    return effect * x + (apparent - effect) * hidden


def multiplied_by_delta(x: Vector, hidden: Vector, effect: float, apparent: float) -> Vector:
    """You multiplied by δ. The fit will do that for you, so allow for it."""
    delta, _ = fit_line(x, hidden)
    return effect * x + (apparent - effect) * delta * hidden


def bias_reversed(x: Vector, hidden: Vector, effect: float, apparent: float) -> Vector:
    """The bias has the right size, but pushes the slope away from `apparent`."""
    delta, _ = fit_line(x, hidden)
    return effect * x + (effect - apparent) / delta * hidden


def delta_backwards(x: Vector, hidden: Vector, effect: float, apparent: float) -> Vector:
    """δ is fitted the wrong way round. It is the slope of the hidden column against x."""
    delta, _ = fit_line(hidden, x)
    return effect * x + (apparent - effect) / delta * hidden


def nothing_hidden(x: Vector, hidden: Vector, effect: float, apparent: float) -> Vector:
    """The lone slope is right, but it is now the true effect too. The hidden column must do the lying."""
    return apparent * x


# partial_regression


def y_left_whole(X: Matrix, y: Vector, j: int) -> Any:
    """The slope is right, but y still holds what the other columns predict, which would blur the plot."""
    x_left, _, slope = partial_regression(X, y, j)
    return x_left, y, slope


def x_left_whole(X: Matrix, y: Vector, j: int) -> Any:
    """Only y has the other columns taken out. Column j needs the same treatment."""
    _, y_left, _ = partial_regression(X, y, j)
    return X[:, j], y_left, fit_line(X[:, j], y_left)[0]


def errors_for_leftovers(X: Matrix, y: Vector, j: int) -> Any:
    """The slope is right, but both leftovers are upside down. A leftover is actual minus predicted."""
    x_left, y_left, slope = partial_regression(X, y, j)
    return -x_left, -y_left, slope


def own_column_taken_out(X: Matrix, y: Vector, j: int) -> Any:
    """y is predicted from every column, j included, so nothing is left for j to explain."""
    x_left, _, _ = partial_regression(X, y, j)
    return x_left, y - predict(X, *normal_equation(X, y)), 0.0


def predictions_for_leftovers(X: Matrix, y: Vector, j: int) -> Any:
    """These are the parts that the other columns predict. You want what remains."""
    x_left, y_left, _ = partial_regression(X, y, j)
    return X[:, j] - x_left, y - y_left, fit_line(X[:, j] - x_left, y - y_left)[0]


def leftovers_swapped(X: Matrix, y: Vector, j: int) -> Any:
    """The leftovers are right, but the line is fitted sideways. The feature comes first in fit_line."""
    x_left, y_left, _ = partial_regression(X, y, j)
    return x_left, y_left, fit_line(y_left, x_left)[0]


# lottery_slopes


def prices_unchanged(x: Vector, y: Vector, effect: float, orders: Rows) -> Vector:
    """That is lesson 12's shuffle, with the old prices. Here the money is spent, and prices respond."""
    return np.array([fit_line(x[order], y)[0] for order in orders])


def old_spending_kept(x: Vector, y: Vector, effect: float, orders: Rows) -> Vector:
    """Each house gets its new budget on top of its old one. The new one replaces it."""
    return np.array([fit_line(x[order], y + effect * x[order])[0] for order in orders])


def houses_move_with_budgets(x: Vector, y: Vector, effect: float, orders: Rows) -> Vector:
    """Every slope is that of the records. Deal out only the budgets, and leave the houses where they are."""
    return np.array([fit_line(x[order], y[order])[0] for order in orders])


def fitted_to_old_spending(x: Vector, y: Vector, effect: float, orders: Rows) -> Vector:
    """The new prices are right, but they are fitted to what the owners had chosen to spend."""
    return np.array([fit_line(x, y + effect * (x[order] - x))[0] for order in orders])


def houses_all_alike(x: Vector, y: Vector, effect: float, orders: Rows) -> Vector:
    """Every slope is exactly the effect, so your houses differ only in spending. Keep the rest of y."""
    return np.full(len(orders), effect)


# The bug hunt


def no_control_group(gain: Vector, visited: Vector) -> float:
    return gain[visited == 1].mean()


def compared_with_everyone(gain: Vector, visited: Vector) -> float:
    """The winners are compared with all the houses, themselves included, which waters the effect down."""
    return gain[visited == 1].mean() - gain.mean()


def totals_compared(gain: Vector, visited: Vector) -> float:
    """You compared totals, but the two groups need not be the same size."""
    return gain[visited == 1].sum() - gain[visited == 0].sum()


def losers_alone(gain: Vector, visited: Vector) -> float:
    """That is what houses gain with no visit. It is one half of the comparison."""
    return gain[visited == 0].mean()
