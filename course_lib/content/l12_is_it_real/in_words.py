"""Exam questions on lesson 12 that are answered in words."""

from course_lib.content.common.studies import STUDIES
from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords
from course_lib.paper.writing import num


def conclusion_in_context(dice: Dice) -> InWords:
    """The conclusion of a t test, in context."""
    study, (t, p) = dice.pick(STUDIES), dice.pick([(0.8, 0.43), (1.25, 0.21), (2.5, 0.014), (3.2, 0.002)])
    if p < 0.05:
        decision, meaning = (
            "reject",
            f"there is evidence that mean {study.target} is related to {study.feature}",
        )
    else:
        decision, meaning = (
            "do not reject",
            "the evidence of a relationship is weak, which does not show that there is none",
        )
    return InWords(
        question=f"For a random sample of 102 {study.rows}, {study.target} is regressed on "
        f"{study.feature}. The slope has $t = {t}$, and a two-sided p-value of {p}. The model's "
        "assumptions hold. State the hypotheses, explain what the value of $t$ measures, and interpret "
        "the result in context at the 5% level.",
        model_answer=f"$H_0$ says that the slope in the population of {study.rows} is zero, and $H_1$ "
        f"says that it is not. The estimated slope is {t} standard errors above zero. The p-value is "
        f"{'below' if p < 0.05 else 'above'} 0.05, so we {decision} $H_0$: {meaning}.",
        marks=[
            "stating both hypotheses, about the slope in the population",
            f"saying that the estimate is {t} standard errors from zero",
            f"concluding that we {decision} $H_0$, and that {meaning}",
        ],
    )


def significant_but_small(dice: Dice) -> InWords:
    """A significant result that may not matter."""
    change, outcome, units, usual = dice.pick(
        [
            ("a new route", "journey time", "minutes", 45),
            ("a new tariff", "monthly bill", "dollars", 80),
            ("a new textbook", "exam result", "marks", 60),
        ]
    )
    size = dice.whole(4, 9)
    return InWords(
        question=f"An experiment on {dice.whole(2, 9)} million people finds that {change} changes "
        f"the mean {outcome}, which is about {usual} {units}, by {num(size / 100)} {units}. The 95% "
        f"confidence interval is from {num((size - 2) / 100)} to {num((size + 2) / 100)}, and $p < "
        "0.001$. A manager says that such a small p-value shows a large effect. Explain what the "
        "result does show.",
        model_answer="The small p-value is strong evidence that the effect is not exactly zero. It "
        "does not measure the size of the effect. With so many people the standard error is tiny, so "
        "even a tiny effect is statistically significant. The interval shows that the effect is "
        f"probably no more than {num((size + 2) / 100)} {units} out of {usual}, which is unlikely to "
        "matter to anyone.",
        marks=[
            "saying that a p-value measures evidence against a zero effect, and not the effect's size",
            "saying that a very large sample makes the standard error small",
            "using the estimate or the interval to say that the effect is small in practice",
        ],
    )
