"""The known mistakes in lesson 06."""

from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.mistakes import like, with_slips
from course_lib.content.common import mistakes as slips
from course_lib.content.common.mistakes import errors
from course_lib.regression import (
    design_matrix,
)

# design_matrix


def ones_last(X: Matrix) -> Any:
    """The ones are last. θ = (b, w) has b first, so they go in front."""
    return np.column_stack([X, np.ones(len(X))])


def zeros_for_ones(X: Matrix) -> Any:
    """That column holds zeros, which would multiply b away."""
    return np.column_stack([np.zeros(len(X)), X])


def row_of_ones(X: Matrix) -> Any:
    """That is a row of ones, like an extra house. Each house needs a 1 of its own."""
    return np.vstack([np.ones(X.shape[1]), X])


def first_feature_replaced(X: Matrix) -> Any:
    """The ones have replaced the first feature."""
    return np.column_stack([np.ones(len(X)), X[:, 1:]])


def transposed(X: Matrix) -> Any:
    """That is Aᵀ. A keeps one row per house."""
    return np.column_stack([np.ones(len(X)), X]).T


def no_column_of_ones(X: Matrix) -> Any:
    """There is no column of ones, so nothing stands for the intercept."""
    return X


DESIGN_MATRIX = [
    ones_last,
    zeros_for_ones,
    row_of_ones,
    first_feature_replaced,
    transposed,
    no_column_of_ones,
]


# normal_equation


@like(no_column_of_ones)
def solved_without_ones(X: Matrix, y: Vector) -> Any:
    A = X
    theta = np.linalg.solve(A.T @ A, A.T @ y)
    return theta[1:], theta[0]


@like(no_column_of_ones)
def intercept_set_to_zero(X: Matrix, y: Vector) -> Any:
    A = X
    theta = np.linalg.solve(A.T @ A, A.T @ y)
    return theta, 0.0


def split_at_the_wrong_end(X: Matrix, y: Vector) -> Any:
    """θ is right, but split at the wrong end. b is the entry that goes with the ones."""
    A = design_matrix(X)
    theta = np.linalg.solve(A.T @ A, A.T @ y)
    return theta[:-1], theta[-1]


@like(split_at_the_wrong_end)
def ones_last_but_b_first(X: Matrix, y: Vector) -> Any:
    A = np.column_stack([X, np.ones(len(X))])
    theta = np.linalg.solve(A.T @ A, A.T @ y)
    return theta[1:], theta[0]


def theta_not_split(X: Matrix, y: Vector) -> Any:
    """That is θ in one piece. Split it into the weights and the intercept."""
    A = design_matrix(X)
    theta = np.linalg.solve(A.T @ A, A.T @ y)
    return theta


def theta_unpacked_in_two(X: Matrix, y: Vector) -> Any:
    """θ holds b and every weight, so two names are enough only for one feature. Use an index and a slice."""
    A = design_matrix(X)
    b, w = np.linalg.solve(A.T @ A, A.T @ y)
    return w, b


def first_weight_only(X: Matrix, y: Vector) -> Any:
    """w holds only the first weight. It needs everything after b."""
    A = design_matrix(X)
    theta = np.linalg.solve(A.T @ A, A.T @ y)
    return theta[1], theta[0]


def transpose_on_the_wrong_side(X: Matrix, y: Vector) -> Any:
    """AAᵀ is m by m, with an entry per pair of houses. You need an entry per pair of parameters."""
    A = design_matrix(X)
    theta = np.linalg.solve(A @ A.T, A.T @ y)
    return theta[1:], theta[0]


@like(transpose_on_the_wrong_side)
def outer_product_inverted(X: Matrix, y: Vector) -> Any:
    A = design_matrix(X)
    theta = np.linalg.inv(A @ A.T) @ A.T @ y
    return theta[1:], theta[0]


@like(transpose_on_the_wrong_side)
def outer_product_times_right_side(X: Matrix, y: Vector) -> Any:
    A = design_matrix(X)
    theta = np.linalg.inv(A @ A.T) @ (A.T @ y)
    return theta[1:], theta[0]


