"""The predictions of lesson 03."""

from course_lib.authoring import Question

ITEMS = {
    "slope_minus_ten": Question(
        answer=-1,
        why=(
            "The change in J is about the partial derivative times the change in w, which is −10 × "
            "0.1<!--given-->. A negative partial derivative means that raising w lowers J."
        ),
        replies={
            1: "The size is right. But a negative partial derivative means that J falls when w rises.",
            -10: "That is the change for one whole unit of w. This nudge is only a tenth of a unit.",
            -100: (
                "You divided by the nudge. To get the change in J from a partial derivative, you must "
                "multiply by the nudge."
            ),
        },
        hints=[
            "A partial derivative is the change in J for each unit of w.",
            "Multiply the partial derivative by the nudge, and keep the sign.",
        ],
        calculation="np.diff(np.polyval([0.001, -10, 50], [0, 0.1]))[0]",
    ),
    "slope_units": Question(
        answer="b",
        why=(
            "The errors stay the same, and each is multiplied by an x that is 1,000<!--given--> "
            "times larger. So the partial derivative is far larger, although the line makes "
            "exactly the same predictions."
        ),
        replies={
            "a": (
                "The line and J are the same. But adding one unit to w now changes the predictions far more."
            ),
            "c": (
                "It is w that becomes 1,000<!--given--> times smaller. How much does adding one whole "
                "unit to w change the predictions now?"
            ),
        },
        hints=[
            "The partial derivative is the mean of e times x.",
            "Which of e and x has changed?",
        ],
        calculation={
            "a": "np.isclose(in_sqft / slope, 1)",
            "b": "np.isclose(in_sqft / slope, 1000)",
            "c": "np.isclose(in_sqft / slope, 0.001)",
        },
    ),
    "level_in_b": Question(
        answer="a",
        why=(
            "The partial derivative for b is the mean error, so the errors add up to zero. That is "
            "true of every line through the point of means, and only one of those lines is the "
            "best."
        ),
        replies={
            "b": (
                "For the best line, both partial derivatives must be zero. You know that only one of "
                "them is zero."
            ),
            "c": (
                "It is the partial derivative of J that is zero. The parameter b itself can have any value."
            ),
        },
        hints=[
            "Look at the formula for ∂J/∂b.",
            "If the mean of some numbers is zero, what is their sum?",
        ],
        calculation={
            "a": "np.isclose(cl.gradient(x, y, w, b - error.mean())[1], 0)",
            "b": "np.isclose(cl.gradient(x, y, w, b - error.mean())[0][0], 0)",
            "c": "np.isclose(cl.gradient(x, y, w, 0)[1], 0)",
        },
    ),
    "smaller_h": Question(
        answer="c",
        why=(
            "With a large h, the result is wrong because the cost curve bends away from its "
            "tangent. With a tiny h, it is wrong because of rounding: the two costs agree in "
            "nearly all the digits that the computer keeps, and dividing by h makes the rounding "
            "error large. The best h is between these extremes."
        ),
        replies={
            "a": (
                "It would, if the arithmetic were exact. But a computer keeps only about "
                "16<!--given--> digits. How many of them differ between J(w + h) and J(w)?"
            ),
            "b": (
                "The rounding error in each cost stays the same size, and you divide it by a smaller "
                "and smaller h."
            ),
        },
        hints=[
            "A computer keeps about 16<!--given--> digits of each number.",
            "What happens when you subtract two costs that agree in nearly all of those digits?",
        ],
        calculation={
            "a": "abs(one_sided - exact).argmin() == 0",
            "b": "1 < abs(one_sided - exact)[0] / abs(one_sided - exact).min() <= 10",
            "c": "abs(one_sided - exact)[0] / abs(one_sided - exact).min() > 10",
        },
    ),
}
