"""Exam questions on lesson 11 that are answered in words."""

from course_lib.content.common.studies import STUDIES
from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords


def two_unusual_rows(dice: Dice) -> InWords:
    """An outlier, and a row with high leverage."""
    study = dice.pick(STUDIES)
    low, high = study.span
    (central, far), extreme = dice.shuffled("AB"), high * dice.whole(2, 3)
    place = {central: (low + high) // 2, far: extreme}
    return InWords(
        question=f"A line predicts the {study.target} of {study.rows} from {study.feature}, which "
        f"runs evenly from {low} to {high} {study.step}s. You add either row A, at {place['A']} "
        f"{study.step}s, or row B, at {place['B']} {study.step}s. Each lies the same long way above the "
        "line. Explain what each row would do to the least-squares line.",
        model_answer=f"Row {central} is near the mean of the feature, so it has low leverage. It raises "
        f"the whole line a little, and hardly changes the slope. Row {far} is far from the mean, so it "
        "has high leverage. It is also far from the line, so it is influential: it pulls its end of "
        "the line up, and raises the slope.",
        marks=[
            f"saying that row {far} has the higher leverage, because its feature is far from the mean",
            f"saying that row {far} raises the slope",
            f"saying that row {central} raises the line a little, and hardly changes the slope",
        ],
    )
