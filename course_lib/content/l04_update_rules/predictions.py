"""The predictions of lesson 04."""

from course_lib.authoring import Question

ITEMS = {
    "one_step": Question(
        answer=4,
        why=("The rule gives 3 − 0.1 × (−10) = 4. The slope is negative, so downhill is towards a larger w."),
        replies={
            2: "That is uphill. Subtracting a negative slope makes w larger.",
            13: "The direction is right, but the learning rate is missing.",
            1: "That is the size of the move. Add it to where w was.",
        },
        hints=[
            "Put the three numbers into the rule.",
            "There are two minus signs: the rule's and the slope's.",
        ],
    ),
    "other_start": Question(
        answer="a",
        why=(
            "J is a bowl with one lowest point. Every run drops to the valley floor and follows it to the "
            "star, so the start changes only the route and the number of steps."
        ),
        replies={
            "b": "That can happen on a surface with several dips. How many does J have?",
            "c": (
                "A distant start means a steeper slope, but also further to go. "
                "The start cannot make it blow up."
            ),
        },
        hints=[
            "Descent stops where the gradient is zero.",
            "At how many points on the contour map is that so?",
        ],
    ),
    "raw_table": Question(
        answer="c",
        why=(
            "In square feet the slopes are enormous, so even this small α leaps far past the minimum. The "
            "weight swings from side to side, and the cost grows about a billion times at every step. "
            "Yet the gradient is right, the step is right, and the cost is a bowl."
        ),
        replies={
            "a": (
                "A smaller α is slower on the same data. "
                "But these are new units, and so the slopes are new too."
            ),
            "b": "More features give a lower minimum, but that does not help descent to reach it.",
        },
        hints=["A step is α times the slope.", "In lesson 03, what did square feet do to the slope?"],
    ),
}
