"""Exam questions on lesson 07 that are answered in words."""

from course_lib.content.common.studies import STUDIES
from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords
from course_lib.paper.writing import num


def negative_r_squared(dice: Dice) -> InWords:
    """R² on the training set and on the test set."""
    study, train, test = dice.pick(STUDIES), dice.whole(88, 98), -dice.whole(10, 60) / 100
    return InWords(
        question=f"A polynomial of degree {dice.whole(8, 12)} predicts the {study.target} of "
        f"{study.rows} from their {study.feature}. It has $R^2 = {num(train / 100)}$ on its "
        f"{dice.whole(15, 22)} training rows, and $R^2 = {num(test)}$ on a test set. Interpret both "
        "numbers in context, and explain what you would do next.",
        model_answer=f"The model explains {train}% of the variation in {study.target} among the "
        "training rows. On the test set its RSS is larger than the TSS, so it predicts new "
        f"{study.rows} worse than their mean {study.target} would. It is over-fitting: it has followed "
        "chance details of the training rows. I would choose a lower degree, by cross-validation within "
        "the training set.",
        marks=[
            f"saying that it explains {train}% of the variation in the training rows",
            "saying that a negative $R^2$ means worse predictions than the mean gives",
            "naming over-fitting, and proposing a simpler model or more rows",
        ],
    )


def far_prediction(dice: Dice) -> InWords:
    """A prediction outside the data."""
    study = dice.pick(STUDIES)
    low, high = study.span
    far = high * dice.whole(3, 5)
    return InWords(
        question=f"A line predicts the {study.target} of {study.rows} from their {study.feature}, "
        f"which runs from {low} to {high} {study.step}s in the data. Its cross-validated $R^2$ is "
        f"{num(dice.whole(80, 95) / 100)}. A colleague says that this score makes its prediction at "
        f"{far} {study.step}s reliable. Explain whether you agree.",
        model_answer=f"I do not agree. A prediction at {far} {study.step}s is an extrapolation, because "
        f"no row is near that value. Cross-validation scores the model only on rows from {low} to "
        f"{high} {study.step}s. The relationship may curve or become level beyond that range, and these "
        "data cannot show it.",
        marks=[
            "naming extrapolation, or saying that the value is far outside the data",
            "saying that the score comes only from rows inside the range",
            "saying that the relationship may be different outside the range",
        ],
    )
