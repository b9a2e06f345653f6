"""The lasso's quick route: guess which weights are not 0 and their signs, solve for those, and guess again.

This is the primal-dual active set method (Hintermüller, Ito and Kunisch, 2002). It needs a few passes over X,
and products of only the columns that are ever tried. It may go round in circles, or meet columns so alike
that their products lose digits. It then gives up, so an answer that it does give meets the conditions for a
minimum.
"""

import numpy as np

from ..arguments import Matrix, Rows, Vector
from ..arguments.rounding import ROUNDING

FIRST_GUESS = 32  # columns. Once the strongest are fitted, far fewer of the others seem to be needed
MOST_GUESSES = 15
PRECISE = 1e-9  # the share of the penalty, or of the weights, that rounding may come to


class _Products:
    """XᵀX for the centred X, worked out only for the columns that are asked for."""

    def __init__(self, X: Matrix) -> None:
        self._X, self._place = X, np.full(X.shape[1], -1)
        self._blocks: list[Matrix] = []
        self._known = np.empty((0, 0))

    def among(self, columns: Rows) -> Matrix:
        if len(new := columns[self._place[columns] < 0]):
            block = self._X[:, new] if self._X.flags.f_contiguous else self._X.take(new, axis=1)
            block -= np.ones(len(block)) @ block / len(block)
            across = np.vstack([np.empty((0, len(new))), *(earlier.T @ block for earlier in self._blocks)])
            self._place[new] = len(self._known) + np.arange(len(new))
            self._known = np.block([[self._known, across], [across.T, block.T @ block]])
            self._blocks.append(block)
        return self._known.take(self._place[columns], axis=0).take(self._place[columns], axis=1)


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

    w, signs = np.zeros(n), np.zeros(n)
    downhill = at_zero = descent(w)
    for guess in range(MOST_GUESSES):
        excess = np.where(signs == 0, np.abs(downhill) - price, 0)
        joining, leaving = np.flatnonzero(excess > 0), (signs != 0) & (np.sign(w) != signs)
        if not len(joining) and not leaving.any():
            break
        signs[leaving] = 0
        room = min(m // 2 - np.count_nonzero(signs), n if guess else FIRST_GUESS)
        if room <= 0:
            return None
        joining = joining[np.argsort(-excess[joining])[:room]]
        signs[joining] = np.sign(downhill[joining])
        active, w = np.flatnonzero(signs), np.zeros(n)
        w[active] = _solved(products.among(active), (at_zero - price * signs)[active])
        downhill = descent(w)
    else:
        return None

    active = np.flatnonzero(signs)  # one more step, from the data itself, restores and measures lost digits
    correction = _solved(products.among(active), (downhill - price * signs)[active])
    w[active] += correction
    return w if (np.abs(correction) <= PRECISE * np.abs(w[active])).all() else None


def _solved(matrix: Matrix, right_side: Vector) -> Vector:
    try:
        return np.asarray(np.linalg.solve(matrix, right_side), float)
    except np.linalg.LinAlgError:
        return np.full(len(right_side), np.nan)
