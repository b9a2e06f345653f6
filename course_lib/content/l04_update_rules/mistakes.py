"""The known mistakes in lesson 04."""

# A bug hunt's body is its cell's, which has no annotations to say what a mixed list holds.
# mypy: disable-error-code="operator"

from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.mistakes import like, with_slips
from course_lib.content.common import mistakes as slips
from course_lib.content.common.mistakes import errors
from course_lib.regression import (
    cost,
    gradient,
    step,
)

# step


def step_from_errors(X: Matrix, y: Vector, w: Vector, b: float, alpha: float) -> Any:
    """Return the new (w, b). It is right, until a slip takes the place of `errors`."""
    error = errors(X, y, w, b)
    dw, db = X.T @ error / len(y), error.mean()
    return w - alpha * dw, b - alpha * db


def updated_one_at_a_time(X: Matrix, y: Vector, w: Vector, b: float, alpha: float) -> Any:
    """One parameter is updated before another's slope is worked out, so the slopes belong to different
    points. Get the whole gradient first, then move.
    """
    w = w - alpha * gradient(X, y, w, b)[0]
    b = b - alpha * gradient(X, y, w, b)[1]
    return w, b


@like(updated_one_at_a_time)
def b_then_w(X: Matrix, y: Vector, w: Vector, b: float, alpha: float) -> Any:
    b = b - alpha * gradient(X, y, w, b)[1]
    w = w - alpha * gradient(X, y, w, b)[0]
    return w, b


@like(updated_one_at_a_time)
def weight_by_weight(X: Matrix, y: Vector, w: Vector, b: float, alpha: float) -> Any:
    w = w.astype(float)
    for j in range(len(w)):
        w[j] -= alpha * gradient(X, y, w, b)[0][j]
    return w, b - alpha * gradient(X, y, w, b)[1]


def b_never_updated(X: Matrix, y: Vector, w: Vector, b: float, alpha: float) -> Any:
    """b is never updated. It has a slope too, and needs the same kind of step."""
    dw, db = gradient(X, y, w, b)
    return w - alpha * dw, b


def w_never_updated(X: Matrix, y: Vector, w: Vector, b: float, alpha: float) -> Any:
    """w is never updated. Is its new value the one that you keep?"""
    dw, db = gradient(X, y, w, b)
    return w, b - alpha * db


def move_returned(X: Matrix, y: Vector, w: Vector, b: float, alpha: float) -> Any:
    """That is the move, not the place that it leads to. Start from the old w and b."""
    dw, db = gradient(X, y, w, b)
    return -alpha * dw, -alpha * db


@like(move_returned)
def unsigned_move_returned(X: Matrix, y: Vector, w: Vector, b: float, alpha: float) -> Any:
    dw, db = gradient(X, y, w, b)
    return alpha * dw, alpha * db


def old_values_returned(X: Matrix, y: Vector, w: Vector, b: float, alpha: float) -> Any:
    """Neither parameter has moved. Are the new values the ones that you return?"""
    dw, db = gradient(X, y, w, b)
    new_w, new_b = w - alpha * dw, b - alpha * db
    return w, b


def weights_move_as_b_does(X: Matrix, y: Vector, w: Vector, b: float, alpha: float) -> Any:
    """The factor x_j is missing from the weights' slopes, so they all move as b does."""
    dw, db = gradient(X, y, w, b)
    return w - alpha * db, b - alpha * db


@like(slips.UPHILL)
def gradient_added(X: Matrix, y: Vector, w: Vector, b: float, alpha: float) -> Any:
    dw, db = gradient(X, y, w, b)
    return w + alpha * dw, b + alpha * db


@like(slips.NO_RATE)
def whole_gradient_subtracted(X: Matrix, y: Vector, w: Vector, b: float, alpha: float) -> Any:
    dw, db = gradient(X, y, w, b)
    return w - dw, b - db


STEP = [
    *with_slips(step_from_errors, "errors", slips.IN_A_GRADIENT),
    updated_one_at_a_time,
    b_then_w,
    weight_by_weight,
    b_never_updated,
    w_never_updated,
    move_returned,
    unsigned_move_returned,
    old_values_returned,
    weights_move_as_b_does,
    gradient_added,
    whole_gradient_subtracted,
]


