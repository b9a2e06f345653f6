"""Paper problems for lesson 05."""

from fractions import Fraction

from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip
from course_lib.paper.writing import (
    gives,
    is_short,
    num,
    over,
    plus,
    term,
)


def rate_limit(dice: Dice) -> Problem:
    """The limit of α."""
    high = dice.pick([4, 5, 8, 10, 16, 20, 25, 40, 50])
    low, middle = dice.decimal("0.1 0.2 0.25 0.5"), dice.whole(1, 3)
    first, second, third = map(num, dice.shuffled([low, Fraction(middle), Fraction(high)]))
    answer = Fraction(2, high)
    return Problem(
        question=rf"The curvatures of a cost, which are the eigenvalues of $A^\top A / m$, are {first}, "
        f"{second} "
        f"and {third}. Above what learning rate does gradient descent diverge?",
        answer=answer,
        working=[
            "Along each direction, a step multiplies the distance from the minimum by $1 − αλ$.",
            "The distance grows if that factor is below $−1$, which is when $α > 2/λ$.",
            f"The largest curvature gives the smallest limit: ${over(2, high)} = {num(answer)}$.",
        ],
        slips=[
            Slip(
                "one_over",
                answer / 2,
                "Above that rate a step passes the minimum, but it still ends closer than it began.",
            ),
            Slip(
                "gentlest",
                2 / low,
                "You used the smallest curvature. Which curvature gives the smallest limit?",
            ),
            Slip(
                "upside_down",
                1 / answer,
                "The fraction is upside down. A larger curvature needs a smaller rate.",
            ),
            Slip("summed", 2 / (low + middle + high), "Each direction has its own factor. Do not add them."),
        ],
    )


def distance(dice: Dice) -> Problem:
    """The distance after a few steps."""
    curvature, factor = dice.pick([2, 4, 5, 10]), dice.decimal("0.5 0.8 0.6 0.2 -0.5 -0.2 -0.6 -1.5 -2")
    alpha, steps = (1 - factor) / curvature, dice.whole(2, 3)
    best, gap = dice.whole(1, 5), dice.pick([4, 8, 10, 20])
    left = gap * factor**steps
    insist(is_short(best + left))
    return Problem(
        question=f"A cost with one weight has curvature $λ = {curvature}$ and its minimum at $w = {best}$. "
        "Gradient descent "
        f"starts at $w = {best + gap}$, with $α = {num(alpha)}$. What is $w$ after {steps} steps?",
        answer=best + left,
        working=[
            "Each step multiplies the distance from the minimum by "
            f"$1 − αλ = 1 − {num(alpha)} × {curvature} = {num(factor)}$.",
            f"The distance starts at {gap}, and becomes ${gap} × {term(factor)}^{steps} = {num(left)}$.",
            f"So $w = {best} {plus(left)} = {num(best + left)}$.",
        ],
        slips=[
            Slip(
                "distance_alone", left, "That is the distance from the minimum. Add the minimum's position."
            ),
            Slip(
                "weight_shrunk",
                (best + gap) * factor**steps,
                "The factor multiplies the distance from the minimum, not $w$ itself.",
            ),
            Slip("wrong_factor", best + gap * (1 - factor) ** steps, "The factor is $1 − αλ$, not $αλ$."),
            Slip("step_short", best + left / factor, "That is one step too few."),
        ],
    )


