"""The predictions of lesson 06."""

from course_lib.authoring import Question

# This is Python for the tests, and uses the lesson's variables.
SHAPES = "[(A.T @ A).shape for A in [cl.design_matrix(datasets.ames()[FEATURES])]]"

ITEMS = {
    "gram_shape": Question(
        answer="b",
        why=(
            "A has 2,930<!--= len(datasets.ames()) --> rows and 4 columns. AᵀA holds the dot "
            "product of each pair of those columns, so it is 4 by 4. There is one equation for "
            "each parameter, however many houses there are."
        ),
        replies={
            "a": "That is the shape of XᵀX. A has one more column, for the intercept.",
            "c": "That is the shape of AAᵀ. Each entry of AᵀA is a sum over all the houses.",
        },
        hints=[
            "A has one row for each house, and one column for each parameter.",
            ("A product has as many rows as its left matrix, and as many columns as its right matrix."),
        ],
        calculation={
            "a": f"{SHAPES} == [(3, 3)]",
            "b": f"{SHAPES} == [(4, 4)]",
            "c": f"{SHAPES} == [(2930, 2930)]",
        },
    ),
    "without_ones": Question(
        answer="c",
        why=(
            "The column of ones provides the intercept. Without it, the line must pass through the "
            "point (0, 0), and its slope changes so that it stays near the data."
        ),
        replies={
            "a": (
                "That is true only if x has a mean of zero, or if the best b is already zero. Here "
                "neither is true."
            ),
            "b": "XᵀX is then the sum of the squares of x. That is not zero, so you can divide by it.",
        },
        hints=[
            "Without the ones, the model is ŷ = wx.",
            "Which point must that line pass through?",
        ],
        calculation={
            "a": "abs(no_ones - w7) < 0.01",
            "b": "x7 @ x7 == 0",
            "c": "abs(no_ones - w7) > 0.05",
        },
    ),
    "unseen_house": Question(
        answer="a",
        why=(
            "With four parameters and only nine houses, the fit matches chance details of those "
            "nine prices. That makes its prediction for the hidden house worse. The agent's rule "
            "was not fitted to these houses, so its RMSE stays the same. Lesson 07 is about this "
            "difference."
        ),
        replies={
            "b": (
                "Its earlier RMSE was for houses that it had been fitted to. Is a hidden house as easy "
                "to predict?"
            ),
            "c": "Can a fit predict a house better when it has not seen that house's price?",
        },
        hints=[
            "Which of the two models was fitted to these ten prices?",
            "Nine houses give little information for choosing four parameters.",
        ],
        calculation={
            "a": "unseen > cl.rmse(y, X @ [120, 15_000, -800] + 50_000)",
            "b": "abs(unseen / cl.rmse(y, X @ w + b) - 1) < 0.1",
            "c": "unseen < 0.9 * cl.rmse(y, X @ w + b)",
        },
    ),
    "duplicate_column": Question(
        answer="c",
        why=(
            "The two copies are linearly dependent, so AᵀA is singular. You can subtract any "
            "amount from the weight of one copy and add it to the other, and no prediction "
            "changes. The course's functions refuse to fit such a table. numpy may return one of "
            "the many answers, with no warning."
        ),
        replies={
            "a": "The copy contains no new information, so the predictions cannot improve.",
            "b": (
                "Half for each copy is one best fit. Would the predictions change if the first copy "
                "had all of the weight, and the second had none?"
            ),
        },
        hints=[
            "The two copies add w₁x + w₂x to the prediction.",
            "That equals (w₁ + w₂)x, so only the sum of the two weights matters.",
        ],
        calculation={
            "a": "np.linalg.matrix_rank(twice) > np.linalg.matrix_rank(X)",
            "b": "J > 1.001 * cl.cost(twice, y, [w[0] / 2, *w[1:], w[0] / 2], b)",
            "c": "np.isclose(J, cl.cost(X, y, w, b))",
        },
    ),
}
