"""Paper problems for lesson 11."""

import math
from fractions import Fraction

from course_lib.content.common.exact_sums import centred, dot, mean
from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip, multiple_choice, optional
from course_lib.paper.writing import (
    data,
    gives,
    num,
    over,
    products,
    squares,
    term,
    vector,
)
from course_lib.text.wording import counted


def leverage(dice: Dice) -> Problem:
    """The leverage of a row."""
    m = dice.pick([4, 5])
    x, i = dice.distinct(m, 0, 10), dice.pick([1, 2, m, m])
    gaps = centred(x)
    gap, spread = gaps[i - 1], dot(gaps, gaps)
    insist(mean(x).denominator == 1)
    answer = Fraction(1, m) + gap**2 / spread
    return Problem(
        question=f"A line with an intercept is fitted to points at these values of $x$. Find the leverage of "
        f"point {i}." + data("point", {"$x$": x}),
        answer=answer,
        working=[
            rf"With one feature, $h^{{(i)}} = 1/m + (x^{{(i)}} − \bar x)^2 / Σ(x − \bar x)^2$. "
            rf"Here $\bar x = {mean(x)}$.",
            rf"$Σ(x − \bar x)^2 = {squares(gaps)} = {spread}$.",
            f"$h^{{({i})}} = {over(1, m)} + {over(squares([gap]), spread)} {gives(answer)}$.",
        ],
        slips=[
            Slip(
                "no_intercept_share", gap**2 / spread, "Add $1/m$, which every row gets from the intercept."
            ),
            Slip(
                "not_centred", Fraction(1, m) + x[i - 1] ** 2 / dot(x, x), "Measure each $x$ from the mean."
            ),
            Slip(
                "not_squared",
                Fraction(1, m) + abs(gap) / spread,
                "Square the point's distance from the mean.",
            ),
            Slip(
                "over_the_variance",
                Fraction(1, m) + m * gap**2 / spread,
                "Divide by the sum of the squares, not their mean. No leverage exceeds 1.",
            ),
        ],
    )


def log_likelihood(dice: Dice) -> Problem:
    """Comparing two likelihoods."""
    m, sigma, better = dice.pick([10, 20, 30]), dice.pick([2, 3, 4, 5]), 10 * dice.whole(6, 20)
    answer = dice.decimal("0.5 1 1.5 2 2.5 3 4")
    gap = answer * 2 * sigma**2
    return Problem(
        question=f"The error terms of {m} rows are independent and normal, with $σ = {sigma}$. "
        "Line A has a residual sum of squares of "
        f"{better}, and line B has {num(better + gap)}. "
        "Find A's log-likelihood minus B's, with natural logarithms.",
        answer=answer,
        working=[
            r"For either line, $ℓ = −m \log(σ \sqrt{2π}) − \text{RSS} / (2σ^2)$.",
            "The first term is the same for both, and cancels.",
            f"That leaves ${over(f'{num(better + gap)} − {better}', f'2 × {sigma}^2')} = {num(answer)}$.",
        ],
        slips=[
            Slip("reversed", -answer, "The line with the smaller sum of squares has the higher likelihood."),
            Slip("no_half", 2 * answer, "Divide by $2σ^2$, not by $σ^2$."),
            Slip("sigma_not_squared", answer * sigma, "Square $σ$."),
            Slip("averaged", answer / m, "A log-likelihood is a sum over the rows. Do not divide by $m$."),
            Slip("the_ratio", math.exp(answer), "That is the ratio of the likelihoods. Take its logarithm."),
        ],
    )


