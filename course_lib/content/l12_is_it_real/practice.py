"""Paper problems for lesson 12."""

import math
from fractions import Fraction

from course_lib.paper.dice import Dice
from course_lib.paper.problem import Problem, Slip, multiple_choice, optional
from course_lib.paper.writing import (
    gives,
    num,
    over,
    root,
    squares,
    table,
)
from course_lib.text.wording import counted

CHI_SQUARED_CRITICAL_VALUE = Fraction("3.84")  # at the 5% level, for one degree of freedom


def f_statistic(dice: Dice) -> Problem:
    """F from two sums of squares."""
    kept, q, freedom = dice.whole(1, 4), dice.whole(2, 4), dice.pick([10, 12, 15, 20, 25, 30])
    n, variance, answer = kept + q, dice.pick([2, 4, 6, 8, 10]), Fraction(dice.whole(2, 16), 2)
    m, full, fall = freedom + n + 1, variance * freedom, answer * q * variance
    return Problem(
        question=f"On {m} rows, a model with an intercept and {counted(kept, 'feature')} has a residual sum "
        "of squares "
        f"of {num(full + fall)}. With {q} more features, that falls to {full}. "
        "Find the $F$ statistic for the "
        "hypothesis that the new coefficients are all zero.",
        answer=answer,
        working=[
            "Find the fall in RSS for each new coefficient: "
            f"${over(f'{num(full + fall)} − {full}', q)} = {num(fall / q)}$.",
            f"The larger model has $m − n − 1 = {m} − {n} − 1 = {freedom}$ degrees of freedom.",
            f"Use it to estimate the variance of the error term: $s^2 = {over(full, freedom)} = {variance}$.",
            f"Divide one by the other: $F = {over(fall / q, variance)} = {num(answer)}$.",
        ],
        slips=[
            Slip(
                "not_per_weight",
                answer * q,
                "Divide the fall in RSS by $q$, the number of coefficients tested.",
            ),
            Slip("all_the_weights", answer * q / n, "$q$ counts only the coefficients that were added."),
            Slip(
                "noise_from_smaller",
                fall / q / ((full + fall) / freedom),
                "Estimate $s^2$ from the RSS of the larger model.",
            ),
            Slip("over_m", answer * m / freedom, "$s^2$ divides the RSS by $m − n − 1$, not by $m$."),
            Slip(
                "intercept_forgotten",
                answer * (freedom + 1) / freedom,
                "The intercept uses a degree of freedom too.",
            ),
        ],
    )


def summary_table(dice: Dice) -> Problem:
    """A gap in a summary table."""
    names = ["intercept", "size", "age"]
    spreads = [dice.decimal("2 4 5 8"), dice.decimal("0.2 0.4 0.5 1.5"), dice.decimal("0.2 0.25 0.4 0.5")]
    ts = [dice.decimal("2.5 3 4.5 6"), dice.decimal("1.5 2.5 4 6 8"), -dice.decimal("0.8 1.2 2.5 3 5")]
    rows: list[list[Fraction | str]] = [
        [t * standard_error, standard_error, t] for t, standard_error in zip(ts, spreads, strict=True)
    ]
    j, gap = dice.whole(1, 2), dice.whole(0, 2)
    w, standard_error, t = ts[j] * spreads[j], spreads[j], ts[j]
    rule = "$t$ is the coefficient divided by its standard error."
    answer, sum_, slips = [
        (
            w,
            f"{num(t)} × {num(standard_error)}",
            [
                Slip("divided", t / standard_error, f"{rule} So multiply."),
                Slip("variance", t * standard_error**2, "Do not square the standard error."),
            ],
        ),
        (
            standard_error,
            over(w, t),
            [
                Slip("multiplied", w * t, f"{rule} So divide the coefficient by $t$."),
                Slip("upside_down", t / w, "Divide the coefficient by $t$, not $t$ by the coefficient."),
            ],
        ),
        (
            t,
            over(w, standard_error),
            [
                Slip("upside_down", standard_error / w, rule),
                Slip("variance", w / standard_error**2, "Do not square the standard error."),
            ],
        ),
    ][gap]
    rows[j][gap] = "?"
    verdict = "more" if abs(t) > 2 else "less"
    return Problem(
        question="Fill the gap in this summary of a regression."
        + table({"term": ["coefficient", "standard error", "$t$"], **dict(zip(names, rows, strict=True))}),
        answer=answer,
        working=[
            rule,
            f"So the gap is ${sum_} = {num(answer)}$. "
            f"The coefficient of {names[j]} is {verdict} than two standard errors from zero.",
        ],
        slips=slips,
    )


