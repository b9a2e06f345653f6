"""The predictions of lesson 01."""

from course_lib.authoring import Question

ITEMS = {
    "extra_size": Question(
        answer=30,
        why=(
            "The difference is the slope times the difference in size, which is 150 × 0.2 = "
            "30<!--= w, 0.2, w * 0.2 -->. Both predictions contain the same b, so b cancels."
        ),
        replies={
            80: (
                "You added b. Both predictions contain b, so it cancels when you subtract one from the other."
            ),
            150: (
                "That is the rise for a whole unit of x, which is 1,000 square feet. These houses "
                "differ by only 0.2<!--given-->."
            ),
            30_000: (
                "That is right in dollars. The question asks for thousands of dollars, which are the "
                "units of y."
            ),
        },
        hints=[
            "Write out both predictions, and subtract one from the other.",
            "What remains is the slope times the difference in x.",
        ],
        calculation="np.diff(np.polyval([w, b], [1.5, 1.7]))[0]",
    ),
    "signed_errors": Question(
        answer="b",
        why=(
            "The positive and negative errors cancel exactly, however large they are. This score "
            "would call the lazy model perfect, so the average of the errors is not a useful score."
        ),
        replies={
            "a": (
                "The errors are large, but some are negative. What happens when you add +100 and "
                "−100<!--given-->?"
            ),
            "c": (
                "A negative average would mean that the predictions are too low on average. But each "
                "prediction is the mean price."
            ),
        },
        hints=[
            "Try three prices, such as 1, 2 and 6, and predict their mean for each.",
            "Add the three errors, and keep their signs.",
        ],
        calculation={
            "a": "lazy_errors.mean() > 1",
            "b": "abs(lazy_errors.mean()) < 1e-9",
            "c": "lazy_errors.mean() < -1",
        },
    ),
    "dearer_houses": Question(
        answer="a",
        why=(
            "Every price rises by the tax, and so does the mean price. The deviations from the "
            "mean therefore stay the same, and so does the slope. The whole line moves up by the "
            "amount of the tax."
        ),
        replies={
            "b": (
                "The slope is calculated from the deviations from the means. Does the tax change any "
                "of those?"
            ),
            "c": (
                "A steeper line would add more to the price of a large house than to that of a small "
                "one. Does the tax do that?"
            ),
        },
        hints=[
            "Imagine that every dot moves up by the same amount.",
            ("Which of the two formulas uses the mean price itself, and which uses only deviations from it?"),
        ],
        calculation={
            "a": "np.allclose(np.polyfit(x, y + 10, 1), [best_w, best_b + 10])",
            "b": "np.isclose(np.polyfit(x, y + 10, 1)[1], best_b)",
            "c": "(np.polyfit(x, y + 10, 1) > [best_w + 1e-6, best_b + 1e-6]).all()",
        },
    ),
    "correlation_units": Question(
        answer="b",
        why=(
            "Every deviation of x is multiplied by the same number. That multiplies the top and "
            "the bottom of the fraction by the same number, so r does not change. A correlation "
            "has no units, while a slope does."
        ),
        replies={
            "a": (
                "The sum on top of the fraction does become larger. What happens to the bottom of the "
                "fraction?"
            ),
            "c": (
                "That is what happens to the slope. Are the points any further from a line than they were?"
            ),
        },
        hints=[
            ("Each deviation of x is multiplied by a thousand. What happens to each of the three sums?"),
            "Remember that the bottom of the fraction has square roots.",
        ],
        calculation={
            "a": "np.corrcoef(1000 * x, y)[0, 1] > 999 * np.corrcoef(x, y)[0, 1]",
            "b": "np.allclose(np.corrcoef(1000 * x, y), np.corrcoef(x, y))",
            "c": "np.corrcoef(1000 * x, y)[0, 1] < np.corrcoef(x, y)[0, 1] / 999",
        },
    ),
    "same_line": Question(
        answer="c",
        why=(
            "A few numbers cannot describe a whole data set. Only in set I are the points "
            "scattered around a line. Set II is a curve. In set III, one outlier pulls the line "
            "away from all the other points. In set IV, a single point decides the slope."
        ),
        replies={
            "a": (
                "The formulas use the data only through a few sums. Could different points have the "
                "same sums?"
            ),
            "b": (
                "The formulas give a line for almost any data. They do not check whether a line is suitable."
            ),
        },
        hints=[
            "What does fit_line do if the points lie on a curve?",
            "The line depends only on two means and two sums.",
        ],
        calculation={
            "a": "np.ptp(anscombe.groupby('set')['x'].nunique()) == 0",
            "b": "np.polyfit(*anscombe[anscombe.set == 'II'][['x', 'y']].T.values, 2)[0] > -0.01",
            "c": "np.polyfit(*anscombe[anscombe.set == 'II'][['x', 'y']].T.values, 2)[0] < -0.1",
        },
    ),
}
