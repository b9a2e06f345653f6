"""Lesson 05: the limit on the learning rate, and scaling."""

from typing import Any

import numpy as np
import pandas as pd

import course_lib as cl
from course_lib.arguments import Matrix, Vector
from course_lib.authoring import Exercise, Item, Mistake
from course_lib.authoring.mistakes import after
from course_lib.content.common import families
from course_lib.content.common import mistakes as shared
from course_lib.content.common.cases import TABLES, adding
from course_lib.content.common.other_answers import descend_by_recursion, errors, ones
from course_lib.regression import (
    cost,
    gradient,
    max_stable_rate,
    standardize,
    step,
    unscale,
)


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


# Right answers that are written unlike the references.


def line_search_by_matrix(X: Any, y: Any, w: Any, b: Any) -> Any:
    g = ones(X).T @ errors(X, y, w, b) / len(y)
    return g @ g / (g @ (ones(X).T @ ones(X) / len(y)) @ g)


def line_search_by_parabola(X: Any, y: Any, w: Any, b: Any) -> Any:
    start, one, two = (
        cl.cost(X, y, *cl.step(X, y, w, b, a)) if a else cl.cost(X, y, w, b) for a in (0, 1, 2)
    )
    return (3 * start - 4 * one + two) / (2 * (start - 2 * one + two))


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
        mistakes=[
            Mistake(
                "start_not_reset",
                "Each rate carries on from where the last one stopped. Reset both w and b for every rate.",
                edit=[
                    {
                        "    w, b = np.zeros(X.shape[1]), 0.0\n": "",
                        "for alpha in alphas:": "w, b = np.zeros(X.shape[1]), 0.0\nfor alpha in alphas:",
                    },
                    {
                        "costs = []": "costs, b = [], 0.0",
                        "w, b = np.zeros(X.shape[1]), 0.0": "w = np.zeros(X.shape[1])",
                    },
                ],
                report="did not start afresh for each rate",
            ),
            Mistake(
                "one_step_too_few",
                "Each run is one step short, or its cost is taken before the last step.",
                edit=("steps", "steps - 1"),
                report="took one step too few",
            ),
            Mistake(
                "one_step_too_many",
                "Each run takes one step too many.",
                edit=("steps", "steps + 1"),
                report="took one step too many",
            ),
            Mistake(
                "every_step_from_zero",
                "Only one step has any effect. Does each step start from the result of the last?",
                edit=("step(X, y, w, b, alpha)", "step(X, y, np.zeros(X.shape[1]), 0.0, alpha)"),
                report="took every step from zero",
            ),
            shared.NEW_VALUES_NOT_KEPT.by(("w, b = step(X, y, w, b, alpha)", "step(X, y, w, b, alpha)")),
            Mistake(
                "first_rate_only",
                "Only the first rate is tried. Is the return inside the loop?",
                edit=("return costs", "    return costs"),
                report="tried only the first rate",
            ),
            Mistake(
                "last_rate_only",
                "Only the last rate's cost is kept. Check where the list is made and appended to.",
                edit=[
                    ("    costs.append(cost(X, y, w, b))", "costs.append(cost(X, y, w, b))"),
                    ("return costs", "return costs[-1]"),
                ],
                report="kept only the last rate's cost",
            ),
            Mistake(
                "cost_at_every_step",
                "A cost is recorded at every step. Keep only each run's last.",
                edit=("costs.append", "    costs.append"),
                report="kept the cost at every step, not each run's last",
            ),
            *after(
                (
                    "costs.append(cost(X, y, w, b))",
                    f"error = X @ w + b - y\n    costs.append({families.HALF_THE_MEAN_SQUARE})",
                ),
                families.in_the_divisor_of_a_cost(families.TABLE),
            ),
        ],
        other_answers=[
            lambda X, y, rates, k: [cl.gradient_descent(X, y, a, max_steps=k).costs[-1] for a in rates],
            lambda X, y, rates, k: np.array(
                [descend_by_recursion(X, y, 0 * X[0], 0, a, k)[2][-1] for a in rates]
            ),
        ],
    ),
    "max_stable_rate": Exercise(
        reference=max_stable_rate,
        cases=TABLES,
        why=("In every direction, α must be below 2/λ. The largest λ gives the smallest of those limits."),
        hints=[
            "Build A from the X that is passed in, with as many ones as it has rows.",
            "np.linalg.eigvalsh gives all the curvatures. Which one sets the limit, and how?",
        ],
        mistakes=[
            Mistake(
                "curvatures_without_ones",
                "The column of ones is missing. b is a parameter too, and it changes the curvatures.",
                edit=("np.column_stack([np.ones(len(X)), X])", "X"),
                report="left the column of ones out of the curvatures",
            ),
            Mistake(
                "smallest_curvature",
                "That uses the smallest curvature. eigvalsh lists them in rising order.",
                edit=(".max()", ".min()"),
                report="used the smallest curvature, not the largest",
            ),
            Mistake(
                "largest_entry",
                "That is the matrix's largest entry, not its largest eigenvalue.",
                edit=("np.linalg.eigvalsh(A.T @ A / len(X))", "(A.T @ A / len(X))"),
                report="took the largest entry, not the largest eigenvalue",
            ),
            Mistake(
                "curvature_for_rate",
                "That is the curvature, and not the rate. A larger curvature needs a smaller α.",
                edit=[("2 / ", ""), {"2 / ": "", ".max()": ".max() / 2"}],
                report="returned the curvature, not the rate",
            ),
            Mistake(
                "limit_for_each_direction",
                "That gives one limit for each direction. The rate must be below all of them.",
                edit=(".max()", ""),
                report="gave a limit for each direction, not one for all",
            ),
            Mistake(
                "one_over_curvature",
                "That is 1/λ, the rate above which a step passes the minimum. Descent is still stable "
                "until the factor 1 − αλ reaches −1.",
                edit=("2 /", "1 /"),
                report="took 1/λ for the limit, not 2/λ",
            ),
            Mistake(
                "summed_not_averaged",
                "The curvatures come from a mean over the rows: what happened to the 1/m?",
                edit=(" / len(X)", ""),
                report="summed where they should average",
            ),
            shared.DIVIDED_BY_N.by(("/ len(X)", "/ X.shape[1]")),
            shared.DIVIDED_BY_M_MINUS_1.by(("/ len(X)", "/ (len(X) - 1)")),
            Mistake(
                "matrix_halved",
                "The ½ in J has already cancelled. The matrix is divided by m alone.",
                edit=("/ len(X)", "/ (2 * len(X))"),
                report="halved the matrix of curvatures",
            ),
            shared.ROW_COUNT_WRITTEN_IN.by(("/ len(X)", "/ 3"), ("/ len(X)", "/ 10")),
        ],
        other_answers=[
            lambda X: 2 * len(X) / np.linalg.norm(ones(X), 2) ** 2,
            lambda X: 2 / max(np.linalg.eig(ones(X).T @ ones(X) / len(X))[0]),
        ],
    ),
    "standardize": Exercise(
        reference=standardize,
        cases=TABLES,
        parts=("Z", "mean", "std"),
        why=(
            "Each column has its own mean and standard deviation. You return both, because you need "
            "them to standardise new houses."
        ),
        hints=[
            ("You need one mean and one standard deviation for each column, so give both methods an axis."),
            "Broadcasting lets you subtract an (n,) array from an (m, n) one. Subtract first, then divide.",
        ],
        mistakes=[
            Mistake(
                "sample_deviation",
                "That standard deviation divides by m − 1 (ddof=1, as pandas does). For standardising, "
                "this course divides by m.",
                edit=(".std(axis=0)", ".std(axis=0, ddof=1)"),
                report="used the standard deviation that divides by m − 1",
            ),
            Mistake(
                "variance_for_deviation",
                "That is the variance, which is the square of the standard deviation. Take its square root.",
                edit=("X.std", "X.var"),
                report="scaled by the variance, not the standard deviation",
            ),
            Mistake(
                "range_for_deviation",
                "That scales by the range. Standardising uses the standard deviation.",
                edit=("X.std(axis=0)", "np.ptp(X, axis=0)"),
                report="scaled by the range, not the standard deviation",
            ),
            Mistake(
                "columns_pooled",
                "With no axis, the numbers from all the columns are mixed together. Each column needs "
                "its own mean and standard deviation.",
                edit=[
                    ("X.mean(axis=0), X.std(axis=0)", "X.mean(), X.std()"),
                    (".std(axis=0)", ".std()"),
                    (".mean(axis=0)", ".mean()"),
                ],
                report="used one mean and one standard deviation for all the columns",
            ),
            Mistake(
                "statistics_along_the_rows",
                "You average along each row, which mixes a house's size with its age. Use the other axis.",
                edit=[
                    ("X.mean(axis=0), X.std(axis=0)", "X.mean(axis=1), X.std(axis=1)"),
                    {
                        "X.mean(axis=0), X.std(axis=0)": "X.mean(axis=1), X.std(axis=1)",
                        "(X - mean) / std": "(X - mean[:, None]) / std[:, None]",
                    },
                ],
                report="standardised the rows, not the columns",
            ),
            Mistake(
                "only_mean_divided",
                "Only the mean is divided, because / comes before −. Where do the brackets go?",
                edit=("(X - mean)", "X - mean"),
                report="divided only the mean by the standard deviation",
            ),
            Mistake(
                "not_centred",
                "The columns are not centred. Subtract each column's mean.",
                edit=("(X - mean)", "X"),
                report="did not subtract the mean",
            ),
            Mistake(
                "not_divided",
                "The columns are centred, but they are not divided by their standard deviations.",
                edit=("(X - mean) / std", "X - mean"),
                report="centred the columns but did not scale them",
            ),
        ],
        other_answers=[
            lambda X: ((t := pd.DataFrame(X)).sub(t.mean()) / t.std(ddof=0), t.mean(), t.std(ddof=0)),
            lambda X: (
                np.transpose([(c - c.mean()) / c.std() for c in X.T]),
                sum(X) / len(X),
                X.var(0) ** 0.5,
            ),
        ],
    ),
    "unscale": Exercise(
        optional=True,
        reference=unscale,
        cases=_WITH_STATISTICS,
        parts=("w", "b"),
        why=(
            "Dividing a feature by σ made its weight σ times larger, so we divide the weight by σ. "
            "Subtracting the means changed the intercept, so we correct it for each feature."
        ),
        hints=[
            "Do the weights first, entry by entry, as in the one-feature example.",
            (
                "For each feature, subtract its raw weight times its mean from b. The sum of those "
                "products is a dot product."
            ),
        ],
        mistakes=[
            Mistake(
                "intercept_unchanged",
                "The intercept is unchanged. Subtracting the means changed where each feature is zero, "
                "so the intercept must change too.",
                edit=[(" - w_raw @ mean", ""), {" - w_raw @ mean": "", "/ std": "* std"}],
                report="did not move the intercept back after scaling",
            ),
            Mistake(
                "multiplied_by_deviation",
                "The weights are multiplied by the standard deviation. One square foot is less than one "
                "standard deviation of size, so should its weight be larger or smaller?",
                edit=[
                    ("/ std", "* std"),
                    ("w_raw, b - w_raw @ mean", "w * std, b - w_raw @ mean"),
                    {" - w_raw @ mean": "", "/ std": "* std"},
                ],
                report="multiplied the weights by the standard deviation where they should divide",
            ),
            Mistake(
                "weight_treated_as_feature",
                "That is how to convert a feature back. A weight must change in the opposite way.",
                edit=("w_raw, b - w_raw @ mean", "w * std + mean, b"),
                report="unscaled a weight as if it were a feature",
            ),
            Mistake(
                "intercept_from_scaled_weights",
                "b is corrected with the scaled weights. The means are in raw units, so they need the "
                "raw weights.",
                edit=("w_raw @ mean", "w @ mean"),
                report="corrected the intercept with the scaled weights",
            ),
            Mistake(
                "correction_added",
                "The correction to b has the wrong sign. Multiply out w·(x − μ)/σ again.",
                edit=("- w_raw @ mean", "+ w_raw @ mean"),
                report="added the intercept's correction where they should subtract",
            ),
            Mistake(
                "correction_divided_twice",
                "The correction to b is divided by the standard deviation twice.",
                edit=("mean", "(mean / std)"),
                report="divided the intercept's correction twice",
            ),
            shared.STAR_FOR_MATRIX_PRODUCT.by(("@ mean", "* mean")),
            shared.LAST_FEATURE_ONLY.by(("w_raw @ mean", "w_raw[-1] * mean[-1]")),
        ],
        other_answers=[
            lambda w, b, mu, s: (list(w / s), b - sum(w * mu / s)),
            lambda w, b, mu, s: (np.diag(1 / s) @ w, (-mu / s) @ w + b),
        ],
    ),
    "predict_new": Exercise(
        reference=predict_new,
        cases=adding(X_train=lambda case: case["X"], X_new=lambda case: case["X"][:2] * 2 + [[1], [4]]),
        why=(
            "The weights were fitted to features that were standardised with the means and standard "
            "deviations of X_train. New rows must be standardised with those same numbers."
        ),
        hints=[
            "Should one house's price depend on which other houses you ask about?",
            "One of the four arguments is never used.",
        ],
        planted=(
            "(X_new - X_train.mean(axis=0)) / X_train.std(axis=0)",
            "(X_new - X_new.mean(axis=0)) / X_new.std(axis=0)",
        ),
        mistakes=[
            Mistake(
                "new_rows_not_scaled",
                "The new rows are not scaled at all, but the weights expect scaled features.",
                edit=("Z_new @ w", "X_new @ w"),
                report="did not scale the new rows",
            ),
            Mistake(
                "one_statistic_from_new_rows",
                "Either the mean or the standard deviation still comes from the new rows.",
                edit=[("X_train.std", "X_new.std"), ("X_train.mean", "X_new.mean")],
                report="scaled with a statistic of the new rows",
            ),
            Mistake(
                "training_rows_predicted",
                "These are predictions for the training rows, not the new ones.",
                edit=("X_new", "X_train"),
                report="predicted the training rows, not the new ones",
            ),
        ],
        other_answers=[
            lambda new, train, w, b: cl.predict(new, *cl.unscale(w, b, *cl.standardize(train)[1:])),
            lambda new, train, w, b: [(row - train.mean(0)) / train.std(0) @ w + b for row in new],
        ],
    ),
    "line_search_rate": Exercise(
        optional=True,
        reference=line_search_rate,
        cases=TABLES,
        why=(
            "In the direction of the gradient, J is a parabola. This rate is 1 divided by the "
            "curvature of that parabola, so it reaches the parabola's lowest point in one step."
        ),
        hints=[
            "g holds db as well as dw, so g·g has one term for each.",
            "Ag is what the model would predict if its weights were dw and its intercept db.",
        ],
        mistakes=[
            Mistake(
                "b_left_out",
                "b is left out. It moves in the same step, so db belongs in both halves of the fraction.",
                edit=[
                    {"X @ dw + db": "X @ dw", "(np.sum(dw**2) + db**2)": "np.sum(dw**2)"},
                    ("(np.sum(dw**2) + db**2)", "np.sum(dw**2)"),
                    ("X @ dw + db", "X @ dw"),
                ],
                report="left b out of the line search",
            ),
            Mistake(
                "fraction_upside_down",
                "That is the curvature in the direction of the gradient. The rate is 1 divided by it.",
                edit=(
                    "(np.sum(dw**2) + db**2) / np.mean(change**2)",
                    "np.mean(change**2) / (np.sum(dw**2) + db**2)",
                ),
                report="had the fraction upside down",
            ),
            Mistake(
                "db_put_last",
                "g is put together as (dw, db). With the ones in front of A, db comes first.",
                edit=("X @ dw + db", "design_matrix(X) @ np.append(dw, db)"),
                report="put db last, though the ones come first",
            ),
            Mistake(
                "summed_not_averaged",
                "The bottom of the fraction is a mean over the rows, not a sum.",
                edit=("np.mean", "np.sum"),
                report="summed where they should average",
            ),
            Mistake(
                "limit_not_best_rate",
                "That is the largest stable rate in this direction. A step with that rate ends with the "
                "same cost as it started with.",
                edit=("return ", "return 2 * "),
                report="returned the largest stable rate, not the best one",
            ),
            Mistake(
                "negative_rate",
                "A rate is positive. The minus sign is already in the update rule.",
                edit=("return ", "return -"),
                report="returned a negative rate",
            ),
        ],
        other_answers=[line_search_by_matrix, line_search_by_parabola],
    ),
}
