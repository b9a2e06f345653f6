"""Lesson 03: partial derivatives, the gradient, and checking it."""

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.kinds import Exercise, Item, Question
from course_lib.checker.mistakes import Mistake
from course_lib.content.common import mistakes as slips
from course_lib.content.common.cases import LINES, TABLES, adding
from course_lib.regression import cost, gradient

from . import mistakes as wrong


def partial_derivative(X: Matrix, y: Vector, w: Vector, b: float, j: int) -> float:
    """Return the partial derivative of J for the weight w[j]. As in numpy, j counts from 0."""
    error = X @ w + b - y
    return (error * X[:, j]).mean()


def numerical_gradient(X: Matrix, y: Vector, w: Vector, b: float, h: float) -> tuple[Vector, float]:
    """Return (dw, db) by central differences of size h, using only `cost`."""
    dw = np.zeros(len(w))
    for j in range(len(w)):
        nudge = np.zeros(len(w))
        nudge[j] = h
        dw[j] = (cost(X, y, w + nudge, b) - cost(X, y, w - nudge, b)) / (2 * h)
    db = (cost(X, y, w, b + h) - cost(X, y, w, b - h)) / (2 * h)
    return dw, db


def line_gradient(x: Vector, y: Vector, w: float, b: float) -> tuple[float, float]:
    """Return (dw, db) for a line."""
    error = w * x + b - y
    return (error * x).mean(), error.mean()


_NUDGES = [0.5, 0.25, 0.1, 0.2, 0.04]

ITEMS: dict[str, Item] = {
    "slope_minus_ten": Question(
        answer=-1,
        why="Change in J ≈ slope × change in w = −10 × 0.1. A negative slope means that raising w lowers J.",
        replies={
            1: "The size is right. A negative slope means that J falls when w rises.",
            -10: "That is the change per whole unit of w. This nudge is a tenth of a unit.",
            -100: (
                "You divided by the nudge. That turns a change into a slope, and here you need the reverse."
            ),
        },
        hints=[
            "A slope is the change in J per unit of w.",
            "Multiply the slope by the nudge, and keep the sign.",
        ],
    ),
    "slope_units": Question(
        answer="b",
        why=(
            "The errors are unchanged, and each is multiplied by an x that is 1,000 times larger. The "
            "line is no worse than before, and yet its slope is enormous."
        ),
        replies={
            "a": "The line and J are the same, but one unit of w is now a far bigger change to that line.",
            "c": "It is w that becomes 1,000 times smaller. So what does a nudge of one whole unit do now?",
        },
        hints=["Look at the formula: the mean of e times x.", "Which of e and x has changed?"],
    ),
    "partial_derivative": Exercise(
        reference=partial_derivative,
        cases=adding(j=[1, 0, 0, 2, 1]),
        why="Each row's error is weighted by that row's value of feature j, and then they are averaged.",
        hints=[
            "Start with the array of all m errors. It uses every weight, not only w[j].",
            "Feature j is a column of X. Multiply it by the errors, entry by entry, then average.",
        ],
        factors=slips.GRADIENT_FACTORS,
        mistakes=wrong.PARTIAL_DERIVATIVE,
    ),
    "gradient": Exercise(
        reference=gradient,
        cases=TABLES,
        parts=("dw", "db"),
        why="Row j of Xᵀ is feature j, so one product gives every weight's sum at once.",
        hints=[
            "Both results start from the same array of errors.",
            "Shapes: you have X as (m, n) and the errors as (m,), and you want (n,). X.T is (n, m).",
            "Divide that product by m. For db, the errors need no feature.",
        ],
        factors=slips.GRADIENT_FACTORS,
        mistakes=wrong.GRADIENT,
    ),
    "level_in_b": Question(
        answer="a",
        why=(
            "The slope for b is the mean error. Every line through the point of means has a mean error of "
            "zero, and only one of them is the best."
        ),
        replies={
            "b": "The best line needs both slopes to be zero. You know of only one.",
            "c": "It is the slope of J that is zero, not the parameter.",
        },
        hints=["Look at the formula for the slope for b.", "It is the mean of something."],
    ),
    "numerical_gradient": Exercise(
        reference=numerical_gradient,
        cases=adding(
            h=_NUDGES, sizes=[{"m": len(c["y"]), "h": h} for c, h in zip(LINES, _NUDGES, strict=True)]
        ),
        parts=("dw", "db"),
        why="Each parameter is nudged alone, both ways, and the caller's w is never written to.",
        hints=[
            "Do db first: it needs two calls to cost, and no loop.",
            "For weight j, make an array of zeros with h in place j. Add it to w, and subtract it from w.",
        ],
        factors={
            "-1": Mistake(
                "subtracted_backwards",
                "Subtract the cost at the lower point from the cost at the higher one.",
            ),
            "2": Mistake(
                "divided_by_h_not_2h", "Your two points lie on either side. How far apart are they?"
            ),
            "2h": (
                Mistake(
                    "change_not_divided",
                    "That is the change in J. A slope is that change divided by "
                    "the distance between the points.",
                )
            ),
            "h²": Mistake(
                "no_brackets_round_2h",
                "Python reads /2*h as dividing by 2 and then multiplying by h. Where do the brackets go?",
            ),
        },
        mistakes=wrong.NUMERICAL_GRADIENT,
    ),
    "smaller_h": Question(
        answer="c",
        why=(
            "A large h measures the curve, and not its tangent. A tiny h measures rounding: the two costs "
            "agree in nearly all their digits, and dividing by h magnifies what is left. The best h lies "
            "between."
        ),
        replies={
            "a": (
                "It would with exact numbers. A float holds about 16 digits: what is left of J(w + h) − J(w)?"
            ),
            "b": (
                "Rounding does not fade away. It stays the same size, and you divide it by an ever smaller h."
            ),
        },
        hints=["A float keeps about 16 digits.", "What happens when two costs agree in all 16?"],
    ),
    "line_gradient": Exercise(
        reference=line_gradient,
        cases=LINES,
        parts=("dw", "db"),
        planted=wrong.two_means_multiplied,
        why=(
            "It multiplied two means. "
            "That equals the mean of the products when every error is the same, as in its test."
        ),
        hints=[
            "In the test, all three errors are equal. Try a case where they are not.",
            "Compare dw with the formula: is the multiplication inside the mean, or outside it?",
        ],
        factors=slips.on_a_line(slips.GRADIENT_FACTORS),
        mistakes=wrong.LINE_GRADIENT,
        one_entry_is_a_number=True,
    ),
}
