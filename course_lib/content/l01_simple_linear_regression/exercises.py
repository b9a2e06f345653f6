"""Lesson 01: a line, its cost, and the best line."""

import numpy as np

from course_lib.arguments import Vector
from course_lib.checker.kinds import Exercise, Item, Question
from course_lib.content.common import cost_mistakes as costs
from course_lib.content.common import drawings
from course_lib.content.common import mistakes as slips
from course_lib.content.common.cases import LINES
from course_lib.regression import cost, fit_line

from . import mistakes as wrong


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
    "extra_size": Question(
        answer=30,
        why=(
            "Only the slope matters to a difference: 150 × 0.2 = 30. "
            "Both houses get the same b, so it cancels."
        ),
        replies={
            80: "You added b. Both predictions contain it, so it drops out of their difference.",
            150: "That is the rise for a whole unit of x, which is 1,000 square feet. These differ by 0.2.",
            30_000: "Right in dollars. The question asks for thousands of dollars, the units of y.",
        },
        hints=[
            "Write out both predictions, and subtract.",
            "What is left is the slope times the change in x.",
        ],
    ),
    "predict_line": Exercise(
        reference=predict_line,
        cases=LINES,
        why="numpy applies the slope and the intercept to every entry of x, so no loop is needed.",
        hints=[
            "Arithmetic on an array acts on each of its entries.",
            "Take the calculation for one house, and put x, w and b where its numbers were.",
        ],
        mistakes=wrong.PREDICT_LINE,
        draw=drawings.line,
    ),
    "signed_errors": Question(
        answer="b",
        why=(
            "The misses above the mean and below it cancel exactly, however large they are. By this score "
            "the lazy model would be perfect, so signed errors cannot be averaged."
        ),
        replies={
            "a": "The errors are large, but they have signs. What happens when you add +100 and −100?",
            "c": "A negative average would mean that the line is too low on the whole. It sits at the mean.",
        },
        hints=[
            "Try three prices, such as 1, 2 and 6, and predict their mean.",
            "Add those three errors, signs and all.",
        ],
    ),
    "line_cost": Exercise(
        reference=line_cost,
        cases=LINES,
        why="Each error is squared before the mean is taken, so none can cancel another.",
        hints=[
            "Go in the order of the worked example: predictions, errors, squares, mean, half.",
            "** 2 squares every entry of an array, and np.mean averages one.",
        ],
        factors=slips.on_a_line(slips.COST_FACTORS),
        mistakes=costs.COST,
        template=cost,
        one_entry_is_a_number=True,
    ),
    "fit_line": Exercise(
        reference=fit_line,
        cases=LINES,
        parts=("w", "b"),
        why="The slope comes from the centred data, and b then moves the line onto the point of means.",
        hints=[
            "Start with two arrays: x minus its mean, and y minus its mean.",
            "The slope is one sum divided by another. Multiply entry by entry before you sum.",
            "Work out w first, because b needs it. Return both, as (w, b).",
        ],
        mistakes=wrong.FIT_LINE,
        one_entry_is_a_number=True,
        draw=drawings.fitted_line,
    ),
    "dearer_houses": Question(
        answer="a",
        why=(
            "The mean price rises with every price, so no distance from the mean changes, and nor does "
            "the slope. The whole line moves up by the tax."
        ),
        replies={
            "b": "The slope is built from distances from the means. Does the tax change any of those?",
            "c": "A steeper line would add more to large houses than to small ones. Does the tax?",
        },
        hints=[
            "Picture every dot moving up by the same amount.",
            "Which of the two formulas uses the mean price itself, and which only distances from it?",
        ],
    ),
    "same_line": Question(
        answer="c",
        why=(
            "Three numbers cannot describe a table. Only set I is a line with noise. Set II is a curve. "
            "In set III one stray point tilts the line away from all the others, and in set IV a single "
            "point decides the slope."
        ),
        replies={
            "a": "The fit sees the data only through a few sums. Could different points have the same sums?",
            "b": "The formula returns a line for any data at all. It never asks whether a line is suitable.",
        },
        hints=[
            "What does fit_line do if the points lie on a curve?",
            "It uses two means and two sums, and no more.",
        ],
    ),
    "baseline_cost": Exercise(
        reference=baseline_cost,
        cases=LINES,
        planted=wrong.square_outside_the_sum,
        why="The square was outside the sum, so the errors cancelled to zero before anything was squared.",
        hints=["What do the baseline's signed errors add up to?", "Look at which brackets the ** 2 follows."],
        factors=slips.on_a_line(slips.COST_FACTORS),
        mistakes=wrong.BASELINE_COST,
    ),
}