@optional("leaving one row out, without fitting again")
def leave_one_out(dice: Dice) -> Problem:
    """Leaving one row out."""
    h, y, left_out = dice.decimal("0.2 0.25 0.4 0.6 0.75 0.8"), dice.whole(10, 25), 2 * dice.signed(2, 6)
    gap = left_out * (1 - h)
    insist(y + left_out > 0)
    return Problem(
        question=f"In a least-squares fit, a row has $y = {y}$, a fitted value of {num(y + gap)} and a "
        f"leverage of {num(h)}. "
        "The model is fitted again without that row. What does it predict for the row now?",
        answer=y + left_out,
        working=[
            f"With the row in the fit, its residual is ${y} − {num(y + gap)} = {num(-gap)}$.",
            "Divide by 1 minus the leverage, to get its leave-one-out residual: "
            f"${over(-gap, f'1 − {num(h)}')} = {num(-left_out)}$.",
            f"The prediction is $y$ minus that residual: ${y} − {term(-left_out)} = {y + left_out}$.",
        ],
        slips=[
            Slip(
                "error_alone",
                left_out,
                "That is how far the new prediction is from $y$. Find the prediction itself.",
            ),
            Slip(
                "multiplied",
                y + gap * (1 - h),
                "The residual is larger when the row is left out. Divide by 1 minus the leverage.",
            ),
            Slip("over_leverage", y + gap / h, "Divide by 1 minus the leverage, not by the leverage."),
            Slip("wrong_side", y - left_out, "The fit moves further away on the same side of $y$."),
            Slip(
                "from_fitted",
                y + gap + left_out,
                "Subtract the new residual from $y$, and not from the old fitted value.",
            ),
        ],
    )


@optional("the formula for Cook's distance")
def cooks_distance(dice: Dice) -> Problem:
    """Cook's distance."""
    n, s, left_out = dice.pick([1, 3, 4]), dice.pick([2, 3, 4, 5]), dice.signed(3, 12)
    h = dice.decimal("0.2 0.25 0.4 0.5 0.6 0.75 0.8")
    residual, answer = left_out * (1 - h), h * left_out**2 / ((n + 1) * s**2)
    insist((1000 * answer).denominator == 1 and residual**2 < 9 * s**2 * (1 - h))
    return Problem(
        question=f"A model has an intercept and {counted(n, 'feature')}. Its residual standard error is "
        f"$s = {s}$. One row has a residual of {num(residual)} and a leverage of {num(h)}. "
        "Find its Cook's distance.",
        answer=answer,
        working=[
            f"Find the row's leave-one-out residual: ${over(residual, f'1 − {num(h)}')} = {num(left_out)}$.",
            "Square that, and multiply by the leverage: "
            f"${num(h)} × {term(left_out)}^2 = {num(h * left_out**2)}$.",
            f"Divide by $(n + 1) s^2$: ${over(h * left_out**2, f'{n + 1} × {s}^2')} = {num(answer)}$.",
        ],
        slips=[
            Slip("intercept_forgotten", answer * (n + 1) / n, "Divide by $n + 1$: count the intercept too."),
            Slip(
                "ordinary_error",
                answer * (1 - h) ** 2,
                "Use the leave-one-out residual, not the ordinary one.",
            ),
            Slip(
                "bracket_not_squared", answer * (1 - h), "Divide by 1 minus the leverage before you square."
            ),
            Slip("s_not_squared", answer * s, "Square $s$."),
            Slip("no_leverage_on_top", answer / h, "Multiply by the leverage as well."),
        ],
    )


def weighted_fit(dice: Dice) -> Problem:
    """Weighted least squares."""
    x, y, deviations = (
        dice.distinct(3, 1, 4),
        sorted(dice.wholes(3, 1, 12)),
        dice.pick([[1, 1, 2], [1, 2, 2]]),
    )
    xy, xx = [a * b for a, b in zip(x, y, strict=True)], [a**2 for a in x]

    def fitted(weights: list[Fraction]) -> Fraction:
        return dot(weights, xy) / dot(weights, xx)

    omega = [Fraction(1, deviation**2) for deviation in deviations]
    return Problem(
        question=r"The model is $\hat y = wx$, with no intercept. "
        "Each row's error term has the standard deviation $σ$ shown. "
        "Find $w$ by weighted least squares." + data("row", {"$x$": x, "$y$": y, "$σ$": deviations}),
        answer=fitted(omega),
        working=[
            f"Weight each row by 1 over its variance: $ω = {vector(omega)}$.",
            "The derivative of $Σω(y − wx)^2$ is zero when $w = Σωxy / Σωx^2$.",
            f"$Σωxy = {products(omega, xy)} = {num(dot(omega, xy))}$.",
            f"$Σωx^2 = {products(omega, xx)} = {num(dot(omega, xx))}$.",
            f"Divide: $w = {over(dot(omega, xy), dot(omega, xx))} {gives(fitted(omega))}$.",
        ],
        slips=[
            Slip(
                "unweighted",
                dot(x, y) / dot(x, x),
                "That counts every row equally. A noisy row should count less.",
            ),
            Slip(
                "over_deviation",
                fitted([Fraction(1, each) for each in deviations]),
                "Weight by 1 over the variance, so square each standard deviation.",
            ),
            Slip(
                "noisy_count_more",
                fitted([1 / weight for weight in omega]),
                "You weighted by the variance. Use 1 over it.",
            ),
            Slip("top_only", dot(omega, xy) / sum(xx), "The weights belong in both sums."),
        ],
    )


