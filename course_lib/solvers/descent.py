"""The gradient descent loop of lesson 04, which also calculates the minimum so that it knows when to stop."""

import numpy as np

from ..arguments import guarded
from ..arguments.guards import few_enough_rows_or_columns
from ..arguments.kinds import Count, Features, LearningRate, PerRow
from .run import History, Run
from .valley import Valley


@guarded(few_enough_rows_or_columns)
@np.errstate(over="ignore", invalid="ignore")
def gradient_descent(X: Features, y: PerRow, alpha: LearningRate, *, max_steps: Count = 100_000) -> Run:
    """Descend from w = 0, b = 0, and return a `Run` that says how the descent ended.

    The steps are those of `step`, taken on a summary of the data. The summary also knows the least possible
    cost, so "converged" does not mean that progress was slow. It means that the predictions differ from the
    best ones by under a millionth of the best RMSE, or by no more than rounding. The cost is then within
    0.01% of its minimum.

    The run's `status` is "converged", "diverged", or "unfinished" if `max_steps` ran out. A run that diverges
    is stopped once its cost is a million times as far above the minimum as it was at the start.

    `w` and `b` are where the run ended. After `steps[k]` steps, θ was `path[k]` and J was `costs[k]`. A very
    long history is thinned evenly, so plot the costs against `steps`. `best_cost` is the minimum, `max_rate`
    is the limit on α, and `unique` is False if dependent columns let other weights fit equally well.

    A long run reports its progress every two seconds, and can be interrupted.
    """
    valley = Valley(X, y)
    theta = valley.start
    height = valley.height(theta)  # how far J is above its minimum
    history = History(theta, valley.best_cost + height, max_steps)

    for _ in range(max_steps):
        if valley.should_stop(height):
            break
        theta = theta - alpha * valley.gradient(theta)
        height = valley.height(theta)
        history.append(theta, valley.best_cost + height)

    return valley.verdict(alpha, theta, history)
