"""Lesson 05: the limit on the learning rate, and scaling."""

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.kinds import Exercise, Item, Question
from course_lib.checker.mistakes import Mistake
from course_lib.content.common import mistakes as slips
from course_lib.content.common.cases import TABLES, adding
from course_lib.regression import cost, gradient, max_stable_rate, standardize, step, unscale

from . import mistakes as wrong


def sweep(X: Matrix, y: Vector, alphas: list[float], steps: int) -> list[float]:
    """Return a list with one cost per rate: J after `steps` steps from n zero weights and b = 0."""
    costs = []
    for alpha in alphas:
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(steps):
            w, b = step(X, y, w, b, alpha)
        costs.append(cost(X, y, w, b))
    return costs


def line_search_rate(X: Matrix, y: Vector, w: Vector, b: float) -> float:
    """Return the α that makes the next step from (w, b) lower J the most."""
    dw, db = gradient(X, y, w, b)
    change = X @ dw + db
    return (np.sum(dw**2) + db**2) / np.mean(change**2)


def predict_new(X_new: Matrix, X_train: Matrix, w: Vector, b: float) -> Vector:
    """Return predictions for the raw rows X_new, given (w, b) fitted on the standardised X_train."""
    Z_new = (X_new - X_train.mean(axis=0)) / X_train.std(axis=0)
    return Z_new @ w + b


_WITH_STATISTICS = adding(
    mean=lambda case: np.arange(case["n"]) * 3.0 + 2, std=lambda case: np.arange(case["n"]) * 2.0 + 4
)

