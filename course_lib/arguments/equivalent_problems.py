"""Decorators that hand a formula an easier problem with the same answer.

They go under `validated`, on a formula whose first parameter is X and whose second, if any, is the target.
"""

import functools
from typing import Any, cast

import numpy as np

from .arrays import Matrix, Vector
from .validation import Formula


def refined(solver: Formula) -> Formula:
    """Fit what the mean leaves over, then what that fit leaves over, and add the three together.

    A solver's rounding is in proportion to the y that it is given. Where y is huge beside its noise, as
    timestamps are, one pass would bury the small weights.
    """

    @functools.wraps(solver)
    def twice(X: Matrix, y: Vector, *others: Any) -> tuple[Vector, float]:
        mean = y.sum() / len(y)
        centred = y - mean
        w, b = solver(X, centred, *others)
        more_w, more_b = solver(X, centred - (X @ w + b), *others)
        return w + more_w, mean + (b + more_b)

    return cast(Formula, twice)


def on_centred_y(formula: Formula) -> Formula:
    """Take y's mean off first, for a result that does not depend on it."""

    @functools.wraps(formula)
    def centred(X: Matrix, y: Vector, *others: Any) -> Any:
        return formula(X, y - y.mean(), *others)

    return cast(Formula, centred)


def on_centred_truth(formula: Formula) -> Formula:
    """Take the true targets' mean off first, and add it to the predictions that come back."""

    @functools.wraps(formula)
    def centred(X: Matrix, truth: Vector, *others: Any) -> Any:
        return formula(X, truth - truth.mean(), *others) + truth.mean()

    return cast(Formula, centred)


def on_narrowed_X(formula: Formula) -> Formula:
    """Rotate more features than rows into as many as rows, for a result that a rotation does not change."""

    @functools.wraps(formula)
    def narrowed(X: Matrix) -> Any:
        return formula(np.asarray(np.linalg.qr(X.T, mode="r")).T if X.shape[1] > len(X) else X)

    return cast(Formula, narrowed)