# descend


update = step


def descend_by_steps(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    """Return (ws, bs, costs). It is right, until a wrong step takes the place of `update`."""
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    for _ in range(steps):
        w, b = update(X, y, w, b, alpha)
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return ws, bs, costs


def new_values_not_kept(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    """Nothing moves. `step` returns the new values: are you keeping them?"""
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    for _ in range(steps):
        step(X, y, w, b, alpha)
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return ws, bs, costs


def start_not_recorded(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    """The start is not recorded. Each list needs steps + 1 entries."""
    ws, bs, costs = [], [], []
    for _ in range(steps):
        w, b = step(X, y, w, b, alpha)
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return ws, bs, costs


@like(start_not_recorded)
def first_cost_not_recorded(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    ws, bs, costs = [w], [b], []
    for _ in range(steps):
        w, b = step(X, y, w, b, alpha)
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return ws, bs, costs


def one_step_too_few(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    """The last entry is missing. The loop takes one step too few, or does not record its last."""
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    for _ in range(steps - 1):
        w, b = step(X, y, w, b, alpha)
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return ws, bs, costs


def one_step_too_many(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    """The loop takes one step too many. The start is already entry 0, so range(steps) is enough."""
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    for _ in range(steps + 1):
        w, b = step(X, y, w, b, alpha)
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return ws, bs, costs


def extra_step_for_the_start(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    """The lists have the right length, but they begin one step late. Record the start before the loop, and
    then take `steps` steps.
    """
    ws, bs, costs = [], [], []
    for _ in range(steps + 1):
        w, b = step(X, y, w, b, alpha)
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return ws, bs, costs


def return_inside_the_loop(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    """Only one step is taken. Is the return inside the loop?"""
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    for _ in range(steps):
        w, b = step(X, y, w, b, alpha)
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
        return ws, bs, costs


def final_values_only(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    """Only the final values are returned. Keep a list of each."""
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    for _ in range(steps):
        w, b = step(X, y, w, b, alpha)
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return w, b, costs[-1]


@like(final_values_only)
def final_weights_only(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    for _ in range(steps):
        w, b = step(X, y, w, b, alpha)
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return w, b, costs


def history_shares_one_array(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    """The entries of ws are all one array, which -= keeps rewriting. Each step needs a new array."""
    w = w.astype(float)
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w -= alpha * dw
        b -= alpha * db
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return ws, bs, costs


@like(history_shares_one_array)
def later_entries_share_one_array(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    w = w.astype(float)
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w -= alpha * dw
        b -= alpha * db
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return ws, bs, costs


def every_step_from_the_start(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    """Every step begins at the start again. Each should begin where the last one ended."""
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    for _ in range(steps):
        w, b = step(X, y, ws[0], bs[0], alpha)
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return ws, bs, costs


def gradient_outside_the_loop(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    """The gradient is worked out once, before the loop, so every step is the same. The slopes change as you
    move: get them afresh in each turn.
    """
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    dw, db = gradient(X, y, w, b)
    for _ in range(steps):
        w, b = w - alpha * dw, b - alpha * db
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return ws, bs, costs


def history_lags(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    """The history lags a step behind. Record after the update, not before it."""
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    for _ in range(steps):
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
        w, b = step(X, y, w, b, alpha)
    return ws, bs, costs


@like(history_lags)
def costs_lag(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    for _ in range(steps):
        costs.append(cost(X, y, w, b))
        w, b = step(X, y, w, b, alpha)
        ws.append(w)
        bs.append(b)
    return ws, bs, costs


def starts_at_zero(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, steps: int) -> Any:
    """This starts at zero, not at the w and b that were passed in."""
    w, b = np.zeros(len(w)), 0.0
    ws, bs, costs = [w], [b], [cost(X, y, w, b)]
    for _ in range(steps):
        w, b = step(X, y, w, b, alpha)
        ws.append(w)
        bs.append(b)
        costs.append(cost(X, y, w, b))
    return ws, bs, costs


WRONG_UPDATES = [
    updated_one_at_a_time,
    b_then_w,
    weight_by_weight,
    b_never_updated,
    w_never_updated,
    gradient_added,
    whole_gradient_subtracted,
]
DESCEND = [
    *with_slips(descend_by_steps, "update", WRONG_UPDATES),
    new_values_not_kept,
    start_not_recorded,
    first_cost_not_recorded,
    one_step_too_few,
    one_step_too_many,
    extra_step_for_the_start,
    return_inside_the_loop,
    final_values_only,
    final_weights_only,
    history_shares_one_array,
    later_entries_share_one_array,
    every_step_from_the_start,
    gradient_outside_the_loop,
    history_lags,
    costs_lag,
    starts_at_zero,
]


# should_stop


def fall_not_a_share(previous: float, current: float, tolerance: float) -> Any:
    """The fall is compared with the tolerance itself, so the rule depends on the units of J."""
    return previous - current < tolerance


@like(fall_not_a_share)
def size_of_fall_not_a_share(previous: float, current: float, tolerance: float) -> Any:
    return abs(previous - current) < tolerance


def rise_counts_as_progress(previous: float, current: float, tolerance: float) -> Any:
    """The absolute value makes a large rise look like progress. A rise should stop the run."""
    return abs(previous - current) < tolerance * previous


def tolerance_written_in(previous: float, current: float, tolerance: float) -> Any:
    """The tolerance is written in as a fixed number. Use the argument `tolerance`: the check tries
    several.
    """
    return previous - current < 0.01 * previous


@like(tolerance_written_in)
def a_thousandth_written_in(previous: float, current: float, tolerance: float) -> Any:
    return previous - current < 0.001 * previous


@like(tolerance_written_in, fall_not_a_share)
def written_in_and_not_a_share(previous: float, current: float, tolerance: float) -> Any:
    return previous - current < 0.01


def answer_reversed(previous: float, current: float, tolerance: float) -> Any:
    """The answer is reversed: True should mean stop."""
    return previous - current >= tolerance * previous


def subtracted_backwards(previous: float, current: float, tolerance: float) -> Any:
    """The subtraction is the wrong way round, so every fall counts as negative."""
    return current - previous < tolerance * previous


def share_of_current_cost(previous: float, current: float, tolerance: float) -> Any:
    """The fall is measured as a share of the current cost. Use the previous one."""
    return previous - current < tolerance * current


def only_current_divided(previous: float, current: float, tolerance: float) -> Any:
    """Only the current cost is divided, because / comes before −. Where do the brackets go?"""
    return previous - current / previous < tolerance


def percentage_for_share(previous: float, current: float, tolerance: float) -> Any:
    """That compares a percentage with a share. The tolerance is a share: 0.01 means 1%."""
    return 100 * (previous - current) / previous < tolerance


def rise_does_not_stop(previous: float, current: float, tolerance: float) -> Any:
    """A rise in the cost lets the run go on. It should stop it."""
    return 0 <= previous - current < tolerance * previous


SHOULD_STOP = [
    fall_not_a_share,
    size_of_fall_not_a_share,
    rise_counts_as_progress,
    tolerance_written_in,
    a_thousandth_written_in,
    written_in_and_not_a_share,
    answer_reversed,
    subtracted_backwards,
    share_of_current_cost,
    only_current_divided,
    percentage_for_share,
    rise_does_not_stop,
]


# line_step


@like(updated_one_at_a_time)
def line_w_then_b(x: Vector, y: Vector, w: float, b: float, alpha: float) -> Any:
    parameters = [w, b]
    for j, column in enumerate([x, 1]):  # b is the weight on a column of ones
        error = parameters[0] * x + parameters[1] - y
        parameters[j] = parameters[j] - alpha * np.mean(error * column)
    return parameters[0], parameters[1]


@like(updated_one_at_a_time)
def line_b_then_w(x: Vector, y: Vector, w: float, b: float, alpha: float) -> Any:
    b = b - alpha * np.mean(w * x + b - y)
    w = w - alpha * np.mean((w * x + b - y) * x)
    return w, b


LINE_STEP = [line_b_then_w]
