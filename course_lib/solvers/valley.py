"""The cost as a function of θ: its gradient, its minimum, and whether a run has reached that minimum."""

import numpy as np

from ..arguments import Matrix, Vector
from ..arguments.rounding import is_rounding
from .run import History, Run, Status
from .summary import summarize

BLOW_UP = 1e6  # a run stops once it is this many times as high as it started
FAR_FROM_ZERO = 1e4  # in standard deviations of y
CLOSE = 1e-6  # of the best RMSE: how near the predictions must come to the best ones
CLOSE_TO_EXACT = 1e-10  # of y's spread: the same for a nearly exact fit, where steps stall in rounding first
NEVER_FURTHER = 1e-2  # of the best RMSE, however nearly exact the fit


class Valley:
    """J(θ) = J* + ½‖Mθ − t‖², for a small M and t that hold even when the features are dependent."""

    def __init__(self, X: Matrix, y: Vector) -> None:
        # Where y is far from zero, b's last small steps would vanish in its rounding. So b is counted from
        # y's mean while the run lasts, which changes no step.
        self._level = float(y.mean()) if abs(y.mean()) > FAR_FROM_ZERO * y.std() else 0.0
        summary = summarize(X, y - self._level)
        self._M, target = summary.square_system()
        unreachable = summary.dependence.unreachable
        left_over = unreachable @ target[1:]
        self._target = target - np.append(0, left_over @ unreachable)

        self.start = np.append(-self._level, np.zeros(X.shape[1]))
        self.best_cost = float(summary.R[-1, -1] ** 2 / summary.m + left_over @ left_over) / 2
        self._max_rate, self._unique = float(2 / summary.curvatures()[0]), not len(unreachable)
        self._floor = _close_enough(np.sqrt(2 * self.best_cost), y) ** 2 / 2
        self._ceiling = BLOW_UP * self.height(self.start)

    def gradient(self, theta: Vector) -> Vector:
        """Return the slope of J."""
        return (self._M @ theta - self._target) @ self._M

    def height(self, theta: Vector) -> float:
        """Return J − J*, without the rounding that the subtraction would bring."""
        gap = self._M @ theta - self._target
        return float(gap @ gap) / 2

    def should_stop(self, height: float) -> bool:
        """Say whether a run has arrived, or blown up."""
        return not self._floor < height <= self._ceiling

    def verdict(self, alpha: float, theta: Vector, history: History) -> Run:
        """Return the run that ended at θ."""
        status: Status = "unfinished"
        falling = self.height(theta - alpha * self.gradient(theta)) <= self.height(theta) < np.inf
        if self.height(theta) <= self._floor:
            status = "converged"
        elif alpha > self._max_rate and not falling:
            status = "diverged"
        steps, path, costs = history.close()
        path[:, 0] += self._level
        kept = np.isfinite(costs)  # the last step of a blow-up may overflow
        return Run(
            status, alpha, steps[kept], path[kept], costs[kept], self.best_cost, self._max_rate, self._unique
        )


def _close_enough(best_rmse: float, y: Vector) -> float:
    """Return the RMS distance from the best predictions at which a run has converged."""
    size = np.abs(y).max()
    if is_rounding(best_rmse, size):
        return float(max(CLOSE_TO_EXACT * y.std(), np.spacing(size)))
    return float(np.clip(CLOSE_TO_EXACT * y.std(), CLOSE * best_rmse, NEVER_FURTHER * best_rmse))
