"""Lesson 14: when a weight is an effect, and when it is not."""

import numpy as np

from course_lib.arguments import Rows, Vector
from course_lib.causes import lottery_slopes, omitted_bias, partial_regression
from course_lib.checker.kinds import Case, Exercise, Item, Question
from course_lib.checker.mistakes import Mistake
from course_lib.content.common.cases import TABLES, adding
from course_lib.regression import fit_line

from . import mistakes as wrong


def forge_prices(x: Vector, hidden: Vector, effect: float, apparent: float) -> Vector:
    """Return y, made of x and hidden, in which x has the weight `effect` but a lone slope of `apparent`."""
    delta, _ = fit_line(x, hidden)
    return effect * x + (apparent - effect) / delta * hidden


def visit_effect(gain: Vector, visited: Vector) -> float:
    """Return an estimate of how many points a visit adds to a house's score."""
    return gain[visited == 1].mean() - gain[visited == 0].mean()


def _orders(case: Case) -> Rows:
    rng = np.random.default_rng(case["m"])
    return np.array([rng.permutation(case["m"]) for _ in range(2 + case["m"] // 5)])


_SEVERAL = [case for case in TABLES if case["n"] > 1]

ITEMS: dict[str, Item] = {
    "omitted_bias": Exercise(
        reference=omitted_bias,
        cases=_SEVERAL,
        why="Column 0 takes the credit for whatever comes with it: so much of each column, times its weight.",
        hints=[
            "Put a third column into the derivation's first line. What does it add to the last line?",
            "Each missing column has its own δ, from a line with column 0 as the feature.",
        ],
        mistakes=[
            wrong.slope_backwards,
            wrong.lone_weight_not_bias,
            wrong.only_one_missing_column,
            wrong.only_the_last_column,
            wrong.correlation_for_slope,
            wrong.wrong_weight_lent,
        ],
        factors={
            "-1": Mistake("bias_sign", "The sign is reversed. Take the lone weight minus the full one.")
        },
    ),
    "partial_regression": Exercise(
        reference=partial_regression,
        cases=adding(_SEVERAL[1:], j=[1, 3, 0]),
        parts=("the array of column j's leftovers", "the array of y's leftovers", "the slope"),
        why="Two fits take the other columns out, and a third, with one feature, finds the weight.",
        hints=[
            "np.delete(X, j, axis=1) is the other columns. Fit them twice, to two different targets.",
            "A leftover is a target minus its prediction. fit_line gives the slope through the two sets.",
        ],
        mistakes=[
            wrong.y_left_whole,
            wrong.x_left_whole,
            wrong.errors_for_leftovers,
            wrong.own_column_taken_out,
            wrong.predictions_for_leftovers,
            wrong.leftovers_swapped,
        ],
    ),
    "adding_clicks": Question(
        answer="a",
        why=(
            "Clicks carry news of the price, so they help to predict it. But the model must subtract the "
            "clicks that came from spending, and renovation now seems to destroy value. Cross-validation "
            "judges predictions, and cannot tell you which weight is an effect."
        ),
        replies={
            "b": "Take two pages with equal clicks. One house had far more spent on it. What of its price?",
            "c": "A fit knows nothing of before and after. Would the clicks help you to guess a price?",
        },
        hints=[
            "Look at the arrows into clicks. A column can predict the price without causing it.",
            "Solve the town's law for clicks, to get the price. What sign does spending have?",
        ],
    ),
    "noisy_feature": Question(
        answer="b",
        why=(
            "Some of those who report the most merely slipped upwards, and their prices did not follow. The "
            "dots spread sideways without rising, so the line flattens."
        ),
        replies={
            "a": "That is true of noise in $y$. This noise moves the dots sideways.",
            "c": "Imagine slips so large that the reports are nearly all noise. What slope would you find?",
        },
        hints=[
            "Picture the dots on a line, and then jiggle each one left or right.",
            "The cloud gets wider. Does it get any taller?",
        ],
    ),
    "worst_tenth": Question(
        answer="a",
        why=(
            "They were picked for being run-down *and* unlucky, and only the first lasts. Any scheme "
            "aimed at them would look like a success, and any prize for the best would seem to spoil them."
        ),
        replies={
            "b": "Luck averages zero over the town. Does it among houses picked for their low scores?",
            "c": "That would be so if a score were all luck. These houses really are in worse condition.",
        },
        hints=[
            "There are two ways to get into the worst tenth.",
            "Which of the two is still there a year later?",
        ],
    ),
    "lottery_slopes": Exercise(
        reference=lottery_slopes,
        cases=adding(TABLES[1:], effect=[2.0, -1.0, 0.6, 3.0], orders=_orders),
        why="Each house keeps all that made it dear or cheap, but that no longer moves with its spending.",
        hints=[
            "What would each house have sold for, had nothing been spent on it?",
            "For each order, add the effect of the new budget to that, and fit against the new budget.",
        ],
        mistakes=[
            wrong.prices_unchanged,
            wrong.old_spending_kept,
            wrong.houses_move_with_budgets,
            wrong.fitted_to_old_spending,
            wrong.houses_all_alike,
        ],
    ),
    "referees_request": Question(
        answer="c",
        why=(
            "Only that request closes back doors. On the four claims:\n\n"
            "1. Sound. It reports an association, and says *goes with*.\n"
            "2. A small p-value is evidence against chance, and none against a **confounder**. Houses with "
            "more bathrooms are larger and newer.\n"
            "3. Price per square foot is made from the outcome, so it is a bad control, like a **collider**. "
            "It raises R² by leaking the price.\n"
            "4. This turns a comparison between houses into an **intervention** on one."
        ),
        replies={
            "a": "The interval would be narrower. Would it be centred anywhere else?",
            "b": "That search would welcome price per square foot. Does a good score show an effect?",
        },
        hints=[
            "How else do houses with three bathrooms differ from houses with one?",
            "Which request does something about that?",
        ],
    ),
    "visit_effect": Exercise(
        reference=visit_effect,
        cases=[
            {"gain": np.array([5.0, 2, 7, 4, 6]), "visited": np.array([1, 0, 1, 0, 0]), "sizes": {"m": 5}},
            {
                "gain": np.array([2.5, 4, -1, 3, 0.5, 6, 1]),
                "visited": np.array([0, 0, 1, 1, 1, 0, 1]),
                "sizes": {"m": 7},
            },
        ],
        planted=wrong.no_control_group,
        why=(
            "The losers of the draw are a control group. They regress to the mean just as far on average, "
            "so only the difference is due to the visit."
        ),
        hints=[
            "What would the winners' scores have done with no visit at all?",
            "Some houses were picked in the same way, and then left alone.",
        ],
        mistakes=[wrong.compared_with_everyone, wrong.totals_compared, wrong.losers_alone],
        factors={"-1": Mistake("groups_swapped", "The groups are swapped. A helpful visit is positive.")},
    ),
    "forge_prices": Exercise(
        optional=True,
        reference=forge_prices,
        cases=[
            {
                "x": np.array([1.0, 2, 3]),
                "hidden": np.array([1.0, 6, 5]),
                "effect": 2.0,
                "apparent": -3.0,
                "sizes": {"m": 3},
            },
            *adding(
                _SEVERAL[1:],
                hidden=lambda case: case["X"][:, 1].copy(),
                effect=[-1.0, 0.5, 3.0],
                apparent=[4.0, -2.5, -0.5],
            ),
        ],
        why="Any slope at all can be had from any true effect, by a hidden column with the right weight.",
        hints=[
            "y is effect times x, plus some weight times hidden. Only that weight is unknown.",
            "Write the omitted-variable formula with `apparent` on its left, and solve for that weight.",
        ],
        mistakes=[
            wrong.true_effect_not_cancelled,
            wrong.delta_ignored,
            wrong.multiplied_by_delta,
            wrong.bias_reversed,
            wrong.delta_backwards,
            wrong.nothing_hidden,
        ],
    ),
}
