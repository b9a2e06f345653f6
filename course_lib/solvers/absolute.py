"""The line with the least sum of absolute residuals. It has no formula, so bisection finds its slope."""

import numpy as np

from ..arguments import guarded
from ..arguments.guards import varying_columns
from ..arguments.kinds import Feature, PerRow

HALVINGS = 60  # more than a float has bits


@guarded(varying_columns)
def fit_absolute_line(x: Feature, y: PerRow) -> tuple[float, float]:
    """Return the slope and intercept (w, b) that minimise Σ|e|. If several lines tie, return one of them.

    For any slope, the best intercept leaves half of the points on each side. A steeper line then does better
    if the points above it lie further to the right, in total, than those below.
    """
    dx, dy, half = x - np.median(x), y - np.median(y), len(x) // 2
    sides = np.repeat([-1.0, 0.0, 1.0], [half, len(x) % 2, half])  # of the points, from lowest to highest
    high = 2 * np.abs(dy).sum() / np.abs(dx).sum()  # any steeper line does worse than a level one
    low = -high
    for _ in range(HALVINGS):
        w = (low + high) / 2
        low, high = (w, high) if sides.dot(dx[(dy - w * dx).argsort()]) > 0 else (low, w)
    return w, float(np.median(y - w * x))
