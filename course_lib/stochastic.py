"""The formulas of lesson 09: cheaper steps, and better ones."""

from .arguments import Vector, validated
from .arguments.kinds import Coefficients, Count, Features, LearningRate, NonNegative, PerRow, Share
from .regression import step


@validated
def minibatch_epoch(
    X: Features, y: PerRow, w: Coefficients, b: float, alpha: LearningRate, batch_size: Count
) -> tuple[Vector, float]:
    """Return (w, b) after one pass through the rows in order, with one step per batch."""
    for start in range(0, len(y), batch_size):
        rows = slice(start, start + batch_size)
        w, b = step(X[rows], y[rows], w, b, alpha)
    return w, b


@validated
def decayed_rate(alpha: LearningRate, decay: NonNegative, epoch: NonNegative) -> float:
    """Return the learning rate for an epoch, counted from 0."""
    return alpha / (1 + decay * epoch)


@validated
def momentum_step(
    theta: Coefficients, velocity: Coefficients, slope: Coefficients, alpha: LearningRate, beta: Share
) -> tuple[Vector, Vector]:
    """Return the new (θ, v) after one step with momentum. `slope` is the gradient at θ."""
    velocity = beta * velocity + slope
    return theta - alpha * velocity, velocity
