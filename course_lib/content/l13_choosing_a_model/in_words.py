"""Exam questions on lesson 13 that are answered in words."""

from course_lib.content.common.studies import STUDIES
from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords
from course_lib.paper.writing import num, table


def reading_penalties(dice: Dice) -> InWords:
    """Reading the scores of several penalties."""
    study, best, lowest = dice.pick(STUDIES), dice.whole(1, 3), dice.whole(30, 40)
    penalties = [10.0**power for power in range(-2, 3)]
    held_out = [lowest + 5 * abs(place - best) + dice.whole(0, 2) for place in range(5)]
    training = [lowest - 4 + 5 * (place - best) for place in range(5)]
    return InWords(
        question=f"Ridge regression predicts the {study.target} of {study.rows} from many features."
        + table({"penalty $γ$": penalties, "training RMSE": training, "cross-validated RMSE": held_out})
        + "Say which penalty you would choose. Explain, in terms of bias and variance, why "
        "the smallest and the largest penalty both predict new rows less well.",
        model_answer=f"I would choose $γ = {num(penalties[best])}$, which has the lowest "
        "cross-validated RMSE. With the smallest penalty, the coefficients follow the noise in the "
        "training rows, so the predictions have a high variance. With the largest, the coefficients "
        "are pulled too far towards zero, so the predictions have a high bias.",
        marks=[
            f"choosing {num(penalties[best])}, by the cross-validated RMSE",
            "saying that too small a penalty gives a high variance",
            "saying that too large a penalty gives a high bias",
        ],
    )
