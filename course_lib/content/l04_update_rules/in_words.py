"""Exam questions on lesson 04 that are answered in words."""

from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords
from course_lib.paper.writing import table


def rising_costs(dice: Dice) -> InWords:
    """Reading the costs of a run."""
    start, factor = 10 * dice.whole(2, 9), dice.whole(2, 4)
    return InWords(
        question="A student writes gradient descent for a linear regression, and records these "
        "costs."
        + table({"step": range(4), "$J$": [start * factor**step for step in range(4)]})
        + "Explain what these costs should have looked like. Give two possible causes, and "
        "a way to tell which it is.",
        model_answer="With a correct update and a small enough learning rate, the cost falls at every "
        "step. Either the learning rate is too large, so that each step goes far past the minimum, or "
        "the update is wrong, for example because it adds the gradient. I would try a much smaller "
        "learning rate. If the cost still rises, the update is wrong.",
        marks=[
            "saying that the cost should fall at every step",
            "naming both a learning rate that is too large and a wrong gradient or sign",
            "proposing a much smaller learning rate, or a check of the gradient",
        ],
    )
