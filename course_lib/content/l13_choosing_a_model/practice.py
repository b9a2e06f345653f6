"""Paper problems for lesson 13."""

from fractions import Fraction

from course_lib.content.common.exact_sums import dot
from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip, multiple_choice, optional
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
    """A lasso coefficient."""
    plain, gamma = Fraction(dice.signed(2, 16), 2), dice.decimal("0.5 1.5 2 2.5 3 4")
    sign, left = (1 if plain > 0 else -1), abs(plain) - gamma
    insist(left)
    answer = sign * max(left, Fraction(0))
    if left > 0:
        ending = f"That is above zero, so put the sign back: $w = {num(answer)}$."
        slip = Slip("hard_threshold", plain, "The lasso also shrinks the coefficients that it keeps.")
    else:
        ending = "That is below zero, so the coefficient stops at zero: $w = 0$."
        slip = Slip("past_zero", sign * left, "The coefficient stops at zero. It never changes sign.")
    return Problem(
        question=f"One standardised feature has a least-squares coefficient of {num(plain)}. "
        "The lasso minimises $J + γ|w|$, where $J$ is "
        f"half the mean squared error. Find $w$ when $γ = {num(gamma)}$.",
        answer=answer,
        working=[
            "With one standardised feature, the lasso subtracts $γ$ from the absolute value of the "
            "coefficient, and stops at zero. This is soft thresholding.",
            f"That leaves ${num(abs(plain))} − {num(gamma)} = {num(left)}$.",
            ending,
        ],
        slips=[
            slip,
            Slip(
                "ridge",
                plain / (1 + gamma),
                "Ridge divides the coefficient by $1 + γ$. The lasso moves it towards zero by $γ$.",
            ),
            Slip(
                "away_from_zero",
                plain + sign * gamma,
                "Move the coefficient towards zero, whatever its sign.",
            ),
        ],
    )


@optional("AIC and BIC")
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
            Slip("no_charge", -2 * gain, "The AIC also adds 2 for each extra parameter."),
            Slip("likelihood_not_doubled", 2 * extra - gain, "Double the log-likelihood too."),
        ],
    )


@optional("lines with bends")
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
                "The last coefficient is the change in the slope. It is not the new slope.",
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
                "whole_x",
                straight + bend * x,
                "The last coefficient multiplies only the distance past the knot.",
            ),
        ],
    )


def more_penalty(dice: Dice) -> Problem:
    """The effect of a larger or smaller penalty."""
    method, (low, high) = dice.pick(["ridge", "lasso"]), dice.distinct(2, -2, 2)
    old, new = dice.shuffled([Fraction(10) ** low, Fraction(10) ** high])
    up, down = ("rises", "falls") if new > old else ("falls", "rises")
    options = "The training error {}, the bias {} and the variance {}".format
    return multiple_choice(
        dice,
        question="The true relation is linear. "
        f"You change the penalty of a {method} fit from {num(old)} to {num(new)}. "
        "What typically happens?",
        answer=options(up, up, down),
        working=[
            "A larger penalty moves the coefficients further from those of least squares, which have the "
            "lowest training error and no bias.",
            "It also makes them follow the noise less, so they vary less from sample to sample.",
            f"Here the penalty {up}. {options(up, up, down)}.",
        ],
        slips=[
            Slip("backwards", options(down, down, up), "That is what a change in the other direction does."),
            Slip(
                "bias_for_variance",
                options(up, down, up),
                "A larger penalty makes the coefficients vary less, and moves them away from the truth.",
            ),
            Slip(
                "training_error",
                options(down, up, down),
                "The training error is lowest with no penalty at all.",
            ),
        ],
    )


def stepwise(dice: Dice) -> Problem:
    """Forward, backward and best-subset selection."""
    first, second, third = dice.shuffled([1, 2, 3])
    full, *pairs = dice.distinct(4, 10, 45)
    singles = dice.distinct(3, 50, 90)
    # The best pair leaves out the best single feature, so that the searches disagree.
    rss = {
        (first,): singles[0],
        (second,): singles[1],
        (third,): singles[2],
        (min(second, third), max(second, third)): pairs[0],
        (min(first, second), max(first, second)): pairs[1],
        (min(first, third), max(first, third)): pairs[2],
        (1, 2, 3): full,
    }
    subsets = sorted(rss, key=lambda subset: (len(subset), subset))
    named = {", ".join(f"$x_{j}$" for j in subset): [rss[subset]] for subset in subsets}
    rows = table({"features": ["RSS"], **named})
    question = (
        "The table gives the RSS of every subset of three features. "
        "Find the RSS of the model that {} selection reaches when it has {}."
    ).format
    if dice.pick([True, False]):
        return Problem(
            question=question("forward", "two features") + rows,
            answer=pairs[1],
            working=[
                f"Forward selection first adds the best single feature, which is $x_{first}$.",
                f"It keeps $x_{first}$, so it compares only the two pairs that contain $x_{first}$.",
                f"The better of them adds $x_{second}$, and has an RSS of {pairs[1]}.",
            ],
            slips=[
                Slip("best_subset", pairs[0], "That is the best pair, but it lacks the first feature added."),
                Slip("highest_rss", pairs[2], "At each step, choose the model with the lowest RSS."),
                Slip("one_step_only", singles[0], "That model has only one feature. Take one more step."),
            ],
        )
    return Problem(
        question=question("backward", "one feature") + rows,
        answer=singles[1],
        working=[
            f"Backward selection first removes $x_{first}$, because that leaves the best pair.",
            f"It never puts $x_{first}$ back, so it compares only $x_{second}$ and $x_{third}$.",
            f"The better of them is $x_{second}$, which has an RSS of {singles[1]}.",
        ],
        slips=[
            Slip("best_subset", singles[0], "That is the best single feature, but it was removed first."),
            Slip("highest_rss", singles[2], "At each step, choose the model with the lowest RSS."),
            Slip("one_step_only", pairs[0], "That model still has two features. Take one more step."),
        ],
    )


def reading_a_lasso(dice: Dice) -> Problem:
    """What a lasso's zero means."""
    kept, dropped = dice.shuffled(["floor area", "the number of rooms", "the area of the land"])[:2]
    coefficient, r = dice.whole(12, 40), dice.decimal("0.92 0.94 0.96 0.98")
    return multiple_choice(
        dice,
        question=f"A lasso predicts price from standardised features. It gives {kept} a coefficient of "
        f"{coefficient}, and {dropped} a coefficient of 0. The correlation between these two features is "
        f"{num(r)}. Which sentence reads this result correctly?",
        answer=f"In this sample, {dropped} adds little to the features that were kept",
        working=[
            "The lasso gives a zero to a feature that would improve the fit too little, given the "
            "features that it keeps.",
            f"These two features hold almost the same information, so {dropped} adds little to {kept}.",
            "It may still be strongly related to price, and another sample might keep it instead.",
        ],
        slips=[
            Slip(
                "unrelated",
                f"Price is not correlated with {dropped}",
                "It is almost a copy of a feature that predicts price, so it can predict price too.",
            ),
            Slip(
                "same_every_time",
                f"Any new sample would also give {dropped} a coefficient of 0",
                "Between strongly correlated features, the choice can change from sample to sample.",
            ),
            Slip(
                "unbiased",
                f"The number {coefficient} is an unbiased estimate of the true coefficient of {kept}",
                "The penalty makes the lasso's coefficients biased, in return for a smaller variance.",
            ),
        ],
    )
