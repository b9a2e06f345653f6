"""The predictions of lesson 05."""

from course_lib.authoring import Question

ITEMS = {
    "one_weight": Question(
        answer="b",
        why=(
            "The factor is 1 − 0.4 × 4 = −0.6<!--= 0.4, 4, 1 - 0.4 * 4 -->. It is negative, so w "
            "changes side at every step. It is between −1 and 1, so the distance shrinks. In "
            "general, if αλ is below 1, w approaches from one side. If αλ is exactly 1, w arrives "
            "in one step. If αλ is between 1 and 2, w passes the minimum but gets closer. If αλ is "
            "above 2, w gets further away."
        ),
        replies={
            "a": "That happens when the factor is between 0 and 1. Calculate 1 − αλ. What is its sign?",
            "c": (
                "It does jump past the minimum. But it gets further away only if the factor is below "
                "−1. Is it?"
            ),
        },
        hints=[
            "Calculate the factor 1 − αλ.",
            "Its sign says whether w changes side. Its size says whether w gets closer.",
        ],
        calculation={
            "a": "0 < step([-2, 2], [0, 0], 1, 0, 0.4)[0][0] < 1",
            "b": "-1 < step([-2, 2], [0, 0], 1, 0, 0.4)[0][0] < 0",
            "c": "step([-2, 2], [0, 0], 1, 0, 0.4)[0][0] < -1",
        },
    ),
    "blow_up_rate": Question(
        answer=6.38e-7,
        tolerance=0.02,
        why=(
            "The same α is used in every direction, and the run diverges if the distance grows in "
            "any one of them. So the limit is 2 divided by the largest curvature."
        ),
        replies={
            3.19e-7: (
                "That is 1/λ, the rate that reaches the minimum of the steepest direction in one step. "
                "A somewhat larger rate passes the minimum, but still gets closer."
            ),
            206.4: (
                "That is the limit for the smallest curvature. The direction with the largest "
                "curvature diverges at a much smaller rate."
            ),
            1.568e6: "The fraction is upside down. A larger curvature needs a smaller rate.",
        },
        hints=[
            "Each curvature λ has its own limit, 2/λ.",
            "The rate must be below all four limits. Which limit is the smallest?",
        ],
        calculation="2 * len(X) / np.linalg.norm(cl.design_matrix(X), 2) ** 2",
    ),
    "twice_the_rows": Question(
        answer="a",
        why=(
            "The entries of the Hessian are means, and more houses of the same kinds have about "
            "the same means. So the curvatures stay the same. This is one reason why J is a mean, "
            "and not a sum."
        ),
        replies={
            "b": (
                "That would be true if J were a sum over the houses. Are the entries of the Hessian "
                "sums, or means?"
            ),
            "c": (
                "More rows give you more information about the weights. But do they change the curvatures?"
            ),
        },
        hints=[
            "The limit comes from the Hessian.",
            "What happens to the mean of x² if you list every house twice?",
        ],
        calculation={
            "a": "np.isclose(cl.max_stable_rate(np.vstack([X, X])) / limit, 1)",
            "b": "np.isclose(cl.max_stable_rate(np.vstack([X, X])) / limit, 0.5)",
            "c": "np.isclose(cl.max_stable_rate(np.vstack([X, X])) / limit, 2)",
        },
    ),
    "stopping_early": Question(
        answer="c",
        why=(
            "After a few steps, the distance in the steepest direction is almost zero. The cost "
            "then falls so slowly that the rule ends the run. In the other directions the "
            "parameters have hardly moved, and the weight for age even has the wrong "
            "sign<!--? slow.path[k, 3] > 0 > cl.normal_equation(X, y)[0][2] -->."
        ),
        replies={
            "a": (
                "The rule knows only that J is falling slowly. Is the minimum the only place where "
                "that happens?"
            ),
            "b": "This α is below the limit, so J falls at every step.",
        },
        hints=[
            "Calculate 1 − αλ for the smallest curvature.",
            "What share of the distance in that direction does one step remove?",
        ],
        calculation={
            "a": "slow.costs[k] < 2 * slow.best_cost",
            "b": "slow.costs[-1] > slow.costs[0]",
            "c": "10 * slow.best_cost < slow.costs[k] < slow.costs[0]",
        },
    ),
}
