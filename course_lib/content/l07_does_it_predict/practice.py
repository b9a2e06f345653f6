"""Paper problems for lesson 07."""

import math
from fractions import Fraction

from course_lib.content.common.exact_sums import centred, dot, mean
from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip, multiple_choice
from course_lib.paper.writing import (
    data,
    gives,
    model,
    num,
    over,
    plus,
    squares,
    table,
    term,
    total,
)


def r_squared(dice: Dice) -> Problem:
    """R² on a test set."""
    m = dice.pick([4, 5])
    y = dice.distinct(m, 3, 14)
    residuals = [-error for error in dice.wholes(m, -3, 3)]
    predicted = [actual - residual for actual, residual in zip(y, residuals, strict=True)]
    rss, tss = dot(residuals, residuals), dot(centred(y), centred(y))
    insist(mean(y).denominator == 1 and 0 < rss < tss)
    return Problem(
        question="A model makes these predictions on a test set. Find $R^2$ for these rows."
        + data("row", {"$y$": y, r"$\hat y$": predicted}),
        answer=1 - rss / tss,
        working=[
            rf"Add the squared residuals: $\text{{RSS}} = {squares(residuals)} = {rss}$.",
            f"Add the squared differences between $y$ and its mean, {mean(y)}: "
            rf"$\text{{TSS}} = {squares(centred(y))} = {tss}$.",
            f"Find the share explained: $R^2 = 1 − {over(rss, tss)} {gives(1 - rss / tss)}$.",
        ],
        slips=[
            Slip("share_left", rss / tss, "That is the share that is not explained. Subtract it from 1."),
            Slip(
                "not_centred",
                1 - rss / dot(y, y),
                "For the TSS, subtract the mean from each $y$ before you square it.",
            ),
            Slip("upside_down", 1 - tss / rss, "The RSS goes on the top of the fraction, and the TSS below."),
            Slip(
                "mean_over_sum", 1 - rss / m / tss, "You divided a mean by a sum. Use two sums, or two means."
            ),
        ],
    )


def log_weight(dice: Dice) -> Problem:
    """Reading a model of the logarithm."""
    b, w, rooms = dice.decimal("10.5 11 11.4"), dice.decimal("0.1 0.12 0.15 0.2 0.25"), dice.whole(2, 4)
    formula = model(b, {"bathrooms": w, "age": -dice.decimal("0.004 0.006 0.01")}, "log price")
    factor = math.exp(w * rooms)
    answer = 100 * (factor - 1)
    return Problem(
        question=f"With natural logarithms, a fitted model is\n\n$${formula}$$\n\n"
        f"Two houses are equally old, and one has {rooms} more bathrooms. "
        "By what percentage is its predicted price higher? "
        "Use a calculator, not an approximation.",
        answer=answer,
        percent=True,
        working=[
            f"The logarithm rises by ${rooms} × {num(w)} = {num(w * rooms)}$.",
            rf"So the price is multiplied by $\exp({num(w * rooms)}) {gives(factor)}$.",
            f"As a percentage, the rise is $100 × ({num(factor)} − 1) ≈ {num(answer, 3)}$.",
        ],
        slips=[
            Slip(
                "small_change_rule",
                100 * w * rooms,
                r"Only a small change in the logarithm can be read directly as a fraction of the price. "
                r"Here, use $\exp$.",
            ),
            Slip(
                "the_factor",
                factor,
                "That is the number by which the price is multiplied. Turn it into a percentage rise.",
            ),
            Slip("one_kept", 100 * factor, "That is the new price as a percentage of the old. Subtract 100."),
            Slip("one_unit", 100 * (math.exp(w) - 1), f"That is for one more bathroom, not {rooms}."),
            Slip(
                "base_ten",
                100 * (10 ** float(w * rooms) - 1),
                r"The logarithm is natural, so undo it with $\exp$.",
            ),
        ],
    )


def dummy(dice: Dice) -> Problem:
    """Reading dummies."""
    reference, first, second = dice.shuffled(["north", "south", "west"])
    b, w, effects = 10 * dice.whole(4, 9), dice.whole(6, 12), [dice.signed(5, 30), dice.signed(5, 30)]
    answer = effects[1] - effects[0]
    formula = model(b, {"size": w, first: effects[0], second: effects[1]})
    return Problem(
        question=f"A town has three districts, and {reference} is the reference category. "
        "With a dummy for each of the others,"
        f"\n\n$${formula}$$\n\nThe model is fitted again with {first} as the reference. "
        f"What is the coefficient of {second} now?",
        answer=answer,
        working=[
            f"At any one size, {first} differs from {reference} by {num(effects[0])}, and {second} by "
            f"{num(effects[1])}.",
            "A new reference category changes no prediction. The coefficient of each dummy becomes a "
            "difference from the new reference category.",
            f"So the coefficient of {second} is ${num(effects[1])} − {term(effects[0])} = {num(answer)}$.",
        ],
        slips=[
            Slip(
                "unchanged", effects[1], f"That compares {second} with {reference}. Compare it with {first}."
            ),
            Slip("reversed", -answer, f"That is {first} minus {second}. Subtract in the other order."),
            Slip(
                "added",
                sum(effects),
                "Both coefficients are differences from the same district, so subtract them.",
            ),
            Slip("old_reference", -effects[0], f"That is the new coefficient of {reference}."),
            Slip(
                "with_intercept",
                b + effects[1],
                "A dummy's coefficient is a difference between districts. The intercept cancels.",
            ),
        ],
    )


