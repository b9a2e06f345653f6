"""Lesson 04: one step, the loop, and when to stop."""

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.kinds import Exercise, Item, Question
from course_lib.content.common import drawings
from course_lib.content.common import mistakes as slips
from course_lib.content.common.cases import LINES, TABLES, adding
from course_lib.regression import cost, step

from . import mistakes as wrong

History = tuple[list[Vector], list[float], list[float]]


def descend(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> History:
    """Take `steps` steps from (w, b). Return three lists, (ws, bs, costs), with the start as entry 0."""
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    for _ in range(steps):
        w, b = step(X, y, w, b, alpha)
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return ws, bs, costs


def should_stop(previous: float, current: float, tolerance: float) -> bool:
    """Return True if the cost fell by less than `tolerance` as a share of `previous`, or rose."""
    return previous - current < tolerance * previous


def line_step(x: Vector, y: Vector, w: float, b: float, alpha: float) -> tuple[float, float]:
    """Return the new (w, b) after one step of gradient descent on a line."""
    error = w * x + b - y
    return w - alpha * np.mean(error * x), b - alpha * np.mean(error)


ITEMS: dict[str, Item] = {
    "one_step": Question(
        answer=4,
        why=("The rule gives 3 − 0.1 × (−10) = 4. The slope is negative, so downhill is towards a larger w."),
        replies={
            2: "That is uphill. Subtracting a negative slope makes w larger.",
            13: "The direction is right, but the learning rate is missing.",
            1: "That is the size of the move. Add it to where w was.",
        },
        hints=[
            "Put the three numbers into the rule.",
            "There are two minus signs: the rule's and the slope's.",
        ],
    ),
    "step": Exercise(
        reference=step,
        cases=TABLES,
        parts=("w", "b"),
        origin=("w", "b"),
        why="One call gets every slope at the same point, and the subtraction makes a new array.",
        hints=[
            "gradient(X, y, w, b) is imported for you, and returns (dw, db). Call it once.",
            "Apply the rule to the whole array w, and to b. Return both new values.",
        ],
        factors=slips.STEP_FACTORS,
        mistakes=wrong.STEP,
        draw=drawings.steps,
    ),
    "descend": Exercise(
        reference=descend,
        cases=adding(steps=[2, 3, 5, 6, 7]),
        parts=("ws", "bs", "costs"),
        why="Each step starts where the last one ended, and returns a new array, so the history is safe.",
        hints=[
            "Start each list with its value before any step. `step` and `cost` do the arithmetic.",
            "In the loop, replace w and b with what `step` returns, then append to all three lists.",
        ],
        mistakes=wrong.DESCEND,
        draw=drawings.descent,
    ),
    "other_start": Question(
        answer="a",
        why=(
            "J is a bowl with one lowest point. Every run drops to the valley floor and follows it to the "
            "star, so the start changes only the route and the number of steps."
        ),
        replies={
            "b": "That can happen on a surface with several dips. How many does J have?",
            "c": (
                "A distant start means a steeper slope, but also further to go. "
                "The start cannot make it blow up."
            ),
        },
        hints=[
            "Descent stops where the gradient is zero.",
            "At how many points on the contour map is that so?",
        ],
    ),
    "should_stop": Exercise(
        reference=should_stop,
        cases=[
            {"previous": previous, "current": current, "tolerance": tolerance}
            for previous, current, tolerance in [
                (100.0, 99.5, 0.01),
                (100.0, 90.0, 0.01),
                (100.0, 120.0, 0.01),
                (5000.0, 4999.0, 0.001),
                (0.004, 0.002, 0.01),
                (100.0, 55.0, 0.5),
                (100.0, 45.0, 0.5),
                (8.0, 8.0, 0.001),
                (100.0, 100.5, 0.01),
                (0.5, 0.4999, 0.001),
                (100.0, 98.8, 0.01),
                (200.0, 190.0, 0.1),
                (2.0, 1.99, 0.001),
                (0.5, 0.49, 0.05),
                (3000.0, 2999.0, 0.0001),
                (0.02, 0.03, 0.05),
                (40.0, 39.9, 0.005),
            ]
        ],
        why=(
            "The fall is compared with the cost itself, "
            "so the rule means the same in dollars as in thousands."
        ),
        hints=[
            "The fall is the earlier cost minus the later one. It is negative if the cost rose.",
            "Compare the fall with the tolerance times the earlier cost.",
        ],
        mistakes=wrong.SHOULD_STOP,
    ),
    "line_step": Exercise(
        reference=line_step,
        cases=LINES,
        parts=("w", "b"),
        origin=("w", "b"),
        planted=wrong.line_w_then_b,
        why=(
            "The errors were worked out again after w had moved, so b's slope came from another point. "
            "Both methods stop only where every slope is zero, which is why a test of the final line "
            "passed."
        ),
        hints=[
            "One of the two results is right. Which?",
            "Print the errors at each turn of the loop. Should they change?",
        ],
        factors=slips.on_a_line(slips.STEP_FACTORS),
        mistakes=wrong.LINE_STEP,
        one_entry_is_a_number=True,
        draw=drawings.line_steps,
    ),
    "raw_table": Question(
        answer="c",
        why=(
            "In square feet the slopes are enormous, so even this small α leaps far past the minimum. The "
            "weight swings from side to side, and the cost grows about a billion times at every step. "
            "Yet the gradient is right, the step is right, and the cost is a bowl."
        ),
        replies={
            "a": (
                "A smaller α is slower on the same data. "
                "But these are new units, and so the slopes are new too."
            ),
            "b": "More features give a lower minimum, but that does not help descent to reach it.",
        },
        hints=["A step is α times the slope.", "In lesson 03, what did square feet do to the slope?"],
    ),
}
