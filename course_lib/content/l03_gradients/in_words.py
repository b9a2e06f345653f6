"""Exam questions on lesson 03 that are answered in words."""

from course_lib.content.common.studies import STUDIES
from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords
from course_lib.paper.writing import num


def gradient_in_context(dice: Dice) -> InWords:
    """What the signs of a gradient say about the predictions."""
    study, db = dice.pick(STUDIES), dice.signed(2, 12)
    side, move = ("high", "lower") if db > 0 else ("low", "raise")
    return InWords(
        question=f"A line predicts the {study.target} of {study.rows}, in {study.units}. At its "
        f"current parameters, $∂J/∂b = {num(db)}$. Interpret this number in context, as a statement "
        "about the predictions. Explain whether this can be the least-squares line, and how you would "
        "change $b$.",
        model_answer="The partial derivative for $b$ is the mean of the errors $\\hat y − y$. So the "
        f"predictions of {study.target} are too {side} by {abs(db)} {study.units} on average. This is "
        f"not the least-squares line, because there every partial derivative is zero. I would {move} "
        "$b$, which lowers the cost.",
        marks=[
            f"saying that the predictions are too {side} by {abs(db)} {study.units} on average",
            "saying that it is not the least-squares line, because the partial derivative is not zero",
            f"proposing to {move} $b$",
        ],
    )