def reciprocal_for_inverse(X: Matrix, y: Vector) -> Any:
    """Dividing by a matrix, or raising it to −1, acts on each entry alone. That is not the inverse."""
    A = design_matrix(X)
    theta = (A.T @ A) ** -1 @ A.T @ y
    return theta[1:], theta[0]


def multiplied_not_solved(X: Matrix, y: Vector) -> Any:
    """You multiply by AᵀA. To move it to the other side you must undo it."""
    A = design_matrix(X)
    theta = A.T @ A @ A.T @ y
    return theta[1:], theta[0]


def one_side_divided_by_m(X: Matrix, y: Vector) -> Any:
    """Only one side is divided by m. Divide both or neither."""
    A = design_matrix(X)
    theta = np.linalg.solve(A.T @ A / len(y), A.T @ y)
    return theta[1:], theta[0]


@like(one_side_divided_by_m)
def right_side_divided_by_m(X: Matrix, y: Vector) -> Any:
    A = design_matrix(X)
    theta = np.linalg.solve(A.T @ A, A.T @ y / len(y))
    return theta[1:], theta[0]


def solved_without_transpose(X: Matrix, y: Vector) -> Any:
    """Aθ = y has no solution when there are more houses than parameters. Multiply both sides by Aᵀ."""
    A = design_matrix(X)
    theta = np.linalg.solve(A, y)
    return theta[1:], theta[0]


@like(solved_without_transpose)
def design_matrix_inverted(X: Matrix, y: Vector) -> Any:
    A = design_matrix(X)
    theta = np.linalg.inv(A) @ y
    return theta[1:], theta[0]


@like(slips.STAR_FOR_AT)
def star_after_the_inverse(X: Matrix, y: Vector) -> Any:
    A = design_matrix(X)
    theta = np.linalg.inv(A.T @ A) * (A.T @ y)
    return theta[1:], theta[0]


NORMAL_EQUATION = [
    solved_without_ones,
    intercept_set_to_zero,
    split_at_the_wrong_end,
    ones_last_but_b_first,
    theta_not_split,
    theta_unpacked_in_two,
    first_weight_only,
    transpose_on_the_wrong_side,
    outer_product_inverted,
    outer_product_times_right_side,
    reciprocal_for_inverse,
    multiplied_not_solved,
    one_side_divided_by_m,
    right_side_divided_by_m,
    solved_without_transpose,
    design_matrix_inverted,
    star_after_the_inverse,
]


# orthogonality


def products_from_errors(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """Return Aᵀe. It is right, until a slip takes the place of `errors`."""
    error = errors(X, y, w, b)
    return design_matrix(X).T @ error


@like(no_column_of_ones)
def products_without_ones(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = X @ w + b - y
    return X.T @ error


def entry_for_ones_last(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """The ones' entry is last. It goes first, as in A."""
    error = X @ w + b - y
    return np.column_stack([X, np.ones(len(X))]).T @ error


def b_put_last(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    """θ is put together as (w, b). With the ones in front, b comes first."""
    error = design_matrix(X) @ np.append(w, b) - y
    return design_matrix(X).T @ error


@like(slips.STAR_FOR_AT)
def star_in_the_products(X: Matrix, y: Vector, w: Vector, b: float) -> Any:
    error = X @ w + b - y
    return design_matrix(X).T * error


ORTHOGONALITY = [
    *with_slips(products_from_errors, "errors", slips.IN_ANY_SUM + slips.IN_A_SLOPE),
    products_without_ones,
    entry_for_ones_last,
    b_put_last,
    star_in_the_products,
]


# textbook_theta


@like(transpose_on_the_wrong_side)
def textbook_misprint(A: Matrix, y: Vector) -> Any:
    return np.linalg.inv(A @ A.T) @ A.T @ y


@like(reciprocal_for_inverse)
def entries_inverted(A: Matrix, y: Vector) -> Any:
    return (A.T @ A) ** -1 @ A.T @ y


TEXTBOOK_THETA = [entries_inverted]