def t_test(dice: Dice) -> Problem:
    """Testing a stated value."""
    claimed, standard_error = dice.whole(2, 12), dice.decimal("0.2 0.4 0.5 1.5 2")
    t = dice.pick([-1, 1]) * dice.decimal("0.5 1.5 2.5 3 4")
    w, m = claimed + t * standard_error, dice.pick([64, 100, 400])
    return Problem(
        question=f"From {m} rows, a slope is estimated as {num(w)}, with a standard error of "
        f"{num(standard_error)}. "
        "Find the $t$ statistic "
        f"for the null hypothesis that the true slope is {claimed}.",
        answer=t,
        working=[
            "Subtract the claimed value from the estimate: "
            f"${num(w)} − {claimed} = {num(t * standard_error)}$.",
            f"Divide by the standard error: $t = {over(t * standard_error, standard_error)} = {num(t)}$.",
            f"Its size is {'over 2, so you' if abs(t) > 2 else 'under 2, so you do not'} reject the "
            "hypothesis at the 5% level.",
        ],
        slips=[
            Slip(
                "against_zero",
                w / standard_error,
                f"That tests whether the slope is 0. Subtract {claimed} first.",
            ),
            Slip("reversed", -t, "Subtract the claimed value from the estimate, in that order."),
            Slip("not_divided", t * standard_error, "Divide by the standard error."),
            Slip(
                "root_m_again", t * math.isqrt(m), "A standard error already allows for the number of rows."
            ),
        ],
    )


@optional("the analysis-of-variance table")
def anova(dice: Dice) -> Problem:
    """The overall F."""
    n, freedom, variance = dice.whole(2, 5), dice.pick([10, 15, 20, 25]), dice.pick([2, 4, 5, 10])
    answer = dice.whole(3, 15)
    m, rss, explained = freedom + n + 1, variance * freedom, answer * n * variance
    return Problem(
        question=f"A model with an intercept and {n} features is fitted to {m} rows. "
        "Complete its analysis of variance, and give the "
        "$F$ statistic for the null hypothesis that every coefficient except the intercept is zero."
        + table(
            {
                "source": ["sum of squares", "degrees of freedom"],
                "model": ["?", "?"],
                "residual": [rss, "?"],
                "total": [rss + explained, m - 1],
            }
        ),
        answer=answer,
        working=[
            f"The model explains ${num(rss + explained)} − {rss} = {explained}$, with {n} degrees of "
            "freedom.",
            f"The residuals have the other ${m - 1} − {n} = {freedom}$.",
            f"The two mean squares are ${over(explained, n)} = {answer * variance}$ and "
            f"${over(rss, freedom)} = {variance}$.",
            f"Divide: $F = {over(answer * variance, variance)} = {answer}$.",
        ],
        slips=[
            Slip(
                "sums_not_means",
                Fraction(explained, rss),
                "Divide each sum of squares by its degrees of freedom first.",
            ),
            Slip(
                "total_on_top",
                Fraction(rss + explained, n * variance),
                "The top is the part explained: the total minus the residual.",
            ),
            Slip(
                "intercept_tested",
                Fraction(answer * n, n + 1),
                "The intercept is not tested, so the model has $n$ degrees of freedom.",
            ),
            Slip("upside_down", Fraction(1, answer), "The model's mean square goes on top."),
        ],
    )


