"""The lasso's quick route: guess which weights are not 0 and their signs, solve for those, and guess again.

This is the primal-dual active set method (Hintermüller, Ito and Kunisch, 2002). It needs a few passes over X,
and products of only the columns that are ever tried. It may go round in circles, or meet columns so alike
that their products lose digits. It then gives up, so an answer that it does give meets the conditions for a
minimum.

The products take most of the time, so they are in single precision. They only propose steps. The gradient,
which decides where the steps end, is in double precision, and so the answer has all its digits.
"""

from typing import Any

import numpy as np

from ..arguments import Matrix, Rows, Vector
from ..arguments.rounding import ROUNDING
from ..runtime import lapack

FIRST_GUESS = 32  # columns. Once the strongest are fitted, far fewer of the others seem to be needed
MOST_GUESSES = 20
NEARLY_ALL = 0.8  # of the columns. It is then quicker to multiply them all than to pick them out
DISTINCT = 1e-4  # the share of a column's sum of squares that the columns before it must leave unexplained
PRECISE = 1e-9  # the share of the penalty, or of the weights, that rounding may come to


def _centred(X: Matrix) -> Any:
    """Return the columns less their means, in single precision."""
    return np.subtract(X, np.ones(len(X)) @ X / len(X), out=np.empty_like(X, np.float32))


class _Products:
    """XᵀX for the centred X, worked out only for the columns that are asked for."""

    def __init__(self, X: Matrix) -> None:
        self._X, self._place = X, np.full(X.shape[1], -1)
        self._blocks: list[Any] = []
        self._known = np.empty((0, 0), np.float32)

    def among(self, columns: Rows) -> Any:
        n = len(self._place)
        if len(columns) > NEARLY_ALL * n > len(self._known):
            whole = _centred(self._X)
            self._place, self._known = np.arange(n), whole.T @ whole
        if len(new := columns[self._place[columns] < 0]):
            block = _centred(self._X[:, new] if self._X.flags.f_contiguous else self._X.take(new, axis=1))
            across = np.vstack([block[:0], *(earlier.T @ block for earlier in self._blocks)])
            self._place[new] = len(self._known) + np.arange(len(new))
            self._known = np.block([[self._known, across], [across.T, block.T @ block]])
            self._blocks.append(block)
        return self._known.take(self._place[columns], axis=0).take(self._place[columns], axis=1)

    def times(self, w: Vector) -> Vector | None:
        """Return XᵀXw in single precision, or None if some of the products are not known."""
        if len(self._known) < len(w):
            return None
        in_order = np.empty(len(w), np.float32)
        in_order[self._place] = w / (size := np.abs(w).max())  # single precision has a narrow range
        return size * (self._known @ in_order)[self._place].astype(float)


@np.errstate(all="ignore")  # an overflow fails the final test
def guessed_weights(X: Matrix, y: Vector, penalty: float) -> Vector | None:
    """Return the lasso's weights, or None if this method cannot be sure of them."""
    (m, n), centred = X.shape, y - y.mean()
    price, products = m * penalty, _Products(X)
    if ROUNDING * np.abs(X[:FIRST_GUESS]).max() * np.abs(centred).sum() >= PRECISE * price:
        return None  # X is not centred here, so columns far from zero would blur the gradient

    def descent(w: Vector) -> Vector:
        """Return minus the gradient of ½Σe², at the best intercept."""
        residuals = centred - X @ w if w.any() else centred
        return (residuals - residuals.mean()) @ X

    w, signs, factor = np.zeros(n), np.zeros(n), None
    is_rough = False
    downhill = at_zero = descent(w)
    for guess in range(MOST_GUESSES):
        excess = np.where(signs == 0, np.abs(downhill) - price, 0)
        joining, leaving = np.flatnonzero(excess > 0), (signs != 0) & (np.sign(w) != signs)
        if len(joining) or leaving.any():
            signs[leaving] = 0
            room = min(m // 2 - np.count_nonzero(signs), n if guess else FIRST_GUESS)
            joining = joining[np.argsort(-excess[joining])[:room]]
            signs[joining] = np.sign(downhill[joining])
            active, w = np.flatnonzero(signs), np.zeros(n)
            if room <= 0 or not len(active) or (factor := _factor(products.among(active))) is None:
                return None
            w[active] = _solved(factor, (at_zero - price * signs)[active])
            if (rough := products.times(w)) is not None:  # this is good enough for the next guess
                downhill, is_rough = at_zero - rough, True
                continue
        elif factor is None:
            return w if np.isfinite(downhill).all() else None  # every weight is 0
        elif not is_rough:
            # A step from the data itself restores the digits that were lost, and measures them.
            correction = _solved(factor, (downhill - price * signs)[active])
            w[active] += correction
            if (np.abs(correction) <= PRECISE * np.abs(w[active])).all():
                return w
        downhill, is_rough = descent(w), False
    return None


def _factor(products: Any) -> Any:
    """Return the Cholesky factor, or None if some column is too like the others for single precision."""
    factor, failed = lapack.spotrf(products.T, clean=False)
    is_distinct = factor.diagonal() ** 2 > DISTINCT * products.diagonal()
    return factor if not failed and is_distinct.all() else None


def _solved(factor: Any, right_side: Vector) -> Vector:
    size = np.abs(right_side).max() or 1.0  # single precision has a narrow range
    return lapack.spotrs(factor, right_side / size)[0].astype(float) * size
