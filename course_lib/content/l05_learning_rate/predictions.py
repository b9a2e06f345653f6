"""The predictions of lesson 05."""

from course_lib.authoring import Question

ITEMS = {
    "one_weight": Question(
        answer="b",
        why=(
            "The factor is 1 − 0.4 × 4 = −0.6. Its sign flips the side, and its size shrinks the "
            "distance. Below αλ = 1, w closes in from one side, and at exactly 1 it arrives in a single "
            "step. Past 1 it overshoots, and past 2 every overshoot is larger than the last."
        ),
        replies={
            "a": "That needs a factor between 0 and 1. Work out 1 − αλ: what is its sign?",
            "c": "It does overshoot, but overshooting is not yet diverging. Is the factor's size above 1?",
        },
        hints=[
            "Work out 1 − αλ.",
            "Its sign says whether w changes side. Its size says whether it gets closer.",
        ],
    ),
    "blow_up_rate": Question(
        answer=6.38e-7,
        tolerance=0.02,
        why=(
            "One α has to serve every direction, and one unstable direction ruins a run. So the limit is "
            "2 divided by the largest curvature."
        ),
        replies={
            3.19e-7: (
                "That is 1/λ, the rate that settles the sharpest direction in one step. "
                "Overshooting is safe for a while yet."
            ),
            206.4: "That is the limit for the gentlest direction. The steepest one blows up long before.",
            1.568e6: "The fraction is upside down. A sharper curve needs a smaller rate.",
        },
        hints=[
            "Each curvature λ has its own limit, 2/λ.",
            "α must be under all four limits. Which is the smallest?",
        ],
    ),
    "twice_the_rows": Question(
        answer="a",
        why=(
            "The Hessian holds means, and more houses of the same kinds have the same means. That is one "
            "reason for the 1/m in J."
        ),
        replies={
            "b": "That would be so if J were a sum. Is the Hessian made of sums, or of means?",
            "c": "More rows make the weights surer, but do they change the valley's shape?",
        },
        hints=[
            "The limit comes from the Hessian.",
            "What happens to the mean of x² if you list every house twice?",
        ],
    ),
    "stopping_early": Question(
        answer="c",
        why=(
            "The cost stops falling once the steep direction is done, and the rule declares success. The "
            "gentle directions have hardly begun: the weight on age even has the wrong sign."
        ),
        replies={
            "a": (
                "The rule sees only that J is falling slowly. "
                "Is the bottom the only place where that happens?"
            ),
            "b": "This α is under the limit, so J falls at every step.",
        },
        hints=[
            "Work out 1 − αλ for the smallest curvature.",
            "How much does one step achieve in that direction?",
        ],
    ),
}
