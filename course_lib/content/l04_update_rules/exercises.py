"""Lesson 04: one step, the loop, and when to stop."""

from textwrap import indent
from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.authoring import Exercise, Item, Mistake
from course_lib.authoring.mistakes import after
from course_lib.content.common import drawings, families
from course_lib.content.common import mistakes as shared
from course_lib.content.common.cases import LINES, TABLES, adding
from course_lib.content.common.other_answers import (
    descend_by_recursion,
    descend_into_arrays,
    step_on_a_copy,
)
from course_lib.regression import (
    cost,
    step,
)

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


_STEP, _SLOPES = "w, b = step(X, y, w, b, alpha)", "gradient(X, y, w, b)"
_STEP_IN_PLACE = f"dw, db = {_SLOPES}\n    w -= alpha * dw\n    b -= alpha * db"
_GRADIENT_WRITTEN_OUT = (
    f"dw, db = {_SLOPES}",
    "error = X @ w + b - y\ndw, db = X.T @ error / len(y), error.sum() / len(y)",
)
_UPDATE_W, _UPDATE_B = f"w = w - alpha * {_SLOPES}[0]", f"b = b - alpha * {_SLOPES}[1]"
_ONE_AT_A_TIME = [  # w and then b; b and then w; each weight in turn, and then b
    f"{_UPDATE_W}\n{_UPDATE_B}",
    f"{_UPDATE_B}\n{_UPDATE_W}",
    f"w = w.astype(float)\nfor j in range(len(w)):\n    w[j] -= alpha * {_SLOPES}[0][j]\n{_UPDATE_B}",
]
_UPDATED_ONE_AT_A_TIME = Mistake(
    "updated_one_at_a_time",
    "One parameter is updated before the partial derivative for another is calculated, so "
    "the partial derivatives belong to different points. Calculate the whole gradient first, "
    "and then update.",
    report="updated one parameter before finding the other's partial derivative",
)
_B_NEVER_UPDATED = Mistake(
    "b_never_updated",
    "b is never updated. It has a partial derivative too, and it needs the same kind of step.",
    report="never updated b",
)
_W_NEVER_UPDATED = Mistake(
    "w_never_updated", "w is never updated. Is its new value the one that you keep?", report="never updated w"
)


# Wrong answers that are no small edit of a reference.


def line_w_then_b(x: Any, y: Vector, w: float, b: float, alpha: float) -> Any:
    parameters = [w, b]
    for j, column in enumerate([x, 1]):  # b is the weight on a column of ones
        error = parameters[0] * x + parameters[1] - y
        parameters[j] = parameters[j] - alpha * np.mean(error * column)
    return parameters[0], parameters[1]


def line_b_then_w(x: Vector, y: Vector, w: float, b: float, alpha: float) -> Any:
    b = b - alpha * np.mean(w * x + b - y)
    w = w - alpha * np.mean((w * x + b - y) * x)
    return w, b


