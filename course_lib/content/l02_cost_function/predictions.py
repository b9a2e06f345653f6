"""The predictions of lesson 02."""

from course_lib.authoring import Question

ITEMS = {
    "one_value": Question(
        answer=5,
        why=(
            "The superscript picks house 2, and the subscript picks its third feature, age. In numpy: "
            "X[1, 2]."
        ),
        replies={
            2: (
                "That is feature 2 of house 3. "
                "The superscript is the house, and the subscript is the feature."
            ),
            20: (
                "That is X[2, 2], the third house's age. "
                "The maths counts from 1, so house 2 is the second row."
            ),
            4: "That is the right house but its second feature. Count the features from 1.",
        },
        hints=[
            "The superscript is the row and the subscript is the column.",
            "Count both from 1: second row, third column.",
        ],
    ),
    "double_errors": Question(
        answer=4,
        why="Doubling an error multiplies its square by 4, so J grows 4 times. The RMSE only doubles.",
        replies={
            2: "That is what happens to the RMSE. J is built from squares.",
            1: "The ½ does not undo the doubling: it is in both the old J and the new one.",
        },
        hints=["Try one house with an error of 3, then 6.", "What is (2e)² divided by e²?"],
    ),
    "column_minus_flat": Question(
        answer="c",
        why=(
            "Broadcasting stretches the column across and the flat array down, and subtracts every price "
            "from every prediction. The mean then squashes that table into one believable number, "
            "thousands of times too large, with no warning."
        ),
        replies={
            "a": (
                "That would be helpful, but numpy lines shapes up from the right: "
                "the flat array counts as a row."
            ),
            "b": "There is no error, and that is the danger. A size of 1 stretches to match anything.",
        },
        hints=[
            "Broadcasting reads the shape (10,) as (1, 10).",
            "Every 1 stretches to match the other array.",
        ],
    ),
    "smaller_misses": Question(
        answer="a",
        why=(
            "Squaring gives the few huge misses most of the say, so the RMSE sits well above the middle "
            "miss. It is not what a typical house should expect."
        ),
        replies={
            "b": "That would be the median miss. What does squaring do to the few very large ones?",
            "c": "The RMSE is pulled towards the large misses, not the small ones.",
        },
        hints=[
            "Work out the RMSE of the four misses 1, 1, 1 and 10.",
            "How many of those four are below it?",
        ],
    ),
}
