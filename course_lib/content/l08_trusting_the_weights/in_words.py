"""Exam questions on lesson 08 that are answered in words."""

from course_lib.content.common.studies import STUDIES
from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords
from course_lib.paper.writing import num


def interval_in_context(dice: Dice) -> InWords:
    """A coefficient and its interval, in context."""
    study = dice.pick(STUDIES)
    w = study.slope(dice)
    standard_error = w * dice.decimal("0.1 0.2 0.25")
    ends = f"{num(w - 2 * standard_error)} to {num(w + 2 * standard_error)}"
    return InWords(
        question=f"The {study.target} of {study.rows}, in {study.units}, is regressed on "
        f"{study.feature}, in {study.step}s, and on {study.other}. The coefficient of {study.feature} "
        f"is {w}, with a standard error of {num(standard_error)}. Interpret the coefficient in context. "
        "Give its 95% confidence interval, with a critical value of 2, and explain what the 95% refers "
        "to.",
        model_answer=f"Among {study.rows} with the same {study.other}, one more {study.step} of "
        f"{study.feature} goes with {w} {study.units} more {study.target}, on average. The interval "
        f"runs from {ends} {study.units} for each {study.step}. If we drew many samples, and made an "
        "interval from each in this way, about 95% of the intervals would contain the true coefficient.",
        marks=[
            f"giving the coefficient with its units, and saying that {study.other} is held fixed",
            f"giving the interval as {ends}",
            "saying that 95% of such intervals, over repeated samples, contain the true coefficient",
        ],
    )


def wider_after_adding(dice: Dice) -> InWords:
    """A standard error that grows when a feature is added."""
    study, times = dice.pick(STUDIES), dice.whole(3, 5)
    return InWords(
        question=f"A model predicts the {study.target} of {study.rows} from {study.feature}. When "
        f"{study.other} is added, the residual standard error hardly changes, but the standard error of "
        f"the first coefficient becomes {times} times as large. Explain why, estimate the VIF, and say "
        "whether the predictions have become much worse.",
        model_answer=f"This is multicollinearity: {study.feature} and {study.other} are strongly "
        "correlated, so the data say little about changing one while the other is fixed. The VIF "
        "multiplies the coefficient's variance, which is the square of its standard error, so it is "
        f"about {times**2}. Predictions for {study.rows} like those in the data are about as good as "
        "before.",
        marks=[
            "saying that the two features are strongly correlated, so their coefficients are "
            "hard to separate",
            f"giving a VIF of about {times**2}",
            "saying that predictions for similar rows are hardly affected",
        ],
    )