def absolute_loss(dice: Dice) -> Problem:
    """The best constant."""
    values = [*dice.distinct(4, 2, 15), dice.whole(30, 60)]
    y, median = dice.shuffled(values), values[2]
    insist(mean(y).denominator == 1)
    aim = dice.pick(
        [
            "minimises the sum of the absolute residuals",
            "has the highest likelihood, if the noise follows a Laplace distribution",
        ]
    )
    return Problem(
        question=f"A model predicts one constant for every row. Which constant {aim}?"
        + data("row", {"$y$": y}),
        answer=median,
        working=[
            "With Laplace noise, the smallest sum of absolute residuals gives the highest likelihood.",
            "That sum falls as the constant moves towards the side with more values, so it is least at the "
            "median.",
            f"In order, the values are ${vector(values)}$. The middle one is {median}.",
        ],
        slips=[
            Slip("the_mean", mean(y), "That is the mean, which minimises the squared residuals."),
            Slip("not_sorted", y[2], "Put the values in order before you take the middle one."),
            Slip(
                "midrange",
                Fraction(values[0] + values[-1], 2),
                "That minimises the largest residual, not their sum.",
            ),
        ],
    )


def reading_influence(dice: Dice) -> Problem:
    """Reading a row's leverage and residual."""
    m, far_in_x = dice.pick([40, 50, 80, 100]), dice.pick([True, False])
    h = dice.decimal("0.4 0.5 0.6" if far_in_x else "0.025 0.03")
    residual = dice.pick([-1, 1]) * dice.decimal("0.1 0.2" if far_in_x else "3.5 4")
    high_leverage = "The row has an unusual $x$, but its $y$ is close to the fitted line"
    outlier = "The row has an ordinary $x$, but its $y$ is far from the fitted line"
    return multiple_choice(
        dice,
        question=f"A line with an intercept is fitted to {m} rows. One row has a leverage of {num(h)}. "
        f"Its residual is {num(residual)} times the residual standard error $s$. "
        "Which statement reads these numbers correctly?",
        answer=high_leverage if far_in_x else outlier,
        working=[
            f"The average leverage is $(n + 1) / m = {over(2, m)} = {num(Fraction(2, m))}$. This row's "
            f"leverage is {'many times larger' if far_in_x else 'not much larger, or is smaller'}, "
            f"so its $x$ is {'unusual' if far_in_x else 'ordinary'}.",
            "Most residuals are within $2s$ of zero, so this row's residual is "
            f"{'small' if far_in_x else 'very large'}.",
        ],
        slips=[
            Slip(
                "swapped",
                outlier if far_in_x else high_leverage,
                "Leverage measures how unusual $x$ is. The residual measures how far $y$ is from the line.",
            ),
            Slip(
                "both_unusual",
                "The row has an unusual $x$, and its $y$ is far from the fitted line",
                "Compare the leverage with its average, $2 / m$, and the residual with $2s$. "
                "Only one of them is large.",
            ),
            Slip(
                "must_delete",
                "The row must contain a mistake, and should be deleted",
                "An unusual row may be correct. These numbers are a reason to look at it, not to delete it.",
            ),
        ],
    )