def interaction(dice: Dice) -> Problem:
    """Reading an interaction."""
    b, w, lift, extra = 10 * dice.whole(4, 9), dice.whole(6, 12), dice.signed(5, 25), dice.signed(2, 4)
    size = dice.pick([10, 12, 15, 20])
    formula = model(b, {"size": w, "new": lift}) + rf" {plus(extra)} \cdot \text{{size}} \cdot \text{{new}}"
    setting = (
        f"The dummy “new” is 1 for a new house and 0 for an old one. A fitted model is\n\n$${formula}$$\n\n"
    )
    if dice.pick([True, False]):
        return Problem(
            question=setting
            + f"At a size of {size}, what is the predicted price of a new house minus that of an old one?",
            answer=lift + extra * size,
            working=[
                "Only the last two terms differ, and for an old house both are zero.",
                "For a new one they add up to "
                f"${num(lift)} {plus(extra)} × {size} = {num(lift + extra * size)}$.",
            ],
            slips=[
                Slip(
                    "main_effect_alone", lift, "That is the difference at a size of 0. It changes with size."
                ),
                Slip("interaction_alone", extra * size, "Add the dummy's own coefficient."),
                Slip("size_left_out", lift + extra, "Multiply the last coefficient by the size."),
                Slip(
                    "one_house",
                    b + lift + (w + extra) * size,
                    "That is the new house's price. Subtract the old one's.",
                ),
            ],
        )
    more = dice.whole(2, 5)
    return Problem(
        question=setting
        + f"Two new houses differ in size by {more}. By how much do their predicted prices differ?",
        answer=(w + extra) * more,
        working=[
            f"For a new house the dummy is 1, so the slope for size is ${w} {plus(extra)} = {w + extra}$.",
            f"Multiply by the difference in size: ${w + extra} × {more} = {(w + extra) * more}$.",
        ],
        slips=[
            Slip(
                "main_effect_alone",
                w * more,
                "That is for old houses. For new ones, the last term changes the slope.",
            ),
            Slip(
                "interaction_alone",
                extra * more,
                "The last coefficient is a difference between slopes. Add it to the slope for size.",
            ),
            Slip(
                "dummy_added",
                (w + extra) * more + lift,
                "Both houses are new, so the dummy's own coefficient cancels.",
            ),
            Slip("one_unit", w + extra, f"That is the slope. The sizes differ by {more}."),
        ],
    )


def parameters(dice: Dice) -> Problem:
    """Counting parameters."""
    degree, districts, types = dice.whole(2, 4), dice.whole(4, 9), dice.whole(3, 5)
    answer = 1 + degree + 1 + (districts - 1) + (types - 1)
    return Problem(
        question=f"A model of price has an intercept, a polynomial of degree {degree} in size, a straight "
        "line in age, and "
        f"dummies for {districts} districts and for {types} types of building. It avoids the dummy trap. "
        "How many parameters does it have, including the intercept?",
        answer=answer,
        working=[
            f"The intercept is 1 parameter, the powers of size need {degree}, and age needs 1.",
            f"A reference category has no dummy, so the districts need {districts - 1} dummies, and the "
            f"types need {types - 1}.",
            f"Add them: ${total([1, degree, 1, districts - 1, types - 1])} = {answer}$.",
        ],
        slips=[
            Slip(
                "dummy_trap",
                answer + 2,
                "If every category has a dummy, the dummies add up to the column of ones. So leave out "
                "one dummy for each categorical feature.",
            ),
            Slip(
                "one_reference",
                answer + 1,
                "That is one too many. Each of the two categorical features has its own reference category.",
            ),
            Slip("no_intercept", answer - 1, "That is one too few. Did you count the intercept?"),
            Slip(
                "category_as_number",
                degree + 4,
                "A categorical feature needs a dummy for every category except the reference.",
            ),
        ],
    )


PATTERNS = {
    "curve": ("The relation is curved", "follow a curve", "Add a square, or transform a variable."),
    "fan": (
        "There is heteroscedasticity",
        "spread out more on one side than on the other",
        "If the spread grows with the prediction, try the logarithm of the target.",
    ),
    "outlier": (
        "There is an outlier",
        "form a narrow band, with one far outside it",
        "Investigate that row before you change anything.",
    ),
    "groups": (
        "A feature with two categories is missing",
        "form two separate bands",
        "Find out how the two groups differ, and add a dummy variable for that.",
    ),
    "healthy": (
        "Nothing is visibly wrong",
        "form one even band around zero",
        "That is how the plot looks when only chance is left.",
    ),
}


