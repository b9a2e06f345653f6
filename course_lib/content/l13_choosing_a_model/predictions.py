"""The predictions of lesson 13."""

from course_lib.authoring import Question

ITEMS = {
    "average_curve": Question(
        answer="a",
        why=(
            "The lines agree with one another, and all miss the bends. The curves of degree 9 disagree, but "
            "their misses cancel. That is little comfort, because in life you get only one of them."
        ),
        replies={
            "b": "That is the best bet for a *single* fit. What does averaging do to misses that are luck?",
            "c": "The lines hardly vary. But can an average of straight lines follow an S?",
        },
        hints=[
            "Some misses are the same in every sample, and others change with the noise.",
            "Averaging removes only one of those kinds. Which model has least of the other?",
        ],
    ),
    "same_channels": Question(
        answer="b",
        why=(
            "Neighbouring channels are near copies, so noise decides which of them gets the weight. The "
            "predictions hardly care. So a zero does not show that a channel is unrelated to fat."
        ),
        replies={
            "a": "That needs each useful channel to have no close rival. How strongly do they correlate?",
            "c": "The weights do slide along the valley's floor. Did that hurt predictions in lesson 08?",
        },
        hints=[
            "Two neighbouring channels are almost the same column.",
            "If the lasso took one in place of the other, how much would a prediction change?",
        ],
    ),
    "after_selection": Question(
        optional=True,
        answer="a",
        why=(
            "The winner is the one with the largest $|t|$, so its interval holds zero only if all forty do. "
            r"The chance of that is about $0.95^{40} \approx 0.13$. Fresh rows had no say in the choice."
        ),
        replies={
            "b": "That would be so for the best of five or six columns. This is the best of forty.",
            "c": "That holds for a column named in advance. This one was picked for looking far from zero.",
        },
        hints=[
            "Each column's interval misses zero in one sample of twenty.",
            "If any of the forty misses, which column will the search pick?",
        ],
    ),
}
