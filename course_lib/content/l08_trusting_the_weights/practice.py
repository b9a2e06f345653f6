"""Paper problems for lesson 08."""

import math
from fractions import Fraction

from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip, multiple_choice
from course_lib.paper.writing import (
    gives,
    is_short,
    num,
    over,
    plus,
    root,
)


def vif(dice: Dice) -> Problem:
    """The variance inflation factor."""
    explained = dice.decimal("0.36 0.5 0.6 0.64 0.75 0.8 0.84 0.9 0.91 0.95 0.96 0.99")
    fit = dice.decimal("0.2 0.3 0.4 0.55 0.7")
    inflation = 1 / (1 - explained)
    setting = (
        f"A regression of price on size, age and rooms has $R^2 = {num(fit)}$. A regression of rooms on size "
        f"and age has $R^2 = {num(explained)}$. "
    )
    found = [
        f"The VIF uses the regression of rooms on the other features, so $R_j^2 = {num(explained)}$.",
        rf"$\text{{VIF}} = {over(1, f'1 − {num(explained)}')} {gives(inflation)}$.",
    ]
    wrong_fit = "You used the $R^2$ for price. The VIF comes from the features alone."
    if dice.pick([True, False]):
        return Problem(
            question=setting + "Find the variance inflation factor of rooms.",
            answer=inflation,
            working=found,
            slips=[
                Slip("wrong_regression", 1 / (1 - fit), wrong_fit),
                Slip("own_share", 1 - explained, "That is $1 − R_j^2$. The VIF is 1 divided by that number."),
                Slip(
                    "squared_again",
                    1 / (1 - explained**2),
                    "$R^2$ is a square already. Do not square it again.",
                ),
                Slip("overlap_inverted", 1 / explained, "Divide by the share that is left, $1 − R_j^2$."),
            ],
        )
    return Problem(
        question=setting
        + "By what factor does this multicollinearity multiply the standard error of rooms' coefficient?",
        answer=math.sqrt(inflation),
        working=[
            *found,
            "The VIF multiplies the variance, so take its square root: "
            f"${root(inflation)} {gives(math.sqrt(inflation))}$.",
        ],
        slips=[
            Slip(
                "variance_not_deviation",
                inflation,
                "That is the VIF, which multiplies the variance. Take its square root.",
            ),
            Slip("wrong_regression", math.sqrt(1 / (1 - fit)), wrong_fit),
            Slip(
                "not_inverted",
                math.sqrt(1 - explained),
                "Multicollinearity makes the standard error larger. Divide 1 by your answer.",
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
            f"The line has two parameters, so there are {m - 2} degrees of freedom.",
            f"The estimated variance of the noise is $s^2 = {over(rss, f'{m} − 2')} = {s**2}$.",
            r"Divide it by $Σ(x − \bar x)^2$ to get the slope's variance: "
            f"${over(s**2, spread**2)} = {num(answer**2)}$.",
            rf"Take the square root: $\text{{SE}}(w) = {root(answer**2)} = {num(answer)}$.",
        ],
        slips=[
            Slip("variance", answer**2, "That is the variance. Take its square root."),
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
            Slip(
                "noise_alone", s, "That is $s$, the residual standard error. The spread of $x$ matters too."
            ),
            Slip(
                "spread_not_rooted",
                answer / spread,
                "The sum of squares for $x$ goes under the square root too.",
            ),
        ],
    )


def interval(dice: Dice) -> Problem:
    """A confidence interval for a coefficient."""
    w, standard_error = dice.signed(3, 12), dice.decimal("0.5 1.5 2 2.5 3 4")
    end, sign = dice.pick([("lower", -1), ("upper", 1)])
    critical_value, freedom = dice.pick([(Fraction("2.1"), 18), (Fraction("2.2"), 11), (Fraction(2), 60)])
    margin = critical_value * standard_error
    answer = w + sign * margin
    return Problem(
        question=f"A coefficient is estimated as {num(w)}, with a standard error of {num(standard_error)}. "
        f"With {freedom} degrees of freedom, the "
        f"critical value for 95% is {num(critical_value)}. "
        f"Find the {end} end of the 95% confidence interval.",
        answer=answer,
        working=[
            "Multiply the standard error by the critical value: "
            f"${num(critical_value)} × {num(standard_error)} = {num(margin)}$.",
            f"The {end} end is ${num(w)} {plus(sign * margin)} = {num(answer)}$. "
            f"The interval {'includes' if abs(w) <= margin else 'excludes'} zero.",
        ],
        slips=[
            Slip("other_end", w - sign * margin, "That is the other end."),
            Slip(
                "one_error", w + sign * standard_error, "Multiply the standard error by the critical value."
            ),
            Slip(
                "margin_alone",
                margin,
                "That is the distance from the estimate to each end.",
            ),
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
        question=f"With {m} rows, a coefficient's standard error is {num(wanted * ratio)}. "
        "About how many rows of the same kind, in all, "
        f"would reduce it to {wanted}?",
        answer=answer,
        working=[
            f"The standard error must shrink by a factor of ${over(wanted * ratio, wanted)} = {num(ratio)}$.",
            "A standard error is divided by the square root of the number of rows, so you need "
            f"${m} × {num(ratio)}^2 = {answer}$.",
        ],
        slips=[
            Slip(
                "not_squared",
                m * ratio,
                "A standard error depends on the square root of the number of rows, so square the factor.",
            ),
            Slip("rooted", m * math.sqrt(ratio), "Square the factor. Do not take its square root."),
            Slip("extra_rows", answer - m, "That is how many more. The question asks for the total."),
        ],
    )


def ridge(dice: Dice) -> Problem:
    """A ridge coefficient."""
    m, curvature, gamma = dice.pick([5, 10, 20]), dice.whole(2, 6), dice.decimal("0.5 1 2 3 4")
    mean_product = dice.signed(3, 18)
    answer = mean_product / (curvature + gamma)
    insist(is_short(answer))
    return Problem(
        question=f"On {m} rows, $x$ and $y$ are centred, with $Σx^2 = {m * curvature}$ and "
        f"$Σxy = {num(m * mean_product)}$. Ridge "
        "minimises $J + γw^2/2$, where $J$ is half the mean squared error. "
        f"Find $w$ when $γ = {num(gamma)}$.",
        answer=answer,
        working=[
            "Set the derivative to zero: $w Σx^2 / m − Σxy / m + γw = 0$.",
            f"The two means are ${over(m * curvature, m)} = {curvature}$ and "
            f"${over(m * mean_product, m)} = {num(mean_product)}$.",
            f"Solve for $w$: $w = {over(mean_product, f'{curvature} + {num(gamma)}')} = {num(answer)}$.",
        ],
        slips=[
            Slip(
                "no_penalty",
                Fraction(mean_product, curvature),
                "That is least squares. Ridge adds $γ$ to the bottom of the fraction.",
            ),
            Slip(
                "penalty_on_sum",
                m * mean_product / (m * curvature + gamma),
                "$J$ is a mean, so $γ$ is added to the mean of $x^2$, not to its sum.",
            ),
            Slip(
                "half_kept", mean_product / (curvature + gamma / 2), "Differentiating $w^2$ cancels the half."
            ),
            Slip(
                "as_if_standardised",
                mean_product / (curvature * (1 + gamma)),
                "Dividing by $1 + γ$ works only when the mean of $x^2$ is 1.",
            ),
        ],
    )


def reading_a_confidence_interval(dice: Dice) -> Problem:
    """Reading a confidence interval."""
    low = dice.whole(70, 110)
    high = low + 2 * dice.whole(6, 15)
    ends = f"between {low} and {high} dollars"
    return multiple_choice(
        dice,
        question="In a regression of price on size and age, the 95% confidence interval for the "
        f"coefficient of size is from {low} to {high} dollars per square foot. "
        "Which sentence reads this result correctly?",
        answer="We estimate that, at a fixed age, houses with one more square foot sell for "
        f"{ends} more on average",
        working=[
            "A coefficient is an average difference between houses, with the other features held fixed.",
            "The interval gives the plausible values of that average. It says nothing about single "
            "houses, and it does not show a cause.",
        ],
        slips=[
            Slip(
                "single_houses",
                f"For 95% of houses of a given age, each square foot is worth {ends}",
                "The interval is for an average over houses. Single houses vary much more.",
            ),
            Slip(
                "cause",
                f"We estimate that building one more square foot onto a house raises its price by {ends}",
                "The regression compares different houses. It does not show what changing one would do.",
            ),
            Slip(
                "future_estimates",
                f"In 95% of new samples, the estimated coefficient of size will be {ends}",
                "The 95% is the share of samples whose own interval contains the true coefficient. "
                "New estimates are centred on the true value, and not on this interval.",
            ),
        ],
    )
