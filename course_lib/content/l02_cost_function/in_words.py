"""Exam questions on lesson 02 that are answered in words."""

from math import isqrt

from course_lib.content.common.studies import STUDIES
from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords


def same_total_error(dice: Dice) -> InWords:
    """Why one large error costs more than several small ones."""
    study, m, size = dice.pick(STUDIES), dice.pick([4, 9, 16, 25]), dice.whole(2, 6)
    rmse = size * isqrt(m)
    return InWords(
        question=f"Two models predict the {study.target} of {m} {study.rows}. Model A is wrong by "
        f"{size} {study.units} for every one. Model B is exactly right for all but one, where it is "
        f"wrong by {m * size} {study.units}. Explain which model the cost $J$ prefers, and why. Give "
        "the RMSE of each.",
        model_answer=f"The sizes of the errors add up to {m * size} for both models. But $J$ squares "
        f"each error, so one large error counts for more than many small ones. The RMSE is {size} "
        f"{study.units} for A and {rmse} {study.units} for B. A lower RMSE means a lower $J$, so the "
        "cost prefers A.",
        marks=[
            "choosing model A",
            "saying that squaring makes a large error count for more",
            f"giving RMSEs of {size} and {rmse} {study.units}",
        ],
    )