def adjusted_r_squared(dice: Dice) -> Problem:
    """Adjusted R²."""
    n, freedom, plain = dice.whole(2, 6), dice.pick([4, 5, 8, 10]), dice.decimal("0.5 0.6 0.7 0.75 0.8")
    m = freedom + n + 1
    left = (1 - plain) * (m - 1) / freedom
    return Problem(
        question=f"A model with an intercept and {n} features has $R^2 = {num(plain)}$ on its {m} training "
        "rows. Find its adjusted $R^2$.",
        answer=1 - left,
        working=[
            f"The RSS has $m − n − 1 = {m} − {n} − 1 = {freedom}$ degrees of freedom, and the TSS has "
            f"{m - 1}.",
            f"Adjust the unexplained share: $(1 − {num(plain)}) × {over(m - 1, freedom)} = {num(left)}$.",
            f"Subtract it from 1: $1 − {num(left)} = {num(1 - left)}$.",
        ],
        slips=[
            Slip(
                "intercept_forgotten",
                1 - (1 - plain) * (m - 1) / (freedom + 1),
                "Divide by $m − n − 1$. The intercept uses a degree of freedom too.",
            ),
            Slip(
                "upside_down",
                1 - (1 - plain) * freedom / (m - 1),
                "The ratio is upside down. Adjusting can only lower $R^2$.",
            ),
            Slip("share_left", left, "That is the share left unexplained. Subtract it from 1."),
            Slip(
                "scaled_r_squared",
                plain * freedom / (m - 1),
                "Adjust the share that is not explained, $1 − R^2$, and not $R^2$.",
            ),
        ],
    )


def prediction_interval(dice: Dice) -> Problem:
    """An interval for one new house."""
    scale, (standard_error, s, both) = (
        dice.whole(1, 4),
        dice.pick([(3, 4, 5), (5, 12, 13), (8, 15, 17), (7, 24, 25)]),
    )
    standard_error, s, both = scale * standard_error, scale * s, scale * both
    predicted = 10 * dice.whole(25, 40)
    return Problem(
        question=f"A model predicts {predicted} for a house. "
        f"The standard error of that fitted mean is {standard_error}, and the residual standard error is "
        f"$s = {s}$. "
        f"The 95% prediction interval for this one house's price is ${predicted} ± c$. "
        "With a critical value of 2, find $c$.",
        answer=2 * both,
        working=[
            "The price is uncertain for two independent reasons: the fitted line is not exactly the true "
            "line, and the house has its own error term.",
            f"Their variances add, so its standard error is ${root(squares([standard_error, s]))} = {both}$.",
            f"Multiply: $c = 2 × {both} = {2 * both}$.",
        ],
        slips=[
            Slip(
                "for_the_mean",
                2 * standard_error,
                "That is for the mean of all such houses. One house also has its own error term.",
            ),
            Slip("noise_alone", 2 * s, "That is the noise alone. The line itself is uncertain too."),
            Slip(
                "deviations_added",
                2 * (standard_error + s),
                "Add the variances, not the standard deviations, and then take the square root.",
            ),
            Slip("no_multiplier", both, "That is one standard error. Multiply it by 2."),
            Slip(
                "upper_end",
                predicted + 2 * both,
                "That is the upper end. The question asks how far it is from the prediction.",
            ),
        ],
    )


def false_alarms(dice: Dice) -> Problem:
    """Many tests at once."""
    tests, level = dice.whole(3, 9), dice.decimal("0.05 0.1")
    quiet = (1 - level) ** tests
    return Problem(
        question=f"You test {tests} features, each at the {num(100 * level)}% level. "
        "Every true coefficient is zero, and the tests are "
        "independent. What is the probability that at least one is significant? You may use a "
        "calculator.",
        answer=1 - quiet,
        working=[
            f"The probability that one test is not significant is $1 − {num(level)} = {num(1 - level)}$.",
            f"The probability that none of them is significant is ${num(1 - level)}^{tests} {gives(quiet)}$.",
            f"Otherwise there is at least one Type I error: $1 − {num(quiet)} {gives(1 - quiet)}$.",
        ],
        slips=[
            Slip(
                "added",
                tests * level,
                "That is the expected number of Type I errors, which is not the probability of at least one.",
            ),
            Slip("none", quiet, "That is the probability that no test is significant."),
            Slip("one_test", level, "That is for one test. Each further test is another chance."),
            Slip("all_of_them", level**tests, "That is the probability that every test is significant."),
        ],
    )


