"""The known mistakes in lesson 01."""

from typing import Any

import numpy as np

from course_lib.arguments import Vector
from course_lib.checker.mistakes import like
from course_lib.content.common import mistakes as slips

# predict_line


@like(slips.no_intercept)
def line_without_b(x: Vector, w: float, b: float) -> Any:
    return w * x


def no_slope(x: Vector, w: float, b: float) -> Any:
    """The slope is missing: every prediction rises by 1 per unit of x."""
    return x + b


def slope_and_intercept_swapped(x: Vector, w: float, b: float) -> Any:
    """w and b have changed places. The slope is the one that multiplies x."""
    return b * x + w


def intercept_inside_brackets(x: Vector, w: float, b: float) -> Any:
    """b is multiplied by the slope too. Which comes first?"""
    return w * (x + b)


def intercept_subtracted(x: Vector, w: float, b: float) -> Any:
    """The intercept is subtracted. A larger b should lift the line."""
    return w * x - b


def predictions_added_up(x: Vector, w: float, b: float) -> Any:
    """The predictions are added together. Each house needs its own."""
    return (w * x + b).sum()


@like(slips.first_row_only)
def first_house_as_a_number(x: Vector, w: float, b: float) -> Any:
    return w * x[0] + b


@like(slips.first_row_only)
def first_house_as_an_array(x: Vector, w: float, b: float) -> Any:
    return w * x[:1] + b


def last_prediction_only(x: Vector, w: float, b: float) -> Any:
    """Only the last prediction is kept. Collect one for every house."""
    return w * x[-1] + b


PREDICT_LINE = [
    line_without_b,
    no_slope,
    slope_and_intercept_swapped,
    intercept_inside_brackets,
    intercept_subtracted,
    predictions_added_up,
    first_house_as_a_number,
    first_house_as_an_array,
    last_prediction_only,
]


# fit_line


def not_centred(x: Vector, y: Vector) -> Any:
    """x and y are not centred in the slope. Subtract each one's mean first."""
    w = (x * y).sum() / (x**2).sum()
    return w, y.mean() - w * x.mean()


@like(not_centred)
def bottom_not_centred(x: Vector, y: Vector) -> Any:
    dx, dy = x - x.mean(), y - y.mean()
    w = (dx * dy).sum() / (x**2).sum()
    return w, y.mean() - w * x.mean()


@like(not_centred)
def top_not_centred(x: Vector, y: Vector) -> Any:
    dx = x - x.mean()
    w = (x * y).sum() / (dx**2).sum()
    return w, y.mean() - w * x.mean()


def divided_by_spread_of_y(x: Vector, y: Vector) -> Any:
    """The slope is divided by the spread of y. It should be the spread of x."""
    dx, dy = x - x.mean(), y - y.mean()
    w = (dx * dy).sum() / (dy**2).sum()
    return w, y.mean() - w * x.mean()


def divided_by_deviation(x: Vector, y: Vector) -> Any:
    """The slope is divided by the standard deviation. The formula has squares, with no root."""
    dx, dy = x - x.mean(), y - y.mean()
    w = (dx * dy).mean() / x.std()
    return w, y.mean() - w * x.mean()


def cov_and_var_mixed(x: Vector, y: Vector) -> Any:
    """The slope's top divides by m − 1 and its bottom by m. np.cov and np.var differ in this."""
    w = np.cov(x, y)[0, 1] / np.var(x)
    return w, y.mean() - w * x.mean()


def sum_and_mean_mixed(x: Vector, y: Vector) -> Any:
    """One half of the slope is a sum and the other a mean. They must be of one kind."""
    dx, dy = x - x.mean(), y - y.mean()
    w = (dx * dy).sum() / (dx**2).mean()
    return w, y.mean() - w * x.mean()


@like(sum_and_mean_mixed)
def mean_over_sum(x: Vector, y: Vector) -> Any:
    dx, dy = x - x.mean(), y - y.mean()
    w = (dx * dy).mean() / (dx**2).sum()
    return w, y.mean() - w * x.mean()


def centred_opposite_ways(x: Vector, y: Vector) -> Any:
    """The slope has the wrong sign. Centre x and y the same way round."""
    dx, dy = x - x.mean(), y.mean() - y
    w = (dx * dy).sum() / (dx**2).sum()
    return w, y.mean() - w * x.mean()


def slope_upside_down(x: Vector, y: Vector) -> Any:
    """The slope's fraction is upside down."""
    dx, dy = x - x.mean(), y - y.mean()
    w = (dx**2).sum() / (dx * dy).sum()
    return w, y.mean() - w * x.mean()


def misses_point_of_means(x: Vector, y: Vector) -> Any:
    """The line must pass through the point of means. Solve ȳ = w·x̄ + b for b again."""
    dx, dy = x - x.mean(), y - y.mean()
    w = (dx * dy).sum() / (dx**2).sum()
    return w, y.mean() + w * x.mean()


@like(misses_point_of_means)
def means_swapped(x: Vector, y: Vector) -> Any:
    dx, dy = x - x.mean(), y - y.mean()
    w = (dx * dy).sum() / (dx**2).sum()
    return w, x.mean() - w * y.mean()


@like(misses_point_of_means)
def intercept_without_slope(x: Vector, y: Vector) -> Any:
    dx, dy = x - x.mean(), y - y.mean()
    w = (dx * dy).sum() / (dx**2).sum()
    return w, y.mean() - x.mean()


@like(misses_point_of_means)
def intercept_is_mean_of_y(x: Vector, y: Vector) -> Any:
    dx, dy = x - x.mean(), y - y.mean()
    w = (dx * dy).sum() / (dx**2).sum()
    return w, y.mean()


def summed_before_multiplying(x: Vector, y: Vector) -> Any:
    """The slope is zero. Distances from a mean add up to zero, so multiply before you sum."""
    dx, dy = x - x.mean(), y - y.mean()
    w = dx.sum() * dy.sum() / (dx**2).sum()
    return w, y.mean() - w * x.mean()


def divided_inside_the_sum(x: Vector, y: Vector) -> Any:
    """The division is inside the sum. Add up the top and the bottom separately, then divide."""
    dx, dy = x - x.mean(), y - y.mean()
    w = (dy / dx).sum()
    return w, y.mean() - w * x.mean()


@like(divided_inside_the_sum)
def ratios_of_products(x: Vector, y: Vector) -> Any:
    dx, dy = x - x.mean(), y - y.mean()
    w = (dx * dy / dx**2).sum()
    return w, y.mean() - w * x.mean()


FIT_LINE = [
    not_centred,
    bottom_not_centred,
    top_not_centred,
    divided_by_spread_of_y,
    divided_by_deviation,
    cov_and_var_mixed,
    sum_and_mean_mixed,
    mean_over_sum,
    centred_opposite_ways,
    slope_upside_down,
    misses_point_of_means,
    means_swapped,
    intercept_without_slope,
    intercept_is_mean_of_y,
    summed_before_multiplying,
    divided_inside_the_sum,
    ratios_of_products,
]


# baseline_cost


@like(slips.SQUARE_OF_SUM)
def square_outside_the_sum(y: Vector) -> Any:
    error = y.mean() - y
    return np.sum(error) ** 2 / (2 * len(y))


@like(slips.ABSOLUTE_ERRORS)
def absolute_baseline_errors(y: Vector) -> Any:
    error = y.mean() - y
    return np.sum(abs(error)) / (2 * len(y))


BASELINE_COST = [absolute_baseline_errors]
