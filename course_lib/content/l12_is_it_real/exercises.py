"""Lesson 12: tests and intervals."""

import numpy as np

from course_lib.arguments import Matrix, Rows, Vector
from course_lib.checker.kinds import Case, Exercise, Item, Question
from course_lib.content.common.cases import TABLES, adding
from course_lib.inference import f_statistic, prediction_interval, t_multiplier, t_statistics
from course_lib.regression import fit_line
from course_lib.uncertainty import standard_errors

from . import mistakes as wrong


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
        reach = t_multiplier(len(x) - 2) * standard_errors(x, y)[1]
        if w - reach <= w_true <= w + reach:
            count += 1
    return count


def best_by_chance(Z: Matrix, y: Vector, orders: Rows) -> Vector:
    """Return one score for each shuffle of y, to set beside the score |z · y| of the best column z of Z."""
    return np.array([np.abs(Z.T @ y[order]).max() for order in orders])


def _orders(case: Case, count: int) -> Rows:
    rng = np.random.default_rng(case["m"])
    return np.array([rng.permutation(case["m"]) for _ in range(count)])


def _sizes(case: Case) -> dict[str, int]:
    return {"m": len(case["x"])}


def _weak_line(m: int, w: float) -> Case:
    """Return a slope that shuffles beat on both sides, in numbers so ragged that none ties with it."""
    rng = np.random.default_rng(m)
    x = rng.normal(size=m).round(2)
    return {"x": x, "y": (w * x + rng.normal(size=m)).round(2), "orders": _orders({"m": m}, 2 * m)}


def _towns(m: int, w_true: float, misses: list[float]) -> Case:
    """Return towns whose slopes lie the given numbers of standard errors from the truth."""
    rng = np.random.default_rng(m)
    x, noise = np.sort(rng.uniform(1, 9, m)).round(1), rng.normal(size=m)
    w, b = fit_line(x, noise)
    slopes = w_true + np.array(misses) * standard_errors(x, noise)[1]
    return {"x": x, "towns": (np.outer(slopes - w, x) - b + noise + 3).round(3), "w_true": w_true}


_WITH_SPARE_ROWS = TABLES[1:]
_SHUFFLES = [
    {
        "x": np.array([1.0, 2, 3, 6]),
        "y": np.array([4.0, 9, 2, 8]),
        "orders": np.array([[2, 0, 3, 1], [1, 3, 0, 2], [0, 2, 3, 1], [1, 2, 3, 0], [2, 3, 1, 0]]),
    },
    _weak_line(7, -0.6),
    _weak_line(10, 0.2),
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

ITEMS: dict[str, Item] = {
    "shuffle_p": Exercise(
        reference=shuffle_p,
        cases=adding(_SHUFFLES, sizes=_sizes),
        why="If x and y are unrelated, the data's own order is one more shuffle, so it is counted with them.",
        hints=[
            "Fit the data once. Then fit x against y[order] for each order, and keep the slopes.",
            "Compare sizes, with np.abs on both sides. np.sum counts the True values.",
        ],
        mistakes=wrong.SHUFFLE_P,
    ),
    "t_statistics": Exercise(
        reference=t_statistics,
        cases=_WITH_SPARE_ROWS,
        why="Each t counts the standard errors between zero and its parameter, so a change of units cancels.",
        hints=[
            "normal_equation returns (w, b). standard_errors returns n + 1 numbers: in which order?",
            "np.append joins a number and an array into one array.",
        ],
        mistakes=wrong.T_STATISTICS,
    ),
    "null_p_values": Question(
        answer="a",
        why="With no effect, the data are one more shuffle, and as likely to take one rank as another.",
        replies={
            "b": "A p-value near 1 needs a slope nearer to zero than almost every shuffle's. Is that usual?",
            "c": "The slopes pile up in the middle. But a p-value is a rank, not a slope.",
        },
        hints=[
            "If the feature has no effect, is there anything special about the order that the data came in?",
            "How often would the data be among the most extreme tenth of its shuffles? And the next tenth?",
        ],
    ),
    "one_new_house": Question(
        answer="b",
        why="More rows pin down the line. They tell you nothing about the noise of the next house.",
        replies={
            "a": "A standard error does that. If you knew the line exactly, could you name the price?",
            "c": "No interval shrinks that fast. And if you knew the line exactly, could you name the price?",
        },
        hints=[
            "There are two reasons for missing the price of a new house.",
            "Which of them do more rows cure?",
        ],
    ),
    "twenty_columns": Question(
        answer=0.64,
        tolerance=0.02,
        why="All twenty stay quiet with a chance of 0.95²⁰ = 0.36. The rest of the time, you find something.",
        replies={
            0.05: "That is the chance for one column. You have twenty tries.",
            1: "Twenty times 0.05 is the average number of false alarms. Some towns get two, and some none.",
            0.36: "That is the chance that none of them passes.",
            64: "That is it as a percentage. Give it as a number between 0 and 1.",
        },
        hints=[
            "Start with the chance that one column does not pass.",
            "The columns are independent. What is the chance that none of the twenty passes?",
        ],
    ),
    "best_by_chance": Exercise(
        reference=best_by_chance,
        cases=adding(
            [case for case in TABLES if case["n"] > 1],
            Z=lambda case: case["X"] - case["X"].mean(axis=0).round(),
            orders=lambda case: _orders(case, 4),
        ),
        planted=wrong.search_not_repeated,
        why="Whatever was done to the data must be done to every shuffle, and that includes the search.",
        hints=[
            "How many columns did the real y get to choose from? And each shuffle?",
            "Let every shuffle pick its own best column.",
        ],
        mistakes=wrong.BEST_BY_CHANCE,
    ),
    "f_statistic": Exercise(
        optional=True,
        reference=f_statistic,
        cases=adding([TABLES[2], TABLES[1], TABLES[3], TABLES[3], TABLES[4]], q=[2, 1, 1, 3, 2]),
        why="The top is what each tested column gains. The bottom is what a useless column would gain.",
        hints=[
            "X[:, :-q] is X without its last q columns. You need the RSS with them and without them.",
            "With no columns left, the best prediction is the mean of y. s² comes from the full model.",
        ],
        mistakes=wrong.F_STATISTIC,
    ),
    "prediction_interval": Exercise(
        optional=True,
        reference=prediction_interval,
        cases=adding(_WITH_SPARE_ROWS, x_new=lambda case: case["w"] + 2),
        parts=("low", "high"),
        why="The doubt about the line and the new house's noise are independent, so their variances add.",
        hints=[
            "You need the prediction, s², h and the multiplier. The new row of A is np.append(1, x_new).",
            "The miss has two independent parts. Add their variances, and only then take the root.",
        ],
        mistakes=wrong.PREDICTION_INTERVAL,
    ),
    "count_covering": Exercise(
        optional=True,
        reference=count_covering,
        cases=adding(_TOWNS, sizes=_sizes),
        why="The truth stays where it is. It is the interval that changes from town to town.",
        hints=[
            "For each town, get the slope from fit_line, and its standard error from standard_errors.",
            "Each side reaches t_multiplier(spare) standard errors. A line leaves len(x) − 2 to spare.",
        ],
        mistakes=wrong.COUNT_COVERING,
    ),
}