def p_value(dice: Dice) -> Problem:
    """What a p-value means."""
    p = dice.decimal("0.01 0.02 0.03 0.04 0.2 0.3 0.4")
    share, rest = f"{num(100 * p)}%", f"{num(100 - 100 * p)}%"
    feature = dice.pick(["age", "bedrooms", "lot size", "distance to a school"])
    if p < Fraction(1, 20):
        leap = Slip(
            "large_effect",
            "The coefficient is large enough to matter in practice",
            "With enough rows, a tiny coefficient has a small p-value too.",
        )
    else:
        leap = Slip(
            "no_effect",
            "The data show that the true coefficient is zero",
            "Too few rows also give a large p-value. Look at the interval.",
        )
    return multiple_choice(
        dice,
        question=f"The coefficient of {feature} has a two-sided p-value of {num(p)}. "
        "The model's assumptions hold. Which statement follows?",
        answer=f"If the true coefficient were zero, {share} of samples would give a $t$ at least this "
        "far "
        "from zero",
        working=[
            "A p-value starts by supposing that the true coefficient is zero.",
            f"It is the share of samples, here {share}, whose $t$ would then be at least as far from "
            "zero as this one.",
            "It gives neither the probability of that supposition nor the size of the coefficient.",
        ],
        slips=[
            Slip(
                "chance_of_null",
                "Given this sample and its $t$, the probability that the true coefficient is zero is "
                f"{share}",
                "A p-value supposes that the coefficient is zero. It cannot say how probable that is.",
            ),
            Slip(
                "chance_of_repeat",
                f"If the study were repeated, {rest} of samples would give a significant coefficient",
                "That would be the test's power, which depends on the true coefficient.",
            ),
            leap,
        ],
    )


def reading_an_interval(dice: Dice) -> Problem:
    """What a confidence interval means."""
    low = 10 * dice.signed(1, 8)
    high = low + 10 * dice.whole(9, 15)
    holds_zero = low < 0
    significant = "The coefficient is significant at the 5% level, because zero is outside the interval"
    not_significant = (
        "The coefficient is not significant at the 5% level, because zero is inside the interval"
    )
    return multiple_choice(
        dice,
        question=f"The 95% confidence interval for the coefficient of size runs from {num(low)} to "
        f"{high} "
        "dollars per square foot. The model's assumptions hold. Which statement reads it correctly?",
        answer=not_significant if holds_zero else significant,
        working=[
            "The interval contains the values of the true coefficient that a two-sided test at the "
            "5% level would not reject.",
            f"Zero is {'inside' if holds_zero else 'outside'} it, so we "
            f"{'do not reject' if holds_zero else 'reject'} the hypothesis that the coefficient is zero.",
        ],
        slips=[
            Slip(
                "wrong_decision",
                significant if holds_zero else not_significant,
                "Look at the signs of the two ends. Is zero between them?",
            ),
            Slip(
                "about_houses",
                "The price per square foot of 95% of the houses lies inside the interval",
                "The interval is for the true coefficient, which is one number for the whole population.",
            ),
            Slip(
                "about_later_estimates",
                "Exactly 95% of new samples would give an estimate inside this interval",
                "New estimates vary round the true coefficient, which need not be in the middle of this "
                "interval. The 95% is the share of such intervals that contain the true coefficient.",
            ),
        ],
    )


def breusch_pagan(dice: Dice) -> Problem:
    """The Breusch–Pagan test."""
    m, first = dice.pick([50, 80, 100, 200]), dice.decimal("0.4 0.5 0.6 0.7")
    second = dice.decimal("0.01 0.02 0.03 0.06 0.1 0.15")
    answer = m * second
    return Problem(
        question=f"A regression of $y$ on one feature has {m} rows and $R^2 = {num(first)}$. A regression of "
        f"its squared residuals on the same feature has $R^2 = {num(second)}$. "
        "Find the Breusch–Pagan statistic.",
        answer=answer,
        working=[
            f"Multiply the second regression's $R^2$ by the number of rows: ${m} × {num(second)} = "
            f"{num(answer)}$.",
            f"With one feature, the critical value is {num(CHI_SQUARED_CRITICAL_VALUE)}. So at the 5% level "
            "we "
            f"{'reject' if answer > CHI_SQUARED_CRITICAL_VALUE else 'do not reject'} the hypothesis that the "
            "error term has the same variance in every row.",
        ],
        slips=[
            Slip("first_regression", m * first, "Use the $R^2$ of the regression of the squared residuals."),
            Slip("not_multiplied", second, "Multiply that $R^2$ by the number of rows."),
            Slip("squared_again", m * second**2, "$R^2$ is already a square. Do not square it again."),
        ],
    )
