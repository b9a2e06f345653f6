"""Paper problems for lesson 14b."""

from fractions import Fraction
from itertools import pairwise

from course_lib.content.common.exact_sums import centred, dot, mean
from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip, multiple_choice
from course_lib.paper.writing import data, gives, num, over, plus, products, squares, table, vector


def autocorrelation(dice: Dice) -> Problem:
    """An autocorrelation."""
    series = dice.wholes(5, 1, 9)
    distances = centred(series)
    top, bottom = dot(distances[1:], distances[:-1]), dot(distances, distances)
    insist(mean(series).denominator == 1 and top != 0)
    return Problem(
        question="Find the autocorrelation of this series at lag 1." + data("month", {"$y$": series}),
        answer=top / bottom,
        working=[
            f"The mean is {mean(series)}, so the distances from the mean are ${vector(distances)}$.",
            "Multiply each distance by the one before it, and add up: "
            f"${products(distances[1:], distances[:-1])} = {num(top)}$.",
            f"Add up the squares of all the distances: ${squares(distances)} = {num(bottom)}$.",
            f"Divide: $r_1 = {over(top, bottom)} {gives(top / bottom)}$.",
        ],
        slips=[
            Slip(
                "not_centred",
                dot(series[1:], series[:-1]) / dot(series, series),
                "Subtract the mean from every value before you multiply.",
            ),
            Slip("not_divided", top, "Divide that sum by the sum of the squared distances from the mean."),
            Slip(
                "last_value_left_out",
                top / dot(distances[:-1], distances[:-1]),
                "The sum of squares below the line includes all five values.",
            ),
        ],
    )


def durbin_watson(dice: Dice) -> Problem:
    """The Durbin–Watson statistic."""
    residuals = dice.wholes(5, -3, 3)
    changes = [later - earlier for earlier, later in pairwise(residuals)]
    top, rss = dot(changes, changes), dot(residuals, residuals)
    insist(sum(residuals) == 0 and rss > 0)
    return Problem(
        question="These are a model's residuals, in order of time. Find the Durbin–Watson statistic."
        + data("month", {"residual": residuals}),
        answer=top / rss,
        working=[
            f"The changes from each residual to the next are ${vector(changes)}$.",
            f"Add up their squares: ${squares(changes)} = {num(top)}$.",
            f"The RSS is ${squares(residuals)} = {num(rss)}$.",
            f"Divide: ${over(top, rss)} {gives(top / rss)}$. Independent error terms give about 2.",
        ],
        slips=[
            Slip("upside_down", rss / top, "The squared changes go above the line, and the RSS below it."),
            Slip("changes_not_squared", sum(map(abs, changes)) / rss, "Square each change before you add."),
            Slip(
                "the_autocorrelation",
                dot(residuals[1:], residuals[:-1]) / rss,
                "That is the autocorrelation at lag 1. Durbin–Watson uses the changes between neighbours.",
            ),
        ],
    )


def two_months_ahead(dice: Dice) -> Problem:
    """A forecast from a lag."""
    w, b, latest = dice.decimal("0.2 0.4 0.5 0.6 0.8"), dice.whole(2, 9), 5 * dice.whole(2, 12)
    first = b + w * latest
    second = b + w * first
    return Problem(
        question=f"An autoregression predicts each month's value as {b} plus {num(w)} times the value of the "
        f"month before. This month's value is {latest}. Find the forecast for two months from now.",
        answer=second,
        working=[
            f"The forecast for next month is ${b} + {num(w)} × {latest} = {num(first)}$.",
            "Next month's real value is not known yet, so use that forecast in its place: "
            f"${b} + {num(w)} × {num(first)} = {num(second)}$.",
        ],
        slips=[
            Slip(
                "one_month", first, "That is the forecast for next month. Apply the model once more, to it."
            ),
            Slip("intercept_once", b + w**2 * latest, "The intercept is added in each of the two months."),
            Slip("no_intercept", w**2 * latest, "Add the intercept in each month."),
        ],
    )


def seasonal_forecast(dice: Dice) -> Problem:
    """A forecast from trend and season."""
    b, w, years = 10 * dice.whole(5, 20), dice.whole(2, 6), dice.whole(3, 6)
    seasons, quarter = [dice.signed(3, 25) for _ in range(3)], dice.whole(2, 4)
    season, time = seasons[quarter - 2], 4 * years + quarter
    answer = b + w * time + season
    return Problem(
        question=f"Sales are recorded four times a year, once in each quarter, for {years} years. The "
        "feature "
        "time counts the quarters, starting from 1. The first quarter of the year is the reference category. "
        f"Use this model to forecast the sales in quarter {quarter} of the next year."
        + table(
            {
                "term": ["coefficient"],
                "intercept": [b],
                "time": [w],
                **{f"quarter {number}": [each] for number, each in enumerate(seasons, start=2)},
            }
        ),
        answer=answer,
        working=[
            f"In that quarter, time is $4 × {years} + {quarter} = {time}$.",
            f"The dummy variable for quarter {quarter} is 1, and the other two are 0.",
            f"So the forecast is ${b} + {w} × {time} {plus(season)} = {num(answer)}$.",
        ],
        slips=[
            Slip("no_season", b + w * time, "That is the trend alone. Add the coefficient of the quarter."),
            Slip(
                "time_restarted",
                b + w * quarter + season,
                "Time does not start again each year. Count the quarters from the start of the data.",
            ),
            Slip(
                "every_season",
                b + w * time + sum(seasons),
                "Only one dummy variable is 1 at a time, so add only the coefficient of this quarter.",
            ),
        ],
    )


def reading_a_time_series_fit(dice: Dice) -> Problem:
    """Reading a regression of one series on another."""
    x = dice.pick(["the number of cafés", "the sales of bicycles", "the number of students"])
    t, statistic = dice.whole(5, 14), Fraction(dice.whole(2, 8), 20)
    return multiple_choice(
        dice,
        question=f"A city's monthly rent is regressed on {x} in the same month. With classical standard "
        f"errors, the slope has $t = {t}$. The Durbin–Watson statistic is {num(statistic)}. "
        "Which statement reads this result correctly?",
        answer="Neighbouring residuals are alike, so this $t$ may be far too large",
        working=[
            "The Durbin–Watson statistic is about $2 (1 − r_1)$, so the residuals' autocorrelation at "
            f"lag 1 is about $1 − {over(statistic, 2)} = {num(1 - statistic / 2)}$.",
            "The classical standard error assumes independent error terms. With autocorrelation like "
            "this, it can be far too small, and two unrelated series often give a large $t$.",
            "The result shows neither that the series are related nor that they are unrelated.",
        ],
        slips=[
            Slip(
                "small_is_good",
                "Neighbouring residuals are unrelated, so this $t$ can be trusted",
                "Unrelated residuals give a Durbin–Watson statistic near 2, and not near 0.",
            ),
            Slip(
                "alternating",
                "Neighbouring residuals tend to have opposite signs, so this $t$ is too small",
                "Residuals that keep changing sign give a Durbin–Watson statistic above 2.",
            ),
            Slip(
                "proved_unrelated",
                "Neighbouring residuals are alike, which shows that the true slope is zero",
                "Autocorrelation makes this test unreliable. It does not show that the slope is zero.",
            ),
        ],
    )
