"""How large a new row's residual may be, when the residuals' spread is not the same for every row."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..arguments import Rows, Vector
from .significance import critical_value

MOST_STEPS = 50
ROUNDS = 4  # of fitting each part of the spread in turn, with the others held fixed
SMALLEST_SIZE = 1e-3  # of the mean size. Residuals of exactly 0 would otherwise drag the spread to nothing
EXTRA_ROWS = 2  # of average size, that each category is given so that a rare one stays near the average
CLEARLY = 2  # standard errors
EVIDENCE = 2  # a difference in spread is ignored unless its square is over this many times its variance


class _Trend:
    """A spread that is multiplied by exp(c·z), where z is some number that each row has."""

    def __init__(self, values: Vector) -> None:
        self._span = values.min(), values.max()
        self._mean, self._width, self._slope = values.mean(), values.std() or 1.0, 0.0

    def _standardised(self, values: Vector) -> Vector:
        """Beyond the fitted values, nothing is known of the spread, and it is held level."""
        return (np.clip(values, *self._span) - self._mean) / self._width

    def __call__(self, values: Vector) -> Vector:
        return np.exp(self._slope * self._standardised(values))

    def learn(self, values: Vector, sizes: Vector) -> Vector:
        """Find the c for which sizes / exp(c·z) has no trend in z, and return each row's multiplier."""
        z, slope = self._standardised(values), 0.0
        if not np.ptp(z):
            return np.ones(len(z))
        for _ in range(MOST_STEPS):  # Newton's method, on the convex log Σ sizes·exp(−c·z)
            shares = sizes * np.exp(-slope * z)
            shares /= shares.sum()
            trend = shares @ z
            step = float(np.clip(trend / (shares @ (z - trend) ** 2), -0.5, 0.5))
            slope += step
            if abs(step) < 1e-10:
                break
        self._slope = float(_shrunk(slope, np.var(shares * len(z)) / len(z)))
        return self(values)


class _Levels:
    """A spread that has its own multiplier for each category."""

    def __init__(self, count: int) -> None:
        self._multipliers = np.ones(count)

    def __call__(self, codes: Rows) -> Vector:
        return self._multipliers[codes]

    def learn(self, codes: Rows, sizes: Vector) -> Vector:
        """Find each category's mean size, and return each row's multiplier, judged without that row."""
        sizes, codes = sizes / sizes.mean(), codes.astype(np.intp)
        sums, counts = (np.bincount(codes, each, len(self._multipliers)) for each in (sizes, None))
        scatter = np.var(sizes / (sums / np.maximum(counts, 1))[codes])

        def multipliers(sums: Any, counts: Any) -> Vector:
            rows = counts + EXTRA_ROWS
            variance = scatter * np.maximum(1 / rows - 1 / (len(sizes) + EXTRA_ROWS), 0)
            estimate = np.log((sums + EXTRA_ROWS) / rows)
            # An interval that is too narrow does more harm, so a clearly noisier category is not shrunk.
            noisier = estimate > CLEARLY * np.sqrt(variance)
            return np.where(noisier, sums / np.maximum(counts, 1), np.exp(_shrunk(estimate, variance)))

        self._multipliers = multipliers(sums, counts)
        return multipliers(sums[codes] - sizes, counts[codes] - 1)


def _shrunk(estimate: Any, variance: Any) -> Any:
    """Move an estimate towards 0, and all the way if it is small beside its standard error."""
    return estimate * np.maximum(0, 1 - EVIDENCE * variance / np.maximum(estimate**2, np.finfo(float).eps))


class Spread:
    """The size of the residuals as a product of multipliers, and what is left of each once divided by that.

    There is a multiplier for each of the `numbers`, such as the predictions, and for each of the
    `categories`, which are codes from 0.
    """

    def __init__(self, residuals: Vector, numbers: Sequence[Vector], categories: Sequence[Rows]) -> None:
        known = np.isfinite(residuals)
        sizes, columns = np.abs(residuals[known]), [each[known] for each in (*numbers, *categories)]
        self._parts: list[Any] = [_Trend(each) for each in columns[: len(numbers)]]
        self._parts += [_Levels(int(each.max()) + 1) for each in categories]
        multipliers, total = [np.ones(1)] * len(columns), np.ones(len(sizes))
        floored = sizes + SMALLEST_SIZE * sizes.mean()
        for _ in range(0 if not sizes.any() else 1 if len(columns) == 1 else ROUNDS):
            for k in reversed(range(len(columns))):  # the categories first: a trend could imitate them
                total /= multipliers[k]
                multipliers[k] = self._parts[k].learn(columns[k], floored / total)
                total *= multipliers[k]
        self._ratios = np.sort(sizes / total)

    def half_widths(
        self, numbers: Sequence[Vector], categories: Sequence[Rows], level: float, degrees: int
    ) -> Vector:
        """Return the size that this share of new residuals stays under."""
        m = len(self._ratios)
        # A new residual is equally likely to fall in any of the m + 1 gaps that the old ones leave.
        ratio = float(np.interp(level * (m + 1), np.arange(m + 1), np.append(0, self._ratios)))
        if level > m / (m + 1):  # past the largest residual seen, Student's t supplies the tail
            t, t_of_largest = (float(critical_value(degrees, share)) for share in (level, m / (m + 1)))
            ratio = t * max(ratio / t_of_largest, float(np.sqrt(np.mean(self._ratios**2))))
        columns = (*numbers, *categories)
        return ratio * np.prod([part(each) for part, each in zip(self._parts, columns, strict=True)], axis=0)
