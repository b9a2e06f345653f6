"""Paper problems for lesson 08."""

import math
from fractions import Fraction

from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip
from course_lib.paper.writing import (
    gives,
    is_short,
    num,
    over,
    plus,
    root,
)


def vif(dice: Dice) -> Problem:
    """What overlap does to a weight."""
    overlap = dice.decimal("0.36 0.5 0.6 0.64 0.75 0.8 0.84 0.9 0.91 0.95 0.96 0.99")
    fit = dice.decimal("0.2 0.3 0.4 0.55 0.7")
    inflation = 1 / (1 - overlap)
    setting = (
        f"A regression of price on size, age and rooms has $R^2 = {num(fit)}$. A regression of rooms on size "
        f"and age has $R^2 = {num(overlap)}$. "
    )
    found = [
        f"Only the overlap between the features counts, so $R_j^2 = {num(overlap)}$.",
        rf"$\text{{VIF}} = {over(1, f'1 − {num(overlap)}')} {gives(inflation)}$.",
    ]
    wrong_fit = "You used the $R^2$ for price. The VIF comes from the features alone."
    if dice.pick([True, False]):
        return Problem(
            question=setting + "Find the variance inflation factor of rooms.",
            answer=inflation,
            working=found,
            slips=[
                Slip("wrong_regression", 1 / (1 - fit), wrong_fit),
                Slip("own_share", 1 - overlap, "That is the share that is rooms' own. Take its reciprocal."),
                Slip(
                    "squared_again",
                    1 / (1 - overlap**2),
                    "$R^2$ is a square already. Do not square it again.",
                ),
                Slip("overlap_inverted", 1 / overlap, "Divide by the share that is left, $1 − R_j^2$."),
            ],
        )
    return Problem(
        question=setting + "By what factor does that overlap multiply the standard error of rooms' weight?",
        answer=math.sqrt(inflation),
        working=[
            *found,
            "That multiplies the variance, so take its root: "
            f"${root(inflation)} {gives(math.sqrt(inflation))}$.",
        ],
        slips=[
            Slip(
                "variance_not_deviation",
                inflation,
                "That is the VIF, the factor on the variance. Take its root.",
            ),
            Slip("wrong_regression", math.sqrt(1 / (1 - fit)), wrong_fit),
            Slip(
                "not_inverted",
                math.sqrt(1 - overlap),
                "Overlap makes the standard error larger. Divide by that.",
            ),
        ],
    )


def standard_error(dice: Dice) -> Problem:
    """The standard error of a slope."""
    m, s, spread = dice.pick([6, 7, 8, 10, 12]), dice.whole(2, 6), dice.pick([4, 5, 10, 20])
    rss, answer = s**2 * (m - 2), Fraction(s, spread)
    return Problem(
        question=f"A line is fitted to {m} points. Its residual sum of squares is {rss}, and "
        rf"$Σ(x − \bar x)^2 = {spread**2}$. Find the classical standard error of the slope.",
        answer=answer,
        working=[
            f"The line has two parameters, so $s^2 = {over(rss, f'{m} − 2')} = {s**2}$.",
            r"With one feature, the slope's entry of $(A^\top A)^{−1}$ is $1 / Σ(x − \bar x)^2$.",
            f"So the slope's variance is ${over(s**2, spread**2)} = {num(answer**2)}$.",
            rf"Take the root: $\text{{SE}}(w) = {root(answer**2)} = {num(answer)}$.",
        ],
        slips=[
            Slip("variance", answer**2, "That is the variance. Take its root."),
            Slip(
                "over_m",
                math.sqrt(rss / m) / spread,
                "$s^2$ divides by $m − 2$, because two parameters were fitted.",
            ),
            Slip(
                "over_m_less_one",
                math.sqrt(rss / (m - 1)) / spread,
                "Divide by $m − 2$: the slope and the intercept were both fitted.",
            ),
            Slip("noise_alone", s, "That is $s$, the size of the noise. The spread of $x$ matters too."),
            Slip("spread_not_rooted", answer / spread, "The sum of squares for $x$ goes under the root too."),
        ],
    )


