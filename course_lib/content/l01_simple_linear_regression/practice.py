"""Paper problems for lesson 01."""

import math
from fractions import Fraction

from course_lib.content.common.exact_sums import centred, dot, mean
from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip
from course_lib.paper.writing import (
    data,
    gives,
    is_short,
    line,
    num,
    over,
    plus,
    products,
    root,
    squares,
    term,
    vector,
)


def cost(dice: Dice) -> Problem:
    """The cost of a line."""
    m, w, b = dice.pick([3, 4, 5]), dice.whole(2, 4), dice.signed(1, 3)
    x, e = dice.distinct(m, 1, 6), dice.wholes(m, -3, 3)
    y = [w * x_i + b - e_i for x_i, e_i in zip(x, e, strict=True)]
    rss = dot(e, e)
    return Problem(
        question=f"Find the cost $J$, half the mean squared error, of the line ${line(w, b)}$ on these "
        "points." + data("point", {"$x$": x, "$y$": y}),
        answer=rss / (2 * m),
        working=[
            rf"Predict each point: $\hat y = {vector(w * x_i + b for x_i in x)}$.",
            rf"Find the errors: $e = \hat y − y = {vector(e)}$.",
            f"Square them and add: ${squares(e)} = {rss}$.",
            f"Divide by $2m$: $J = {over(rss, f'2 × {m}')} {gives(rss / (2 * m))}$.",
        ],
        slips=[
            Slip("no_half", rss / m, "That is the mean squared error. $J$ is half of it."),
            Slip("summed_not_averaged", rss / 2, "You halved the sum of squares. Divide by $m$ as well."),
            Slip("sum_of_squares", rss, "That is the sum of the squared errors. Divide it by $2m$."),
            Slip(
                "not_squared",
                mean([abs(e_i) for e_i in e]) / 2,
                "You added the sizes of the errors. Square each error first.",
            ),
            Slip("squared_the_sum", Fraction(sum(e) ** 2, 2 * m), "Square each error before you add them."),
        ],
    )


def slope(dice: Dice) -> Problem:
    """The least-squares slope."""
    m = dice.pick([4, 5])
    x, y = dice.distinct(m, 1, 8), dice.wholes(m, 1, 12)
    if dice.whole(0, 1):
        y.sort()
    insist(mean(x).denominator == mean(y).denominator == 1)
    dx, dy = centred(x), centred(y)
    top, bottom = dot(dx, dy), dot(dx, dx)
    insist(top and is_short(top / bottom))
    return Problem(
        question="Find the slope of the least-squares line through these points."
        + data("point", {"$x$": x, "$y$": y}),
        answer=top / bottom,
        working=[
            rf"Find the means: $\bar x = {mean(x)}$ and $\bar y = {mean(y)}$.",
            rf"Subtract them: $x − \bar x = {vector(dx)}$ and $y − \bar y = {vector(dy)}$.",
            f"Multiply the pairs, and add: ${products(dx, dy)} = {num(top)}$.",
            f"Add the squared deviations of $x$: ${squares(dx)} = {bottom}$.",
            f"Divide: $w = {over(top, bottom)} = {num(top / bottom)}$.",
        ],
        slips=[
            Slip(
                "not_centred",
                dot(x, y) / dot(x, x),
                "That is the best line through (0, 0). Subtract the means first.",
            ),
            Slip(
                "x_on_y",
                top / dot(dy, dy),
                "That slope predicts $x$ from $y$. Divide by the sum of the squared deviations of $x$.",
            ),
            Slip("upside_down", bottom / top, "The fraction is upside down. The products go on top."),
            Slip(
                "end_points",
                Fraction(y[-1] - y[0], x[-1] - x[0]),
                "That line joins the first and last points. Least squares uses every point.",
            ),
        ],
    )


def line_from_sums(dice: Dice) -> Problem:
    """A line from its sums."""
    m, x_bar, y_bar = dice.pick([10, 20]), dice.whole(2, 8), dice.whole(12, 30)
    w, bottom = dice.pick([-1, 1, 1]) * dice.decimal("0.5 1.5 2 2.5 3"), dice.pick([20, 40, 60, 80])
    new, b = x_bar + dice.signed(1, 3), y_bar - w * x_bar
    insist(new > 0)
    return Problem(
        question=rf"For {m} points, $Σx = {m * x_bar}$, $Σy = {m * y_bar}$, $Σ(x − \bar x)^2 = {bottom}$ and "
        rf"$Σ(x − \bar x)(y − \bar y) = {num(w * bottom)}$. "
        f"What does the least-squares line predict at $x = {new}$?",
        answer=w * new + b,
        working=[
            rf"Find the means: $\bar x = {over(m * x_bar, m)} = {x_bar}$ and "
            rf"$\bar y = {over(m * y_bar, m)} = {y_bar}$.",
            f"Find the slope: $w = {over(w * bottom, bottom)} = {num(w)}$.",
            f"The line passes through the means: $b = {y_bar} − {term(w)} × {x_bar} = {num(b)}$.",
            rf"Predict: $\hat y = {num(w)} × {new} {plus(b)} = {num(w * new + b)}$.",
        ],
        slips=[
            Slip("no_intercept", w * new, "Add the intercept."),
            Slip(
                "mean_as_intercept", w * new + y_bar, r"The intercept is $\bar y − w \bar x$, not $\bar y$."
            ),
            Slip("intercept_sign", w * new + y_bar + w * x_bar, r"For the intercept, subtract $w \bar x$."),
            Slip("sums_for_means", w * new + m * b, "The intercept needs the means. Divide each sum by $m$."),
            Slip(
                "upside_down", y_bar + (new - x_bar) / w, "Your slope is upside down. The products go on top."
            ),
        ],
    )


