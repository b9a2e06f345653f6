"""Paper problems for lesson 13."""

from fractions import Fraction

from course_lib.content.common.exact_sums import dot
from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip, multiple_choice
from course_lib.paper.writing import (
    data,
    num,
    over,
    plus,
    squares,
    table,
    term,
)


def bias_variance(dice: Dice) -> Problem:
    """Bias, variance and noise."""
    truth, sigma = dice.whole(10, 20), dice.whole(2, 4)
    bias, gaps = dice.signed(2, 4), dice.wholes(4, -3, 3)
    insist(sum(gaps) == 0)
    predictions, variance = [truth + bias + gap for gap in gaps], dot(gaps, gaps) / 4
    answer = bias**2 + variance + sigma**2
    return Problem(
        question=f"At one point the true mean of $y$ is {truth}, and the noise has standard deviation "
        f"{sigma}. "
        "Depending on its training sample, a model makes one of these predictions there, each equally often. "
        "Find its expected squared error on a new observation at that point."
        + data("sample", {r"$\hat y$": predictions}),
        answer=answer,
        working=[
            f"The mean prediction is {truth + bias}, so the bias is "
            f"${truth + bias} − {truth} = {num(bias)}$.",
            f"The predictions' variance is ${over(squares(gaps), 4)} = {num(variance)}$.",
            "Add the squared bias, the variance and $σ^2$: "
            f"${term(bias)}^2 + {num(variance)} + {sigma}^2 = {num(answer)}$.",
        ],
        slips=[
            Slip("no_noise", answer - sigma**2, "A new observation brings its own noise. Add $σ^2$."),
            Slip("bias_not_squared", answer - bias**2 + abs(bias), "Square the bias."),
            Slip("noise_not_squared", answer - sigma**2 + sigma, "The noise adds its variance, $σ^2$."),
            Slip(
                "no_variance",
                answer - variance,
                "The predictions vary from sample to sample. Add their variance.",
            ),
            Slip(
                "sample_variance",
                answer + variance / 3,
                "These four are all the possibilities, so their variance divides by 4.",
            ),
        ],
    )


def lasso(dice: Dice) -> Problem:
    """A lasso weight."""
    plain, gamma = Fraction(dice.signed(2, 16), 2), dice.decimal("0.5 1.5 2 2.5 3 4")
    sign, left = (1 if plain > 0 else -1), abs(plain) - gamma
    insist(left)
    answer = sign * max(left, Fraction(0))
    if left > 0:
        ending = f"That is above zero, so put the sign back: $w = {num(answer)}$."
        slip = Slip("hard_threshold", plain, "The lasso also shrinks the weights that it keeps.")
    else:
        ending = "That is below zero, so the weight stops at the corner: $w = 0$."
        slip = Slip("past_zero", sign * left, "The penalty pulls a weight to zero, but never past it.")
    return Problem(
        question=f"One standardised feature has a least-squares weight of {num(plain)}. "
        "The lasso minimises $J + γ|w|$, where $J$ is "
        f"half the mean squared error. Find $w$ when $γ = {num(gamma)}$.",
        answer=answer,
        working=[
            "A standardised feature has curvature 1, so the lasso takes $γ$ off the weight's size. "
            "This is soft thresholding.",
            f"That leaves ${num(abs(plain))} − {num(gamma)} = {num(left)}$.",
            ending,
        ],
        slips=[
            slip,
            Slip(
                "ridge", plain / (1 + gamma), "Ridge divides the weight. The lasso subtracts from its size."
            ),
            Slip("away_from_zero", plain + sign * gamma, "Move the weight towards zero, whatever its sign."),
        ],
    )


