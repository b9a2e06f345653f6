"""Exam questions on lesson 01 that are answered in words."""

from course_lib.content.common.studies import STUDIES
from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords
from course_lib.paper.writing import line, num


def line_in_context(dice: Dice) -> InWords:
    """A line and one of its errors, in context."""
    study = dice.pick(STUDIES)
    w, b, x, gap = study.slope(dice), 10 * dice.whole(2, 9), dice.whole(*study.span), dice.signed(3, 9)
    predicted, side = w * x + b, "above" if gap > 0 else "below"
    return InWords(
        question=f"For some {study.rows}, the line ${line(w, b)}$ predicts {study.target}, in "
        f"{study.units}, from {study.feature}, in {study.step}s. One of them has $x = {x}$ and $y = "
        f"{num(predicted + gap)}$. Interpret the slope in context, and explain how this one compares "
        "with what the line predicts.",
        model_answer=f"For each extra {study.step} of {study.feature}, the predicted {study.target} is "
        f"{w} {study.units} higher. At {x} {study.step}s the line predicts {num(predicted)} "
        f"{study.units}. The actual {study.target} is {abs(gap)} {study.units} {side} that, so the "
        f"point lies {side} the line.",
        marks=[
            f"giving the slope as {w} {study.units} for each {study.step}",
            f"saying that the slope is a difference in the predicted, or average, {study.target}",
            f"saying that the actual value is {abs(gap)} {study.units} {side} the prediction",
        ],
    )


def no_correlation(dice: Dice) -> InWords:
    """What a correlation near zero shows."""
    x, y = dice.pick(
        [
            ("the outdoor temperature", "a building's use of energy"),
            ("a car's speed", "its use of fuel for each kilometre"),
            ("a driver's age", "the cost of their insurance"),
        ]
    )
    r = dice.signed(1, 6) / 100
    return InWords(
        question=f"The correlation between {x} and {y} is ${num(r)}$. A report concludes that the "
        "two are unrelated. Explain why this does not follow, and what you would do to find out.",
        model_answer="A correlation measures only how closely the points follow a straight line. Here "
        f"the second quantity may be high at both low and high values of {x}. The falling and rising "
        "halves of such a curve cancel, and give a correlation near zero. I would draw a scatter plot.",
        marks=[
            "saying that a correlation measures only a straight-line relationship",
            "describing a curve that would give a correlation near zero",
            "proposing to plot the data",
        ],
    )
