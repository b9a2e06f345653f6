"""Paper problems for lesson 14."""

from fractions import Fraction

from course_lib.content.common.exact_sums import dot
from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip, multiple_choice, optional
from course_lib.paper.writing import (
    data,
    is_short,
    num,
    over,
    plus,
    products,
    squares,
    table,
    term,
)


def omitted_variable(dice: Dice) -> Problem:
    """An omitted variable."""
    b, own, other = 10 * dice.whole(2, 9), dice.signed(2, 9), dice.signed(2, 8)
    delta = dice.pick([-1, 1]) * dice.decimal("0.25 0.5 1.5 2 3")
    answer = own + other * delta
    return Problem(
        question=rf"Least squares gives $\hat y = {b} {plus(own)}x_1 {plus(other)}x_2$. On the same rows, a "
        f"regression of $x_2$ on $x_1$ has slope {num(delta)}. "
        "What is the slope when $y$ is regressed on $x_1$ alone?",
        answer=answer,
        working=[
            f"One more unit of $x_1$ comes with a change of {num(delta)} in $x_2$, which is no longer held "
            "fixed.",
            f"That changes the prediction by ${num(other)} × {term(delta)} = {num(other * delta)}$.",
            f"Add it to the coefficient of $x_1$ itself: ${num(own)} {plus(other * delta)} = {num(answer)}$.",
        ],
        slips=[
            Slip("bias_alone", other * delta, "That is the bias. Add the coefficient of $x_1$ itself."),
            Slip(
                "unchanged",
                own,
                "That is the coefficient with $x_2$ in the model. Add the omitted-variable bias.",
            ),
            Slip(
                "bias_subtracted",
                own - other * delta,
                "Check the sign: the bias is added to the coefficient.",
            ),
            Slip(
                "weights_swapped",
                other + own * delta,
                "The slope multiplies the coefficient of the omitted feature.",
            ),
            Slip(
                "divided",
                own + other / delta,
                "Multiply the omitted coefficient by the slope. Do not divide.",
            ),
        ],
    )


STORIES = [  # the target, the feature, what is omitted, its effect, and its correlation with the feature
    ("price", "the number of bedrooms", "floor area", 1, 1),
    ("price", "distance from the centre", "the size of the garden", 1, 1),
    ("price", "floor area", "age", -1, -1),
    ("price", "the number of shops nearby", "traffic noise", -1, 1),
    ("wages", "years of schooling", "years of experience", 1, -1),
    ("crop yield", "fertiliser", "the quality of the soil", 1, -1),
    ("exam marks", "hours of tutoring", "earlier attainment", 1, -1),
    ("recovery time", "the dose of a drug", "the severity of the illness", 1, 1),
    ("blood pressure", "coffee drinking", "exercise", -1, -1),
    ("fuel economy", "the number of safety features", "the car's mass", -1, 1),
]


def bias_sign(dice: Dice) -> Problem:
    """The sign of a bias."""
    target, feature, omitted, effect, link = dice.pick(STORIES)
    signs = {1: "positive", -1: "negative"}
    biases = {1: "It is biased upwards", -1: "It is biased downwards"}
    return multiple_choice(
        dice,
        question=f"You regress {target} on {feature}, and leave out {omitted}. "
        "Suppose that what you left out "
        f"{'raises' if effect > 0 else 'lowers'} {target}, and is {signs[link]}ly correlated with "
        f"{feature}. "
        "What happens to the slope, as an estimate of the feature's own effect?",
        answer=biases[effect * link],
        working=[
            "The bias is the omitted variable's own coefficient, times its slope on the feature.",
            f"The coefficient is {signs[effect]} and the slope is {signs[link]}, so the product is "
            f"{signs[effect * link]}. "
            f"{biases[effect * link]}.",
        ],
        slips=[
            Slip(
                "one_sign_only",
                biases[-effect * link],
                "Multiply the sign of the omitted effect by that of the correlation.",
            ),
            Slip(
                "just_noise",
                "It is unbiased, but less precise",
                "That is true only if what is left out is uncorrelated with the feature.",
            ),
            Slip(
                "more_rows",
                "It is biased only in small samples",
                "More rows reduce the standard error, but they do not reduce the bias.",
            ),
        ],
    )