def aic(dice: Dice) -> Problem:
    """Comparing models by AIC."""
    small, extra, gain = dice.whole(2, 5), dice.whole(2, 5), dice.whole(1, 9)
    low = -dice.whole(60, 140)
    answer = 2 * extra - 2 * gain
    insist(answer)
    first, second = 2 * small - 2 * low, 2 * (small + extra) - 2 * (low + gain)
    return Problem(
        question="Two models are fitted to the same rows. Find the AIC of B minus the AIC of A."
        + table(
            {"model": ["parameters", "log-likelihood"], "A": [small, low], "B": [small + extra, low + gain]}
        ),
        answer=answer,
        working=[
            "AIC is twice the number of parameters, minus twice the log-likelihood.",
            f"For A it is $2 × {small} − 2 × {term(low)} = {first}$.",
            f"For B it is $2 × {small + extra} − 2 × {term(low + gain)} = {second}$.",
            f"Subtract: ${second} − {first} = {num(answer)}$. "
            f"Lower is better, so AIC prefers {'B' if answer < 0 else 'A'}.",
        ],
        slips=[
            Slip(
                "reversed", -answer, "The sign is wrong. Parameters raise the AIC, and likelihood lowers it."
            ),
            Slip("likelihood_added", 2 * extra + 2 * gain, "A higher likelihood lowers the AIC."),
            Slip("no_charge", -2 * gain, "Add the charge of 2 for each extra parameter."),
            Slip("likelihood_not_doubled", 2 * extra - gain, "Double the log-likelihood too."),
        ],
    )


def piecewise(dice: Dice) -> Problem:
    """A line with a bend."""
    b, w, bend, knot = dice.whole(2, 12), dice.whole(2, 6), dice.signed(2, 4), dice.whole(3, 8)
    x = knot + dice.pick([-2, 2, 3, 4])
    past, straight = max(0, x - knot), b + w * x
    answer = straight + bend * past
    if past:
        slips = [
            Slip("no_bend", straight, "This $x$ is past the knot, so the last term counts."),
            Slip(
                "slope_replaced",
                b + w * knot + bend * past,
                "The last weight is the change in slope, not the new slope.",
            ),
        ]
    else:
        slips = [
            Slip(
                "not_clipped",
                straight + bend * (x - knot),
                "Before the knot, the last feature is 0, not negative.",
            )
        ]
    return Problem(
        question=rf"A fitted model is $\hat y = {b} + {w}x {plus(bend)} \max(0, x − {knot})$. "
        f"What does it predict at $x = {x}$?",
        answer=answer,
        working=[
            rf"The last feature measures how far $x$ is past the knot: $\max(0, {x} − {knot}) = {past}$.",
            rf"So $\hat y = {b} + {w} × {x} {plus(bend)} × {past} = {num(answer)}$.",
        ],
        slips=[
            *slips,
            Slip(
                "whole_x", straight + bend * x, "The last weight multiplies only the distance past the knot."
            ),
        ],
    )


def more_penalty(dice: Dice) -> Problem:
    """What a penalty trades."""
    method, (low, high) = dice.pick(["ridge", "lasso"]), dice.distinct(2, -2, 2)
    old, new = dice.shuffled([Fraction(10) ** low, Fraction(10) ** high])
    up, down = ("rises", "falls") if new > old else ("falls", "rises")
    options = "The training error {}, the bias {} and the variance {}".format
    return multiple_choice(
        dice,
        Problem(
            question="The true relation is linear. "
            f"You change the penalty of a {method} fit from {num(old)} to {num(new)}. "
            "What typically happens?",
            answer=options(up, up, down),
            working=[
                "A larger penalty pulls the weights away from least squares, which has the lowest training "
                "error and no bias.",
                "It also makes them follow the noise less, so they vary less from sample to sample.",
                f"Here the penalty {up}. {options(up, up, down)}.",
            ],
            slips=[
                Slip(
                    "backwards", options(down, down, up), "That is what a change in the other direction does."
                ),
                Slip(
                    "bias_for_variance",
                    options(up, down, up),
                    "A penalty steadies the weights, at the price of pulling them off the truth.",
                ),
                Slip(
                    "training_error",
                    options(down, up, down),
                    "The training error is lowest with no penalty at all.",
                ),
            ],
        ),
    )
