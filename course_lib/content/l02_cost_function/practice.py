"""Paper problems for lesson 02."""

import math

from course_lib.content.common.exact_sums import dot
from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip, multiple_choice
from course_lib.paper.writing import (
    matrix,
    model,
    num,
    products,
    root,
    table,
    vector,
)


def weights(dice: Dice) -> Problem:
    """Reading the weights."""
    b = 10_000 * dice.whole(3, 8)
    w = [10 * dice.whole(8, 15), 1000 * dice.whole(4, 9), -200 * dice.whole(2, 5)]
    first = [100 * dice.whole(12, 18), dice.whole(2, 4), 5 * dice.whole(2, 5)]
    change = [100 * dice.whole(1, 4), dice.pick([-1, 1]), dice.pick([-5, 5, 10])]
    second = [value + step for value, step in zip(first, change, strict=True)]
    names = ["sqft", "bedrooms", "age"]
    answer = dot(w, change)
    insist(answer > 0)
    return Problem(
        question="A model of house prices, in dollars, "
        f"is\n\n$${model(b, dict(zip(names, w, strict=True)))}$$\n\n"
        "By how much does its prediction for house B exceed that for house A?"
        + table({"house": names, "A": first, "B": second}),
        answer=answer,
        working=[
            (
                f"Subtract A's features from B's: ${vector(change)}$. The intercept is in both "
                "predictions, so it cancels."
            ),
            f"Multiply by the weights, and add: ${products(w, change)} = {num(answer)}$.",
        ],
        slips=[
            Slip("intercept_kept", answer + b, "Both predictions contain the intercept, so it cancels."),
            Slip(
                "one_house",
                dot(w, second) + b,
                "That is the prediction for B. Subtract the prediction for A.",
            ),
            Slip("sign_lost", answer - 2 * w[2] * change[2], "Check the sign of the term for age."),
            Slip("size_alone", w[0] * change[0], "That is for size alone. The other features differ too."),
        ],
    )


def prediction(dice: Dice) -> Problem:
    """A prediction from a matrix."""
    X = [dice.wholes(3, 1, 6) for _ in range(3)]
    w, b, i = [dice.signed(1, 4) for _ in range(3)], dice.whole(2, 9), dice.whole(1, 2)
    row = X[i - 1]
    answer = dot(w, row) + b
    return Problem(
        question=rf"Each row of $X$ is one observation. Find the prediction $\hat y^{{({i})}}$."
        f"\n\n$$X = {matrix(X)} \\qquad w = {vector(w)} \\qquad b = {b}$$",
        answer=answer,
        working=[
            f"The superscript picks a row, counting from 1: $x^{{({i})}} = {vector(row)}$.",
            f"Take its dot product with $w$: ${products(w, row)} = {num(answer - b)}$.",
            f"Add the intercept: ${num(answer - b)} + {b} = {num(answer)}$.",
        ],
        slips=[
            Slip("no_intercept", answer - b, "Add the intercept."),
            Slip(
                "column_for_row",
                dot(w, [each[i - 1] for each in X]) + b,
                "You took a column. An observation is a row.",
            ),
            Slip(
                "counted_from_zero",
                dot(w, X[i]) + b,
                "You counted from 0, as numpy does. Maths counts from 1.",
            ),
            Slip("intercept_each_time", answer + 2 * b, "Add the intercept once, not once for each feature."),
        ],
    )


def rmse(dice: Dice) -> Problem:
    """From the cost to the RMSE."""
    m, answer = dice.pick([10, 20, 25, 50, 100]), dice.pick([4, 6, 8, 10, 12, 14, 20, 30, 40])
    J = answer**2 // 2
    return Problem(
        question=f"On {m} houses, a model's cost $J$, half the mean squared error, is {J}. Find its RMSE.",
        answer=answer,
        working=[
            rf"Undo the half: $\text{{MSE}} = 2 × {J} = {num(2 * J)}$.",
            rf"Undo the square: $\text{{RMSE}} = {root(2 * J)} = {answer}$.",
        ],
        slips=[
            Slip("half_kept", math.sqrt(J), "Double $J$ before you take the root."),
            Slip("no_root", 2 * J, "That is the mean squared error. Take its root."),
            Slip("doubled_after", 2 * math.sqrt(J), "Double first, and then take the root."),
            Slip(
                "averaged_twice", math.sqrt(2 * J / m), "$J$ is a mean already. Do not divide by $m$ again."
            ),
        ],
    )


def broadcast(dice: Dice) -> Problem:
    """Shapes in numpy."""
    m, n = 10 * dice.whole(2, 9), dice.whole(2, 6)
    flat, square = f"`({m},)`", f"`({m}, {m})`"
    stretched = "One is a column and the other is flat, so broadcasting repeats both to make a square table."
    w_shape, y_shape, answer, why = dice.pick(
        [
            (
                f"({n},)",
                f"({m},)",
                flat,
                "Both are flat and equally long, so numpy subtracts entry by entry.",
            ),
            (f"({n},)", f"({m}, 1)", square, stretched),
            (f"({n}, 1)", f"({m},)", square, stretched),
            (f"({n}, 1)", f"({m}, 1)", f"`({m}, 1)`", "Both are columns, so numpy subtracts entry by entry."),
        ]
    )
    product = w_shape.replace(str(n), str(m), 1)
    compare = f"`X @ w` has the shape `{product}`. Compare that with the shape of `y`."
    wrong = [
        Slip("flat", flat, compare),
        Slip("column", f"`({m}, 1)`", compare),
        Slip("square", square, "A square comes only from mixing a column with a flat array."),
        Slip(
            "error_expected",
            "numpy raises an error",
            "numpy raises no error here. It uses broadcasting, even when one array is a column and "
            "the other is flat.",
        ),
    ]
    return multiple_choice(
        dice,
        question=f"In numpy, `X` has the shape `({m}, {n})`, `w` has `{w_shape}` and `y` has "
        f"`{y_shape}`. "
        "What is the shape of `X @ w - y`?",
        answer=answer,
        working=[
            f"The product adds over the {n} features, so `X @ w` has the shape `{product}`.",
            f"{why} The result is {answer}.",
        ],
        slips=[slip for slip in wrong if slip.gives != answer],
    )