def controls(dice: Dice) -> Problem:
    """Which columns to control for."""
    confounder, mediator, collider = dice.shuffled(["$x_2$", "$x_3$", "$x_4$"])
    arrows = [
        f"{confounder} affects both $x_1$ and $y$",
        f"{mediator} is affected by $x_1$, and affects $y$",
        f"{collider} is affected by both $x_1$ and $y$",
    ]
    facts = "\n".join(f"- {arrow}." for arrow in sorted(arrows))
    return multiple_choice(
        dice,
        question="Besides any direct effect of $x_1$ on $y$, these are the only causal links, and all "
        f"are linear.\n\n{facts}\n\n"
        "To estimate the total effect of $x_1$ on $y$, what should the regression use besides $x_1$?",
        answer=f"{confounder} only",
        working=[
            f"{confounder} is a confounder. If it is left out, it biases the slope of $x_1$.",
            f"{mediator} is a mediator. Holding it fixed hides part of the total effect.",
            f"{collider} is a collider. Holding it fixed creates a false association.",
            f"So the regression should control for {confounder} only.",
        ],
        slips=[
            Slip(
                "mediator",
                f"{mediator} only",
                "That is a mediator: part of the effect passes through it.",
            ),
            Slip(
                "collider",
                f"{collider} only",
                "That is a collider: holding it fixed creates a false association.",
            ),
            Slip(
                "everything",
                "All three",
                "More columns can add bias. Two of these are effects of $x_1$.",
            ),
            Slip(
                "nothing",
                "None of them",
                "One of them is a common cause, and would bias the slope if left out.",
            ),
        ],
    )


@optional("the size of the attenuation")
def attenuation(dice: Dice) -> Problem:
    """Measurement error in a feature."""
    w, signal, noise = dice.signed(2, 15), dice.whole(2, 6), dice.whole(1, 4)
    kept = Fraction(signal**2, signal**2 + noise**2)
    insist(is_short(kept))
    return Problem(
        question=f"The true slope of $y$ on $x$ is {num(w)}, and $x$ has standard deviation {signal}. "
        "You can only measure $x$ plus "
        f"independent noise, with standard deviation {noise}. "
        "What slope will you find in a very large sample?",
        answer=w * kept,
        working=[
            "The noise leaves the covariance with $y$ as it was, but adds to the variance of the feature.",
            f"So the slope is multiplied by ${over(f'{signal}^2', squares([signal, noise]))} = {num(kept)}$.",
            f"It becomes ${num(w)} × {num(kept)} = {num(w * kept)}$.",
        ],
        slips=[
            Slip(
                "averages_out",
                w,
                "Noise in $x$ moves the slope towards zero, however many rows you have.",
            ),
            Slip(
                "deviations",
                Fraction(w * signal, signal + noise),
                "Use the variances: square each standard deviation.",
            ),
            Slip("share_lost", w * (1 - kept), "That is the part of the slope that is lost."),
            Slip("inflated", w / kept, "The fraction is upside down. Noise pulls the slope towards zero."),
        ],
    )


@optional("the size of the regression to the mean")
def regression_to_the_mean(dice: Dice) -> Problem:
    """Regression to the mean."""
    r, z = dice.decimal("0.3 0.4 0.6 0.7 0.8"), dice.decimal("-2 -1.5 1.5 2 2.5")
    means, deviations = [5 * dice.whole(10, 12), 5 * dice.whole(10, 12)], dice.shuffled([6, 8, 10, 12])[:2]
    mark, gap = means[0] + z * deviations[0], z * deviations[1]
    answer = means[1] + r * gap
    return Problem(
        question=f"Marks in two tests have a correlation of {num(r)}. "
        f"A student gets {num(mark)} in the first. What does the "
        "least-squares line predict for the second?"
        + table({"test": ["first", "second"], "mean": means, "standard deviation": deviations}),
        answer=answer,
        working=[
            "Standardise the first mark: "
            f"$z = {over(f'{num(mark)} − {means[0]}', deviations[0])} = {num(z)}$.",
            "For z-scores the slope is the correlation, so the prediction is "
            f"${num(r)} × {term(z)} = {num(r * z)}$.",
            "Turn that into a mark in the second test: "
            f"${means[1]} {plus(r * z)} × {deviations[1]} = {num(answer)}$.",
        ],
        slips=[
            Slip(
                "no_regression",
                means[1] + gap,
                "Part of the first mark was luck. Multiply its $z$ by the correlation.",
            ),
            Slip("r_squared", means[1] + r**2 * gap, "The slope for z-scores is $r$, not $r^2$."),
            Slip(
                "r_as_slope",
                means[1] + r * z * deviations[0],
                "The slope is $r$ only for z-scores. The two standard deviations differ.",
            ),
            Slip("no_mean", r * gap, "That is the distance from the second test's mean. Add the mean."),
        ],
    )


