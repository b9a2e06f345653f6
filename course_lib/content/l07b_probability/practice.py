"""Paper problems for lesson 07b."""

import math
from fractions import Fraction

from course_lib.content.common.exact_sums import centred, dot, mean
from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip, multiple_choice
from course_lib.paper.writing import data, gives, num, over, products, root, squares, table, term, vector

PROBABILITIES = ["0.2 0.5 0.3", "0.1 0.6 0.3", "0.5 0.25 0.25", "0.4 0.4 0.2", "0.1 0.2 0.7"]
SHARE_WITHIN = {1: Fraction(68), 2: Fraction(95)}  # per cent of normal draws, by standard deviations


def _distribution(dice: Dice) -> tuple[list[int], list[Fraction], str]:
    """Return three values, their probabilities, and the table that shows them."""
    values = dice.distinct(3, 0, 12)
    chances = dice.shuffled(Fraction(chance) for chance in dice.pick(PROBABILITIES).split())
    return values, chances, table({"value": values, "probability": chances})


def expected_value(dice: Dice) -> Problem:
    """An expected value."""
    values, chances, shown = _distribution(dice)
    answer = dot(values, chances)
    return Problem(
        question="A random variable has this distribution. Find its expected value." + shown,
        answer=answer,
        working=[
            "Multiply each value by its probability, and add the results.",
            f"That gives ${products(values, chances)} = {num(answer)}$.",
        ],
        slips=[
            Slip(
                "probabilities_ignored",
                mean(values),
                "The values are not equally likely. Multiply each one by its probability.",
            ),
            Slip(
                "divided_again",
                answer / len(values),
                "The probabilities already add up to 1, so do not divide by the number of values.",
            ),
        ],
    )


def variance_from_probabilities(dice: Dice) -> Problem:
    """The variance of a random variable."""
    values, chances, shown = _distribution(dice)
    mu = dot(values, chances)
    insist(mu.denominator == 1)
    deviations = [value - mu for value in values]
    squared = [deviation**2 for deviation in deviations]
    answer = dot(squared, chances)
    return Problem(
        question="A random variable has this distribution. Find its variance." + shown,
        answer=answer,
        working=[
            f"The expected value is ${products(values, chances)} = {num(mu)}$.",
            f"The deviations from it are ${vector(deviations)}$, and their squares are ${vector(squared)}$.",
            f"Multiply each square by its probability, and add: ${products(squared, chances)} "
            f"{gives(answer)}$.",
        ],
        slips=[
            Slip(
                "standard_deviation",
                math.sqrt(answer),
                "That is the standard deviation. The variance is its square.",
            ),
            Slip(
                "not_centred",
                dot([value**2 for value in values], chances),
                "Subtract the expected value from each value before you square it.",
            ),
            Slip(
                "probabilities_ignored",
                mean(squared),
                "The values are not equally likely. Multiply each squared deviation by its probability.",
            ),
        ],
    )


def variance_of_a_sum(dice: Dice) -> Problem:
    """The variance of a sum or a difference."""
    of_u, of_v, a, c = dice.whole(2, 6), dice.whole(2, 9), dice.whole(2, 4), dice.whole(3, 9)
    sign = dice.pick(["+", "−"])
    answer = a**2 * of_u + of_v
    return Problem(
        question=f"$U$ and $V$ are independent. The variance of $U$ is {of_u}, and the variance of $V$ is "
        f"{of_v}. Find the variance of ${a}U {sign} V + {c}$.",
        answer=answer,
        working=[
            f"Multiplying $U$ by {a} multiplies its variance by the square of {a}: "
            f"${a}^2 × {of_u} = {a**2 * of_u}$.",
            f"Adding the constant {c} does not change the variance.",
            "The variances of independent variables add, for a sum and also for a difference: "
            f"${a**2 * of_u} + {of_v} = {answer}$.",
        ],
        slips=[
            Slip("not_squared", a * of_u + of_v, f"Multiply the variance of $U$ by the square of {a}."),
            Slip("constant_added", answer + c, "Adding a constant moves every value, but adds no variance."),
            Slip(
                "variance_subtracted",
                a**2 * of_u - of_v,
                "The variances of independent variables add, even when one variable is subtracted.",
            ),
        ],
    )


def covariance_by_hand(dice: Dice) -> Problem:
    """A covariance."""
    m = dice.pick([4, 5])
    u, v = dice.distinct(m, 1, 9), dice.wholes(m, 1, 12)
    insist(mean(u).denominator == mean(v).denominator == 1)
    summed = dot(centred(u), centred(v))
    answer = Fraction(summed, m)
    return Problem(
        question="This table is a whole population. Find the covariance of $U$ and $V$."
        + data("house", {"$U$": u, "$V$": v}),
        answer=answer,
        working=[
            f"The mean of $U$ is {mean(u)}, so its deviations are ${vector(centred(u))}$.",
            f"The mean of $V$ is {mean(v)}, so its deviations are ${vector(centred(v))}$.",
            f"Multiply them in pairs, and add: ${products(centred(u), centred(v))} = {num(summed)}$.",
            f"Divide by the number of houses: ${over(summed, m)} {gives(answer)}$.",
        ],
        slips=[
            Slip("summed_not_averaged", summed, "That is the sum of the products. Take their mean."),
            Slip("not_centred", Fraction(dot(u, v), m), "Subtract each column's mean before you multiply."),
            Slip(
                "as_a_sample",
                Fraction(summed, m - 1),
                "The table is the whole population, so divide by $m$, and not by $m − 1$.",
            ),
        ],
    )


