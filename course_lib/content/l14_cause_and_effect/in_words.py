"""Exam questions on lesson 14 that are answered in words."""

from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords


def shrinking_coefficient(dice: Dice) -> InWords:
    """A coefficient that shrinks when a column is added."""
    treatment, outcome, confounder = dice.pick(
        [
            ("firefighters sent to a fire", "the damage", "the size of the fire"),
            ("books in a pupil's home", "the pupil's marks", "the parents' education"),
            ("visits to a doctor", "days absent from work", "the severity of the illness"),
        ]
    )
    alone, controlled = dice.whole(8, 15), dice.whole(1, 3)
    return InWords(
        question=f"In an observational study, a regression of {outcome} on the number of "
        f"{treatment} has a slope of {alone}. With {confounder} in the model too, that coefficient is "
        f"{controlled}. Explain why it fell, and whether {controlled} must be the causal effect.",
        model_answer=f"The added column, {confounder}, is probably a confounder: it raises both the "
        "number of "
        f"{treatment} and {outcome}. When it was left out, the slope included part of its effect, which "
        f"gave an upward bias of {alone - controlled}. The new coefficient need not be the causal "
        "effect, because there may be other confounders, and this one may be measured inexactly.",
        marks=[
            f"naming {confounder} as a confounder, which affects both the treatment and the outcome",
            "saying that leaving it out made the slope too high",
            "saying that some confounding may remain, since the treatment was not assigned at random",
        ],
    )
