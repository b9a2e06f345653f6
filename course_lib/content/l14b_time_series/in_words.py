"""Exam questions on lesson 14b that are answered in words."""

from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords
from course_lib.paper.writing import num


def yearly_pattern(dice: Dice) -> InWords:
    """A season that is left in the residuals."""
    series = dice.pick(["consumption of ice cream", "use of gas", "number of hotel guests"])
    unit, period = dice.pick([("month", 12), ("quarter", 4)])
    return InWords(
        question=f"A town's {series} in each {unit} is fitted with a straight-line trend. The "
        f"residuals have an autocorrelation of ${num(-dice.whole(60, 80) / 100)}$ at lag {period // 2}, "
        f"and of {num(dice.whole(70, 90) / 100)} at lag {period}. Interpret these two numbers in "
        "context, and explain how you would improve the model.",
        model_answer=f"A {unit} that is above the trend tends to be above it again {period} {unit}s "
        "later, which is one year. Half a year later it tends to be below the trend. So the series has "
        f"a yearly season that the model leaves out. I would add dummy variables for the {unit}s, with "
        "one as the reference category.",
        marks=[
            "saying that residuals a year apart are alike, and those half a year apart have opposite signs",
            "concluding that the model leaves out a yearly season",
            f"proposing dummy variables for the {unit}s, or a difference or a lag of one year",
        ],
    )
