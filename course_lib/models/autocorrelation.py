"""The covariance of a fit to rows in time, whose error terms may be correlated with their neighbours'.

The coefficients stay those of least squares. Their covariance is estimated in two ways, and each estimate
gets the wider of its two intervals:

1. The error terms are taken to be AR(1): uₜ = ρ·uₜ₋₁ + εₜ, with independent innovations εₜ. The fit then
   errs by Σₜ qₜuₜ = Σₜ cₜεₜ, where cₜ = qₜ + ρ·cₜ₊₁, so its covariance is Σₜ Var(εₜ)·cₜcₜᵀ. Each Var(εₜ) is
   estimated from its own row, as in HC3. A short series cannot pin ρ down, so the covariance is averaged over
   ρ, weighted by the restricted likelihood (Harville, 1974, "Bayesian inference for variance components
   using only error contrasts", Biometrika 61). This stays right up to a random walk.
2. The equal-weighted cosine estimator assumes no form for the correlation, but needs it to die away
   (Lazarus, Lewis, Stock and Watson, 2018, "HAR inference: recommendations for practice", Journal of
   Business & Economic Statistics 36).
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..arguments import Matrix, Vector
from ..runtime import fft, lapack
from ..solvers.summary import BLOCK
from .basis import Basis, squared_lengths
from .standard_errors import Covariance
from .time_order import Timeline

FEWEST_COSINES, MOST_COSINES = 6, 1000
COSINE_BLOCKS = 8192  # a longer series is summed in blocks first, which hardly changes its slowest waves
SLOWEST_DECAY = 0.2  # the least value of (1 − ρ) × the series' span. It cannot be told from a random walk
RANDOM_WALK = 0.25  # the probability, before the data is seen, that the error terms are a random walk
GRID = 20  # values of ρ that are tried at a time
IMPLAUSIBLE = 9  # a value of ρ whose log-likelihood is this far below the best is given no weight
TRIMMED = 0.05  # the probability of the highest values of ρ that are left out. Their variances are enormous
PINNED_DOWN = 0.15  # with a smaller standard deviation of log(1 − ρ), one value of ρ serves
DECAY_IN_A_BLOCK = 0.05  # neighbours between which the error term decays by less than this are summed
BLOCK_LENGTHS = (1, 11, 23, 47, 97, 251, 997)  # primes, so that no block is a whole number of days or years
FEWEST_BLOCKS = 1000
MOST_NUMBERS_AT_ONCE = 10**6


class SerialErrors:
    """The AR(1) model of the error terms. Variances are in units of s²."""

    def __init__(self, basis: Basis, X: Matrix, y: Vector, weights: Vector | None, time: Timeline) -> None:
        if not time.is_sorted:
            X, y = X.take(time.order, axis=0), y[time.order]
            weights = None if weights is None else weights[time.order]
        self._q, self._residuals = basis.coordinates_and_residuals(X, y, weights)
        self._leverage, self._degrees, self._time = squared_lengths(self._q), basis.degrees, time
        self._used = slice(0 if basis.intercept else 1, None)  # with no intercept, Q's first column is 0
        self._likelihood = _RestrictedLikelihood(self._q[:, self._used], self._residuals, time.gaps)
        self._rhos, self._probabilities, self._variances = _plausible_values(self._likelihood, time.span)

        longest = len(y) * min(DECAY_IN_A_BLOCK / (1 - self._rhos.min()) / time.span, 1 / FEWEST_BLOCKS)
        self._block = max(length for length in BLOCK_LENGTHS if length <= max(longest, 1))
        self._block_q = _block_sums(self._q, self._block)
        self._block_gaps = time.gaps if self._block == 1 else np.diff(time.positions[:: self._block])

    def covariance(self, independent: Covariance) -> Covariance:
        """Return both estimates, given the HC3 covariance, which has found the rows with high leverage."""
        sizes = self._relative_innovation_variances()
        matrix: Any = sum(p * variance * self._spread(rho, sizes) for rho, p, variance in self._values())
        cosines, count = self._by_cosines()
        alternative = Covariance(cosines, count, independent.leverages)
        return replace(independent, matrix=matrix, alternative=alternative)

    def _values(self) -> Iterator[tuple[float, float, float]]:
        """Yield each plausible ρ, its probability, and the variance of the error term that goes with it."""
        return zip(self._rhos, self._probabilities, self._variances, strict=True)

    def _relative_innovation_variances(self) -> Vector:
        """Return each block's squared innovation, over their mean."""
        decay = _decays(float(self._probabilities @ self._rhos), self._time.gaps)
        squares = np.empty(len(self._residuals))
        squares[1:] = (self._residuals[1:] - decay * self._residuals[:-1]) ** 2 / (1 - decay**2)
        squares[0] = mean = squares[1:].mean()
        # The fit hides a share h of each row's variance, which is put back at the average size.
        sizes = squares * ((1 - self._leverage.mean()) / (mean or 1)) + self._leverage
        return sizes if self._block == 1 else _block_sums(sizes, self._block) / self._block

    def _spread(self, rho: float, sizes: Vector) -> Matrix:
        """Return Σₜ Var(εₜ)·cₜcₜᵀ, for an error term of variance 1."""
        decay = _decays(rho, self._block_gaps)
        # cₜ − ρ·cₜ₊₁ = qₜ is a triangular system. Its diagonal, the second band, is all 1 and is never read.
        bands = np.empty((2, len(self._block_q)), order="F")
        bands[0, 1:] = -decay
        c = lapack.dtbtrs(bands, self._block_q, uplo="U", diag="U")[0]
        c *= np.sqrt(sizes)[:, None]
        c[1:] *= np.sqrt(1 - decay**2).reshape(-1, 1)  # the first innovation is the whole first error term
        return c.T @ c

    def _by_cosines(self) -> tuple[Matrix, int]:
        """Return the mean of ΛΛᵀ over the 0.4·m^(2/3) slowest cosine transforms Λ of the scores qₜrₜ."""
        m = len(self._residuals)
        count = min(max(round(0.4 * m ** (2 / 3)), FEWEST_COSINES), MOST_COSINES, self._degrees, m - 1)
        scores = _block_sums(self._q * self._residuals[:, None], -(-m // COSINE_BLOCKS))
        waves = fft.dct(scores, axis=0)[1 : count + 1] / np.sqrt(2)
        return waves.T @ waves / count * m / self._degrees, count

    def forecast(self, q: Matrix, ahead: Vector, weights: Vector | float) -> tuple[Vector, Vector]:
        """Return the mean and variance of y − ŷ, for rows so many steps after the last (or before the first).

        For each ρ this is the best linear unbiased predictor of Goldberger (1962, JASA 57): generalised
        least squares, plus the part of the nearest residual that has not yet decayed.
        """
        ends = np.where(ahead < 0, 0, -1)
        q, nearest = q[:, self._used], self._q[ends][:, self._used]
        own, mean, square = 1 / np.sqrt(weights), np.zeros(len(q)), np.zeros(len(q))
        for rho, probability, variance in self._values():
            products = self._likelihood.products(np.array([rho]))[0]
            inverse, left = np.linalg.inv(products[:-1, :-1]), own * rho ** np.abs(ahead)
            change = q - left[:, None] * nearest
            expected = change @ inverse @ products[:-1, -1] + left * self._residuals[ends]
            uncertain = own**2 - left**2 + ((change @ inverse) * change).sum(axis=1)
            mean += probability * expected
            square += probability * (expected**2 + variance * uncertain)
        return mean, np.maximum(square - mean**2, 0)


class _RestrictedLikelihood:
    """The likelihood of ρ, with the coefficients and the variance integrated out.

    Z is Q with the residuals as a last column, in order of time. The quasi-differences
    (zₜ − ρ·zₜ₋₁) / √(1 − ρ²) are uncorrelated, with ρ raised to the power of the gap between the two rows.
    Their products follow from three sums for each size of gap, so no value of ρ needs a pass over the rows.
    """

    def __init__(self, Q: Matrix, residuals: Vector, gaps: Vector) -> None:
        first = np.append(Q[0], residuals[0])
        self._first, self._degrees = np.outer(first, first), len(Q) - Q.shape[1]
        self._gaps, self._counts = gaps[:1], np.array([len(gaps)])
        if np.ptp(gaps):
            self._gaps, self._counts = np.unique(gaps, return_counts=True)
        sums = np.zeros((len(self._gaps), 3, len(first), len(first)))
        for start in range(0, len(gaps), BLOCK):
            rows, next_gaps = slice(start, start + BLOCK + 1), gaps[start : start + BLOCK]
            Z = np.vstack([Q[rows].T, residuals[rows]])
            earlier, change = Z[:, :-1], np.diff(Z)
            for k, gap in enumerate(self._gaps):
                alike = slice(None) if len(self._gaps) == 1 else np.flatnonzero(next_gaps == gap)
                z, dz = earlier[:, alike], change[:, alike]
                cross = dz @ z.T
                sums[k] += dz @ dz.T, cross + cross.T, z @ z.T
        self._sums = sums.reshape(-1, len(first), len(first))

    def products(self, rhos: Vector) -> Any:
        """Return ZᵀΣ⁻¹Z for each ρ, where Σ is the error terms' correlation matrix."""
        decay = rhos[:, None, None] ** self._gaps[:, None]
        # zₜ − ρ·zₜ₋₁ = (zₜ − zₜ₋₁) + (1 − ρ)·zₜ₋₁, which keeps its digits when ρ is near 1.
        factors = (1 - decay) ** np.arange(3) / (1 - decay**2)
        return self._first + np.tensordot(factors.reshape(len(rhos), -1), self._sums, 1)

    def __call__(self, rhos: Vector) -> tuple[Vector, Vector]:
        """Return the log-likelihood of each ρ, and the variance of the error term that goes with it."""
        parts = np.array_split(rhos, min(len(rhos), 1 + len(rhos) * self._first.size // MOST_NUMBERS_AT_ONCE))
        roots = (np.linalg.cholesky(self.products(part)) for part in parts)
        logs = np.vstack([np.log(np.diagonal(root, axis1=1, axis2=2)) for root in roots])
        innovations = 1 - rhos[:, None] ** (2 * self._gaps)
        determinants = np.log(innovations) @ self._counts / 2 + logs[:, :-1].sum(axis=1)
        return -determinants - self._degrees * logs[:, -1], np.exp(2 * logs[:, -1]) / self._degrees


def _plausible_values(likelihood: Callable[[Vector], Any], span: float) -> tuple[Vector, Vector, Vector]:
    """Return values of ρ from 0 to nearly 1, their probabilities, and the variance that goes with each.

    Apart from the chance of a random walk, log(1 − ρ) is taken to be uniform before the data is seen: error
    terms that last about 2, 20 or 200 steps are equally likely. The grid closes in on the plausible values
    until they fill half of it, and the highest few are then left out.
    """
    lowest = np.log(SLOWEST_DECAY / span)
    low, high = lowest, 0.0
    while True:
        edges = np.linspace(low, high, GRID + 1)
        grid = (edges[1:] + edges[:-1]) / 2
        logs, variances = likelihood(1 - np.exp(grid))
        if low == lowest:  # the first cell also stands for a random walk
            logs[0] += np.log1p(RANDOM_WALK / (1 - RANDOM_WALK) * -lowest / (edges[1] - edges[0]))
        plausible = np.flatnonzero(logs >= logs.max() - IMPLAUSIBLE)
        if np.ptp(plausible) >= GRID // 2 or high - low < PINNED_DOWN:
            break
        low, high = edges[max(plausible[0] - 1, 0)], edges[min(plausible[-1] + 2, GRID)]
    probabilities = np.exp(logs[plausible] - logs.max())
    kept = np.cumsum(probabilities) > TRIMMED * probabilities.sum()
    probabilities = probabilities[kept] / probabilities[kept].sum()
    grid, variances = grid[plausible[kept]], variances[plausible[kept]]
    mean = probabilities @ grid
    if np.sqrt(probabilities @ (grid - mean) ** 2) < PINNED_DOWN * min(1, span / 1000):
        rho = 1 - np.exp([mean])
        return rho, np.ones(1), likelihood(rho)[1]
    return 1 - np.exp(grid), probabilities, variances


def _decays(rho: float, gaps: Vector) -> Any:
    """Return ρ to the power of each gap: one number if the gaps are all alike."""
    return np.exp(np.log(rho) * (gaps if np.ptp(gaps) else gaps[0]))


def _block_sums(values: Any, length: int) -> Any:
    """Return the sums of so many neighbouring rows at a time."""
    return values if length == 1 else np.add.reduceat(values.T, np.arange(0, len(values), length), axis=-1).T
