"""Lesson 09: mini-batches, decay and momentum."""

from typing import Any

import numpy as np

import course_lib as cl
from course_lib.arguments import Matrix, Rows, Vector
from course_lib.authoring import Exercise, Item, Mistake
from course_lib.content.common import mistakes as shared
from course_lib.content.common.cases import TABLES, adding
from course_lib.content.common.other_answers import step_on_a_copy
from course_lib.regression import (
    step,
)
from course_lib.stochastic import decayed_rate, minibatch_epoch, momentum_step


def shuffled_epoch(
    X: Matrix, y: Vector, w: Vector, b: float, alpha: float, order: Rows
) -> tuple[Vector, float]:
    """Return (w, b) after one step per row, visiting the rows in the given order."""
    X, y = X[order], y[order]
    for i in range(len(y)):
        w, b = step(X[i : i + 1], y[i : i + 1], w, b, alpha)
    return w, b


# Wrong answers that are no small edit of a reference.


def one_step_on_whole_table(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    return step(X, y, w, b, alpha)


# Right answers that are written unlike the references.


def epoch_by_eating(X: Any, y: Any, w: Any, b: Any, alpha: Any, size: Any) -> Any:
    while len(y):
        w, b = step_on_a_copy(X[:size], y[:size], w, b, alpha)
        X, y = X[size:], y[size:]
    return w, b


def epoch_by_splitting(X: Any, y: Any, w: Any, b: Any, alpha: Any, size: Any) -> Any:
    for rows in np.split(np.arange(len(y)), range(size, len(y), size)):
        w, b = cl.step(X[rows], y[rows], w, b, alpha)
    return w, b


def visiting_in_order(X: Any, y: Any, w: Any, b: Any, alpha: Any, order: Any) -> Any:
    for i in order:
        e = X[i] @ w + b - y[i]
        w, b = w - alpha * e * X[i], b - alpha * e
    return w, b


ITEMS: dict[str, Item] = {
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
        mistakes=[
            Mistake(
                "short_batch_dropped",
                "The last, shorter batch is left out. Every row should be used.",
                edit=[
                    ("len(y)", "len(y) - batch_size + 1"),
                    {
                        "range(0, len(y), batch_size)": "range(len(y) // batch_size)",
                        "slice(start, start + batch_size)": "slice(0, batch_size)",
                    },
                ],
                report="dropped the last, shorter batch",
            ),
            Mistake(
                "first_batch_only",
                "Only the first batch is used. Is the return inside the loop?",
                edit=("return w, b", "    return w, b"),
                report="stopped after the first batch",
            ),
            Mistake(
                "first_batch_every_time",
                "Every step uses the first batch. Each slice should begin at `start`, and not at 0.",
                edit=[
                    ("slice(start, start + batch_size)", "slice(0, batch_size)"),
                    {
                        "range(0, len(y), batch_size)": "range(len(y) // batch_size)",
                        "slice(start, start + batch_size)": "slice(0, batch_size)",
                    },
                ],
                report="used the first batch at every step",
            ),
            Mistake(
                "last_batch_only",
                "Only the last batch has any effect. Does each step start from the result of the one before?",
                edit={"    w, b =": "    new_w, new_b =", "return w, b": "return new_w, new_b"},
                report="kept only the last batch's step",
            ),
            Mistake(
                "whole_table_every_step",
                "Every step uses the whole table. Pass only the batch's rows.",
                edit=[("X[rows], y[rows]", "X, y"), one_step_on_whole_table],
                report="used the whole table at every step",
            ),
            Mistake(
                "batches_overlap",
                "The batches overlap. Each should start where the last one ended.",
                edit=("range(0, len(y), batch_size)", "range(len(y))"),
                report="let the batches overlap",
            ),
            Mistake(
                "batch_divided_by_m",
                "You divide a batch's gradient by m. It should be a mean over the rows of that batch.",
                edit=("alpha", "alpha * len(y[rows]) / len(y)"),
                report="divided a batch's gradient by the whole table's m",
            ),
            Mistake(
                "short_batch_divided_by_full_size",
                "The last batch is shorter, but you still divide its sum by batch_size. Divide by the "
                "number of rows that it really has.",
                edit=("alpha", "alpha * len(y[rows]) / batch_size"),
                report="divided the short batch by the full batch size",
            ),
            Mistake(
                "batch_summed",
                "A batch's gradient is summed. It should be averaged over that batch's rows.",
                edit=("alpha", "alpha * len(y[rows])"),
                report="summed over a batch where they should average",
            ),
            Mistake(
                "only_dw_summed",
                "dw is summed over the batch, while db is averaged. Both are means over that batch's rows.",
                edit=(
                    "w, b = step(X[rows], y[rows], w, b, alpha)",
                    "error = X[rows] @ w + b - y[rows]\n"
                    "    w, b = w - alpha * X[rows].T @ error, b - alpha * error.mean()",
                ),
                report="summed dw over a batch but averaged db",
            ),
            Mistake(
                "only_db_summed",
                "db is summed over the batch, while dw is averaged. Both are means over that batch's rows.",
                edit=(
                    "w, b = step(X[rows], y[rows], w, b, alpha)",
                    "error = X[rows] @ w + b - y[rows]\n"
                    "    w, b = w - alpha * X[rows].T @ error / len(error), b - alpha * error.sum()",
                ),
                report="summed db over a batch but averaged dw",
            ),
            Mistake(
                "averaged_twice",
                "A batch's gradient is averaged twice. `gradient` and `step` have already divided by "
                "the batch's rows.",
                edit=[
                    ("alpha", "alpha / len(y[rows])"),
                    ("alpha", "alpha / batch_size"),
                    ("alpha", "alpha / len(y)"),
                ],
                report="divided by m twice",
            ),
            Mistake(
                "batch_steps_not_kept",
                "w and b never change. `step` returns their new values. Do you store those in w and b?",
                edit=("w, b = step(X[rows], y[rows], w, b, alpha)", "step(X[rows], y[rows], w, b, alpha)"),
                report="did not keep what each batch's step returned",
            ),
            shared.STEPPED_UPHILL.by(
                (
                    "w, b = step(X[rows], y[rows], w, b, alpha)",
                    "dw, db = gradient(X[rows], y[rows], w, b)\n    w, b = w + alpha * dw, b + alpha * db",
                )
            ),
        ],
        other_answers=[epoch_by_eating, epoch_by_splitting],
    ),
    "decayed_rate": Exercise(
        reference=decayed_rate,
        cases=[
            {"alpha": alpha, "decay": decay, "epoch": epoch, "sizes": {"α": alpha}}
            for alpha, decay, epoch in [(0.6, 0.5, 4), (0.1, 2.0, 0), (0.3, 0.25, 9), (0.05, 3.0, 1)]
        ],
        why=(
            "The rate falls towards zero, which lowers the noise floor. But it falls slowly, so the "
            "steps can still reach a minimum that is far away."
        ),
        hints=[
            "At epoch 0 the result should be alpha itself.",
            (
                "In the example, what is α divided by at epochs 0, 2 and 4? Find a formula that gives "
                "those numbers from decay and epoch."
            ),
            "Put brackets around the whole of the number that you divide by.",
        ],
        mistakes=[
            Mistake(
                "only_one_divides",
                "You divide only by the 1, and then add the rest, so the rate grows. Where do the "
                "brackets go?",
                edit=("(1 + decay * epoch)", "1 + decay * epoch"),
                report="left out the brackets round the decay",
            ),
            Mistake(
                "epochs_counted_from_one",
                "The epochs are counted from 0. In epoch 0, the rate should be alpha itself.",
                edit=("epoch", "(epoch + 1)"),
                report="counted the epochs from 1",
            ),
            Mistake(
                "fixed_factor_each_epoch",
                "Your rate is multiplied by the same factor in every epoch. In this schedule, the number "
                "that you divide by grows by the same amount in every epoch.",
                edit=[
                    ("/ (1 + decay * epoch)", "* decay**epoch"),
                    ("(1 + decay * epoch)", "(1 + decay) ** epoch"),
                ],
                report="changed the rate by a fixed factor each epoch",
            ),
            Mistake(
                "rate_grows",
                "Your rate grows, because you multiply alpha by the growing number. Divide by it instead.",
                edit=("/ (1 + decay * epoch)", "* (1 + decay * epoch)"),
                report="made the rate grow, not decay",
            ),
        ],
        other_answers=[lambda a, d, e: a * (e * d + 1) ** -1, lambda a, d, e: 1 / (1 / a + d * e / a)],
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
        why="The velocity is updated first, so that the step includes the newest gradient.",
        hints=[
            "You need two lines of code. Calculate the new velocity first.",
            "To update θ, use the new velocity in place of the gradient.",
        ],
        mistakes=[
            Mistake(
                "moved_by_old_velocity",
                "θ moves by the old velocity. Update the velocity first.",
                edit={
                    "velocity = beta * velocity + slope": "theta = theta - alpha * velocity",
                    "theta - alpha * velocity, velocity": "theta, beta * velocity + slope",
                },
                report="moved by the old velocity",
            ),
            Mistake(
                "moved_by_slope",
                "θ is updated with the gradient alone, so the velocity has no effect.",
                edit=("alpha * velocity", "alpha * slope"),
                report="moved by the slope, not the velocity",
            ),
            Mistake(
                "velocity_added",
                "That step goes uphill. The velocity is a sum of gradients, and they point in the "
                "direction in which J rises.",
                edit=("- alpha * velocity", "+ alpha * velocity"),
                report="added the velocity, and so went uphill",
            ),
            Mistake(
                "no_learning_rate",
                "The learning rate is missing.",
                edit=("alpha * velocity", "velocity"),
                report="left out the learning rate",
            ),
            Mistake(
                "slope_scaled",
                "Some books multiply the gradient by 1 − β. In this course, the whole gradient is added "
                "to the velocity.",
                edit=("slope", "(1 - beta) * slope"),
                report="scaled the slope by 1 − β",
            ),
            Mistake(
                "rate_inside_velocity",
                "Some books multiply the gradient by α before adding it to the velocity. In this course, "
                "α is used only when θ is updated.",
                edit=[
                    {"+ slope": "- alpha * slope", "- alpha * velocity": "+ velocity"},
                    {"slope": "alpha * slope", "alpha * velocity": "velocity"},
                ],
                report="folded the learning rate into the velocity",
            ),
            Mistake(
                "beta_misplaced",
                "β should multiply the old velocity, and nothing else. It is the share of the old "
                "velocity that is kept.",
                edit=[
                    {"beta * velocity": "velocity", "slope": "beta * slope"},
                    ("beta * velocity", "velocity"),
                ],
                report="put β in the wrong place",
            ),
            Mistake(
                "old_velocity_returned",
                "The old velocity is returned, so it can never grow.",
                edit=(
                    "velocity = beta * velocity + slope\nreturn theta - alpha * velocity, velocity",
                    "return theta - alpha * (beta * velocity + slope), velocity",
                ),
                report="returned the old velocity",
            ),
        ],
        other_answers=[
            lambda t, v, g, a, b: (t - a * g - a * b * v, g + v * b),
            lambda t, v, g, a, b: np.array([[1, -a * b, -a], [0, b, 1]]) @ [t, v, g],
        ],
    ),
    "shuffled_epoch": Exercise(
        reference=shuffled_epoch,
        cases=adding(TABLES, order=lambda case: np.roll(np.arange(case["m"])[::-1], 1)),
        parts=("w", "b"),
        origin=("w", "b"),
        why=(
            "Only X was shuffled, so the features of each house were paired with the price of another house."
        ),
        hints=[
            "After the first line has run, do X[0] and y[0] still belong to the same house?",
            "X and y must be put in the same order.",
        ],
        planted=("X, y = X[order], y[order]", "X = X[order]"),
        mistakes=[
            Mistake(
                "nothing_shuffled",
                "Now nothing is shuffled. The rows should be visited in the given order.",
                edit=("X, y = X[order], y[order]\n", ""),
                report="shuffled nothing",
            ),
            Mistake(
                "only_targets_shuffled",
                "Now only y is shuffled. The houses and their prices must move together.",
                edit=("X, y = X[order], y[order]", "y = y[order]"),
                report="shuffled the targets without their rows",
            ),
        ],
        other_answers=[visiting_in_order, lambda X, y, w, b, a, o: epoch_by_eating(X[o], y[o], w, b, a, 1)],
    ),
}