def partial_regression(dice: Dice) -> Problem:
    """A partial regression."""
    u, v = dice.wholes(4, -3, 3), dice.wholes(4, -6, 6)
    u, v = [*u, -sum(u)], [*v, -sum(v)]
    top, bottom = dot(u, v), dot(u, u)
    insist(top and abs(u[-1]) < 4 and abs(v[-1]) < 7 and is_short(top / bottom))
    return Problem(
        question="Both $x_1$ and $y$ were regressed on $x_2$, with an intercept, which left these residuals. "
        "Find the coefficient of $x_1$ "
        "when $y$ is regressed on both features."
        + data("row", {"residual of $x_1$": u, "residual of $y$": v}),
        answer=top / bottom,
        working=[
            "By the Frisch–Waugh–Lovell theorem, it is the slope of one set of residuals on the other. "
            "Both have mean zero.",
            f"Multiply the pairs, and add: ${products(u, v)} = {num(top)}$.",
            f"Add the squares for $x_1$: ${squares(u)} = {bottom}$.",
            f"Divide: $w_1 = {over(top, bottom)} = {num(top / bottom)}$.",
        ],
        slips=[
            Slip("x_on_y", top / dot(v, v), "Divide by the squares for $x_1$, not those for $y$."),
            Slip("upside_down", bottom / top, "The fraction is upside down. The products go on top."),
            Slip(
                "covariance",
                top / 5,
                "That is their covariance. Divide it by the variance of the residuals of $x_1$.",
            ),
        ],
    )


STUDIES = [  # the rows, one unit of the treatment, and the unit of the outcome
    ("pupils", "hour of tuition", "marks"),
    ("fields", "bag of fertiliser", "kilograms of wheat"),
    ("shops", "advertisement", "sales"),
    ("workers", "day of training", "finished orders"),
]


def causal_claim(dice: Dice) -> Problem:
    """What a slope shows."""
    (rows, unit, outcome), slope = dice.pick(STUDIES), dice.whole(4, 9)
    randomised = dice.pick([True, False])
    causal = f"The study shows that one more {unit} causes about {slope} more {outcome}, on average"
    associated = "The slope shows an association, and a confounder could explain all of it"
    if randomised:
        design, answer = "The researchers assigned the treatments by shuffling cards.", causal
        reason = "Chance decided the treatment, so no confounder can bias the slope."
        slip = Slip("experiment_doubted", associated, reason)
    else:
        design, answer = "The researchers recorded the treatments, and did not assign them.", associated
        reason = "The data is observational, so something else may affect both the treatment and the outcome."
        slip = Slip("association_as_cause", causal, reason)
    return multiple_choice(
        dice,
        question=f"A study of many {rows} finds a slope of {slope} {outcome} for each {unit}, with a 95% "
        f"confidence interval from {slope - 1} to {slope + 1}. {design} "
        "Which sentence reads this result correctly?",
        answer=answer,
        working=["First ask how the treatment was decided.", reason, f"{answer}."],
        slips=[
            slip,
            Slip(
                "every_row",
                f"Each one of the {rows} would gain {slope - 1} to {slope + 1} {outcome} from one more "
                f"{unit}",
                "The interval is for an average. Single rows can differ from it by much more.",
            ),
            Slip(
                "interval_proves_cause",
                "The interval does not contain zero, and that alone rules out a confounder",
                "An interval allows for random variation. It does not allow for bias from a confounder.",
            ),
        ],
    )
