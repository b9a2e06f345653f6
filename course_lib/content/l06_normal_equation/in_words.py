"""Exam questions on lesson 06 that are answered in words."""

from course_lib.content.common.studies import STUDIES
from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords


def too_few_rows(dice: Dice) -> InWords:
    """A perfect fit from too few rows."""
    study, m = dice.pick(STUDIES), dice.whole(5, 12)
    n = m + dice.whole(3, 9)
    return InWords(
        question=f"An analyst predicts the {study.target} of {study.rows} from {n} features and an "
        f"intercept, with only {m} rows. One program finds weights with a cost of zero. Another refuses "
        "to solve the normal equation. Explain both results, and say whether you would trust the "
        "weights.",
        model_answer=f"There are {n + 1} parameters and only {m} rows, so the columns of $A$ are "
        "linearly dependent, and $A^\\top A$ has no inverse. Many different sets of weights then fit "
        "these rows exactly, and the first program found one of them. I would not trust it, because "
        f"the others fit equally well and make different predictions for new {study.rows}.",
        marks=[
            "saying that with more parameters than rows, the columns are dependent and there is no inverse",
            "saying that many sets of weights fit the rows exactly",
            "saying that a cost of zero here says nothing about new rows",
        ],
    )
