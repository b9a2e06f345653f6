"""Paper problems for lesson 03."""

from course_lib.content.common.exact_sums import dot, mean
from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip
from course_lib.paper.writing import (
    data,
    gives,
    num,
    over,
    plus,
    products,
    table,
    vector,
)


def gradient(dice: Dice) -> Problem:
    """A partial derivative."""
    m, j = dice.pick([3, 4]), dice.whole(1, 2)
    columns = {1: dice.wholes(m, 0, 4), 2: dice.wholes(m, 1, 5)}
    w, b, e = dice.wholes(2, 1, 2), dice.whole(2, 4), [dice.signed(1, 3) for _ in range(m)]
    predicted = [dot(w, row) + b for row in zip(*columns.values(), strict=True)]
    y = [y_hat - e_i for y_hat, e_i in zip(predicted, e, strict=True)]
    x, other = columns[j], columns[3 - j]
    answer = dot(e, x) / m
    return Problem(
        question=r"A linear model with two features makes the predictions $\hat y$ below. "
        "Its cost $J$ is half "
        f"the mean squared error. Find $∂J/∂w_{j}$."
        + data("row", {"$x_1$": columns[1], "$x_2$": columns[2], "$y$": y, r"$\hat y$": predicted}),
        answer=answer,
        working=[
            rf"Find the errors: $e = \hat y − y = {vector(e)}$.",
            f"Multiply each by its row's $x_{j}$, and add: ${products(e, x)} = {num(dot(e, x))}$.",
            f"Divide by $m$: $∂J/∂w_{j} = {over(dot(e, x), m)} {gives(answer)}$.",
        ],
        slips=[
            Slip("error_reversed", -answer, r"The sign is wrong. The error is $\hat y − y$, in that order."),
            Slip("summed_not_averaged", answer * m, "That is the sum. $J$ is a mean, so divide by $m$."),
            Slip("half_kept", answer / 2, "The 2 from the square cancels the half. Divide by $m$, not $2m$."),
            Slip("no_feature", mean(e), f"That is $∂J/∂b$. For a weight, multiply each error by $x_{j}$."),
            Slip("wrong_feature", dot(e, other) / m, f"That is the partial derivative for $w_{3 - j}$."),
        ],
    )


def nudge(dice: Dice) -> Problem:
    """What a gradient predicts."""
    J, slopes = dice.whole(12, 25), [dice.signed(2, 12), dice.signed(2, 9)]
    moves = [dice.decimal("0.1 0.2 0.5"), -dice.decimal("0.1 0.2 0.5")]
    change = dot(slopes, moves)
    insist(1 <= abs(change) <= J / 3)
    return Problem(
        question=(
            f"At some point $J = {J}$, $∂J/∂w = {num(slopes[0])}$ and $∂J/∂b = {num(slopes[1])}$. You "
            f"raise $w$ by {num(moves[0])} and lower $b$ by {num(-moves[1])}. What new value of $J$ "
            "do these partial derivatives predict?"
        ),
        answer=J + change,
        working=[
            (
                "Multiply each partial derivative by the change in its parameter, and add: $ΔJ ≈ "
                f"{products(slopes, moves)} = {num(change)}$."
            ),
            f"Add that to the cost: ${J} {plus(change)} = {num(J + change)}$.",
        ],
        slips=[
            Slip("change_alone", change, "That is the change. Add it to the old cost."),
            Slip(
                "subtracted",
                J - change,
                "You subtracted the change in $J$. Add it to the old cost, with its own sign.",
            ),
            Slip(
                "move_not_negative",
                J + change - 2 * slopes[1] * moves[1],
                "$b$ is lowered, so its change is negative.",
            ),
            Slip(
                "whole_units",
                J + slopes[0] - slopes[1],
                "A partial derivative is the change in $J$ for one whole unit. Multiply it by the change "
                "in its parameter.",
            ),
        ],
    )


def central_difference(dice: Dice) -> Problem:
    """Checking a gradient."""
    w, h = dice.whole(1, 5), dice.decimal("0.1 0.2 0.5")
    J, slope, bend = dice.whole(10, 30), dice.signed(2, 9), dice.pick([2, 4, 6, 10])
    below, above = (J + slope * move + bend * move**2 for move in (-h, h))
    one_sided = "That is a one-sided difference. Use the points on both sides."
    return Problem(
        question=f"Estimate $dJ/dw$ at $w = {w}$ by a central difference."
        + table({"$w$": [w - h, w, w + h], "$J$": [below, J, above]}),
        answer=slope,
        working=[
            f"The nudge is $h = {num(h)}$, so the outer points are $2h = {num(2 * h)}$ apart.",
            "Divide the change in $J$ by that: "
            f"${over(f'{num(above)} − {num(below)}', 2 * h)} = {num(slope)}$.",
        ],
        slips=[
            Slip("over_h", 2 * slope, "The two points are $2h$ apart, not $h$."),
            Slip("forward", (above - J) / h, one_sided),
            Slip("backward", (J - below) / h, one_sided),
            Slip("reversed", -slope, "Subtract the cost at the smaller $w$ from the cost at the larger $w$."),
            Slip("not_divided", above - below, "That is the change in $J$. Divide it by the change in $w$."),
        ],
    )
