"""Lesson 09: mini-batches, decay and momentum."""

import numpy as np

from course_lib.arguments import Matrix, Rows, Vector
from course_lib.checker.kinds import Exercise, Item, Question
from course_lib.content.common.cases import TABLES, adding
from course_lib.regression import step
from course_lib.stochastic import decayed_rate, minibatch_epoch, momentum_step

from . import mistakes as wrong


def shuffled_epoch(
    X: Matrix, y: Vector, w: Vector, b: float, alpha: float, order: Rows
) -> tuple[Vector, float]:
    """Return (w, b) after one step per row, visiting the rows in the given order."""
    X, y = X[order], y[order]
    for i in range(len(y)):
        w, b = step(X[i : i + 1], y[i : i + 1], w, b, alpha)
    return w, b


ITEMS: dict[str, Item] = {
    "at_the_minimum": Question(
        answer="b",
        why=(
            "The rows' pulls cancel only when all are added. "
            "A batch has its own best fit, and heads for that."
        ),
        replies={
            "a": "The full gradient is zero there. Is the gradient of ten rows?",
            "c": "The further it strays, the harder the average gradient pulls it back.",
        },
        hints=["The best fit still misses each house.", "Do ten houses' errors cancel exactly?"],
    ),
    "steps_per_epoch": Question(
        answer=293,
        why=(
            "Each step takes 10 of the 2,930 rows. All of those steps together cost as much as one step "
            "of batch descent."
        ),
        replies={
            1: "That is batch descent. Here the weights move after every batch.",
            10: "That is the number of rows in a step. How many such steps use up the table?",
            2930: "That is one step per row. Each of these steps takes ten.",
        },
        hints=["An epoch uses every row once.", "Divide the rows by the size of a batch."],
    ),
    "minibatch_epoch": Exercise(
        reference=minibatch_epoch,
        cases=adding(batch_size=[2, 3, 2, 4, 5]),
        parts=("w", "b"),
        origin=("w", "b"),
        why=(
            "Each batch is a small table of its own, "
            "so the ordinary step already averages over the right rows."
        ),
        hints=[
            "range(0, m, batch_size) gives the first row of each batch. A slice may run past the end.",
            "Pass the same slice of X and of y to `step`, and keep the w and b that it returns.",
        ],
        mistakes=wrong.MINIBATCH_EPOCH,
    ),
    "decayed_rate": Exercise(
        reference=decayed_rate,
        cases=[
            {"alpha": alpha, "decay": decay, "epoch": epoch, "sizes": {"α": alpha}}
            for alpha, decay, epoch in [(0.6, 0.5, 4), (0.1, 2.0, 0), (0.3, 0.25, 9), (0.05, 3.0, 1)]
        ],
        why="The rate falls slowly enough that the steps can still add up to any distance.",
        hints=[
            "At epoch 0 the result should be alpha itself.",
            ("In the example, what is α divided by at epochs 0, 2 and 4? Build that from decay and epoch."),
            "The whole of the bottom line needs brackets.",
        ],
        mistakes=wrong.DECAYED_RATE,
    ),
    "top_speed": Question(
        answer=10,
        why="The velocity settles where v = 0.9v + 1, so v = 10: in general, the gradient over 1 − β.",
        replies={
            1.9: "That is the second step. The velocity keeps building after it.",
            0.9: "β is the share of the old velocity that is kept. The new gradient is added on top.",
            9: "That is the part carried over from earlier steps. Add this step's own gradient.",
        },
        hints=["Once it has settled, the new v equals the old v.", "Solve v = 0.9v + 1 for v."],
    ),
    "momentum_step": Exercise(
        reference=momentum_step,
        cases=adding(
            theta=lambda case: case["w"],
            velocity=lambda case: case["X"][0] + 3,
            slope=lambda case: case["X"][-1] - 7,
            beta=[0.75, 0.9, 0.8, 0.6, 0.95],
        ),
        parts=("theta", "velocity"),
        why="The velocity is updated first, so the step already feels the newest gradient.",
        hints=[
            "There are two lines, and the velocity's comes first.",
            "θ moves by the new velocity, not by the slope.",
        ],
        mistakes=wrong.MOMENTUM_STEP,
    ),
    "momentum_floor": Question(
        answer="a",
        why=(
            "The velocity is a sum of past gradients, not their mean. With β = 0.9 each batch's noise "
            "moves θ ten times as far in the end, just as a ten times larger α would. The third run "
            "divides α by ten, and the floor comes back down."
        ),
        replies={
            "b": "α is the same, but is the size of a step? Recall the velocity on a long, even slope.",
            "c": "It would if the velocity were a mean of the gradients. Is it a mean, or a sum?",
        },
        hints=[
            "How far does one batch's gradient move θ in all, as it fades from the velocity?",
            "The floor rises with the size of the steps.",
        ],
    ),
    "shuffled_epoch": Exercise(
        reference=shuffled_epoch,
        cases=adding(TABLES, order=lambda case: np.roll(np.arange(case["m"])[::-1], 1)),
        parts=("w", "b"),
        origin=("w", "b"),
        planted=wrong.only_features_shuffled,
        why="Only X was shuffled, so each house was trained on another house's price.",
        hints=["After the first line, whose price is y[0]?", "X and y must be put in the same order."],
        mistakes=wrong.SHUFFLED_EPOCH,
    ),
}
