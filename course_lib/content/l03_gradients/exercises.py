"""Lesson 03: partial derivatives, the gradient, and checking it."""

from typing import Any

import numpy as np

import course_lib as cl
from course_lib.arguments import Matrix, Vector
from course_lib.authoring import Exercise, Item, Mistake
from course_lib.authoring.mistakes import after
from course_lib.content.common import families
from course_lib.content.common import mistakes as shared
from course_lib.content.common.cases import LINES, TABLES, adding
from course_lib.content.common.other_answers import errors, gradient_loops
from course_lib.regression import (
    cost,
    gradient,
    predict,
)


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

_FEATURE_LEFT_OUT = Mistake(
    "feature_left_out",
    "The factor x_j is missing. By the chain rule, each error is multiplied by its own row's feature.",
    report="did not multiply the errors by the feature",
)


# Wrong answers that are no small edit of a reference.


def first_weight_only(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    dw = np.zeros(len(w))
    for j in range(len(w)):
        dw[j] = (error * X[:, j]).mean()
        return dw, error.mean()


def db_inside_the_feature_loop(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = predict(X, w, b) - y
    dw, db = np.zeros(len(w)), 0.0
    for j in range(len(w)):
        dw[j] += (error * X[:, j]).mean()
        db += error.mean()
    return dw, db


def one_slope_for_all(X: Matrix, y: Vector, w: Vector, b: float, h: float) -> Any:
    dw = (cost(X, y, w + h, b) - cost(X, y, w - h, b)) / (2 * h)
    db = (cost(X, y, w, b + h) - cost(X, y, w, b - h)) / (2 * h)
    return dw, db


def raised_and_lowered_are_one_array(X: Matrix, y: Vector, w: Vector, b: float, h: float) -> Any:
    dw = np.zeros(len(w))
    for j in range(len(w)):
        raised = lowered = w.astype(float)
        raised[j] += h
        lowered[j] -= h
        dw[j] = (cost(X, y, raised, b) - cost(X, y, lowered, b)) / (2 * h)
    db = (cost(X, y, w, b + h) - cost(X, y, w, b - h)) / (2 * h)
    return dw, db


# Right answers that are written unlike the references.


def nudging_a_copy(X: Any, y: Any, w: Any, b: Any, h: Any) -> Any:
    theta, slopes = np.append(w, b).astype(float), []
    for j in range(len(theta)):
        theta[j] += h
        high = cl.cost(X, y, theta[:-1], theta[-1])
        theta[j] -= 2 * h
        slopes.append((high - cl.cost(X, y, theta[:-1], theta[-1])) / h / 2)
        theta[j] += h
    return slopes[:-1], slopes[-1]


def nudging_along_each_axis(X: Any, y: Any, w: Any, b: Any, h: Any) -> Any:
    def slope(w_nudge: Any, b_nudge: Any) -> Any:
        return 0.5 * (cl.cost(X, y, w + w_nudge, b + b_nudge) - cl.cost(X, y, w - w_nudge, b - b_nudge)) / h

    return np.array([slope(nudge, 0) for nudge in h * np.eye(len(w))]), slope(0, h)


ITEMS: dict[str, Item] = {
    "partial_derivative": Exercise(
        reference=partial_derivative,
        cases=adding(j=[1, 0, 0, 2, 1]),
        why=(
            "Each row's error is multiplied by that row's value of feature j, and the products are averaged."
        ),
        hints=[
            "Start with the array of all m errors. It uses every weight, not only w[j].",
            "Feature j is a column of X. Multiply it by the errors, entry by entry, then average.",
        ],
        mistakes=[
            *families.in_the_errors_of_a_gradient(families.TABLE),
            *after((".mean()", ".sum() / len(y)"), families.in_the_size_of_a_gradient(families.TABLE)),
            _FEATURE_LEFT_OUT.by(("(error * X[:, j])", "error")),
            Mistake(
                "errors_from_one_feature",
                "Your errors use only feature j. A prediction always uses all the features, even when "
                "you want only one partial derivative.",
                edit=("X @ w", "X[:, j] * w[j]"),
                report="worked out the errors from one feature alone",
            ),
            Mistake(
                "column_before_j",
                "That is the column before j. Here j already counts from 0.",
                edit=(":, j", ":, j - 1"),
                report="took the column before j",
            ),
            Mistake(
                "times_the_weight",
                "You multiply by the weight. The derivative of w_j·x_j with respect to w_j is the feature.",
                edit=("X[:, j]", "w[j]"),
                report="multiplied by the weight, not the feature",
            ),
            Mistake(
                "row_for_column",
                "X[j] is a row: one house. Feature j is a column.",
                edit=(":, j", "j"),
                report="took a row where they needed a column",
            ),
            Mistake(
                "every_slope",
                "Those are the partial derivatives for all the weights. This function should return only "
                "the one for w[j].",
                edit=("(error * X[:, j]).mean()", "X.T @ error / len(y)"),
                report="returned every partial derivative when asked for one",
            ),
        ],
        other_answers=[
            lambda X, y, w, b, j: gradient_loops(X, y, w, b)[0][j],
            lambda X, y, w, b, j: nudging_a_copy(X, y, w, b, 1)[0][j],
        ],
    ),
    "gradient": Exercise(
        reference=gradient,
        cases=TABLES,
        parts=("dw", "db"),
        why="Row j of Xᵀ is feature j, so one product gives every weight's sum at once.",
        hints=[
            "Both results start from the same array of errors.",
            (
                "X has the shape (m, n), and the errors have the shape (m,). You want the shape (n,). "
                "Note that X.T has the shape (n, m)."
            ),
            "Divide that product by m. For db, you do not multiply the errors by any feature.",
        ],
        mistakes=[
            *after(
                ("predict(X, w, b)", "X @ w + b"),
                [
                    *families.in_the_errors_of_a_gradient(families.TABLE),
                    *after(
                        (".mean()", ".sum() / len(y)"), families.in_the_size_of_a_gradient(families.TABLE)
                    ),
                ],
            ),
            _FEATURE_LEFT_OUT.by(
                ("X.T @ error / len(y)", "np.full(len(w), error.mean())"),
                ("X.T @ error / len(y)", "error.mean()"),
            ),
            shared.STAR_FOR_MATRIX_PRODUCT.by(("@ error", "* error")),
            Mistake(
                "slopes_merged",
                "The partial derivatives of all the weights are combined into one number. Give an axis, "
                "so that you average over the rows only.",
                edit=[
                    ("X.T @ error / len(y)", "(X.T * error).mean()"),
                    ("X.T @ error", "(X.T * error).sum()"),
                ],
                report="combined all the partial derivatives into one number",
            ),
            Mistake(
                "mean_after_the_product",
                "@ has already added over the rows, so a further mean averages the different weights "
                "together. Divide by m instead.",
                edit=("X.T @ error / len(y)", "(X.T @ error).mean()"),
                report="took a mean after @ had already summed",
            ),
            Mistake(
                "mean_along_the_rows",
                "That gives one value for each row. The partial derivative for a weight is a mean over "
                "all the rows.",
                edit=("X.T @ error / len(y)", "(X.T * error).mean(axis=0)"),
                report="averaged along the rows, not down the columns",
            ),
            Mistake(
                "db_not_combined",
                "The errors are not averaged for db. The intercept is one number, so its partial "
                "derivative is one number too.",
                edit=[(".mean()", ""), (".mean()", " / len(y)")],
                report="did not average the errors for db",
            ),
            Mistake(
                "first_weight_only",
                "Only the first weight gets its partial derivative. Is the return inside the loop over "
                "the features?",
                edit=first_weight_only,
                report="dealt with only the first weight",
            ),
            Mistake(
                "db_inside_the_feature_loop",
                "db is added to inside the loop over the features, so each error counts n times.",
                edit=db_inside_the_feature_loop,
                report="added to db inside the loop over the features",
            ),
            shared.COLUMN_MINUS_FLAT.by(
                ("predict(X, w, b)", "predict(X, w, b)[:, None]"), (" y\n", " y[:, None]\n")
            ),
            shared.SUMMED_NOT_AVERAGED.by({" / len(y)": "", "error.mean": "error.sum"}),
            shared.ERROR_BACKWARDS.by(("predict(X, w, b) - y", "-predict(X, w, b) + y")),
        ],
        other_answers=[
            gradient_loops,
            lambda X, y, w, b: (
                np.einsum("i,ij", errors(X, y, w, b), X) / len(y),
                np.mean(errors(X, y, w, b)),
            ),
        ],
    ),
    "numerical_gradient": Exercise(
        reference=numerical_gradient,
        cases=adding(
            h=_NUDGES, sizes=[{"m": len(c["y"]), "h": h} for c, h in zip(LINES, _NUDGES, strict=True)]
        ),
        parts=("dw", "db"),
        why=(
            "Each parameter is nudged on its own, in both directions. The array w that was passed in "
            "is never changed."
        ),
        hints=[
            "Do db first: it needs two calls to cost, and no loop.",
            "For weight j, make an array of zeros with h in place j. Add it to w, and subtract it from w.",
        ],
        mistakes=[
            Mistake(
                "one_sided_difference",
                "This is a one-sided difference, which is less accurate. Nudge the parameter in both "
                "directions.",
                edit=[
                    {"w - nudge": "w", "b - h": "b", "(2 * h)": "h"},
                    {"w + nudge": "w", "b + h": "b", "(2 * h)": "h"},
                ],
                report="nudged one way only",
            ),
            Mistake(
                "one_point_unmoved",
                "One of your two costs is at the unmoved point. Is a nudge undone too early, or left out?",
                edit=[{" - nudge": "", " - h": ""}, {" + nudge": "", " + h": ""}],
                report="took one of the two costs at the unmoved point",
            ),
            Mistake(
                "all_weights_nudged",
                "All the weights are nudged at once. A partial derivative moves one and holds the rest.",
                edit=[
                    ("nudge = np.zeros(len(w))\n    nudge[j] = h", "nudge = np.full(len(w), h)"),
                    one_slope_for_all,
                ],
                report="nudged all the weights at once",
            ),
            Mistake(
                "nudges_pile_up",
                "Each weight's nudge is still in the array when you nudge the next weight. Start from "
                "zeros for each weight.",
                edit={
                    "    nudge = np.zeros(len(w))\n": "",
                    "for j in range(len(w)):": "nudge = np.zeros(len(w))\nfor j in range(len(w)):",
                },
                report="kept each weight's nudge for the next weight",
            ),
            Mistake(
                "raised_and_lowered_are_one_array",
                "dw is all zeros. Do you store each result? Are the raised weights and the lowered "
                "weights two names for the same array?",
                edit=raised_and_lowered_are_one_array,
                report="got zero for every weight's partial derivative",
            ),
            Mistake(
                "subtracted_backwards",
                "Subtract the cost at the lower point from the cost at the higher one.",
                edit={
                    "w + nudge, b) - cost(X, y, w - nudge": "w - nudge, b) - cost(X, y, w + nudge",
                    "b + h) - cost(X, y, w, b - h": "b - h) - cost(X, y, w, b + h",
                },
                report="subtracted the wrong way round",
            ),
            Mistake(
                "divided_by_h_not_2h",
                "Your two points are on opposite sides of the current value. How far apart are they?",
                edit=("(2 * h)", "h"),
                report="divided by h, not 2h",
            ),
            Mistake(
                "change_not_divided",
                "That is the change in J. To get a derivative, divide it by the distance between the two "
                "points.",
                edit=(" / (2 * h)", ""),
                report="did not divide the change in J by the distance",
            ),
            Mistake(
                "no_brackets_round_2h",
                "Python reads /2*h as dividing by 2 and then multiplying by h. Where do the brackets go?",
                edit=("(2 * h)", "2 * h"),
                report="left out the brackets round 2h",
            ),
            Mistake(
                "nothing_nudged",
                "Nothing was nudged by h. This uses the formula for the gradient, so it cannot check "
                "that formula. Get each partial derivative from two values of `cost`, one on each side "
                "of the point.",
                edit=("return dw, db", "return gradient(X, y, w, b)"),
                report="used the formula for the gradient, and nudged nothing",
                shown_by=[{"h": 1e-30}],  # too small to change a weight, so a real difference is zero
            ),
        ],
        other_answers=[nudging_a_copy, nudging_along_each_axis],
    ),
    "line_gradient": Exercise(
        reference=line_gradient,
        cases=LINES,
        parts=("dw", "db"),
        why=(
            "The function multiplied two means. That gives the same result as the mean of the "
            "products when all the errors are equal, as they were in the author's test."
        ),
        hints=[
            "In the test, all three errors are equal. Try a case where they are not.",
            "Compare dw with the formula: is the multiplication inside the mean, or outside it?",
        ],
        one_entry_is_a_number=True,
        planted=("(error * x).mean(), error.mean()", "np.mean(error) * np.mean(x), np.mean(error)"),
        mistakes=[
            _FEATURE_LEFT_OUT.by(("(error * x)", "error")),
            *after((".mean()", ".sum() / len(y)"), families.in_the_size_of_a_gradient(families.LINE)),
        ],
        other_answers=[
            lambda x, y, w, b: np.hstack(gradient_loops(x[:, None], y, [w], b)),
            lambda x, y, w, b: (
                w * np.mean(x * x) + b * x.mean() - np.mean(x * y),
                w * x.mean() + b - y.mean(),
            ),
        ],
    ),
}
