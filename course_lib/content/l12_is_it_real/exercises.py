"""Lesson 12: tests and intervals."""

from typing import Any

import numpy as np
from numpy.linalg import inv

import course_lib as cl
from course_lib.arguments import Matrix, Rows, Vector
from course_lib.authoring import Case, Exercise, Item, Mistake
from course_lib.content.common import mistakes as shared
from course_lib.content.common.cases import (
    MORE_ROWS_THAN_PARAMETERS,
    SEVERAL_FEATURES,
    TABLES,
    adding,
    shuffles,
)
from course_lib.content.common.other_answers import ones
from course_lib.inference import f_statistic, prediction_interval, t_multiplier, t_statistics
from course_lib.regression import fit_line
from course_lib.uncertainty import standard_errors


def shuffle_p(x: Vector, y: Vector, orders: Rows) -> float:
    """Return the two-sided p-value of the slope. Each row of `orders` is one shuffle of the row numbers."""
    observed, _ = fit_line(x, y)
    slopes = np.array([fit_line(x, y[order])[0] for order in orders])
    return (np.sum(np.abs(slopes) >= abs(observed)) + 1) / (len(orders) + 1)


def count_covering(x: Vector, towns: Matrix, w_true: float) -> int:
    """Return how many towns' classical 95% intervals for the slope hold w_true. A row of towns is one y."""
    count = 0
    for y in towns:
        w, _ = fit_line(x, y)
        margin = t_multiplier(len(x) - 2) * standard_errors(x, y)[1]
        if w - margin <= w_true <= w + margin:
            count += 1
    return count


def best_by_chance(Z: Matrix, y: Vector, orders: Rows) -> Vector:
    """Return one score for each shuffle of y, to set beside the score |z · y| of the best column z of Z."""
    return np.array([np.abs(Z.T @ y[order]).max() for order in orders])


def _sizes(case: Case) -> dict[str, int]:
    return {"m": len(case["x"])}


def _weak_line(m: int, w: float) -> Case:
    """Return a slope that shuffles beat on both sides, in numbers so ragged that none ties with it."""
    rng = np.random.default_rng(m)
    x = rng.normal(size=m).round(2)
    return {"x": x, "y": (w * x + rng.normal(size=m)).round(2), "orders": shuffles(m, 2 * m)}


def _towns(m: int, w_true: float, distances: list[float]) -> Case:
    """Return towns whose slopes lie the given numbers of standard errors from the truth."""
    rng = np.random.default_rng(m)
    x, noise = np.sort(rng.uniform(1, 9, m)).round(1), rng.normal(size=m)
    w, b = fit_line(x, noise)
    slopes = w_true + np.array(distances) * standard_errors(x, noise)[1]
    return {"x": x, "towns": (np.outer(slopes - w, x) - b + noise + 3).round(3), "w_true": w_true}


_SHUFFLES = [
    {
        "x": np.array([1.0, 2, 3, 6]),
        "y": np.array([4.0, 9, 2, 8]),
        "orders": np.array([[2, 0, 3, 1], [1, 3, 0, 2], [0, 2, 3, 1], [1, 2, 3, 0], [2, 3, 1, 0]]),
    },
    _weak_line(7, -0.6),
    _weak_line(10, 0.2),
]
# A right answer can lose one tie to rounding, but it does not lose every one of these.
_TIES = [
    {"y": y, "orders": np.array([[0, 1, 2, 3]])}
    for y in np.random.default_rng(0).normal(size=(12, 4)).round(1)
]
_TOWNS = [
    {
        "x": np.array([1.0, 2, 3, 4]),
        "towns": np.array([[3.0, 3, 5, 9], [5, 7, 11, 17], [7, 11, 17, 25], [9, 6, 5, 6], [6, 4, 4, 6]]),
        "w_true": 2.0,
    },
    _towns(5, -1.5, [0.5, -1.5, 2.4, -2.9, 3.05, -3.3, 3.9, 5, 20]),
    _towns(7, 4.0, [-0.3, 1.2, -2.2, 2.5, -2.65, 3.5, -6, 1.7]),
]


