"""Lesson 01: a line, its cost, and the best line."""

import numpy as np

import course_lib as cl
from course_lib.arguments import Vector
from course_lib.authoring import Exercise, Item, Mistake
from course_lib.authoring.mistakes import after
from course_lib.content.common import drawings, families
from course_lib.content.common import mistakes as shared
from course_lib.content.common.cases import LINES
from course_lib.content.common.other_answers import cost_by_loops, least_squares
from course_lib.regression import fit_line


def predict_line(x: Vector, w: float, b: float) -> Vector:
    """Return the line's prediction for each value in the array x."""
    return w * x + b


def line_cost(x: Vector, y: Vector, w: float, b: float) -> float:
    """Return J, half the mean squared error of the line with slope w and intercept b."""
    error = w * x + b - y
    return np.mean(error**2) / 2


def baseline_cost(y: Vector) -> float:
    """Return the cost J of predicting the mean of y for every house."""
    error = y.mean() - y
    return np.sum(error**2) / (2 * len(y))


ITEMS: dict[str, Item] = {
    "predict_line": Exercise(
        reference=predict_line,
        cases=LINES,
        why="numpy applies the slope and the intercept to every entry of x, so no loop is needed.",
        hints=[
            "Arithmetic on an array acts on each of its entries.",
            "Take the calculation for one house, and put x, w and b where its numbers were.",
        ],
        draw=drawings.line,
        mistakes=[
            shared.NO_INTERCEPT.by((" + b", "")),
            Mistake(
                "no_slope",
                "The slope is missing: every prediction rises by 1 per unit of x.",
                edit=("w * x", "x"),
                report="left the slope out of the predictions",
            ),
            Mistake(
                "slope_and_intercept_swapped",
                "w and b have changed places. The slope is the one that multiplies x.",
                edit=("w * x + b", "b * x + w"),
                report="swapped the slope and the intercept",
            ),
            Mistake(
                "intercept_inside_brackets",
                "b is multiplied by the slope too. Should you multiply first, or add first?",
                edit=("w * x + b", "w * (x + b)"),
                report="multiplied the intercept by the slope",
            ),
            shared.INTERCEPT_SUBTRACTED.by(("+ b", "- b")),
            Mistake(
                "predictions_added_up",
                "The predictions are added together. Each house needs its own.",
                edit=("w * x + b", "(w * x + b).sum()"),
                report="added the predictions together",
            ),
            shared.FIRST_ROW_ONLY.by(("* x", "* x[0]"), ("* x", "* x[:1]")),
            Mistake(
                "last_prediction_only",
                "Only the last prediction is kept. Collect one for every house.",
                edit=("* x", "* x[-1]"),
                report="kept only the last prediction",
            ),
        ],
        other_answers=[lambda x, w, b: [b + v * w for v in x], lambda x, w, b: np.polyval([w, b], x)],
    ),
    "line_cost": Exercise(
        reference=line_cost,
        cases=LINES,
        why="Each error is squared before the mean is taken, so none can cancel another.",
        hints=[
            (
                "Follow the worked example. Calculate the predictions, then the errors, and then their "
                "squares. Take half of the mean."
            ),
            "** 2 squares every entry of an array, and np.mean averages one.",
        ],
        one_entry_is_a_number=True,
        mistakes=[
            *after(
                ("np.mean(error**2) / 2", families.HALF_THE_MEAN_SQUARE), families.in_a_cost(families.LINE)
            ),
        ],
        other_answers=[
            lambda x, y, w, b: cost_by_loops(x[:, None], y, [w], b),
            lambda x, y, w, b: cl.cost(x, y, w, b),
        ],
    ),
    "fit_line": Exercise(
        reference=fit_line,
        cases=LINES,
        parts=("w", "b"),
        why=(
            "The slope is calculated from the deviations. The intercept then makes the line pass "
            "through the point of means."
        ),
        hints=[
            "Start with two arrays: x minus its mean, and y minus its mean.",
            "The slope is one sum divided by another. Multiply entry by entry before you sum.",
            "Work out w first, because b needs it. Return both, as (w, b).",
        ],
        one_entry_is_a_number=True,
        draw=drawings.fitted_line,
        mistakes=[
            Mistake(
                "not_centred",
                "The slope must use the deviations of x and y. Subtract the mean from each of them first.",
                edit=[
                    ("(dx * dy).sum() / (dx**2).sum()", "(x * y).sum() / (x**2).sum()"),
                    ("dx**2", "x**2"),
                    {"dx, dy = x - x.mean(), y - y.mean()": "dx = x - x.mean()", "dx * dy": "x * y"},
                ],
                report="did not subtract the mean",
            ),
            Mistake(
                "divided_by_spread_of_y",
                "The bottom of the slope's fraction uses the deviations of y. It should use those of x.",
                edit=("dx**2", "dy**2"),
                report="divided by the spread of y, not of x",
            ),
            Mistake(
                "divided_by_deviation",
                "The slope is divided by the standard deviation. The formula has squares, with no root.",
                edit=("(dx * dy).sum() / (dx**2).sum()", "(dx * dy).mean() / x.std()"),
                report="divided by the standard deviation, not the variance",
            ),
            Mistake(
                "cov_and_var_mixed",
                "The top of your fraction is divided by m − 1, and the bottom by m. np.cov divides by m "
                "− 1, but np.var divides by m.",
                edit=("(dx * dy).sum() / (dx**2).sum()", "np.cov(x, y)[0, 1] / np.var(x)"),
                report="divided the slope's top by m − 1 and its bottom by m",
            ),
            shared.SUM_AND_MEAN_MIXED.by(
                ("(dx**2).sum", "(dx**2).mean"), ("(dx * dy).sum", "(dx * dy).mean")
            ),
            Mistake(
                "centred_opposite_ways",
                "The slope has the wrong sign. For both x and y, a deviation is the value minus its mean.",
                edit=(" - y.mean()", ".mean() - y"),
                report="centred x and y opposite ways round",
            ),
            Mistake(
                "slope_upside_down",
                "The slope's fraction is upside down.",
                edit=("(dx * dy).sum() / (dx**2).sum()", "(dx**2).sum() / (dx * dy).sum()"),
                report="had the slope's fraction upside down",
            ),
            Mistake(
                "misses_point_of_means",
                "The line must pass through the point of means. Solve ȳ = w·x̄ + b for b again.",
                edit=[
                    ("- w * x.mean()", "+ w * x.mean()"),
                    ("y.mean() - w * x.mean()", "x.mean() - w * y.mean()"),
                    ("w * x.mean()", "x.mean()"),
                    (" - w * x.mean()", ""),
                ],
                report="drew a line that misses the point of means",
            ),
            Mistake(
                "summed_before_multiplying",
                "The slope is zero, because deviations always add up to zero. Multiply the pairs before "
                "you add.",
                edit=("(dx * dy)", "dx.sum() * dy"),
                report="summed before they multiplied",
            ),
            Mistake(
                "divided_inside_the_sum",
                "The division is inside the sum. Add up the top and the bottom separately, then divide.",
                edit=[
                    ("(dx * dy).sum() / (dx**2).sum()", "(dy / dx).sum()"),
                    ("(dx * dy).sum() / (dx**2).sum()", "(dx * dy / dx**2).sum()"),
                ],
                report="divided inside the sum",
            ),
        ],
        other_answers=[
            lambda x, y: np.polyfit(x, y, 1),
            lambda x, y: list(least_squares(x[:, None], y))[::-1],
        ],
    ),
    "baseline_cost": Exercise(
        reference=baseline_cost,
        cases=LINES,
        why="The square was outside the sum, so the errors cancelled to zero before anything was squared.",
        hints=[
            "What do the baseline's errors add up to, if you keep their signs?",
            "Look at which brackets the ** 2 follows.",
        ],
        planted=("np.sum(error**2)", "np.sum(error) ** 2"),
        mistakes=[
            shared.ABSOLUTE_NOT_SQUARED.by(("error**2", "abs(error)")),
            *families.in_the_divisor_of_a_cost(families.LINE),
        ],
        other_answers=[lambda y: np.var(y) / 2, lambda y: (np.mean(y**2) - np.mean(y) ** 2) / 2],
    ),
}
