"""Lesson 08: how far the weights can be trusted."""

import numpy as np

from course_lib.arguments import Matrix, Rows, Vector
from course_lib.checker.kinds import Case, Exercise, Item, Question
from course_lib.content.common.cases import TABLES, adding
from course_lib.regression import normal_equation
from course_lib.uncertainty import ridge, standard_errors, vif

from . import mistakes as wrong


def refit(X: Matrix, y: Vector, draws: Rows) -> Matrix:
    """Return the weights w of one fit per row of `draws`, which lists the rows of X and y to use."""
    weights = []
    for rows in draws:
        w, _ = normal_equation(X[rows], y[rows])
        weights.append(w)
    return np.array(weights)


def bootstrap_error(weights: Matrix) -> Vector:
    """Return each weight's standard error, given one row of weights per bootstrap fit."""
    return weights.std(axis=0, ddof=1)


def _draws(case: Case) -> Rows:
    """Return a few resamples that each leave out one row, so that every one of them can be fitted."""
    m = case["m"]
    return np.array([np.where(np.arange(m) == k, (k + 2) % m, np.arange(m))[::-1] for k in range(2 + m // 5)])


_WITH_SPARE_ROWS = TABLES[1:]

ITEMS: dict[str, Item] = {
    "same_size": Question(
        answer="c",
        why=(
            "Over all sizes the price rises with bedrooms, and within every band it falls. At a fixed "
            "size, more bedrooms means smaller rooms, and in Ames such houses sell for less."
        ),
        replies={
            "a": "That figure compares houses of all sizes, and those with more bedrooms are larger too.",
            "b": (
                "That would be so if bedrooms were only a stand-in for size. "
                "Recall the Ames fit in lesson 06."
            ),
        },
        hints=[
            "A weight in a fit with several features holds the others fixed.",
            "What was the bedroom weight's sign in lesson 06?",
        ],
    ),
    "vif": Exercise(
        reference=vif,
        cases=[case for case in TABLES if case["n"] > 1],
        why="The better the others predict a feature, the less of it is left to show its own effect.",
        hints=[
            "Loop over the columns. np.delete(X, j, axis=1) is X without column j.",
            "Use column j as the target of normal_equation, then predict it and pass both to r_squared.",
        ],
        mistakes=wrong.VIF,
    ),
    "refit": Exercise(
        reference=refit,
        cases=adding(_WITH_SPARE_ROWS, draws=_draws),
        why="The same row numbers index X and y, so each house keeps its own price.",
        hints=[
            "Loop over draws. Each item is an array of row numbers, which can go in square brackets.",
            "normal_equation returns (w, b). Collect only the w of each.",
        ],
        mistakes=wrong.REFIT,
    ),
    "cloud_direction": Question(
        answer="b",
        why=(
            "Size and bedrooms overlap, so whatever credit one gains in a refit, the other tends to lose. "
            "The cloud leans the same way as the valley. The match is not exact, because the noise in "
            "Ames is uneven."
        ),
        replies={
            "a": (
                "The features rise together. "
                "If both weights rose as well, what would happen to big houses' prices?"
            ),
            "c": (
                "That is so for uncorrelated features. "
                "These two compete to explain the same part of the price."
            ),
        },
        hints=[
            "Every refit still has to predict about the same prices.",
            "Which way does the valley's floor run?",
        ],
    ),
    "standard_errors": Exercise(
        reference=standard_errors,
        cases=_WITH_SPARE_ROWS,
        why="The noise says how far y can wander, and the inverse says how far that moves each parameter.",
        hints=[
            "Fit first, with normal_equation, and get the errors. s² is their sum of squares over m − n − 1.",
            "np.linalg.inv inverts, and np.diag picks out the diagonal. The root comes last.",
        ],
        mistakes=wrong.STANDARD_ERRORS,
    ),
    "four_times_the_rows": Question(
        answer=0.5,
        why="AᵀA grows 4 times, so the variance falls to a quarter, and its root to a half.",
        replies={
            0.25: "That is what happens to the variance. The standard error is its root.",
            1: "The noise s stays the same, but AᵀA is a sum over the rows, and it grows.",
            2: "More rows make the weights steadier, so the factor is below 1.",
        },
        hints=["AᵀA is a sum with one term per row.", "It is inverted, and then comes a square root."],
    ),
    "whole_neighbourhoods": Question(
        answer="a",
        why=(
            "A second house in the same street partly repeats what the first one said. So the sales hold "
            "less information than as many unrelated ones, and drawing single houses hid that."
        ),
        replies={
            "b": "The rows are as many, but are they as many separate pieces of evidence?",
            "c": "Errors that are alike do not cancel. They push the fit the same way.",
        },
        hints=[
            "Imagine that the houses in each neighbourhood were exact copies.",
            "How many different houses would you really have?",
        ],
    ),
    "ridge": Exercise(
        optional=True,
        reference=ridge,
        cases=adding(penalty=[0.5, 2.0, 0.1, 3.0, 0.7]),
        parts=("w", "b"),
        why=(
            "The penalty adds the same amount to every curvature, "
            "which matters most to the flattest direction."
        ),
        hints=[
            "Centre X and y first, so that b is out of the way. np.eye(n) is the identity.",
            "Solve for w with np.linalg.solve. Then get b from the original means, as in lesson 01.",
        ],
        mistakes=wrong.RIDGE,
    ),
    "bootstrap_error": Exercise(
        reference=bootstrap_error,
        cases=adding(weights=lambda case: case["X"]),
        planted=wrong.divided_by_root_of_refits,
        why=(
            "The spread of the refits is already the standard error. "
            "More refits measure it better; they do not shrink it."
        ),
        hints=[
            "Should running the computer for longer make you surer about house prices?",
            "Dividing by a root is for the error of a mean. Is a mean being estimated here?",
        ],
        mistakes=wrong.BOOTSTRAP_ERROR,
    ),
}
