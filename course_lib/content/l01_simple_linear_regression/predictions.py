"""The predictions of lesson 01."""

from course_lib.authoring import Question

ITEMS = {
    "extra_size": Question(
        answer=30,
        why=(
            "Only the slope matters to a difference: 150 × 0.2 = 30. "
            "Both houses get the same b, so it cancels."
        ),
        replies={
            80: "You added b. Both predictions contain it, so it drops out of their difference.",
            150: "That is the rise for a whole unit of x, which is 1,000 square feet. These differ by 0.2.",
            30_000: "Right in dollars. The question asks for thousands of dollars, the units of y.",
        },
        hints=[
            "Write out both predictions, and subtract.",
            "What is left is the slope times the change in x.",
        ],
    ),
    "signed_errors": Question(
        answer="b",
        why=(
            "The misses above the mean and below it cancel exactly, however large they are. By this score "
            "the lazy model would be perfect, so signed errors cannot be averaged."
        ),
        replies={
            "a": "The errors are large, but they have signs. What happens when you add +100 and −100?",
            "c": "A negative average would mean that the line is too low on the whole. It sits at the mean.",
        },
        hints=[
            "Try three prices, such as 1, 2 and 6, and predict their mean.",
            "Add those three errors, signs and all.",
        ],
    ),
    "dearer_houses": Question(
        answer="a",
        why=(
            "The mean price rises with every price, so no distance from the mean changes, and nor does "
            "the slope. The whole line moves up by the tax."
        ),
        replies={
            "b": "The slope is built from distances from the means. Does the tax change any of those?",
            "c": "A steeper line would add more to large houses than to small ones. Does the tax?",
        },
        hints=[
            "Picture every dot moving up by the same amount.",
            "Which of the two formulas uses the mean price itself, and which only distances from it?",
        ],
    ),
    "same_line": Question(
        answer="c",
        why=(
            "Three numbers cannot describe a table. Only set I is a line with noise. Set II is a curve. "
            "In set III one stray point tilts the line away from all the others, and in set IV a single "
            "point decides the slope."
        ),
        replies={
            "a": "The fit sees the data only through a few sums. Could different points have the same sums?",
            "b": "The formula returns a line for any data at all. It never asks whether a line is suitable.",
        },
        hints=[
            "What does fit_line do if the points lie on a curve?",
            "It uses two means and two sums, and no more.",
        ],
    ),
}
