"""The lasso, by coordinate descent with an exact finish. Easy problems take the route in active_set.py.

Coordinate descent quickly finds which coefficients are not 0, but it converges slowly if the features are
correlated. Once the signs are fixed, the penalty is linear, so one linear system gives the minimum. The two
steps alternate. The cost falls each time, so no pattern of signs comes twice, and the last is the answer.
"""

import numpy as np

from ..arguments import Matrix, Vector, guarded, guards
from ..arguments.kinds import Features, NonNegative, PerRow
from ..arguments.rounding import ROUNDING, is_rounding
from .active_set import guessed_weights
from .summary import summarize

DEPENDENT = 1e-11  # a column of length 1 that is this close to the others' span is taken to lie in it
TALL = 100  # rows for each column, from which it is quicker to summarise the data first


def _unique_without_penalty(X: Matrix, labels: guards.Labels, penalty: float) -> None:
    if penalty == 0:
        guards.one_best_fit(X, labels)


@guarded(guards.few_enough_rows_or_columns, _unique_without_penalty)
def lasso(X: Features, y: PerRow, penalty: NonNegative) -> tuple[Vector, float]:
    """Return the (w, b) that minimises J + penalty·‖w‖₁. The intercept is not penalised.

    The penalty treats all coefficients alike, so standardise X first. Those that drop out are exactly 0.
    """
    if len(X) < TALL * X.shape[1] and (w := guessed_weights(X, y, penalty)) is not None:
        return w, float(np.mean(y - X @ w))
    summary = summarize(X, y)
    varies = ~is_rounding(summary.spreads(), summary.lengths())[:-1]
    lengths = summary.spreads()[:-1][varies]
    columns = np.asfortranarray(summary.R[:, :-1][:, varies] / lengths)
    w = np.zeros(X.shape[1])
    w[varies] = _descend(columns, summary.R[:, -1], len(y) * penalty / lengths) / lengths
    return w, float(summary.y_mean - summary.x_mean @ w)


def _descend(Z: Matrix, target: Vector, prices: Vector) -> Vector:
    """Minimise ½‖Zw − target‖² + Σ prices·|w|, where Z's columns have length 1."""
    w, batch, seen = np.zeros(Z.shape[1]), 1, set()
    while (signs := np.sign(w).astype(np.int8).tobytes()) not in seen:
        seen.add(signs)
        residual = target - Z @ w
        rounding = ROUNDING * (np.abs(target).sum() + np.abs(w).sum())
        excess = np.where(w == 0, np.abs(residual @ Z) - prices, 0)
        for j in np.argsort(-excess)[: min(batch, int((excess > rounding).sum()))]:
            pull = Z[:, j] @ residual
            w[j] = np.sign(pull) * max(abs(pull) - prices[j], 0)  # soft thresholding
            residual -= w[j] * Z[:, j]
        before = np.count_nonzero(w)
        while w.any() and not _slide(Z, target, prices, w):
            pass
        # Let in more weights at a time while they stay in, and fewer while they push each other out.
        batch = 2 * batch if before - np.count_nonzero(w) <= batch // 4 else max(batch // 2, 1)
    return w


def _slide(Z: Matrix, target: Vector, prices: Vector, w: Vector) -> bool:
    """Move w towards the least cost for its signs. Say whether it arrived, or a weight reached 0 first."""
    active = np.flatnonzero(w)
    count, columns, tilt = len(active), Z[:, active], prices[active] * np.sign(w[active])
    factor = np.asarray(np.linalg.qr(np.column_stack([columns, target - columns @ w[active]]), mode="r"))
    R = factor[:count, :count]
    if len(R) == count and np.abs(np.diag(R)).min() > DEPENDENT:
        step, furthest = np.linalg.solve(R, factor[:count, -1] - np.linalg.solve(R.T, tilt)), 1.0
    else:  # some direction changes no prediction: follow it the way that lowers the penalty
        step, furthest = np.linalg.svd(R)[2][-1], np.inf
        step = -step if step @ tilt > 0 else step
    with np.errstate(divide="ignore"):
        to_zero = np.where(step * w[active] < 0, -w[active] / step, np.inf)
    w[active] += min(to_zero.min(), furthest) * step
    if to_zero.min() > furthest:
        return True
    w[active[to_zero.argmin()]] = 0
    return False