# Wrong answers that are no small edit of a reference.


def search_not_repeated(Z: Matrix, y: Vector, orders: Rows) -> Vector:
    best = np.abs(Z.T @ y).argmax()
    return np.array([np.abs(Z[:, best] @ y[order]) for order in orders])


# Right answers that are written unlike the references.


def p_from_correlations(x: Any, y: Any, orders: Any) -> Any:
    strengths = [np.corrcoef(x, each)[0, 1] ** 2 for each in [y, *y[orders]]]
    return np.mean(np.array(strengths) >= strengths[0])


def p_with_x_shuffled_back(x: Any, y: Any, orders: Any) -> Any:
    count = 1
    for order in orders:
        count += abs(np.polyfit(x[np.argsort(order)], y, 1)[0]) >= abs(np.polyfit(x, y, 1)[0])
    return count / (1 + len(orders))


def classical_fit(X: Any, y: Any) -> tuple[Any, Any, Any, int]:
    """Return θ, its covariance, s² and the degrees of freedom."""
    A = ones(X)
    theta, (rss,), *_ = np.linalg.lstsq(A, y)
    freedom = len(y) - len(theta)
    return theta, rss / freedom * inv(A.T @ A), rss / freedom, freedom


def t_from_the_summary(X: Any, y: Any) -> Any:
    return cl.fit(X, y, se="classical").summary()["t"]


def t_one_by_one(X: Any, y: Any) -> Any:
    theta, covariance, _, _ = classical_fit(X, y)
    return [theta[j] / covariance[j, j] ** 0.5 for j in range(len(theta))]


def f_from_the_degrees_of_freedom(X: Any, y: Any, q: Any) -> Any:
    *_, variance, freedom = classical_fit(X, y)
    *_, reduced_variance, reduced_freedom = classical_fit(X[:, :-q], y)
    return (reduced_variance * reduced_freedom / variance - freedom) / q


def f_from_the_covariance(X: Any, y: Any, q: Any) -> Any:
    theta, covariance, _, _ = classical_fit(X, y)
    return theta[-q:] @ inv(covariance[-q:, -q:]) @ theta[-q:] / q


def interval_from_the_intercept(X: Any, y: Any, x_new: Any) -> Any:
    theta, covariance, variance, freedom = classical_fit(X - x_new, y)
    return theta[0] + np.array([-1, 1]) * t_multiplier(freedom) * np.sqrt(variance + covariance[0, 0])


def interval_from_two_variances(X: Any, y: Any, x_new: Any) -> Any:
    from scipy import stats

    theta, covariance, variance, freedom = classical_fit(X, y)
    a = np.array([1, *x_new])
    return stats.t.interval(0.95, freedom, a @ theta, np.sqrt(variance + a @ covariance @ a))


def count_from_intervals(x: Any, towns: Any, w_true: Any) -> Any:
    low, high = cl.slope_intervals(x, towns)["classical"]
    return np.sum((low < w_true) & (w_true < high))


def count_from_tests(x: Any, towns: Any, w_true: Any) -> Any:
    from scipy import stats

    return sum(stats.linregress(x, y - w_true * x).pvalue > 0.05 for y in towns)


def best_at_once(Z: Any, y: Any, orders: Any) -> Any:
    return np.abs(y[orders] @ Z).max(axis=1)


def best_by_loops(Z: Any, y: Any, orders: Any) -> Any:
    return [max(abs(z @ y[order]) for z in Z.T) for order in orders]


