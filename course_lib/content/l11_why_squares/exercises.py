"""Lesson 11: the noise chooses the loss, and one row can move a fit."""

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.kinds import Case, Exercise, Item, Question
from course_lib.checker.mistakes import Mistake
from course_lib.content.common.cases import LINES, TABLES, adding
from course_lib.likelihood import cooks_distance, leverage, log_likelihood, weighted_least_squares
from course_lib.regression import fit_line

from . import mistakes as wrong


def town_slopes(x: Vector, w: float, b: float, noises: Matrix) -> Vector:
    """Return the least-squares slope in each town. (w, b) is the true line, and a row of noises is a town."""
    slopes = []
    for noise in noises:
        slope, _ = fit_line(x, w * x + b + noise)
        slopes.append(slope)
    return np.array(slopes)


def laplace_log_likelihood(errors: Vector, c: float) -> float:
    """Return ℓ for a line with these errors, if the noise is Laplace with scale c."""
    return -len(errors) * np.log(2 * c) - np.sum(np.abs(errors)) / c


def _noises(case: Case) -> Matrix:
    """Return small whole numbers for a few towns, never as many towns as houses."""
    m = case["m"]
    return np.random.default_rng(m).integers(-5, 6, (2 + m // 4, m)).astype(float)


def _uneven(case: Case) -> Vector:
    return np.resize([1.0, 4, 2, 9, 3], case["m"])


def _far_misses(errors: list[float], c: float) -> Case:
    """Return errors whose densities each fit in a float, though their product does not."""
    return {"errors": np.array(errors, dtype=float), "c": float(c), "sizes": {"m": len(errors)}}


_WITH_SPARE_ROWS = TABLES[1:]
_NEGATED = Mistake("sign_flipped", "That is −ℓ, the loss. Larger errors should make ℓ lower.")

ITEMS: dict[str, Item] = {
    "town_slopes": Exercise(
        reference=town_slopes,
        cases=adding(LINES, noises=_noises),
        why="The sizes and the true line stay the same from town to town. Only the noise is new.",
        hints=[
            "Loop over noises. Each item holds one number for each house.",
            "Make that town's prices from the true line and its noise, and pass x and them to fit_line.",
        ],
        mistakes=wrong.TOWN_SLOPES,
    ),
    "wild_noise": Question(
        answer="a",
        why="Squaring gives a few wild prices most of the say. Absolute errors heed the many calm ones.",
        replies={
            "b": "Squares won on bell-shaped noise. What does squaring do to the rare, very large miss?",
            "c": "The standard deviation is the same, but the two fits treat a large miss very differently.",
        },
        hints=[
            "A miss ten times as large costs one fit ten times as much. And the other?",
            "Which houses tell you most about the true line here: the calm ones, or the wild ones?",
        ],
    ),
    "log_likelihood": Exercise(
        reference=log_likelihood,
        cases=adding(sigma=[3.0, 0.5, 5.0, 1.5, 4.0]),
        why="Each row adds the logarithm of its own density: one constant, less its scaled squared error.",
        hints=[
            "Get the errors with predict. np.pi is π, and np.log is the natural logarithm.",
            "Work out the logarithm of the density for every row, and add them up.",
        ],
        mistakes=wrong.LOG_LIKELIHOOD,
        factors={
            "-1": _NEGATED,
            "1/m": Mistake("averaged_not_summed", "That is ℓ for an average row. Add the rows up."),
        },
    ),
    "typo_place": Question(
        answer="c",
        why="The line turns about its middle like a see-saw, so a push at the end tilts it most.",
        replies={
            "a": "The extra error is the same size. But think of pushing a see-saw at different places.",
            "b": "A push in the middle lifts the whole line. Does it turn it?",
        },
        hints=[
            "The least-squares line always goes through the mean size and the mean price.",
            "In lesson 01's formula for the slope, what multiplies each price?",
        ],
    ),
    "leverage": Exercise(
        reference=leverage,
        cases=_WITH_SPARE_ROWS,
        why="The leverages are the diagonal of P. P is made from A alone, so y plays no part.",
        hints=[
            "ŷ = Py. Which entry of P carries a change in y[i] into the prediction for the same row?",
            "Build A with design_matrix. np.linalg.inv inverts, and np.diag picks out a diagonal.",
        ],
        mistakes=wrong.LEVERAGE,
    ),
    "fan_bias": Question(
        answer="a",
        why="The slope is the truth plus a weighted sum of noises, and each averages zero whatever its size.",
        replies={
            "b": "A rich household can pull the line up a long way. Is it any less likely to pull it down?",
            "c": "Noise in y does not flatten a line. A large noise is as likely to be above as below.",
        },
        hints=[
            "In lesson 08, each parameter was the truth plus a weighted sum of the noise.",
            "What is the average of each term in that sum?",
        ],
    ),
    "weighted_least_squares": Exercise(
        optional=True,
        reference=weighted_least_squares,
        cases=adding(_WITH_SPARE_ROWS, omega=_uneven),
        parts=("w", "b"),
        why="AᵀΩAθ = AᵀΩy. Multiplying each row of A by its ω gives ΩA without building Ω.",
        hints=[
            "Multiply out the brackets, and move the term with y to the right, as in lesson 06.",
            "np.diag(omega) is Ω. Solve for θ with np.linalg.solve, and split it into w and b.",
        ],
        mistakes=wrong.WEIGHTED_LEAST_SQUARES,
    ),
    "laplace_log_likelihood": Exercise(
        reference=laplace_log_likelihood,
        cases=[
            _far_misses([300, -400, 200], 1),
            _far_misses([900, -1200, 600, -310], 3),
            _far_misses([-5000, 2000, 7000, -1000, 9010], 25),
        ],
        planted=wrong.product_underflows,
        why="A float cannot hold a number below about 10⁻³²⁴. Sums of logarithms have no such trouble.",
        hints=[
            "On paper it is right. Print the densities, and then their product.",
            "Take the logarithms first. What does the product then become?",
        ],
        mistakes=wrong.LAPLACE_LOG_LIKELIHOOD,
        factors={"-1": _NEGATED},
    ),
    "cooks_distance": Exercise(
        optional=True,
        reference=cooks_distance,
        cases=_WITH_SPARE_ROWS,
        why="One fit is enough: the errors and the leverages say what all m refits would do.",
        hints=[
            "Fit once, with normal_equation. You need its errors, the leverages and s².",
            "s² is the sum of the squared errors over m − n − 1. Then work on whole arrays, with no loop.",
        ],
        mistakes=wrong.COOKS_DISTANCE,
    ),
}