def interval(dice: Dice) -> Problem:
    """An interval for a weight."""
    w, error = dice.signed(3, 12), dice.decimal("0.5 1.5 2 2.5 3 4")
    end, sign = dice.pick([("lower", -1), ("upper", 1)])
    multiplier, freedom = dice.pick([(Fraction("2.1"), 18), (Fraction("2.2"), 11), (Fraction(2), 60)])
    margin = multiplier * error
    answer = w + sign * margin
    return Problem(
        question=f"A weight is estimated as {num(w)}, with a standard error of {num(error)}. "
        f"With {freedom} degrees of freedom, the "
        f"multiplier for 95% is {num(multiplier)}. Find the {end} end of the 95% confidence interval.",
        answer=answer,
        working=[
            f"Find the margin: ${num(multiplier)} × {num(error)} = {num(margin)}$.",
            f"The {end} end is ${num(w)} {plus(sign * margin)} = {num(answer)}$. "
            f"The interval {'includes' if abs(w) <= margin else 'excludes'} zero.",
        ],
        slips=[
            Slip("other_end", w - sign * margin, "That is the other end."),
            Slip("one_error", w + sign * error, "Multiply the standard error by the multiplier."),
            Slip("margin_alone", margin, "That is the margin. Measure it from the estimate."),
            Slip(
                "divided_again",
                w + sign * margin / math.sqrt(freedom),
                "A standard error already allows for the number of rows.",
            ),
        ],
    )


def sample_size(dice: Dice) -> Problem:
    """How many rows are needed."""
    m, ratio, wanted = (
        dice.pick([20, 30, 40, 60, 80]),
        dice.decimal("1.5 3 2.5 4 5"),
        dice.pick([2, 4, 6, 10]),
    )
    answer = m * ratio**2
    insist(answer.denominator == 1 and answer < 1000)
    return Problem(
        question=f"With {m} rows, a weight's standard error is {num(wanted * ratio)}. "
        "About how many rows of the same kind, in all, "
        f"would bring it down to {wanted}?",
        answer=answer,
        working=[
            f"The standard error must shrink by a factor of ${over(wanted * ratio, wanted)} = {num(ratio)}$.",
            f"It falls as the root of the number of rows, so you need ${m} × {num(ratio)}^2 = {answer}$.",
        ],
        slips=[
            Slip("not_squared", m * ratio, "A standard error falls only as the root of the number of rows."),
            Slip("rooted", m * math.sqrt(ratio), "Square the factor. Do not take its root."),
            Slip("extra_rows", answer - m, "That is how many more. The question asks for the total."),
        ],
    )


def ridge(dice: Dice) -> Problem:
    """A ridge weight."""
    m, curvature, gamma = dice.pick([5, 10, 20]), dice.whole(2, 6), dice.decimal("0.5 1 2 3 4")
    pull = dice.signed(3, 18)
    answer = pull / (curvature + gamma)
    insist(is_short(answer))
    return Problem(
        question=f"On {m} rows, $x$ and $y$ are centred, with $Σx^2 = {m * curvature}$ and "
        f"$Σxy = {num(m * pull)}$. Ridge "
        "minimises $J + γw^2/2$, where $J$ is half the mean squared error. "
        f"Find $w$ when $γ = {num(gamma)}$.",
        answer=answer,
        working=[
            "Set the slope to zero: $w Σx^2 / m − Σxy / m + γw = 0$.",
            f"The two means are ${over(m * curvature, m)} = {curvature}$ and "
            f"${over(m * pull, m)} = {num(pull)}$.",
            f"Solve for $w$: $w = {over(pull, f'{curvature} + {num(gamma)}')} = {num(answer)}$.",
        ],
        slips=[
            Slip(
                "no_penalty",
                Fraction(pull, curvature),
                "That is least squares. The penalty adds to the curvature.",
            ),
            Slip(
                "penalty_on_sum",
                m * pull / (m * curvature + gamma),
                "$J$ is a mean, so $γ$ is added to the mean of $x^2$, not to its sum.",
            ),
            Slip("half_kept", pull / (curvature + gamma / 2), "Differentiating $w^2$ cancels the half."),
            Slip(
                "as_if_standardised",
                pull / (curvature * (1 + gamma)),
                "Dividing by $1 + γ$ works only when the mean of $x^2$ is 1.",
            ),
        ],
    )
