"""The gradient descent loop of lesson 04, on a valley that knows where its floor is."""

import numpy as np

from ..arguments import guarded
from ..arguments.guards import few_enough_rows_or_columns
from ..arguments.kinds import Count, Features, LearningRate, PerRow
from .run import History, Run
from .valley import Valley


@guarded(few_enough_rows_or_columns)
@np.errstate(over="ignore", invalid="ignore")
def gradient_descent(X: Features, y: PerRow, alpha: LearningRate, *, max_steps: Count = 100_000) -> Run:
    """Descend from w = 0, b = 0, and say truthfully how it ended.

    The steps are those of `step`, taken on a summary of the data. The summary also knows the least possible
    cost, so "converged" does not mean that progress was slow. It means that the predictions differ from the
    best ones by under a millionth of the best RMSE, or by no more than rounding.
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