def residual(dice: Dice) -> Problem:
    """An error or a residual."""
    w, b, x = dice.decimal("0.5 1.5 2.5 3 4"), dice.signed(2, 9), dice.pick([4, 6, 8, 10])
    predicted = w * x + b
    y = predicted + dice.signed(2, 7)
    error, other = r"error, $\hat y − y$", r"residual, $y − \hat y$"
    asked, unasked, first, second = dice.pick([(error, other, predicted, y), (other, error, y, predicted)])
    answer = first - second
    return Problem(
        question=f"A fitted line is ${line(w, b)}$. One observation has $x = {x}$ and $y = {num(y)}$. "
        f"Find its {asked}.",
        answer=answer,
        working=[
            rf"Predict: $\hat y = {num(w)} × {x} {plus(b)} = {num(predicted)}$.",
            f"Subtract: ${num(first)} − {term(second)} = {num(answer)}$. "
            f"The point lies {'above' if y > predicted else 'below'} the line.",
        ],
        slips=[
            Slip("reversed", -answer, f"That is the {unasked}."),
            Slip("prediction", predicted, "That is the prediction. Compare it with $y$."),
            Slip(
                "no_intercept",
                answer - b if asked == error else answer + b,
                "Add the intercept to the prediction.",
            ),
            Slip("squared", answer**2, "Do not square it. That comes later, in the cost."),
        ],
    )


def correlation_by_hand(dice: Dice) -> Problem:
    """A correlation by hand."""
    m = dice.pick([4, 5])
    x, y = dice.distinct(m, 1, 8), dice.wholes(m, 1, 9)
    insist(mean(x).denominator == mean(y).denominator == 1)
    dx, dy = centred(x), centred(y)
    sxy, sxx, syy = dot(dx, dy), dot(dx, dx), dot(dy, dy)
    insist(0 < sxy**2 < sxx * syy)
    answer = sxy / math.sqrt(sxx * syy)
    return Problem(
        question="Find the correlation $r$ between $x$ and $y$." + data("point", {"$x$": x, "$y$": y}),
        answer=answer,
        working=[
            rf"Find the means: $\bar x = {mean(x)}$ and $\bar y = {mean(y)}$.",
            rf"Find the deviations: $x − \bar x = {vector(dx)}$ and $y − \bar y = {vector(dy)}$.",
            f"Multiply the pairs of deviations, and add: ${products(dx, dy)} = {num(sxy)}$.",
            f"Add the squared deviations of $x$: ${squares(dx)} = {sxx}$.",
            f"Add the squared deviations of $y$: ${squares(dy)} = {syy}$.",
            "Divide the first sum by the square roots of the other two: "
            f"$r = {over(sxy, f'{root(sxx)} × {root(syy)}')} {gives(answer)}$.",
        ],
        slips=[
            Slip(
                "the_slope",
                sxy / sxx,
                "That is the slope. For $r$, divide by the square roots of both sums of squares.",
            ),
            Slip("no_roots", sxy / (sxx * syy), "Take the square root of each sum of squares."),
            Slip("squared", answer**2, "That is $r^2$. Take its square root, and check the sign."),
            Slip(
                "not_centred",
                dot(x, y) / math.sqrt(dot(x, x) * dot(y, y)),
                "Subtract the means before you multiply and square.",
            ),
        ],
    )


def slope_from_correlation(dice: Dice) -> Problem:
    """The slope from a correlation."""
    r = dice.pick([-1, 1, 1]) * dice.decimal("0.3 0.4 0.6 0.7 0.8 0.9")
    s_x, s_y = dice.pick([2, 4, 5, 10]), dice.pick([3, 6, 12, 15, 30])
    ratio = Fraction(s_y, s_x)
    return Problem(
        question=f"A feature $x$ has a standard deviation of {s_x}, and the target $y$ has a standard "
        f"deviation of {s_y}. Their correlation is ${num(r)}$. Find the slope of the least-squares line "
        "that predicts $y$ from $x$.",
        answer=r * ratio,
        working=[
            "When $x$ rises by one standard deviation of $x$, the prediction changes by $r$ standard "
            f"deviations of $y$. That is ${num(r)} × {s_y} = {num(r * s_y)}$.",
            "The slope is the change for one unit of $x$, so divide by the standard deviation of $x$: "
            f"$w = {over(r * s_y, s_x)} = {num(r * ratio)}$.",
        ],
        slips=[
            Slip("upside_down", r / ratio, "The ratio is upside down. The slope is $r$ times $s_y / s_x$."),
            Slip("correlation_alone", r, "That is the correlation. Multiply it by $s_y / s_x$."),
            Slip("no_correlation", ratio, "That would be the slope if $r$ were 1. Multiply it by $r$."),
            Slip("variances", r * ratio**2, "Use the standard deviations themselves, and not their squares."),
        ],
    )
