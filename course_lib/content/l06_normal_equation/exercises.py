"""Lesson 06: the normal equation."""

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.kinds import Exercise, Item, Question
from course_lib.checker.mistakes import Mistake
from course_lib.content.common import mistakes as slips
from course_lib.content.common.cases import TABLES, adding
from course_lib.regression import design_matrix, normal_equation

from . import mistakes as wrong


def orthogonality(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    """Return Aᵀe: the dot product of the errors with each column of A, the ones first."""
    error = X @ w + b - y
    return design_matrix(X).T @ error


def textbook_theta(A: Matrix, y: Vector) -> Vector:
    """Return θ for the design matrix A, using the inverse."""
    return np.linalg.inv(A.T @ A) @ A.T @ y


ITEMS: dict[str, Item] = {
    "design_matrix": Exercise(
        reference=design_matrix,
        cases=TABLES,
        why="The ones multiply θ's first entry, which adds b to every prediction.",
        hints=[
            "np.ones(k) makes k ones. How many do you need?",
            "np.column_stack takes a list of columns and tables, and puts them side by side.",
        ],
        mistakes=wrong.DESIGN_MATRIX,
    ),
    "gram_shape": Question(
        answer="b",
        why=(
            "The shapes are (4, 2930) times (2930, 4): one equation per parameter, however many houses "
            "there are."
        ),
        replies={
            "a": "That is XᵀX. A has one more column, for b.",
            "c": "That is AAᵀ. In AᵀA the houses are the inner size, and get summed away.",
        },
        hints=["A has a row per house, and a column per parameter.", "In a product the inner sizes vanish."],
    ),
    "without_ones": Question(
        answer="c",
        why=(
            "The column of ones is the intercept. Without it the line must pass through the origin, and "
            "it tilts to make up for that."
        ),
        replies={
            "a": "That holds only if x has mean zero, or the best b is already zero. Here neither is so.",
            "b": (
                "XᵀX is then the sum of x², which is not zero. The ones are not there to prevent singularity."
            ),
        },
        hints=["Without the ones, the model is ŷ = wx.", "Which point must that line pass through?"],
    ),
    "normal_equation": Exercise(
        reference=normal_equation,
        cases=TABLES,
        parts=("w", "b"),
        why="solve finds θ without forming an inverse. Its first entry goes with the ones, so it is b.",
        hints=[
            "Start from your design_matrix. np.linalg.solve(M, v) returns the θ for which Mθ = v.",
            "M is the matrix on the left of the normal equation, and v is its right side.",
            "θ is (b, w), and you return (w, b): slice off its first entry.",
        ],
        mistakes=wrong.NORMAL_EQUATION,
    ),
    "unseen_house": Question(
        answer="a",
        why=(
            "With nine houses to settle four parameters, the fit bends to their accidents, and pays for "
            "it on the tenth. The agent's rule was not fitted to these houses, so its score stays as it "
            "was. Lesson 07 is about this gap."
        ),
        replies={
            "b": "Its earlier score was on houses that it had been tuned to. Is a hidden house as easy?",
            "c": "Can it help a fit to lose the very house that it must price?",
        },
        hints=[
            "Which of the two was tuned to these ten prices?",
            "Four parameters are a lot for nine houses.",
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
        factors={
            "-1": slips.SIGN_OF_ERROR,
            "1/m": Mistake(
                "averaged_not_summed", "That is the gradient. Aᵀe is the plain sums, with no 1/m."
            ),
        },
        mistakes=wrong.ORTHOGONALITY,
    ),
    "duplicate_column": Question(
        answer="c",
        why=(
            "The copy adds a column and no rank, so AᵀA is singular. Any amount can move from one copy's "
            "weight to the other's, and the valley's floor is perfectly level. The library refuses such a "
            "table, but bare numpy may hand you one arbitrary answer with no warning."
        ),
        replies={
            "a": "The copy holds no new information, so no prediction can improve.",
            "b": (
                "Half each is one best fit. "
                "Would all on the first and none on the second predict any differently?"
            ),
        },
        hints=["The two terms are w₁x + w₂x.", "Only their sum, w₁ + w₂, reaches the prediction."],
    ),
    "textbook_theta": Exercise(
        reference=textbook_theta,
        cases=adding(TABLES[1:], A=lambda case: design_matrix(case["X"])),
        planted=wrong.textbook_misprint,
        why=(
            "It had AAᵀ, which is m by m, where AᵀA belongs. "
            "A test with a square A cannot catch that by shape."
        ),
        hints=[
            "Write the shape of each factor for 10 houses and 4 parameters.",
            "What size should the inverted matrix be?",
        ],
        mistakes=wrong.TEXTBOOK_THETA,
    ),
}
