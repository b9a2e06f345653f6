"""The predictions of lesson 06."""

from course_lib.authoring import Question

ITEMS = {
    "gram_shape": Question(
        answer="b",
        why=(
            "The shapes are (4, 2930) times (2930, 4): one equation per parameter, however many houses "
            "there are."
        ),
        replies={
            "a": "That is XᵀX. A has one more column, for b.",
            "c": "That is AAᵀ. In AᵀA the houses are the inner size, and get summed away.",
        },
        hints=["A has a row per house, and a column per parameter.", "In a product the inner sizes vanish."],
    ),
    "without_ones": Question(
        answer="c",
        why=(
            "The column of ones is the intercept. Without it the line must pass through the origin, and "
            "it tilts to make up for that."
        ),
        replies={
            "a": "That holds only if x has mean zero, or the best b is already zero. Here neither is so.",
            "b": (
                "XᵀX is then the sum of x², which is not zero. The ones are not there to prevent singularity."
            ),
        },
        hints=["Without the ones, the model is ŷ = wx.", "Which point must that line pass through?"],
    ),
    "unseen_house": Question(
        answer="a",
        why=(
            "With nine houses to settle four parameters, the fit bends to their accidents, and pays for "
            "it on the tenth. The agent's rule was not fitted to these houses, so its score stays as it "
            "was. Lesson 07 is about this gap."
        ),
        replies={
            "b": "Its earlier score was on houses that it had been tuned to. Is a hidden house as easy?",
            "c": "Can it help a fit to lose the very house that it must price?",
        },
        hints=[
            "Which of the two was tuned to these ten prices?",
            "Four parameters are a lot for nine houses.",
        ],
    ),
    "duplicate_column": Question(
        answer="c",
        why=(
            "The copy adds a column and no rank, so AᵀA is singular. Any amount can move from one copy's "
            "weight to the other's, and the valley's floor is perfectly level. The library refuses such a "
            "table, but bare numpy may hand you one arbitrary answer with no warning."
        ),
        replies={
            "a": "The copy holds no new information, so no prediction can improve.",
            "b": (
                "Half each is one best fit. "
                "Would all on the first and none on the second predict any differently?"
            ),
        },
        hints=["The two terms are w₁x + w₂x.", "Only their sum, w₁ + w₂, reaches the prediction."],
    ),
}
