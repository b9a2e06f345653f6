"""Lesson 06: the normal equation."""

import numpy as np
from numpy.linalg import inv, pinv

from course_lib.arguments import Matrix, Vector
from course_lib.authoring import Exercise, Item, Mistake
from course_lib.content.common import families
from course_lib.content.common import mistakes as shared
from course_lib.content.common.cases import TABLES, adding
from course_lib.content.common.other_answers import errors, gradient_loops, least_squares, ones
from course_lib.regression import (
    design_matrix,
    normal_equation,
)


def orthogonality(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """Return Aᵀe: the dot product of the errors with each column of A, the ones first."""
    error = X @ w + b - y
    return design_matrix(X).T @ error


def textbook_theta(A: Matrix, y: Vector) -> Vector:
    """Return θ for the design matrix A, using the inverse."""
    return np.linalg.inv(A.T @ A) @ A.T @ y


_ONES_FIRST = "np.column_stack([np.ones(len(X)), X])"
_ONES_LAST = "np.column_stack([X, np.ones(len(X))])"

_NO_COLUMN_OF_ONES = Mistake(
    "no_column_of_ones",
    "There is no column of ones, so the model has no intercept.",
    report="left out the column of ones",
)
_RECIPROCAL_FOR_INVERSE = Mistake(
    "reciprocal_for_inverse",
    "Dividing by a matrix, or raising it to −1, acts on each entry alone. That is not the inverse.",
    report="took each entry's reciprocal for the inverse",
)


ITEMS: dict[str, Item] = {
    "design_matrix": Exercise(
        reference=design_matrix,
        cases=TABLES,
        why="The ones multiply θ's first entry, which adds b to every prediction.",
        hints=[
            "np.ones(k) makes k ones. How many do you need?",
            "np.column_stack takes a list of columns and tables, and puts them side by side.",
        ],
        mistakes=[
            Mistake(
                "ones_last",
                "The ones are last. θ = (b, w) has b first, so they go in front.",
                edit=(_ONES_FIRST, _ONES_LAST),
                report="put the column of ones last",
            ),
            Mistake(
                "zeros_for_ones",
                "That column holds zeros, so b would be multiplied by zero in every prediction.",
                edit=("np.ones", "np.zeros"),
                report="added a column of zeros, not of ones",
            ),
            Mistake(
                "row_of_ones",
                "That is a row of ones, like an extra house. Each house needs a 1 of its own.",
                edit=(_ONES_FIRST, "np.vstack([np.ones(X.shape[1]), X])"),
                report="added a row of ones, not a column",
            ),
            Mistake(
                "first_feature_replaced",
                "The ones have replaced the first feature.",
                edit=(", X]", ", X[:, 1:]]"),
                report="wrote the ones over the first feature",
            ),
            Mistake(
                "transposed",
                "That is Aᵀ. A keeps one row per house.",
                edit=(_ONES_FIRST, f"{_ONES_FIRST}.T"),
                report="transposed the design matrix",
            ),
            _NO_COLUMN_OF_ONES.by((_ONES_FIRST, "X")),
        ],
        other_answers=[ones, lambda X: [[1, *row] for row in X], lambda X: np.insert(X, 0, 1, axis=1)],
    ),
    "normal_equation": Exercise(
        reference=normal_equation,
        cases=TABLES,
        parts=("w", "b"),
        why=(
            "np.linalg.solve finds θ without calculating an inverse. The first entry of θ multiplies "
            "the column of ones, so it is b."
        ),
        hints=[
            "Start from your design_matrix. np.linalg.solve(M, v) returns the θ for which Mθ = v.",
            "M is the matrix on the left of the normal equation, and v is its right side.",
            "θ has b first, and then the weights. You must return the weights first, and then b.",
        ],
        mistakes=[
            _NO_COLUMN_OF_ONES.by(
                ("design_matrix(X)", "X"), {"design_matrix(X)": "X", "theta[1:], theta[0]": "theta, 0.0"}
            ),
            Mistake(
                "split_at_the_wrong_end",
                "θ is right, but split at the wrong end. b is the entry that goes with the ones.",
                edit=[
                    ("theta[1:], theta[0]", "theta[:-1], theta[-1]"),
                    ("design_matrix(X)", _ONES_LAST),
                ],
                report="took b from the wrong end of θ",
            ),
            Mistake(
                "theta_not_split",
                "That is θ in one piece. Split it into the weights and the intercept.",
                edit=("theta[1:], theta[0]", "theta"),
                report="did not split θ into w and b",
            ),
            Mistake(
                "theta_unpacked_in_two",
                "θ holds b and every weight, so two names are enough only for one feature. Use an "
                "index and a slice.",
                edit={"theta =": "b, w =", "theta[1:], theta[0]": "w, b"},
                report="unpacked θ as if it had only two entries",
            ),
            Mistake(
                "first_weight_only",
                "w holds only the first weight. It needs everything after b.",
                edit=("theta[1:]", "theta[1]"),
                report="dealt with only the first weight",
            ),
            Mistake(
                "transpose_on_the_wrong_side",
                "AAᵀ is m by m, with an entry per pair of houses. You need an entry per pair of parameters.",
                edit=[
                    ("A.T @ A", "A @ A.T"),
                    (".solve(A.T @ A, A.T @ y)", ".inv(A @ A.T) @ A.T @ y"),
                    (".solve(A.T @ A, A.T @ y)", ".inv(A @ A.T) @ (A.T @ y)"),
                ],
                report="wrote AAᵀ for AᵀA",
            ),
            _RECIPROCAL_FOR_INVERSE.by(("np.linalg.solve(A.T @ A, A.T @ y)", "(A.T @ A) ** -1 @ A.T @ y")),
            Mistake(
                "multiplied_not_solved",
                "You multiply by AᵀA. To find θ, you must undo the multiplication by AᵀA.",
                edit=("np.linalg.solve(A.T @ A, A.T @ y)", "A.T @ A @ A.T @ y"),
                report="multiplied by AᵀA where they should solve",
            ),
            Mistake(
                "one_side_divided_by_m",
                "Only one side is divided by m. Divide both or neither.",
                edit=[("@ A", "@ A / len(y)"), ("@ y", "@ y / len(y)")],
                report="divided only one side by m",
            ),
            Mistake(
                "solved_without_transpose",
                "With more houses than parameters, Aθ = y usually has no solution. Multiply both sides "
                "by Aᵀ.",
                edit=[
                    (".solve(A.T @ A, A.T @ y)", ".solve(A, y)"),
                    (".solve(A.T @ A, A.T @ y)", ".inv(A) @ y"),
                ],
                report="tried to solve Aθ = y directly",
            ),
            shared.STAR_FOR_MATRIX_PRODUCT.by((".solve(A.T @ A, A.T @ y)", ".inv(A.T @ A) * (A.T @ y)")),
        ],
        other_answers=[
            lambda X, y: (least_squares(X, y)[1:], least_squares(X, y)[0]),
            lambda X, y: ((t := inv((A := np.c_[X, np.ones(len(y))]).T @ A) @ A.T @ y)[:-1], t[-1]),
        ],
    ),
    "orthogonality": Exercise(
        optional=True,
        reference=orthogonality,
        cases=TABLES,
        why="This is m times the gradient, so it is zero at the minimum and nowhere else.",
        hints=[
            "Find the errors for the w and b that are passed in. Do not refit.",
            "You need n + 1 dot products, and one @ makes them all.",
        ],
        mistakes=[
            *families.in_a_sum_of_errors(families.TABLE),
            *families.in_the_errors_of_a_slope(families.TABLE),
            _NO_COLUMN_OF_ONES.by(("design_matrix(X)", "X")),
            Mistake(
                "entry_for_ones_last",
                "The entry for the column of ones is last. It should come first, as that column does in A.",
                edit=("design_matrix(X)", _ONES_LAST),
                report="put the entry for the ones last",
            ),
            Mistake(
                "b_put_last",
                "θ is put together as (w, b). With the ones in front, b comes first.",
                edit=("X @ w + b", "design_matrix(X) @ np.append(w, b)"),
                report="put b last in θ",
            ),
            shared.STAR_FOR_MATRIX_PRODUCT.by(("@ error", "* error")),
            shared.ERROR_BACKWARDS.by(("X @ w + b - y", "y - (X @ w + b)")),
            Mistake(
                "averaged_not_summed",
                "That is the gradient. Aᵀe holds the sums themselves, so do not divide by m.",
                edit=("@ error", "@ error / len(y)"),
                report="averaged where they should sum",
            ),
        ],
        other_answers=[
            lambda X, y, w, b: [np.dot(c, errors(X, y, w, b)) for c in ones(X).T],
            lambda X, y, w, b: len(y) * np.hstack(gradient_loops(X, y, w, b)[::-1]),
        ],
    ),
    "textbook_theta": Exercise(
        reference=textbook_theta,
        cases=adding(TABLES[1:], A=lambda case: design_matrix(case["X"])),
        why=(
            "The formula had AAᵀ, which is m by m, in place of AᵀA. When A is square, the two have "
            "the same shape, so the first test ran with no error message."
        ),
        hints=[
            "Write down the shape of each matrix, for ten houses and four parameters.",
            "What size should the inverted matrix be?",
        ],
        planted=("A.T @ A", "A @ A.T"),
        mistakes=[
            _RECIPROCAL_FOR_INVERSE.by(("np.linalg.inv(A.T @ A)", "(A.T @ A) ** -1")),
        ],
        other_answers=[lambda A, y: pinv(A) @ y, lambda A, y: np.linalg.solve(A.T @ A, y @ A)],
    ),
}
