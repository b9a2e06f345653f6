"""The known mistakes in lesson 09."""

from typing import Any

from course_lib.arguments import Matrix, Rows, Vector
from course_lib.checker.mistakes import like
from course_lib.content.common import mistakes as slips
from course_lib.regression import (
    gradient,
    step,
)

# minibatch_epoch


def short_batch_dropped(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    """The last, shorter batch is left out. Every row should be used."""
    for start in range(0, len(y) - batch_size + 1, batch_size):
        rows = slice(start, start + batch_size)
        w, b = step(X[rows], y[rows], w, b, alpha)
    return w, b


def first_batch_only(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    """Only the first batch is used. Is the return inside the loop?"""
    for start in range(0, len(y), batch_size):
        rows = slice(start, start + batch_size)
        w, b = step(X[rows], y[rows], w, b, alpha)
        return w, b


def first_batch_every_time(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    """Every step uses the first batch. The slice has to move on, to begin at `start`."""
    for _ in range(0, len(y), batch_size):
        rows = slice(0, batch_size)
        w, b = step(X[rows], y[rows], w, b, alpha)
    return w, b


@like(first_batch_every_time, short_batch_dropped)
def first_batch_for_each_full_batch(
    X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int
) -> Any:
    for _ in range(len(y) // batch_size):
        rows = slice(0, batch_size)
        w, b = step(X[rows], y[rows], w, b, alpha)
    return w, b


def last_batch_only(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    """Only the last batch has any effect. Does each step start from the result of the one before?"""
    for start in range(0, len(y), batch_size):
        rows = slice(start, start + batch_size)
        new_w, new_b = step(X[rows], y[rows], w, b, alpha)
    return new_w, new_b


def whole_table_every_step(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    """Every step uses the whole table. Pass only the batch's rows."""
    for _ in range(0, len(y), batch_size):
        w, b = step(X, y, w, b, alpha)
    return w, b


@like(whole_table_every_step)
def one_step_on_whole_table(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    return step(X, y, w, b, alpha)


def batches_overlap(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    """The batches overlap. Each should start where the last one ended."""
    for start in range(len(y)):
        rows = slice(start, start + batch_size)
        w, b = step(X[rows], y[rows], w, b, alpha)
    return w, b


def batch_divided_by_m(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    """A batch's gradient is divided by m. It is a mean over the rows of that batch."""
    for start in range(0, len(y), batch_size):
        rows = slice(start, start + batch_size)
        w, b = step(X[rows], y[rows], w, b, alpha * len(y[rows]) / len(y))
    return w, b


def short_batch_divided_by_full_size(
    X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int
) -> Any:
    """The last batch is shorter, but is divided by batch_size all the same."""
    for start in range(0, len(y), batch_size):
        rows = slice(start, start + batch_size)
        w, b = step(X[rows], y[rows], w, b, alpha * len(y[rows]) / batch_size)
    return w, b


def batch_summed(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    """A batch's gradient is summed. It should be averaged over that batch's rows."""
    for start in range(0, len(y), batch_size):
        rows = slice(start, start + batch_size)
        w, b = step(X[rows], y[rows], w, b, alpha * len(y[rows]))
    return w, b


def only_dw_summed(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    """dw is summed over the batch, while db is averaged. Both are means over that batch's rows."""
    for start in range(0, len(y), batch_size):
        rows = slice(start, start + batch_size)
        error = X[rows] @ w + b - y[rows]
        w, b = w - alpha * X[rows].T @ error, b - alpha * error.mean()
    return w, b


def only_db_summed(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    """db is summed over the batch, while dw is averaged. Both are means over that batch's rows."""
    for start in range(0, len(y), batch_size):
        rows = slice(start, start + batch_size)
        error = X[rows] @ w + b - y[rows]
        w, b = w - alpha * X[rows].T @ error / len(error), b - alpha * error.sum()
    return w, b


def averaged_twice(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    """A batch's gradient is averaged twice. `gradient` and `step` have already divided by the
    batch's rows.
    """
    for start in range(0, len(y), batch_size):
        rows = slice(start, start + batch_size)
        w, b = step(X[rows], y[rows], w, b, alpha / len(y[rows]))
    return w, b


@like(averaged_twice)
def divided_again_by_batch_size(
    X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int
) -> Any:
    for start in range(0, len(y), batch_size):
        rows = slice(start, start + batch_size)
        w, b = step(X[rows], y[rows], w, b, alpha / batch_size)
    return w, b


@like(averaged_twice)
def divided_again_by_m(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    for start in range(0, len(y), batch_size):
        rows = slice(start, start + batch_size)
        w, b = step(X[rows], y[rows], w, b, alpha / len(y))
    return w, b


def batch_steps_not_kept(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    """Nothing moves. `step` returns the new values: are you keeping them?"""
    for start in range(0, len(y), batch_size):
        rows = slice(start, start + batch_size)
        step(X[rows], y[rows], w, b, alpha)
    return w, b


@like(slips.UPHILL)
def batch_steps_uphill(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, batch_size: int) -> Any:
    for start in range(0, len(y), batch_size):
        rows = slice(start, start + batch_size)
        dw, db = gradient(X[rows], y[rows], w, b)
        w, b = w + alpha * dw, b + alpha * db
    return w, b


MINIBATCH_EPOCH = [
    short_batch_dropped,
    first_batch_only,
    first_batch_every_time,
    first_batch_for_each_full_batch,
    last_batch_only,
    whole_table_every_step,
    one_step_on_whole_table,
    batches_overlap,
    batch_divided_by_m,
    short_batch_divided_by_full_size,
    batch_summed,
    only_dw_summed,
    only_db_summed,
    averaged_twice,
    divided_again_by_batch_size,
    divided_again_by_m,
    batch_steps_not_kept,
    batch_steps_uphill,
]


# decayed_rate


def only_one_divides(alpha: float, decay: float, epoch: float) -> Any:
    """Only the 1 divides, so the rate grows. Where do the brackets go?"""
    return alpha / 1 + decay * epoch


def epochs_counted_from_one(alpha: float, decay: float, epoch: float) -> Any:
    """The epochs count from 0, and the first gets the full rate."""
    return alpha / (1 + decay * (epoch + 1))


def fixed_factor_each_epoch(alpha: float, decay: float, epoch: float) -> Any:
    """That changes by a fixed factor each epoch. The divisor should grow by adding."""
    return alpha * decay**epoch


@like(fixed_factor_each_epoch)
def fixed_divisor_each_epoch(alpha: float, decay: float, epoch: float) -> Any:
    return alpha / (1 + decay) ** epoch


def rate_grows(alpha: float, decay: float, epoch: float) -> Any:
    """The rate grows. It should be divided."""
    return alpha * (1 + decay * epoch)


DECAYED_RATE = [
    only_one_divides,
    epochs_counted_from_one,
    fixed_factor_each_epoch,
    fixed_divisor_each_epoch,
    rate_grows,
]


# momentum_step


def moved_by_old_velocity(theta: Vector, velocity: Vector, slope: Vector, alpha: float, beta: float) -> Any:
    """θ moves by the old velocity. Update the velocity first."""
    theta = theta - alpha * velocity
    return theta, beta * velocity + slope


def moved_by_slope(theta: Vector, velocity: Vector, slope: Vector, alpha: float, beta: float) -> Any:
    """θ moves by the slope alone, so the velocity has no effect."""
    velocity = beta * velocity + slope
    return theta - alpha * slope, velocity


def velocity_added(theta: Vector, velocity: Vector, slope: Vector, alpha: float, beta: float) -> Any:
    """That is a step uphill. The velocity adds up gradients, which point the way J rises."""
    velocity = beta * velocity + slope
    return theta + alpha * velocity, velocity


def no_learning_rate(theta: Vector, velocity: Vector, slope: Vector, alpha: float, beta: float) -> Any:
    """The learning rate is missing."""
    velocity = beta * velocity + slope
    return theta - velocity, velocity


def slope_scaled(theta: Vector, velocity: Vector, slope: Vector, alpha: float, beta: float) -> Any:
    """Some books scale the slope by 1 − β. Here it is added whole."""
    velocity = beta * velocity + (1 - beta) * slope
    return theta - alpha * velocity, velocity


def rate_inside_velocity(theta: Vector, velocity: Vector, slope: Vector, alpha: float, beta: float) -> Any:
    """Some books fold α into the velocity. Here the velocity adds up plain gradients."""
    velocity = beta * velocity - alpha * slope
    return theta + velocity, velocity


@like(rate_inside_velocity)
def rate_inside_and_subtracted(
    theta: Vector, velocity: Vector, slope: Vector, alpha: float, beta: float
) -> Any:
    velocity = beta * velocity + alpha * slope
    return theta - velocity, velocity


def beta_misplaced(theta: Vector, velocity: Vector, slope: Vector, alpha: float, beta: float) -> Any:
    """β multiplies the wrong thing, or nothing. It is the share of the old velocity that is kept."""
    velocity = velocity + beta * slope
    return theta - alpha * velocity, velocity


@like(beta_misplaced)
def beta_left_out(theta: Vector, velocity: Vector, slope: Vector, alpha: float, beta: float) -> Any:
    velocity = velocity + slope
    return theta - alpha * velocity, velocity


def old_velocity_returned(theta: Vector, velocity: Vector, slope: Vector, alpha: float, beta: float) -> Any:
    """The old velocity is returned, so it never builds up."""
    return theta - alpha * (beta * velocity + slope), velocity


MOMENTUM_STEP = [
    moved_by_old_velocity,
    moved_by_slope,
    velocity_added,
    no_learning_rate,
    slope_scaled,
    rate_inside_velocity,
    rate_inside_and_subtracted,
    beta_misplaced,
    beta_left_out,
    old_velocity_returned,
]


# shuffled_epoch


def only_features_shuffled(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, order: Rows) -> Any:
    """Only X is shuffled, so each house gets another house's price."""
    X = X[order]
    for i in range(len(y)):
        w, b = step(X[i : i + 1], y[i : i + 1], w, b, alpha)
    return w, b


def nothing_shuffled(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, order: Rows) -> Any:
    """Now nothing is shuffled. The rows should be visited in the given order."""
    for i in range(len(y)):
        w, b = step(X[i : i + 1], y[i : i + 1], w, b, alpha)
    return w, b


def only_targets_shuffled(X: Matrix, y: Vector, w: Vector, b: float, alpha: float, order: Rows) -> Any:
    """Now only y is shuffled. The houses and their prices must move together."""
    y = y[order]
    for i in range(len(y)):
        w, b = step(X[i : i + 1], y[i : i + 1], w, b, alpha)
    return w, b


SHUFFLED_EPOCH = [nothing_shuffled, only_targets_shuffled]