def units(dice: Dice) -> Problem:
    """A change of units."""
    feature, small, large, size = dice.pick(
        [
            ("age", "months", "years", 12),
            ("garden width", "feet", "yards", 3),
            ("repair time", "days", "weeks", 7),
            ("ceiling height", "centimetres", "metres", 100),
        ]
    )
    per_small = dice.pick([20, 40, 50, 150, 200, 250, 500])
    old, new, w, factor, how = dice.pick(
        [
            (small, large, per_small, Fraction(size), f"× {size}"),
            (large, small, per_small * size, Fraction(1, size), f"/ {size}"),
        ]
    )
    answer = w * factor / 1000
    return Problem(
        question=f"With price in dollars and {feature} in {old}, the weight on {feature} is {num(w)}. "
        "The model is fitted "
        f"again, with price in thousands of dollars and {feature} in {new}. What is the weight now?",
        answer=answer,
        working=[
            f"The predictions stay the same, and only the units change. One {large[:-1]} is {size} {small}.",
            f"With {feature} in {new}, one unit is worth ${num(w)} {how} = {num(w * factor)}$ dollars.",
            f"In thousands of dollars, that is ${over(w * factor, 1000)} = {num(answer)}$.",
        ],
        slips=[
            Slip(
                "feature_backwards",
                w / factor / 1000,
                "A larger unit of the feature is worth more, so it has a larger weight.",
            ),
            Slip("target_forgotten", w * factor, "The price has changed its unit too."),
            Slip("feature_forgotten", Fraction(w, 1000), "The feature has changed its unit too."),
            Slip(
                "target_backwards",
                w * factor * 1000,
                "In thousands of dollars, the same price is a smaller number.",
            ),
        ],
    )


def unscale(dice: Dice) -> Problem:
    """Back from standardised units."""
    mu, sigma, raw = dice.whole(6, 20), dice.pick([2, 4, 5]), dice.signed(2, 6)
    w, b = raw * sigma, 10 * dice.whole(8, 20)
    return Problem(
        question=f"A feature $x$ has mean {mu} and standard deviation {sigma}. "
        "Fitted on its standardised values $z$, a line is "
        rf"$\hat y = {num(w)}z + {b}$. Written in terms of $x$, what is the line's intercept?",
        answer=b - raw * mu,
        working=[
            rf"Put in the definition of $z$: $\hat y = {num(w)} × {over(f'x − {mu}', sigma)} + {b}$.",
            f"The weight for $x$ is ${over(w, sigma)} = {num(raw)}$.",
            (
                f"The intercept is the prediction at $x = 0$: ${b} − {term(raw)} × {mu} = "
                f"{num(b - raw * mu)}$."
            ),
        ],
        slips=[
            Slip(
                "unchanged",
                b,
                "That is the prediction at the mean. The intercept is the prediction at $x = 0$.",
            ),
            Slip(
                "scaled_weight",
                b - w * mu,
                "Divide the weight by the standard deviation before you multiply by the mean.",
            ),
            Slip("added", b + raw * mu, "The mean was subtracted from $x$, so its term is subtracted too."),
            Slip(
                "multiplied",
                b - w * sigma * mu,
                "Divide the weight by the standard deviation. Do not multiply.",
            ),
            Slip("weight", raw, "That is the weight for $x$. Now use it to find the intercept."),
        ],
    )


def best_rate(dice: Dice) -> Problem:
    """The best that one rate can do."""
    kappa, low = dice.pick([3, 4, 7, 9, 19]), dice.decimal("0.25 0.5 2 5")
    high, answer = kappa * low, Fraction(kappa - 1, kappa + 1)
    return Problem(
        question=f"A cost has two curvatures, {num(low)} and {num(high)}. "
        "Gradient descent runs at the best fixed rate. "
        "By what factor does each step multiply the distance from the minimum?",
        answer=answer,
        working=[
            "The best rate balances the two directions: "
            f"$α = {over(2, f'{num(high)} + {num(low)}')} {gives(2 / (high + low))}$.",
            f"The condition number is $κ = {over(high, low)} = {kappa}$.",
            "Both factors $1 − αλ$ then have the size "
            f"${over('κ − 1', 'κ + 1')} = {over(kappa - 1, kappa + 1)} = {num(answer)}$.",
        ],
        slips=[
            Slip("the_rate", 2 / (high + low), "That is the rate itself. Put it into $1 − αλ$."),
            Slip("condition_number", kappa, "That is $κ$. A run that converges has a factor below 1."),
            Slip(
                "rate_for_sharpest",
                1 - Fraction(1, kappa),
                "That is the factor when $α$ is 1 divided by the largest curvature. A larger rate gives "
                "a smaller factor.",
            ),
            Slip(
                "upside_down",
                1 / answer,
                "The fraction is upside down. A run that converges has a factor below 1.",
            ),
        ],
    )