ITEMS: dict[str, Item] = {
    "sweep": Exercise(
        optional=True,
        reference=sweep,
        cases=adding(alphas=lambda case: [case["alpha"] / 10, case["alpha"]], steps=[1, 2, 3, 5, 6]),
        why="Every rate gets the same start and the same number of steps, so the comparison is fair.",
        hints=[
            (
                "You need two loops: over the rates, and inside it over the steps. "
                "`step` and `cost` are imported."
            ),
            "Set w to n zeros and b to zero inside the outer loop. X.shape[1] is n.",
        ],
        factors=slips.COST_FACTORS,
        mistakes=wrong.SWEEP,
    ),
    "one_weight": Question(
        answer="b",
        why=(
            "The factor is 1 − 0.4 × 4 = −0.6. Its sign flips the side, and its size shrinks the "
            "distance. Below αλ = 1, w closes in from one side, and at exactly 1 it arrives in a single "
            "step. Past 1 it overshoots, and past 2 every overshoot is larger than the last."
        ),
        replies={
            "a": "That needs a factor between 0 and 1. Work out 1 − αλ: what is its sign?",
            "c": "It does overshoot, but overshooting is not yet diverging. Is the factor's size above 1?",
        },
        hints=[
            "Work out 1 − αλ.",
            "Its sign says whether w changes side. Its size says whether it gets closer.",
        ],
    ),
    "blow_up_rate": Question(
        answer=6.38e-7,
        tolerance=0.02,
        why=(
            "One α has to serve every direction, and one unstable direction ruins a run. So the limit is "
            "2 divided by the largest curvature."
        ),
        replies={
            3.19e-7: (
                "That is 1/λ, the rate that settles the sharpest direction in one step. "
                "Overshooting is safe for a while yet."
            ),
            206.4: "That is the limit for the gentlest direction. The steepest one blows up long before.",
            1.568e6: "The fraction is upside down. A sharper curve needs a smaller rate.",
        },
        hints=[
            "Each curvature λ has its own limit, 2/λ.",
            "α must be under all four limits. Which is the smallest?",
        ],
    ),
    "max_stable_rate": Exercise(
        reference=max_stable_rate,
        cases=TABLES,
        why="Every direction needs α < 2/λ, and the largest λ is the strictest.",
        hints=[
            "Build A from the X that is passed in, with as many ones as it has rows.",
            "np.linalg.eigvalsh gives all the curvatures. Which one sets the limit, and how?",
        ],
        factors={
            "1/2": (
                Mistake(
                    "one_over_curvature",
                    "That is 1/λ, where descent starts to overshoot. It stays "
                    "stable until the factor reaches −1.",
                )
            ),
            "1/m": Mistake(
                "summed_not_averaged",
                "The curvatures come from a mean over the rows: what happened to the 1/m?",
            ),
            "n/m": slips.BY_N,
            "(m − 1)/m": slips.BY_M_MINUS_1,
            "2": Mistake(
                "matrix_halved", "The ½ in J has already cancelled. The matrix is divided by m alone."
            ),
            "10/m": slips.FIXED_M,
            "3/m": slips.FIXED_M,
        },
        mistakes=wrong.MAX_STABLE_RATE,
    ),
    "twice_the_rows": Question(
        answer="a",
        why=(
            "The Hessian holds means, and more houses of the same kinds have the same means. That is one "
            "reason for the 1/m in J."
        ),
        replies={
            "b": "That would be so if J were a sum. Is the Hessian made of sums, or of means?",
            "c": "More rows make the weights surer, but do they change the valley's shape?",
        },
        hints=[
            "The limit comes from the Hessian.",
            "What happens to the mean of x² if you list every house twice?",
        ],
    ),
    "stopping_early": Question(
        answer="c",
        why=(
            "The cost stops falling once the steep direction is done, and the rule declares success. The "
            "gentle directions have hardly begun: the weight on age even has the wrong sign."
        ),
        replies={
            "a": (
                "The rule sees only that J is falling slowly. "
                "Is the bottom the only place where that happens?"
            ),
            "b": "This α is under the limit, so J falls at every step.",
        },
        hints=[
            "Work out 1 − αλ for the smallest curvature.",
            "How much does one step achieve in that direction?",
        ],
    ),
    "standardize": Exercise(
        reference=standardize,
        cases=TABLES,
        parts=("Z", "mean", "std"),
        why="Each column gets its own mean and deviation, and you keep both for scaling new houses.",
        hints=[
            "You need one mean and one deviation per column, so give each an axis.",
            "Broadcasting lets you subtract an (n,) array from an (m, n) one. Subtract first, then divide.",
        ],
        mistakes=wrong.STANDARDIZE,
    ),
    "unscale": Exercise(
        optional=True,
        reference=unscale,
        cases=_WITH_STATISTICS,
        parts=("w", "b"),
        why=(
            "Dividing a feature by σ multiplied its weight by σ, and centring moved part of each term into b."
        ),
        hints=[
            "Do the weights first, entry by entry, as in the one-feature example.",
            (
                "Every feature takes its own piece out of b: its new weight times its mean. "
                "That sum is a dot product."
            ),
        ],
        mistakes=wrong.UNSCALE,
    ),
    "predict_new": Exercise(
        reference=predict_new,
        cases=adding(X_train=lambda case: case["X"], X_new=lambda case: case["X"][:2] * 2 + [[1], [4]]),
        planted=wrong.scaled_by_the_new_rows,
        why=(
            "The weights only mean something on the training scale, so new rows need the training statistics."
        ),
        hints=[
            "Should one house's price depend on which other houses you ask about?",
            "One of the four arguments is never used.",
        ],
        mistakes=wrong.PREDICT_NEW,
    ),
    "line_search_rate": Exercise(
        optional=True,
        reference=line_search_rate,
        cases=TABLES,
        why="Along the gradient J is a parabola in α, and this rate is 1/λ for that one direction.",
        hints=[
            "g holds db as well as dw, so g·g has one term for each.",
            "Ag is what the model would predict if its weights were dw and its intercept db.",
        ],
        factors={
            "1/m": Mistake(
                "summed_not_averaged", "The bottom of the fraction is a mean over the rows, not a sum."
            ),
            "2": Mistake(
                "limit_not_best_rate",
                "That is the limit along this direction, which lands as high as it started.",
            ),
            "-1": Mistake(
                "negative_rate", "A rate is positive. The minus sign is already in the update rule."
            ),
        },
        mistakes=wrong.LINE_SEARCH_RATE,
    ),
}
