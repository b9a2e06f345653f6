"""Lesson 10: the capstone's checks. Its worked analysis is in worked_analysis.py."""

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
    """Return the positions of the `count` rows with the worst predictions, the worst first."""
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
            "Strength rises quickly in the first weeks, and then more and more slowly. That shape "
            "suggests using the logarithm of age."
        ),
        hints=[
            "Start with `table.isna().sum()`, `table.duplicated().sum()` and `table.describe()`.",
            "Is the pattern curved in any panel above? For concrete, try `np.log` on that column.",
        ],
    ),
    "split": Task(
        worked=worked.split,
        why="Whole recipes are held out, so the score is for recipes that the model has never seen.",
        hints=[
            "If the rows are not related, shuffle the table and take a fifth of it, as at the start "
            "of lesson 07.",
            "If the rows come in groups, put each row's group in a column. Then choose groups at "
            "random, as we chose a shop above.",
        ],
    ),
    "held_out_scores": Exercise(
        reference=held_out_scores,
        cases=adding(TABLES[1:2] + TABLES[3:], held_out=lambda case: np.arange(case["m"]) % 4 == 1),
        parts=("the model's RMSE", "the baseline's RMSE"),
        why="The baseline is a model too, so it also learns from the training rows alone.",
        hints=[
            "`~held_out` is True for the training rows.",
            "The baseline predicts the same number for every held-out row. That number is the mean "
            "of the training targets.",
        ],
        mistakes=[
            Mistake(
                "baseline_saw_held_out_rows",
                "The baseline has seen the held-out rows. Its mean must come from the training rows alone.",
                edit=[("y[~held_out].mean", "y[held_out].mean"), ("y[~held_out].mean", "y.mean")],
                report="let the baseline see the held-out rows",
            ),
            shared.FITTED_ON_EVERY_ROW.by(("fit(X[~held_out], y[~held_out])", "fit(X, y)")),
            shared.TRAINING_ERRORS.by(
                (
                    "return rmse(y[held_out], model.predict(X[held_out])), rmse(y[held_out], baseline)",
                    "X, y = X[~held_out], y[~held_out]\n"
                    "return rmse(y, fit(X, y).predict(X)), rmse(y, np.full(len(y), y.mean()))",
                )
            ),
            Mistake(
                "roots_missing",
                "These are mean squared errors. Take the square root of each.",
                edit={"), rmse(": ") ** 2, rmse(", "baseline)": "baseline) ** 2"},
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
            "Standardising makes the descent quick. Half of the largest stable learning rate is "
            "safe, so you do not need to search for one. `unscale` converts the coefficients back "
            "to the original units."
        ),
        hints=[
            "You need four functions: `standardize`, `max_stable_rate`, `step` and `unscale`.",
            "The descent uses the standardised table, so the learning rate must be calculated from "
            "that table too.",
        ],
        mistakes=[
            Mistake(
                "not_converted_back",
                "These coefficients are for the standardised features. Convert them back to the "
                "original units.",
                edit=("unscale(w, b, mean, std)", "w, b"),
                report="left the coefficients in standardised units",
            ),
            Mistake(
                "intercept_not_converted_back",
                "The coefficients are converted back to the original units, but the intercept is not.",
                edit=("unscale(w, b, mean, std)", "w / std, b"),
                report="converted the coefficients back, but not the intercept",
            ),
            Mistake(
                "rate_from_raw_table",
                "The learning rate is calculated from the original X, but the descent uses the "
                "standardised table.",
                edit=("max_stable_rate(Z)", "max_stable_rate(X)"),
                report="took the rate from the raw table",
            ),
            Mistake(
                "rate_at_the_limit",
                "The learning rate is exactly at the limit, where the descent never converges. Use half "
                "of the limit.",
                edit=(" / 2", ""),
                report="set the rate at the very limit",
            ),
            Mistake(
                "steps_on_raw_table",
                "The steps use the original X. They should use the standardised table.",
                edit=("step(Z, y, w, b, alpha)", "step(X, y, w, b, alpha)"),
                report="descended on the raw table",
            ),
        ],
        other_answers=[descent_by_library, descent_by_hand],
    ),
    "fit_both_ways": Task(
        worked=worked.fit_both_ways,
        why=(
            "Cross-validation within the training set chooses the features, and keeps the rows of "
            "each recipe together. The two methods then give the same coefficients."
        ),
        hints=[
            "Give `cl.compare` two or three formulas and the training set. For concrete, try "
            "`log(age)` in one of them.",
            "Fit the best formula with `fit`. Then put its features in a table, and use "
            "`standardize`, `cl.gradient_descent` and `unscale`.",
        ],
    ),
    "worst_rows": Exercise(
        reference=worst_rows,
        cases=adding(
            count=[2, 3, 3, 4, 5],
            y_hat=lambda case: case["y"] + (-1.5) ** np.roll(np.arange(case["m"]) + case["m"] % 2, 1),
        ),
        why="The function sorted ŷ − y with its sign, so it found only the predictions that were "
        "too high. It must sort the absolute values.",
        hints=[
            "In the rows that it finds, look at the sign of `y_hat - y`.",
            "A prediction that is 3 too low is as bad as one that is 3 too high.",
        ],
        planted=(
            "return np.argsort(-np.abs(y_hat - y))[:count]",
            "error = y_hat - y\nreturn np.argsort(-error)[:count]",
        ),
        mistakes=[
            Mistake(
                "smallest_misses",
                "These are the rows with the best predictions. `np.argsort` puts the smallest value first.",
                edit=("-np.abs(y_hat - y)", "np.abs(y_hat - y)"),
                report="found the best predictions, not the worst",
            ),
            Mistake(
                "only_low_predictions",
                "Now it finds only the predictions that are too low.",
                edit=("-np.abs(y_hat - y)", "y_hat - y"),
                report="found only the predictions that are too low",
            ),
            Mistake(
                "largest_last",
                "These are the right rows, but the row with the worst prediction should come first.",
                edit=("np.argsort(-np.abs(y_hat - y))[:count]", "np.argsort(np.abs(y_hat - y))[-count:]"),
                report="put the worst prediction last",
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
            "The predictions are too high for the oldest pieces. The ingredients are also strongly "
            "related to one another, so their separate coefficients are uncertain."
        ),
        hints=[
            "Add the residuals to your features as a column, and give that table to `plots.columns`.",
            "`cl.vif` measures multicollinearity. A value above 5 shows that the other features can "
            "nearly predict that feature.",
            "Write down what you see. Then run `cl.diagnose`, and test one of its suggestions with "
            "`cl.compare`.",
        ],
    ),
    "report": Task(
        worked=worked.report,
        why=(
            "The report gives the test RMSE beside the baseline's, the width of a prediction "
            "interval, and the limits of the model. It ends with the effects, estimated from rows "
            "that did not choose the model, and with their plot."
        ),
        hints=[
            "Take the rows of the rubric in order, and write one or two sentences for each.",
            "Print each number from a variable, so that it stays right if you change the model.",
            "End with `model.effects()` and `model.plot()`. If the target is a logarithm, score it "
            "with `original=True`.",
        ],
    ),
}