def _residuals(dice: Dice, pattern: str) -> list[tuple[int, int]]:
    sign, points = dice.pick([-1, 1]), []
    for x in range(1, 100):
        noise = sum(dice.wholes(3, -10, 10))
        distance = x if sign > 0 else 100 - x
        shapes = {
            "curve": sign * ((x - 50) ** 2 - 833) // 48 + noise // 3,
            "fan": noise * (distance + 4) // 45,
            "groups": dice.pick([-25, 25]) + noise // 3,
            "outlier": noise // 3,
            "healthy": noise,
        }
        points.append((x, shapes[pattern]))
    if pattern == "outlier":
        points.append((dice.whole(20, 80), sign * dice.whole(40, 47)))
    insist(all(abs(y) < 50 for _, y in points))
    return points


def residual_plot(dice: Dice) -> Problem:
    """Reading a residual plot."""
    pattern = dice.pick(PATTERNS)
    fault, look, cure = PATTERNS[pattern]
    return multiple_choice(
        dice,
        question="What does this plot of a linear model's residuals suggest?",
        points=_residuals(dice, pattern),
        answer=fault,
        working=[
            "Look at the middle of the band from left to right, then at its width, then at single points.",
            f"These residuals {look}. {fault}. {cure}",
        ],
        slips=[
            Slip(f"saw_{name}", other, f"Then the residuals would {its_look}.")
            for name, (other, its_look, _) in PATTERNS.items()
            if name != pattern
        ],
    )


def over_fitting(dice: Dice) -> Problem:
    """Choosing a degree."""
    best = dice.whole(2, 4)
    training = dice.distinct(6, 10, 40)[::-1]
    lowest = training[best - 1] + dice.whole(4, 8)
    held_out = [lowest + abs(degree - best) * dice.whole(2, 3) for degree in range(1, 7)]
    gaps = [out - inside for out, inside in zip(held_out, training, strict=True)]
    insist(min(gaps) == gaps[0] > 0)
    return Problem(
        question="Polynomials of six degrees were fitted to the same data. "
        "Assume that the differences between their scores are too large to be due to chance. "
        "Which degree should you use to predict new rows?"
        + table({"degree": range(1, 7), "training RMSE": training, "cross-validated RMSE": held_out}),
        answer=best,
        working=[
            "The training RMSE falls with every degree, even when the model is over-fitting. "
            "So you cannot use it to choose.",
            "The cross-validated RMSE shows how a model does on new rows. "
            f"It is lowest, at {lowest}, for degree {best}.",
        ],
        slips=[
            Slip("training_error", 6, "The training RMSE always favours the most flexible model."),
            Slip("smallest_gap", 1, "Its two RMSEs are close, but both are high. That is under-fitting."),
        ],
    )


def fold_sizes(dice: Dice) -> Problem:
    """The rows in each fit of k-fold cross-validation."""
    k, in_a_fold = dice.pick([4, 5, 8, 10]), dice.pick([12, 15, 20, 30, 45])
    m = k * in_a_fold
    return Problem(
        question=f"A training set has {m} rows. You score a model by k-fold cross-validation, with "
        f"$k = {k}$. On how many rows is the model fitted each time?",
        answer=m - in_a_fold,
        working=[
            f"Each fold has ${over(m, k)} = {in_a_fold}$ rows.",
            f"One fold is held out, so each fit uses ${m} − {in_a_fold} = {m - in_a_fold}$ rows.",
        ],
        slips=[
            Slip("the_fold", in_a_fold, "That is the number of rows on which each fit is scored."),
            Slip("leave_one_out", m - 1, "That is for leave-one-out. Here a whole fold is held out."),
            Slip("all_rows", m, "Each fit must leave out the fold on which it is scored."),
        ],
    )


def reading_r_squared(dice: Dice) -> Problem:
    """Reading R²."""
    percent = dice.whole(55, 90)
    return multiple_choice(
        dice,
        question=f"On a test set, a model of house prices has $R^2 = {num(Fraction(percent, 100))}$. "
        "Which sentence reads this result correctly?",
        answer=f"The model explains {percent}% of the variation in the prices of these houses",
        working=[
            "$R^2$ compares two sums of squares: the model's RSS, and the TSS around the mean price.",
            f"The RSS is {100 - percent}% of the TSS, so the model explains the other {percent}% of the "
            "variation.",
        ],
        slips=[
            Slip(
                "share_correct",
                f"The model predicts the correct price for {percent}% of these houses",
                "$R^2$ does not count houses. It can be high although no prediction is exactly right.",
            ),
            Slip(
                "size_of_residuals",
                f"The model's predictions are typically {100 - percent}% away from the actual prices",
                "$R^2$ compares the residuals with the variation in the prices, not with the prices.",
            ),
            Slip(
                "correlation",
                f"Every feature has a correlation of {num(Fraction(percent, 100))} with the price",
                "$R^2$ describes the whole model. Even with one feature, it is the correlation squared.",
            ),
        ],
    )