ITEMS: dict[str, Item] = {
    "step": Exercise(
        reference=step,
        cases=TABLES,
        parts=("w", "b"),
        origin=("w", "b"),
        why=(
            "One call to gradient gives all the partial derivatives at the same point. The "
            "subtraction makes a new array, so the old w is not changed."
        ),
        hints=[
            "gradient(X, y, w, b) is imported for you, and returns (dw, db). Call it once.",
            "Apply the rule to the whole array w, and to b. Return both new values.",
        ],
        draw=drawings.steps,
        mistakes=[
            *families.IN_AN_UPDATE,
            *after(
                _GRADIENT_WRITTEN_OUT,
                [
                    *families.in_the_errors_of_a_gradient(families.TABLE),
                    *families.in_the_mean_of_a_gradient(families.TABLE),
                ],
            ),
            _UPDATED_ONE_AT_A_TIME.by(
                *(
                    {f"dw, db = {_SLOPES}": lines, "w - alpha * dw, b - alpha * db": "w, b"}
                    for lines in _ONE_AT_A_TIME
                )
            ),
            _B_NEVER_UPDATED.by((" - alpha * db", "")),
            _W_NEVER_UPDATED.by((" - alpha * dw", "")),
            Mistake(
                "move_returned",
                "That is only the change in the parameters. Return their new values, starting from the "
                "old w and b.",
                edit=[
                    ("w - alpha * dw, b - alpha * db", "-alpha * dw, -alpha * db"),
                    ("w - alpha * dw, b - alpha * db", "alpha * dw, alpha * db"),
                ],
                report="returned the move, not where it leads",
            ),
            Mistake(
                "old_values_returned",
                "Neither parameter has moved. Are the new values the ones that you return?",
                edit=(
                    "return w - alpha * dw, b - alpha * db",
                    "new_w, new_b = w - alpha * dw, b - alpha * db\nreturn w, b",
                ),
                report="returned the old parameters",
            ),
            Mistake(
                "weights_move_as_b_does",
                "The factor x_j is missing from the partial derivatives for the weights, so every weight "
                "changes as b does.",
                edit=("* dw", "* db"),
                report="gave every weight the intercept's partial derivative",
            ),
        ],
        other_answers=[
            step_on_a_copy,
            lambda X, y, w, b, a: [part[1] for part in descend_into_arrays(X, y, w, b, a, 1)[:2]],
        ],
    ),
    "descend": Exercise(
        reference=descend,
        cases=adding(steps=[2, 3, 5, 6, 7]),
        parts=("ws", "bs", "costs"),
        why=(
            "Each step starts where the last one ended. It returns a new array, so the earlier "
            "entries of the list do not change."
        ),
        hints=[
            "Start each list with its value before any step. `step` and `cost` do the arithmetic.",
            "In the loop, replace w and b with what `step` returns, then append to all three lists.",
        ],
        draw=drawings.descent,
        mistakes=[
            _UPDATED_ONE_AT_A_TIME.by(*((f"    {_STEP}", indent(lines, "    ")) for lines in _ONE_AT_A_TIME)),
            _B_NEVER_UPDATED.by(("w, b = step", "w, _ = step")),
            _W_NEVER_UPDATED.by(("w, b = step", "_, b = step")),
            *after(
                (_STEP, f"dw, db = {_SLOPES}\n    w, b = w - alpha * dw, b - alpha * db"),
                families.IN_AN_UPDATE[:2],
            ),
            shared.NEW_VALUES_NOT_KEPT.by(("w, b = step(X, y, w, b, alpha)", "step(X, y, w, b, alpha)")),
            Mistake(
                "start_not_recorded",
                "The start is not recorded. Each list needs steps + 1 entries.",
                edit=[
                    ("[w], [b], [cost(X, y, w, b)]", "[], [], []"),
                    ("[w], [b], [cost(X, y, w, b)]", "[w], [b], []"),
                ],
                report="did not record the start",
            ),
            Mistake(
                "one_step_too_few",
                "The last entry is missing. The loop takes one step too few, or does not record its last.",
                edit=("steps", "steps - 1"),
                report="took one step too few",
            ),
            Mistake(
                "one_step_too_many",
                "The loop takes one step too many. The start is already entry 0, so range(steps) is enough.",
                edit=("steps", "steps + 1"),
                report="took one step too many",
            ),
            Mistake(
                "extra_step_for_the_start",
                "The lists have the right length, but they begin one step late. Record the start "
                "before the loop, and then take `steps` steps.",
                edit={
                    "[w], [b], [cost(X, y, w, b)]": "[], [], []",
                    "steps": "steps + 1",
                },
                report="began the history one step late",
            ),
            Mistake(
                "return_inside_the_loop",
                "Only one step is taken. Is the return inside the loop?",
                edit=("return ws, bs, costs", "    return ws, bs, costs"),
                report="returned from inside the loop",
            ),
            Mistake(
                "final_values_only",
                "Only the final values are returned. Keep a list of each.",
                edit=[
                    ("return ws, bs, costs", "return w, b, costs[-1]"),
                    ("return ws, bs, costs", "return w, b, costs"),
                ],
                report="returned only the final values",
            ),
            Mistake(
                "history_shares_one_array",
                "All the entries of ws are the same array, because -= changes an array and does not make "
                "a new one. Each step needs a new array.",
                edit=[
                    {
                        "ws, bs, costs =": "w = w.astype(float)\nws, bs, costs =",
                        _STEP: _STEP_IN_PLACE,
                    },
                    {"for _": "w = w.astype(float)\nfor _", _STEP: _STEP_IN_PLACE},
                ],
                report="filled the history with one shared array",
            ),
            Mistake(
                "every_step_from_the_start",
                "Every step begins at the start again. Each should begin where the last one ended.",
                edit=("range(steps):\n", "range(steps):\n    w, b = ws[0], bs[0]\n"),
                report="took every step from the start",
            ),
            Mistake(
                "gradient_outside_the_loop",
                "The gradient is calculated only once, before the loop, so every step is the same. The "
                "gradient changes as the parameters move, so calculate it again for each step.",
                edit={
                    "for _ in range(steps):": "dw, db = gradient(X, y, w, b)\nfor _ in range(steps):",
                    "step(X, y, w, b, alpha)": "w - alpha * dw, b - alpha * db",
                },
                report="worked out the gradient once, outside the loop",
            ),
            Mistake(
                "history_lags",
                "The lists are one step behind. Record the values after the update, and not before it.",
                edit=[
                    {
                        "    w, b = step(X, y, w, b, alpha)\n": "",
                        "return ws, bs, costs": "    w, b = step(X, y, w, b, alpha)\nreturn ws, bs, costs",
                    },
                    {
                        "    costs.append(cost(X, y, w, b))\n": "",
                        _STEP: f"costs.append(cost(X, y, w, b))\n    {_STEP}",
                    },
                ],
                report="recorded before the update, not after it",
            ),
            Mistake(
                "starts_at_zero",
                "This starts at zero, not at the w and b that were passed in.",
                edit=("ws, bs, costs =", "w, b = np.zeros(len(w)), 0.0\nws, bs, costs ="),
                report="started at zero, not where they were told to",
            ),
        ],
        other_answers=[descend_into_arrays, descend_by_recursion],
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
        mistakes=[
            Mistake(
                "fall_not_a_share",
                "The fall is compared with the tolerance itself, so the rule depends on the units of J.",
                edit=[
                    (" * previous", ""),
                    ("previous - current < tolerance * previous", "abs(previous - current) < tolerance"),
                    ("tolerance * previous", "0.01"),
                ],
                report="compared the fall itself, not its share of the cost",
            ),
            Mistake(
                "rise_counts_as_progress",
                "With the absolute value, a large rise in the cost is treated as a large fall. A rise "
                "should stop the run.",
                edit=("previous - current", "abs(previous - current)"),
                report="counted a rise in the cost as progress",
            ),
            Mistake(
                "tolerance_written_in",
                "The tolerance is written in as a fixed number. Use the argument `tolerance`: the "
                "check tries several.",
                edit=[("tolerance", "0.01"), ("tolerance", "0.001"), ("tolerance * previous", "0.01")],
                report="wrote in a fixed tolerance",
            ),
            Mistake(
                "answer_reversed",
                "The answer is reversed: True should mean stop.",
                edit=("<", ">="),
                report="swapped stopping and going on",
            ),
            Mistake(
                "subtracted_backwards",
                "The subtraction is the wrong way round, so every fall counts as negative.",
                edit=("previous - current", "current - previous"),
                report="subtracted the wrong way round",
            ),
            Mistake(
                "share_of_current_cost",
                "The fall is measured as a share of the current cost. Use the previous one.",
                edit=("* previous", "* current"),
                report="measured the fall against the current cost, not the previous one",
            ),
            Mistake(
                "only_current_divided",
                "Only the current cost is divided, because / comes before −. Where do the brackets go?",
                edit=(
                    "previous - current < tolerance * previous",
                    "previous - current / previous < tolerance",
                ),
                report="divided only the current cost",
            ),
            Mistake(
                "percentage_for_share",
                "That compares a percentage with a share. The tolerance is a share: 0.01 means 1%.",
                edit=(
                    "previous - current < tolerance * previous",
                    "100 * (previous - current) / previous < tolerance",
                ),
                report="compared a percentage with a share",
            ),
            Mistake(
                "rise_does_not_stop",
                "A rise in the cost lets the run go on. It should stop it.",
                edit=("previous - current", "0 <= previous - current"),
                report="let the run go on when the cost rose",
            ),
            Mistake(
                "stops_at_the_tolerance",
                "It stops when the fall is exactly the tolerance. The rule says less than.",
                edit=("<", "<="),
                report="stopped when the fall equalled the tolerance",
                shown_by=[{"previous": 8.0, "current": 4.0, "tolerance": 0.5}],
            ),
        ],
        other_answers=[lambda p, c, t: (p - c) / p < t, lambda p, c, t: np.float64(c) > p * (1 - t)],
    ),
    "line_step": Exercise(
        reference=line_step,
        cases=LINES,
        parts=("w", "b"),
        origin=("w", "b"),
        why=(
            "The errors were calculated again after w had changed, so the partial derivative for b "
            "came from a different point. Both methods stop moving only where the whole gradient is "
            "zero. That is why the author still got the right line in the end."
        ),
        hints=[
            "One of the two results is right. Which?",
            "Print the errors at each turn of the loop. Should they change?",
        ],
        one_entry_is_a_number=True,
        draw=drawings.line_steps,
        planted=line_w_then_b,
        mistakes=[
            _UPDATED_ONE_AT_A_TIME.by(line_b_then_w),
            *families.IN_AN_UPDATE,
            *after(
                {
                    "np.mean(error * x)": "np.sum(error * x) / len(y)",
                    "np.mean(error)": "np.sum(error) / len(y)",
                },
                families.in_the_mean_of_a_gradient(families.LINE),
            ),
        ],
        other_answers=[
            lambda x, y, w, b, a: np.hstack(step_on_a_copy(x[:, None], y, np.array([w]), b, a)),
            lambda x, y, w, b, a: (w + a * (y - w * x - b) @ x / len(x), b + a * sum(y - w * x - b) / len(x)),
        ],
    ),
}
