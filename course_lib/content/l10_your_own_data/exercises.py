"""Lesson 10: the capstone's checks. Its worked analysis is in worked.py."""

import numpy as np

from course_lib.arguments import Matrix, Rows, Vector
from course_lib.checker.kinds import Exercise, Item, Question, Task
from course_lib.content.common.cases import TABLES, adding
from course_lib.evaluation import rmse
from course_lib.models.fitting import fit
from course_lib.regression import max_stable_rate, standardize, step, unscale

from . import mistakes as wrong
from . import worked_analysis as worked


def held_out_scores(X: Matrix, y: Vector, held_out: Rows) -> tuple[float, float]:
    """Return the RMSE of a fitted model, and of the baseline, on the rows where `held_out` is True."""
    model = fit(X[~held_out], y[~held_out])
    baseline = np.full(held_out.sum(), y[~held_out].mean())
    return rmse(y[held_out], model.predict(X[held_out])), rmse(y[held_out], baseline)


def fit_by_descent(X: Matrix, y: Vector, steps: int) -> tuple[Vector, float]:
    """Standardise X, take `steps` steps from zeros at half the limit of α, and return the raw (w, b)."""
    Z, mean, std = standardize(X)
    alpha = max_stable_rate(Z) / 2
    w, b = np.zeros(Z.shape[1]), 0.0
    for _ in range(steps):
        w, b = step(Z, y, w, b, alpha)
    return unscale(w, b, mean, std)


def worst_rows(y: Vector, y_hat: Vector, count: int) -> Rows:
    """Return the positions of the `count` largest misses, the largest first."""
    return np.argsort(-np.abs(y_hat - y))[:count]


ITEMS: dict[str, Item] = {
    "related_rows": Question(
        answer="b",
        why=(
            "A new recipe has no relatives in the training set, so the held-out rows should have none either."
        ),
        replies={
            "a": "Then most held-out rows have the same recipe, at another age, among the training rows.",
            "c": (
                "That tests predicting old concrete from young, which is another question, "
                "and the recipes still overlap."
            ),
        },
        hints=[
            "The held-out rows stand in for the future.",
            "What will be new about the rows that you predict in future?",
        ],
    ),
    "look": Task(
        worked=worked.look,
        why=(
            "Strength climbs quickly in the first weeks and then levels off, "
            "which suggests the logarithm of age."
        ),
        hints=[
            "table.isna().sum(), table.duplicated().sum() and table.describe() are a start.",
            "Does any panel above bend? For concrete, try np.log on that column.",
        ],
    ),
    "split": Task(
        worked=worked.split,
        why="Whole recipes are held out, so the score is for recipes that the model has never met.",
        hints=[
            "For unrelated rows, shuffle and slice the table as at the start of lesson 07.",
            (
                "For related rows, put each one's family in a column. Then draw families as the shops "
                "were drawn."
            ),
        ],
    ),
    "held_out_scores": Exercise(
        reference=held_out_scores,
        cases=adding(TABLES[1:2] + TABLES[3:], held_out=lambda case: np.arange(case["m"]) % 4 == 1),
        parts=("the model's RMSE", "the baseline's RMSE"),
        why="The baseline is a model too, so it also learns from the training rows alone.",
        hints=[
            "~held_out marks the training rows.",
            "The baseline predicts one number for every held-out row: the training mean.",
        ],
        mistakes=wrong.HELD_OUT_SCORES,
    ),
    "fit_by_descent": Exercise(
        optional=True,
        reference=fit_by_descent,
        cases=adding(steps=[1, 2, 3, 4, 2]),
        parts=("w", "b"),
        why=(
            "Scaling rounds the valley, the limit gives a safe rate with no search, "
            "and unscale restores the units."
        ),
        hints=[
            "The four pieces are standardize, max_stable_rate, step and unscale.",
            "The limit must be that of the table that you descend on.",
        ],
        mistakes=wrong.FIT_BY_DESCENT,
    ),
    "fit_both_ways": Task(
        worked=worked.fit_both_ways,
        why=(
            "Cross-validation inside the training rows picks the features, with each recipe kept whole, "
            "and two solvers agree on the weights."
        ),
        hints=[
            ("Give cl.compare two or three formulas and the training rows. For concrete, try log(age)."),
            ("Then fit the winner with fit, and its columns with standardize, gradient_descent and unscale."),
        ],
    ),
    "solvers_disagree": Question(
        answer="a",
        why=(
            "There is one minimum, and fit goes straight to it. "
            "In a long valley J is nearly level well before the end."
        ),
        replies={
            "b": "J is a bowl. With independent columns it has only one minimum.",
            "c": "Both minimise the same J on the same rows, so at the minimum they over-fit equally.",
        },
        hints=["How many minima does J have?", "Recall the stopping rule that was fooled in lesson 05."],
    ),
    "worst_rows": Exercise(
        reference=worst_rows,
        cases=adding(
            count=[2, 3, 3, 4, 5],
            y_hat=lambda case: case["y"] + (-1.5) ** np.roll(np.arange(case["m"]) + case["m"] % 2, 1),
        ),
        planted=wrong.signed_errors_sorted,
        why="It sorted signed errors, so it found only the predictions that were too high.",
        hints=["Look at the signs of the errors that it finds.", "A miss of −30 is as bad as one of +30."],
        mistakes=wrong.WORST_ROWS,
    ),
    "diagnose": Task(
        worked=worked.diagnose,
        why=(
            "The oldest samples are overestimated, and the ingredients overlap, "
            "so single weights deserve caution."
        ),
        hints=[
            "Add the errors to your features as a column, and pass that table to plots.columns.",
            "cl.vif shows which weights are entangled.",
            ("Write down what you see. Then call cl.diagnose, and let cl.compare judge its first advice."),
        ],
    ),
    "which_interval": Question(
        answer="a",
        why=(
            "That is the prediction interval, for one sale. It allows for the house's own noise, which no "
            "amount of data removes. The narrow one says only where the centre of all such houses lies."
        ),
        replies={
            "b": (
                "That says where the centre of all such houses lies. Will this one house sell at the centre?"
            ),
            "c": (
                "That range is the same for a cottage as for a villa, and says nothing of how often it is "
                "right."
            ),
        },
        hints=[
            "One house has noise of its own.",
            (
                "With a million sales, one of the two intervals would shrink to nothing. Could you then "
                "be sure of this price?"
            ),
        ],
    ),
    "report": Task(
        worked=worked.report,
        why=(
            "It gives the held-out score beside the baseline, a range for one prediction, one weight with "
            "an interval from rows that did not choose the model, and the limits."
        ),
        hints=[
            "Take the rubric's rows in order, with a sentence for each.",
            "Print numbers from variables, so that they cannot go stale.",
        ],
    ),
}
