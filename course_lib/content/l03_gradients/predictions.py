"""The predictions of lesson 03."""

from course_lib.authoring import Question

ITEMS = {
    "slope_minus_ten": Question(
        answer=-1,
        why="Change in J ≈ slope × change in w = −10 × 0.1. A negative slope means that raising w lowers J.",
        replies={
            1: "The size is right. A negative slope means that J falls when w rises.",
            -10: "That is the change per whole unit of w. This nudge is a tenth of a unit.",
            -100: (
                "You divided by the nudge. That turns a change into a slope, and here you need the reverse."
            ),
        },
        hints=[
            "A slope is the change in J per unit of w.",
            "Multiply the slope by the nudge, and keep the sign.",
        ],
    ),
    "slope_units": Question(
        answer="b",
        why=(
            "The errors are unchanged, and each is multiplied by an x that is 1,000 times larger. The "
            "line is no worse than before, and yet its slope is enormous."
        ),
        replies={
            "a": "The line and J are the same, but one unit of w is now a far bigger change to that line.",
            "c": "It is w that becomes 1,000 times smaller. So what does a nudge of one whole unit do now?",
        },
        hints=["Look at the formula: the mean of e times x.", "Which of e and x has changed?"],
    ),
    "level_in_b": Question(
        answer="a",
        why=(
            "The slope for b is the mean error. Every line through the point of means has a mean error of "
            "zero, and only one of them is the best."
        ),
        replies={
            "b": "The best line needs both slopes to be zero. You know of only one.",
            "c": "It is the slope of J that is zero, not the parameter.",
        },
        hints=["Look at the formula for the slope for b.", "It is the mean of something."],
    ),
    "smaller_h": Question(
        answer="c",
        why=(
            "A large h measures the curve, and not its tangent. A tiny h measures rounding: the two costs "
            "agree in nearly all their digits, and dividing by h magnifies what is left. The best h lies "
            "between."
        ),
        replies={
            "a": (
                "It would with exact numbers. A float holds about 16 digits: what is left of J(w + h) − J(w)?"
            ),
            "b": (
                "Rounding does not fade away. It stays the same size, and you divide it by an ever smaller h."
            ),
        },
        hints=["A float keeps about 16 digits.", "What happens when two costs agree in all 16?"],
    ),
}
