"""The predictions of lesson 07."""

from course_lib.authoring import Question

ITEMS = {
    "leaky_feature": Question(
        answer="b",
        why=(
            "The held-out rows carry the tax too, so the score is superb. But the tax is not known until "
            "after the sale, so the model cannot price a single house."
        ),
        replies={
            "a": "How would you work out this feature for a house whose price you do not know yet?",
            "c": (
                "Holding rows out catches over-fitting. "
                "It cannot catch a column that holds the answer in every row."
            ),
        },
        hints=[
            "The new column is computed from the price.",
            "Do the held-out rows have it? Would a new house?",
        ],
    ),
    "higher_degree": Question(
        answer="b",
        why="A higher degree can always copy a lower one, so training error cannot rise. Held-out error can.",
        replies={
            "a": (
                "The extra bends are spent on the accidents of these few houses. Do other houses share them?"
            ),
            "c": (
                "With its new weights at zero, the bigger model is the smaller one. "
                "Can its best fit be worse?"
            ),
        },
        hints=[
            "Can degree 9 draw a straight line if it wants to?",
            "The fit is chosen by looking at only one of the two sets.",
        ],
    ),
    "dummy_trap": Question(
        answer="c",
        why=(
            "Every row has exactly one 1, so the five columns add up to the column of ones, and any "
            "amount can move between them and b. That is lesson 06's level valley, and here it is called "
            "the dummy trap."
        ),
        replies={
            "a": "The fifth column tells the model nothing new: it is 1 exactly when the other four are 0.",
            "b": "Add any amount to all five weights, and take it off b. Does any prediction change?",
        },
        hints=["Add the five columns together, row by row.", "Is that sum already a column of A?"],
    ),
    "log_in_dollars": Question(
        answer="a",
        why=(
            "This model multiplies the price for every square foot, so for a few huge houses it predicts "
            "millions. It misses most houses by less, but those few decide the RMSE. Logging the size as "
            "well tames them."
        ),
        replies={
            "b": (
                "The two models have different shapes. What does each predict for a house four times the "
                "usual size?"
            ),
            "c": (
                "Even errors in logs are percentages. What is a large percentage of a very large prediction?"
            ),
        },
        hints=[
            "In dollars, the log model is an exponential curve in size.",
            "Recall the strays in its residual plot, and what squaring does to a few huge misses.",
        ],
    ),
}
