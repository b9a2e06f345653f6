"""The predictions of lesson 08."""

from course_lib.authoring import Question

ITEMS = {
    "same_size": Question(
        answer="c",
        why=(
            "Over all sizes the price rises with bedrooms, and within every band it falls. At a fixed "
            "size, more bedrooms means smaller rooms, and in Ames such houses sell for less."
        ),
        replies={
            "a": "That figure compares houses of all sizes, and those with more bedrooms are larger too.",
            "b": (
                "That would be so if bedrooms were only a stand-in for size. "
                "Recall the Ames fit in lesson 06."
            ),
        },
        hints=[
            "A weight in a fit with several features holds the others fixed.",
            "What was the bedroom weight's sign in lesson 06?",
        ],
    ),
    "cloud_direction": Question(
        answer="b",
        why=(
            "Size and bedrooms overlap, so whatever credit one gains in a refit, the other tends to lose. "
            "The cloud leans the same way as the valley. The match is not exact, because the noise in "
            "Ames is uneven."
        ),
        replies={
            "a": (
                "The features rise together. "
                "If both weights rose as well, what would happen to big houses' prices?"
            ),
            "c": (
                "That is so for uncorrelated features. "
                "These two compete to explain the same part of the price."
            ),
        },
        hints=[
            "Every refit still has to predict about the same prices.",
            "Which way does the valley's floor run?",
        ],
    ),
    "four_times_the_rows": Question(
        answer=0.5,
        why="AᵀA grows 4 times, so the variance falls to a quarter, and its root to a half.",
        replies={
            0.25: "That is what happens to the variance. The standard error is its root.",
            1: "The noise s stays the same, but AᵀA is a sum over the rows, and it grows.",
            2: "More rows make the weights steadier, so the factor is below 1.",
        },
        hints=["AᵀA is a sum with one term per row.", "It is inverted, and then comes a square root."],
    ),
    "whole_neighbourhoods": Question(
        answer="a",
        why=(
            "A second house in the same street partly repeats what the first one said. So the sales hold "
            "less information than as many unrelated ones, and drawing single houses hid that."
        ),
        replies={
            "b": "The rows are as many, but are they as many separate pieces of evidence?",
            "c": "Errors that are alike do not cancel. They push the fit the same way.",
        },
        hints=[
            "Imagine that the houses in each neighbourhood were exact copies.",
            "How many different houses would you really have?",
        ],
    ),
}