def normal_tail(dice: Dice) -> Problem:
    """A probability for a sample mean."""
    mu, m = 10 * dice.whole(15, 30), dice.pick([64, 100, 144, 400])
    standard_error, z = dice.whole(2, 6), dice.pick([1, 2])
    sigma, side = standard_error * math.isqrt(m), dice.pick([-1, 1])
    limit, within = mu + side * z * standard_error, SHARE_WITHIN[z]
    answer = (100 - within) / 2
    return Problem(
        question=f"A population has mean {mu} and standard deviation {sigma}. In what percentage of random "
        f"samples of size {m} is the sample mean {'above' if side > 0 else 'below'} {limit}? Assume that "
        "the sample mean is normal. Of normal draws, 68% are within 1 standard deviation of their mean, and "
        "95% are within 2.",
        answer=answer,
        percent=True,
        working=[
            f"The standard error of the mean is ${over(sigma, root(m))} = {standard_error}$.",
            f"The z-score of {limit} is ${over(f'{limit} − {mu}', standard_error)} = {num(side * z)}$.",
            f"The percentage that is further than this from {mu}, on either side, is "
            f"$100 − {num(within)} = {num(100 - within)}$.",
            f"The normal curve is symmetric, so one side has half of that: ${over(100 - within, 2)} = "
            f"{num(answer)}$.",
        ],
        slips=[
            Slip("both_tails", 100 - within, "That counts both tails. The question asks about only one."),
            Slip("the_middle", within, "That is the percentage in the middle. Find the one in the tail."),
            Slip("other_side", 100 - answer, f"That is the percentage on the other side of {limit}."),
        ],
    )


def estimated_standard_error(dice: Dice) -> Problem:
    """The standard error of a mean, from one sample."""
    m = dice.pick([4, 5])
    y = dice.wholes(m, 1, 14)
    insist(mean(y).denominator == 1)
    summed = dot(centred(y), centred(y))
    sample_variance = Fraction(summed, m - 1)
    insist(summed > 0 and sample_variance.denominator == 1)
    answer = math.sqrt(sample_variance / m)
    return Problem(
        question="This is a random sample. Estimate the standard error of its mean."
        + data("house", {"$y$": y}),
        answer=answer,
        working=[
            f"The mean is {term(mean(y))}. Add the squared deviations: ${squares(centred(y))} = {summed}$.",
            f"The sample variance divides by $m − 1$: ${over(summed, m - 1)} = {num(sample_variance)}$.",
            "Divide by the sample size, and take the square root: "
            f"${root(over(sample_variance, m))} {gives(answer)}$.",
        ],
        slips=[
            Slip(
                "standard_deviation",
                math.sqrt(sample_variance),
                "That is the standard deviation of single values. Divide it by the square root of $m$.",
            ),
            Slip("variance", sample_variance / m, "That is the variance of the mean. Take its square root."),
            Slip(
                "over_m",
                math.sqrt(summed) / m,
                "The sample variance divides by $m − 1$, because the mean was estimated from this sample.",
            ),
            Slip(
                "root_left_out",
                math.sqrt(sample_variance) / m,
                "Divide the standard deviation by the square root of $m$, and not by $m$.",
            ),
        ],
    )


def bootstrap_chance(dice: Dice) -> Problem:
    """The chance that a row is in a bootstrap sample."""
    m, appears = dice.whole(3, 10), dice.pick([True, False])
    absent = Fraction(m - 1, m) ** m
    working = [
        f"One draw does not pick this row with probability ${over(m - 1, m)}$.",
        f"The {m} draws are independent, so none of them picks this row with probability "
        f"$({m - 1}/{m})^{{{m}}} {gives(absent)}$.",
    ]
    if appears:
        working.append(f"In every other case the row appears: $1 − {num(absent)} ≈ {num(1 - absent, 3)}$.")
    answer = 1 - absent if appears else absent
    return Problem(
        question=f"A bootstrap sample is drawn from a table of {m} rows. Find the probability that the "
        f"first row {'appears in it at least once' if appears else 'does not appear in it'}.",
        answer=answer,
        working=working,
        slips=[
            Slip("opposite_event", 1 - answer, "That is the probability of the opposite event."),
            Slip(
                "one_draw",
                Fraction(1 if appears else m - 1, m),
                f"That is for one draw. A bootstrap sample from this table has {m} draws.",
            ),
        ],
    )


def reading_a_standard_error(dice: Dice) -> Problem:
    """Reading the standard error of a mean."""
    m, rent, spread = dice.pick([36, 64, 100, 225]), 50 * dice.whole(14, 26), dice.whole(12, 30)
    return multiple_choice(
        dice,
        question=f"In a random sample of {m} flats, the mean rent is {num(rent)} dollars, with a "
        f"standard error of {spread} dollars. Which sentence reads this result correctly?",
        answer=f"The mean of a sample of this size is typically about {spread} dollars from the mean "
        "of the population",
        working=[
            "A standard error is the standard deviation of an estimate, over all possible samples.",
            "The estimate here is the sample mean. So the standard error says how far a sample mean "
            "typically is from the mean of the population.",
        ],
        slips=[
            Slip(
                "single_values",
                f"The rent of one flat is typically about {spread} dollars from the mean of the population",
                "That describes the standard deviation of single rents, which is much larger.",
            ),
            Slip(
                "a_guarantee",
                f"The mean of this sample cannot be more than {spread} dollars from the mean of the "
                "population",
                "A standard error is a typical distance. About a third of sample means are further away.",
            ),
            Slip(
                "a_bias",
                f"The mean of a sample of this size is on average {spread} dollars higher than the mean "
                "of the population",
                "That would be a bias. The mean of a random sample is unbiased.",
            ),
        ],
    )
