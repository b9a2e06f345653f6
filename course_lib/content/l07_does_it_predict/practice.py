"""Paper problems for lesson 07."""

import math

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
    y, e = dice.distinct(m, 3, 14), dice.wholes(m, -3, 3)
    predicted = [y_i + e_i for y_i, e_i in zip(y, e, strict=True)]
    rss, tss = dot(e, e), dot(centred(y), centred(y))
    insist(mean(y).denominator == 1 and 0 < rss < tss)
    return Problem(
        question="A model makes these predictions on a test set. Find $R^2$, against the mean of these $y$."
        + data("row", {"$y$": y, r"$\hat y$": predicted}),
        answer=1 - rss / tss,
        working=[
            rf"Add the model's squared errors: $\text{{RSS}} = {squares(e)} = {rss}$.",
            rf"Do the same for the mean, {mean(y)}: $\text{{TSS}} = {squares(centred(y))} = {tss}$.",
            f"Find the share explained: $R^2 = 1 − {over(rss, tss)} {gives(1 - rss / tss)}$.",
        ],
        slips=[
            Slip("share_left", rss / tss, "That is the share left unexplained. Take it from 1."),
            Slip(
                "not_centred",
                1 - rss / dot(y, y),
                "The baseline is the mean. Subtract it before you square $y$.",
            ),
            Slip("upside_down", 1 - tss / rss, "The model's squared errors go on top of the fraction."),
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
                r"A change in the logarithm is near a percentage only when it is small. Use $\exp$.",
            ),
            Slip("the_factor", factor, "That is the factor on the price. Turn it into a percentage rise."),
            Slip(
                "one_kept", 100 * factor, "That is the new price as a percentage of the old. Take away 100."
            ),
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
        question=f"A town has three districts, and {reference} is the reference. "
        "With a dummy for each of the others,"
        f"\n\n$${formula}$$\n\nThe model is fitted again with {first} as the reference. "
        f"What is the weight on {second} now?",
        answer=answer,
        working=[
            f"At any one size, {first} differs from {reference} by {num(effects[0])}, and {second} by "
            f"{num(effects[1])}.",
            "A new reference changes no prediction. Each weight is just measured from the new one.",
            f"So the weight on {second} is ${num(effects[1])} − {term(effects[0])} = {num(answer)}$.",
        ],
        slips=[
            Slip(
                "unchanged", effects[1], f"That compares {second} with {reference}. Compare it with {first}."
            ),
            Slip("reversed", -answer, f"That is {first} minus {second}. Subtract the reference."),
            Slip("added", sum(effects), "Both weights are measured from the same place, so subtract them."),
            Slip("old_reference", -effects[0], f"That is the new weight on {reference}."),
            Slip(
                "with_intercept",
                b + effects[1],
                "A dummy's weight is a difference between districts. The intercept cancels.",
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
                "For a new one they come to "
                f"${num(lift)} {plus(extra)} × {size} = {num(lift + extra * size)}$.",
            ],
            slips=[
                Slip("main_effect_alone", lift, "That is the gap at a size of 0. It changes with size."),
                Slip("interaction_alone", extra * size, "Add the dummy's own weight."),
                Slip("size_left_out", lift + extra, "Multiply the last weight by the size."),
                Slip(
                    "one_house",
                    b + lift + (w + extra) * size,
                    "That is the new house's price. Take away the old one's.",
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
                "The last weight is a difference between slopes. Add it to the slope for size.",
            ),
            Slip(
                "dummy_added",
                (w + extra) * more + lift,
                "Both houses are new, so the dummy's own weight cancels.",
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
        "How many parameters has it, counting the intercept?",
        answer=answer,
        working=[
            f"The intercept is 1 parameter, the powers of size need {degree}, and age needs 1.",
            f"Each category drops its reference, which leaves {districts - 1} dummies and {types - 1} "
            "dummies.",
            f"Add them: ${total([1, degree, 1, districts - 1, types - 1])} = {answer}$.",
        ],
        slips=[
            Slip(
                "dummy_trap",
                answer + 2,
                "With a dummy for every level, they add up to the column of ones. Drop a reference.",
            ),
            Slip(
                "one_reference",
                answer + 1,
                "One too many. Each category drops a reference, and there is only one constant.",
            ),
            Slip("no_intercept", answer - 1, "One too few. Did you count the intercept?"),
            Slip(
                "category_as_number",
                degree + 4,
                "A category is not one column. It needs a dummy for each level but one.",
            ),
        ],
    )


PATTERNS = {
    "curve": ("The relation is curved", "follow a bend", "Add a square, or transform a variable."),
    "fan": (
        "The noise has unequal variance",
        "fan out to one side",
        "Take the target's logarithm, or use robust standard errors.",
    ),
    "outlier": (
        "There is an outlier",
        "form a narrow band, with one far outside it",
        "Look that row up before you change anything.",
    ),
    "groups": (
        "A category with two levels is missing",
        "form two separate bands",
        "Find what sets the groups apart, and add its dummy.",
    ),
    "healthy": (
        "Nothing is visibly wrong",
        "form one even band around zero",
        "That is how noise alone looks.",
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
        Problem(
            question="What does this plot of a linear model's residuals suggest?",
            points=_residuals(dice, pattern),
            answer=fault,
            working=[
                "Look at the middle of the band from left to right, then at its width, then at single "
                "points.",
                f"These residuals {look}. {fault}. {cure}",
            ],
            slips=[
                Slip(f"saw_{name}", other, f"Then the residuals would {its_look}.")
                for name, (other, its_look, _) in PATTERNS.items()
                if name != pattern
            ],
        ),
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
        "Which degree should you use to predict new rows?"
        + table({"degree": range(1, 7), "training RMSE": training, "cross-validated RMSE": held_out}),
        answer=best,
        working=[
            "The training error falls with every degree, whether or not the extra freedom helps. "
            "It cannot choose.",
            f"The cross-validated error stands for new rows. It is lowest, at {lowest}, for degree {best}.",
        ],
        slips=[
            Slip("training_error", 6, "The training error always favours the most complicated model."),
            Slip("smallest_gap", 1, "Its two errors are close, but both are high. That is under-fitting."),
        ],
    )
