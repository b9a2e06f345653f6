"""How large a new row's error may be, where the errors' spread follows the prediction."""

import numpy as np

from ..arguments import Vector

MOST_STEPS = 50
SMALLEST_SIZE = 1e-3  # of the mean size. Errors of exactly 0 would otherwise drag the spread to nothing


class Spread:
    """The size of the errors as exp(a + c·ŷ), and what is left of each error once divided by that."""

    def __init__(self, predictions: Vector, errors: Vector) -> None:
        known = np.isfinite(errors)
        predictions, sizes = predictions[known], np.abs(errors[known])
        self._span = predictions.min(), predictions.max()
        self._mean, self._width = predictions.mean(), predictions.std() or 1.0
        z = self._standardised(predictions)
        self._slope = _slope(z, sizes + SMALLEST_SIZE * sizes.mean()) if sizes.any() and z.any() else 0.0
        self._ratios = np.sort(sizes / np.exp(self._slope * z))

    def _standardised(self, predictions: Vector) -> Vector:
        """Beyond the fitted predictions, nothing is known of the spread, and it is held level."""
        return (np.clip(predictions, *self._span) - self._mean) / self._width

    def reach(self, predictions: Vector, level: float, degrees: int) -> Vector:
        """Return the size that this share of new errors stays under."""
        from scipy.special import stdtrit

        m = len(self._ratios)
        # A new error is equally likely to fall in any of the m + 1 gaps that the old ones leave.
        ratio = float(np.interp(level * (m + 1), np.arange(m + 1), np.append(0, self._ratios)))
        if level > m / (m + 1):  # past the largest error seen, Student's t lends its tail
            t, t_of_largest = (float(stdtrit(degrees, (1 + share) / 2)) for share in (level, m / (m + 1)))
            ratio = t * max(ratio / t_of_largest, float(np.sqrt(np.mean(self._ratios**2))))
        return ratio * np.exp(self._slope * self._standardised(predictions))


def _slope(z: Vector, sizes: Vector) -> float:
    """Return the c for which sizes / exp(c·z) has no trend in z, shrunk towards 0 where it is uncertain."""
    slope = 0.0
    for _ in range(MOST_STEPS):  # Newton's method, on the convex log Σ sizes·exp(−c·z)
        shares = sizes * np.exp(-slope * z)
        shares /= shares.sum()
        trend = shares @ z
        step = float(np.clip(trend / (shares @ (z - trend) ** 2), -0.5, 0.5))
        slope += step
        if abs(step) < 1e-10:
            break
    variance = np.var(shares * len(z)) / len(z)
    return float(slope * max(0, 1 - 2 * variance / slope**2)) if slope else 0.0