ITEMS: dict[str, Item] = {
    "shuffle_p": Exercise(
        reference=shuffle_p,
        cases=adding(_SHUFFLES, sizes=_sizes),
        why="If x and y are unrelated, then the real order is one more random order, so it is counted with "
        "the shuffles.",
        hints=[
            "Fit the real data once. Then fit y[order] to x for each order, and keep the slopes.",
            "Compare the absolute values of the slopes, with np.abs on both sides. np.sum counts the values "
            "that are True.",
        ],
        mistakes=[
            Mistake(
                "data_not_counted",
                "The real order is one of the possible orders. Count it both among the steep ones and in the "
                "total.",
                edit=[
                    {" + 1) /": ") /", "(len(orders) + 1)": "len(orders)"},
                    ("(len(orders) + 1)", "len(orders)"),
                    (" + 1) /", ") /"),
                ],
                report="did not count the data's own order among the shuffles",
            ),
            Mistake(
                "one_tail",
                "You count only one tail. A steep fall is as extreme as a steep rise, so compare absolute "
                "values.",
                edit=[
                    {"np.abs(slopes)": "slopes", "abs(observed)": "observed"},
                    ("np.abs(slopes)", "slopes"),
                ],
                report="counted only one tail",
            ),
            Mistake(
                "observed_keeps_its_sign",
                "When the real slope is negative, you count every shuffle. Take the absolute value of the "
                "real slope too.",
                edit=("abs(observed)", "observed"),
                report="did not take the absolute value of the real slope",
            ),
            Mistake(
                "middle_counted",
                "You count the shuffles that are nearer to zero than the data. The p-value counts the "
                "others.",
                edit=(">=", "<"),
                report="counted the middle, not the tails",
            ),
            Mistake(
                "nothing_shuffled",
                "Every shuffle has the same slope as the real data. Put y in the new order, and leave x as "
                "it is.",
                edit=("y[order]", "y"),
                report="shuffled nothing",
            ),
            Mistake(
                "ties_not_counted",
                "A shuffle whose slope is exactly as steep as the data's is not counted. The p-value "
                "counts every shuffle that is at least as extreme as the data.",
                edit=(">=", ">"),
                report="did not count the shuffles that tie with the data",
                shown_by=_TIES,
            ),
        ],
        other_answers=[p_from_correlations, p_with_x_shuffled_back],
    ),
    "t_statistics": Exercise(
        reference=t_statistics,
        cases=MORE_ROWS_THAN_PARAMETERS,
        why="Each t is the number of standard errors between its parameter and zero, so it does not depend "
        "on the units.",
        hints=[
            "normal_equation returns (w, b). standard_errors returns n + 1 numbers: in which order?",
            "np.append joins a number and an array into one array.",
        ],
        mistakes=[
            Mistake(
                "intercept_last",
                "The parameters and their standard errors are in different orders. In θ, the "
                "intercept comes first.",
                edit=("np.append(b, w)", "np.append(w, b)"),
                report="put the intercept last, out of step with the standard errors",
            ),
            shared.INTERCEPT_LEFT_OUT.by(
                {"return ": "return (", "standard_errors(X, y)": "standard_errors(X, y))[1:]"}
            ),
            Mistake(
                "over_the_variance",
                "You divide by the variance. t has no units, so a coefficient must be divided by something "
                "in the same units.",
                edit=("standard_errors(X, y)", "standard_errors(X, y) ** 2"),
                report="divided by the variance, not the standard error",
            ),
            Mistake(
                "upside_down",
                "The ratio is upside down. A smaller standard error should make t larger.",
                edit=("np.append(b, w) / standard_errors(X, y)", "standard_errors(X, y) / np.append(b, w)"),
                report="had t upside down",
            ),
            Mistake(
                "rows_counted_twice",
                "These are √m times too large. A standard error already allows for the number of rows.",
                edit=[
                    ("standard_errors(X, y)", "(standard_errors(X, y) / np.sqrt(len(y)))"),
                    ("return ", "return np.sqrt(len(y)) * "),
                ],
                report="allowed for the number of rows twice",
            ),
            Mistake(
                "signs_lost",
                "The signs are lost. Each t has the same sign as its coefficient. Only the p-value ignores "
                "the sign.",
                edit=("np.append(b, w)", "np.abs(np.append(b, w))"),
                report="lost the signs",
            ),
        ],
        other_answers=[t_from_the_summary, t_one_by_one],
    ),
    "best_by_chance": Exercise(
        reference=best_by_chance,
        cases=adding(
            SEVERAL_FEATURES,
            Z=lambda case: case["X"] - case["X"].mean(axis=0).round(),
            orders=lambda case: shuffles(case["m"], 4),
        ),
        why="Everything that was done to the real data must be done to every shuffle too. That includes "
        "choosing the best column.",
        hints=[
            "From how many columns is the best one chosen for the real y? From how many is it chosen for "
            "each shuffle?",
            "Find the best column again for every shuffle.",
        ],
        planted=search_not_repeated,
        mistakes=[
            Mistake(
                "best_without_sizes",
                "You repeat the search, but it ignores columns with a large negative z · y. Take absolute "
                "values before you take the largest.",
                edit=[
                    ("np.abs(Z.T @ y[order])", "(Z.T @ y[order])"),
                    ("np.abs(Z.T @ y[order]).max()", "np.abs((Z.T @ y[order]).max())"),
                ],
                report="ignored large negative scores",
            ),
            Mistake(
                "column_numbers",
                "Those are the numbers of the best columns. Return their scores.",
                edit=(".max()", ".argmax()"),
                report="returned the winning columns, not their scores",
            ),
            Mistake(
                "average_column",
                "That is the mean score of the columns. The real data used their best column, so each "
                "shuffle must too.",
                edit=(".max()", ".mean()"),
                report="scored an average column, not the best one",
            ),
        ],
        other_answers=[best_at_once, best_by_loops],
    ),
    "f_statistic": Exercise(
        optional=True,
        reference=f_statistic,
        cases=adding([TABLES[2], TABLES[1], TABLES[3], TABLES[3], TABLES[4]], q=[2, 1, 1, 3, 2]),
        why="The top is the fall in RSS for each tested column. The bottom is the fall that a useless column "
        "would give.",
        hints=[
            "X[:, :-q] is X without its last q columns. You need the RSS with them and without them.",
            "With no columns left, the best prediction is the mean of y. Take s² from the full model.",
        ],
        mistakes=[
            Mistake(
                "no_columns_left",
                "When q = n, the reduced model has no columns, and rss needs one. What does that "
                "model predict?",
                edit=(" if q < n else np.sum((y - y.mean()) ** 2)", ""),
                report="fitted the reduced model with no columns left",
            ),
            Mistake(
                "climb_not_shared",
                "That uses the whole fall in RSS. Even a useless column adds about 1 to your result, so "
                "divide by q.",
                edit=(" / q", ""),
                report="did not divide the fall in RSS by q",
            ),
            Mistake(
                "noise_from_the_reduced_model",
                "Your s² comes from the reduced model, whose residuals include whatever the q columns "
                "explain. Use the full model.",
                edit=[("(full /", "(reduced /"), {"(full /": "(reduced /", "(m - n - 1)": "(m - n - 1 + q)"}],
                report="took s² from the smaller model",
            ),
            Mistake(
                "spare_rows_miscounted",
                "Your s² divides by the wrong degrees of freedom. The full model has n coefficients and an "
                "intercept.",
                edit=[("(m - n - 1)", "(m - n)"), ("(m - n - 1)", "m")],
                report="miscounted the degrees of freedom",
            ),
            Mistake(
                "climb_reversed",
                "F cannot be negative. Which of the two models has the larger RSS?",
                edit=("reduced - full", "full - reduced"),
                report="subtracted the two models' RSS the wrong way round",
            ),
            Mistake(
                "first_columns_tested",
                "Your reduced model leaves out the first q columns. The columns to test are the last q.",
                edit=("X[:, :-q]", "X[:, q:]"),
                report="tested the first q columns, not the last",
            ),
            Mistake(
                "first_columns_kept",
                "Your reduced model keeps only the first q columns. It should keep every column except the "
                "last q.",
                edit=("X[:, :-q]", "X[:, :q]"),
                report="kept the first q columns where they should drop the last q",
            ),
        ],
        other_answers=[f_from_the_degrees_of_freedom, f_from_the_covariance],
    ),
    "prediction_interval": Exercise(
        optional=True,
        reference=prediction_interval,
        cases=adding(MORE_ROWS_THAN_PARAMETERS, x_new=lambda case: case["w"] + 2),
        parts=("low", "high"),
        why="The uncertainty in the line and the new row's error term are independent, so their variances "
        "add.",
        hints=[
            "You need the prediction, s², the new row's leverage and the critical value. The new row of A is "
            "np.append(1, x_new).",
            "Add the variance of the prediction to the variance of the error term. Take the square root only "
            "after that.",
        ],
        mistakes=[
            Mistake(
                "interval_for_the_mean",
                "That is the confidence interval for the mean of such houses. One house also has its own "
                "error term.",
                edit=("(1 + h)", "h"),
                report="gave the interval for the mean, not for one house",
            ),
            Mistake(
                "line_taken_as_known",
                "That allows for the new house's error term, but it treats the fitted line as if it were "
                "exactly the true line.",
                edit=(" * (1 + h)", ""),
                report="took the fitted line for the true one",
            ),
            Mistake(
                "deviations_added",
                "You added the two standard deviations. Add the variances, and then take the root.",
                edit=("np.sqrt(noise_variance * (1 + h))", "np.sqrt(noise_variance) * (1 + np.sqrt(h))"),
                report="added standard deviations where they should add variances",
            ),
            Mistake(
                "root_forgotten",
                "Part of the variance is outside the square root. The width of the interval must be in the "
                "units of y.",
                edit=[
                    ("np.sqrt(noise_variance * (1 + h))", "noise_variance * (1 + h)"),
                    ("np.sqrt(noise_variance * (1 + h))", "noise_variance * np.sqrt(1 + h)"),
                ],
                report="left part of the variance without its root",
            ),
            Mistake(
                "normal_multiplier",
                "A critical value of about 2 is right only with many rows. With few rows it is larger, so "
                "use t_multiplier.",
                edit=[("t_multiplier(m - n - 1)", "1.96"), ("t_multiplier(m - n - 1)", "2")],
                report="used a critical value of about 2 with few rows",
            ),
        ],
        other_answers=[interval_from_the_intercept, interval_from_two_variances],
    ),
    "count_covering": Exercise(
        optional=True,
        reference=count_covering,
        cases=adding(_TOWNS, sizes=_sizes),
        why="The true slope is the same in every town. It is the interval that changes from town to town.",
        hints=[
            "For each town, get the slope from fit_line, and its standard error from standard_errors.",
            "The critical value is t_multiplier of the degrees of freedom. A line has len(x) − 2 degrees of "
            "freedom.",
        ],
        mistakes=[
            Mistake(
                "misses_counted",
                "That is the number of intervals that do not contain the true slope. Count those that do.",
                edit=("if w - margin", "if not w - margin"),
                report="counted the intervals that do not contain the true slope",
            ),
            Mistake(
                "share_returned",
                "That is the share of the towns. Return their number.",
                edit=("return count", "return count / len(towns)"),
                report="returned a share, not a count",
            ),
            Mistake(
                "one_end_checked",
                "You check only one end of each interval. The true slope can be outside it on either side.",
                edit=[(" <= w + margin", ""), ("w - margin <= ", "")],
                report="checked only one end of each interval",
            ),
            Mistake(
                "every_town_counted",
                "You count every town. An interval always contains its own estimate, so check whether it "
                "contains w_true.",
                edit=("<= w_true <=", "<= w <="),
                report="counted every town's interval as containing the true slope",
            ),
            Mistake(
                "two_errors_wide",
                "Your intervals reach about 2 standard errors to each side. With so few rows the critical "
                "value is larger, so use t_multiplier.",
                edit=("t_multiplier(len(x) - 2)", "2"),
                report="reached 2 standard errors where few rows need more",
            ),
            Mistake(
                "error_of_the_intercept",
                "That uses the intercept's standard error, which comes first. You need the slope's.",
                edit=("[1]", "[0]"),
                report="used the intercept's standard error, not the slope's",
            ),
        ],
        other_answers=[count_from_intervals, count_from_tests],
    ),
}
