"""Lesson 10: the capstone's checks. Its worked analysis is in worked.py."""

import math
from typing import Any

import numpy as np
import pandas as pd

import course_lib as cl
from course_lib.arguments import Matrix, Rows, Vector
from course_lib.authoring import Exercise, Item, Mistake, Task
from course_lib.content.common import mistakes as shared
from course_lib.content.common.cases import TABLES, adding
from course_lib.content.common.other_answers import descend_into_arrays, miss, ones
from course_lib.evaluation import rmse
from course_lib.models.fitting import fit
from course_lib.regression import (
    max_stable_rate,
    standardize,
    step,
    unscale,
)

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


# Right answers that are written unlike the references.


def descent_by_library(X: Any, y: Any, steps: Any) -> Any:
    Z, mean, std = cl.standardize(X)
    run = cl.gradient_descent(Z, y, cl.max_stable_rate(Z) / 2, max_steps=steps)
    return cl.unscale(run.w, run.b, mean, std)


def descent_by_hand(X: Any, y: Any, steps: Any) -> Any:
    Z = (X - X.mean(0)) / X.std(0)
    ws, bs, _ = descend_into_arrays(
        Z, y, np.zeros(X.shape[1]), 0.0, len(y) / np.linalg.norm(ones(Z), 2) ** 2, steps
    )
    return ws[-1] / X.std(0), bs[-1] - np.sum(ws[-1] * X.mean(0) / X.std(0))


ITEMS: dict[str, Item] = {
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
        mistakes=[
            Mistake(
                "baseline_saw_held_out_rows",
                "The baseline has seen the held-out rows. Its mean must come from the training rows alone.",
                edit=[("y[~held_out].mean", "y[held_out].mean"), ("y[~held_out].mean", "y.mean")],
                report="let the baseline see the held-out rows",
            ),
            shared.FITTED_ON_EVERY_ROW.by(("fit(X[~held_out], y[~held_out])", "fit(X, y)")),
            Mistake(
                "training_errors",
                "These are training errors. Score on the held-out rows.",
                edit=(
                    "return rmse(y[held_out], model.predict(X[held_out])), rmse(y[held_out], baseline)",
                    "X, y = X[~held_out], y[~held_out]\n"
                    "return rmse(y, fit(X, y).predict(X)), rmse(y, np.full(len(y), y.mean()))",
                ),
                report="scored on the training rows",
            ),
            Mistake(
                "roots_missing",
                "These are mean squared errors. Take the roots.",
                edit=(
                    "rmse(y[held_out], model.predict(X[held_out])), rmse(y[held_out], baseline)",
                    "rmse(y[held_out], model.predict(X[held_out])) ** 2, rmse(y[held_out], baseline) ** 2",
                ),
                report="returned mean squared errors, not their roots",
            ),
        ],
        other_answers=[
            lambda X, y, h: [miss(X[~h, :n], y[~h], X[h, :n], y[h]) for n in (None, 0)],
            lambda X, y, h: (
                miss(X[~h], y[~h], X[h], y[h]),
                math.hypot(y[h].std(), y[h].mean() - y[~h].mean()),
            ),
        ],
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
        mistakes=[
            Mistake(
                "not_converted_back",
                "These weights are per standard deviation. Convert them back.",
                edit=("unscale(w, b, mean, std)", "w, b"),
                report="left the weights in standardised units",
            ),
            Mistake(
                "intercept_not_converted_back",
                "The weights are converted back, but the intercept is not.",
                edit=("unscale(w, b, mean, std)", "w / std, b"),
                report="converted the weights back, but not the intercept",
            ),
            Mistake(
                "rate_from_raw_table",
                "The rate comes from the raw X, but you descend on the standardised table.",
                edit=("max_stable_rate(Z)", "max_stable_rate(X)"),
                report="took the rate from the raw table",
            ),
            Mistake(
                "rate_at_the_limit",
                "The rate is the limit itself, where descent bounces for ever. Use half.",
                edit=(" / 2", ""),
                report="set the rate at the very limit",
            ),
            Mistake(
                "steps_on_raw_table",
                "The steps are taken on the raw X. Descend on the standardised table.",
                edit=("step(Z, y, w, b, alpha)", "step(X, y, w, b, alpha)"),
                report="descended on the raw table",
            ),
        ],
        other_answers=[descent_by_library, descent_by_hand],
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
    "worst_rows": Exercise(
        reference=worst_rows,
        cases=adding(
            count=[2, 3, 3, 4, 5],
            y_hat=lambda case: case["y"] + (-1.5) ** np.roll(np.arange(case["m"]) + case["m"] % 2, 1),
        ),
        why="It sorted signed errors, so it found only the predictions that were too high.",
        hints=["Look at the signs of the errors that it finds.", "A miss of −30 is as bad as one of +30."],
        planted=(
            "return np.argsort(-np.abs(y_hat - y))[:count]",
            "error = y_hat - y\nreturn np.argsort(-error)[:count]",
        ),
        mistakes=[
            Mistake(
                "smallest_misses",
                "These are the smallest misses. argsort puts the smallest value first.",
                edit=("-np.abs(y_hat - y)", "np.abs(y_hat - y)"),
                report="found the smallest misses, not the largest",
            ),
            Mistake(
                "only_low_predictions",
                "Now it finds only the predictions that are too low.",
                edit=("-np.abs(y_hat - y)", "y_hat - y"),
                report="found only the predictions that are too low",
            ),
            Mistake(
                "largest_last",
                "These are the right rows, but the largest should come first.",
                edit=("np.argsort(-np.abs(y_hat - y))[:count]", "np.argsort(np.abs(y_hat - y))[-count:]"),
                report="put the largest miss last",
            ),
        ],
        other_answers=[
            lambda y, p, k: sorted(range(len(y)), key=lambda i: (y[i] - p[i]) ** 2, reverse=True)[:k],
            lambda y, p, k: pd.Series(y - p).abs().nlargest(k).index,
        ],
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
