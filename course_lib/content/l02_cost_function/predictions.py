"""The predictions of lesson 02."""

from course_lib.authoring import Question

ITEMS = {
    "one_value": Question(
        answer=5,
        why=(
            "The superscript picks house 2, and the subscript picks its third feature, which is "
            "age. In numpy, that is `X[1, 2]`."
        ),
        replies={
            2: (
                "That is feature 2 of house 3<!--? X[2, 1] == 2 -->. The superscript picks the house, "
                "and the subscript picks the feature."
            ),
            20: (
                "That is the age of the third house<!--? X[2, 2] == 20 -->. The formulas count from 1, "
                "so house 2 is the second row."
            ),
            4: (
                "That is the right house, but its second feature<!--? X[1, 1] == 4 -->. Count the "
                "features from 1."
            ),
        },
        hints=[
            "The superscript picks the row, and the subscript picks the column.",
            "Count both from 1, so look in the second row and the third column.",
        ],
        calculation="houses['age'].iloc[1]",
    ),
    "double_errors": Question(
        answer=4,
        why=(
            "Doubling an error multiplies its square by 4, so J becomes 4 times as large. The RMSE "
            "only doubles."
        ),
        replies={
            2: "That is what happens to the RMSE. J is calculated from the squares of the errors.",
            1: "The ½ does not undo the doubling, because it is in both the old J and the new J.",
        },
        hints=[
            "Try one house with an error of 3, and then with an error of 6.",
            "What is (2e)² divided by e²?",
        ],
        calculation="np.mean((2 * (y_hat - y)) ** 2) / np.mean((y_hat - y) ** 2)",
    ),
    "column_minus_flat": Question(
        answer="c",
        why=(
            "Broadcasting repeats the column from left to right, and repeats the flat array from "
            "top to bottom. So every price is subtracted from every prediction. The mean of that "
            "table is still one number, so nothing warns you, but it is thousands of times too "
            "large<!--? np.mean(error**2) > 2000 * np.mean((y_hat - y) ** 2) -->."
        ),
        replies={
            "a": (
                "That is what most people expect. But numpy treats the flat array as a row, and not as "
                "a column."
            ),
            "b": (
                "numpy gives no error message, which is why this mistake is dangerous. It repeats each "
                "array until the shapes match."
            ),
        },
        hints=[
            "Broadcasting treats a flat array as a table with one row.",
            ("An array with one row, or with one column, is repeated until it matches the other array."),
        ],
        calculation={
            "a": "error.size == 10",
            "b": "not isinstance(column - y, np.ndarray)",
            "c": "error.size == 100",
        },
    ),
    "smaller_misses": Question(
        answer="a",
        why=(
            "Squaring makes the few very large errors count for much more than the others. They "
            "raise the RMSE, so most of the errors are smaller than it."
        ),
        replies={
            "b": (
                "That would be true of the middle error, when the sizes are sorted. What does squaring "
                "do to the few very large errors?"
            ),
            "c": "The large errors have more effect on the RMSE than the small errors do.",
        },
        hints=[
            "Calculate the RMSE of the four errors 1, 1, 1 and 10<!--given-->.",
            "How many of those four errors are smaller than their RMSE?",
        ],
        calculation={
            "a": "np.mean(sizes < score) > 0.6",
            "b": "0.4 <= np.mean(sizes < score) <= 0.6",
            "c": "np.mean(sizes < score) < 0.4",
        },
    ),
}
