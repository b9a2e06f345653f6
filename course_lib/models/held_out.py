"""Predict rows with a formula that was fitted, transforms and all, without those rows."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from ..arguments import Matrix, Rows, Vector
from ..arguments.rounding import is_rounding
from ..solvers.summary import summarize
from .design import Design
from .formula import Formula
from .original_units import Transform
from .progress import Report

FOLDS = 10
ONLY_TRAINED_ON = -1  # the fold of the earliest rows of a time series, which have no past to learn from
FLAT = 1e-12  # a direction with this share of the largest singular value is not determined by the rows


def deal(m: int, groups: Rows | None, folds: int = FOLDS, seed: object = 0) -> Rows:
    """Return each row's fold. Rows are shuffled, and a group stays whole."""
    groups = np.arange(m) if groups is None else groups.astype(np.intp)
    sizes = np.bincount(groups)
    order = np.random.default_rng(seed).permutation(len(sizes))  # type: ignore[arg-type]
    fold = np.empty(len(sizes), dtype=int)
    fold[order[np.argsort(-sizes[order], kind="stable")]] = np.arange(len(sizes)) % folds
    return fold[groups]


def forward_folds(order: Rows, folds: int = FOLDS) -> Rows:
    """Return each row's fold, given the rows from oldest to newest. The later half is cut into periods."""
    fold, later = np.full(len(order), ONLY_TRAINED_ON), order[(len(order) + 1) // 2 :]
    fold[later] = np.arange(len(later)) * min(folds, len(later)) // len(later)
    return fold


def held_out_errors(
    formula: Formula,
    data: pd.DataFrame,
    folds: Rows,
    report: Report,
    units: Hashable | None = None,
    weights: Vector | None = None,
) -> Vector:
    """Return ŷ − y times √weight, for the left side as written, or else in the units of the column `units`.

    With `forward_folds`, each fold is predicted from the earlier ones alone, and the earliest rows are left
    out of the result.
    """
    data, errors, count = data[formula.columns], np.full(len(data), np.nan), folds.max() + 1
    transform = None if units is None or formula.target.is_plain else Transform(formula, units)
    forwards = folds.min() == ONLY_TRAINED_ON
    for fold in range(count):
        report(f"Fold {fold + 1} of {count}")
        known = np.flatnonzero(folds < fold if forwards else folds != fold)
        held = np.flatnonzero(folds == fold)
        train, test = data.take(known), data.take(held)
        design = Design(formula, train)
        X, y = design.matrix(train), design.target(train)
        w, x_mean, y_mean = _any_best_fit(
            X, y, formula.intercept, None if weights is None else weights[known]
        )
        above_mean = (design.matrix(test, average_unseen=True) - x_mean) @ w
        if transform is None:
            errors[held] = above_mean - (design.target(test) - y_mean)
        else:
            y_hat = transform.mean(above_mean + y_mean, test, y - y_mean - (X - x_mean) @ w)
            errors[held] = y_hat - test[units].to_numpy()
    scored = folds != ONLY_TRAINED_ON
    if weights is None:
        return errors[scored]
    return errors[scored] * np.sqrt(weights[scored] / weights[scored].mean())


def fitted_residuals(design: Design, weights: Vector | None) -> Vector:
    """Return y − ŷ on the design's own rows, times √weight. They are all 0 if the fit is exact."""
    X, y = design.matrix(design.data), design.target(design.data)
    w, x_mean, y_mean = _any_best_fit(X, y, design.formula.intercept, weights)
    residuals = y - y_mean - (X - x_mean) @ w
    if np.abs(residuals).max() <= FLAT * np.abs(y).max():
        return np.zeros(len(y))
    return residuals if weights is None else residuals * np.sqrt(weights)


def _any_best_fit(
    X: Matrix, y: Vector, intercept: bool, weights: Vector | None
) -> tuple[Vector, Vector, float]:
    """Return the shortest best w, and the means. Without one fold, several w may be equally good."""
    summary = summarize(X, y, None if weights is None else weights / weights.mean())
    summary = summary if intercept else summary.about_zero()
    spreads = np.where(is_rounding(summary.spreads(), summary.lengths()), np.inf, summary.spreads())[:-1]
    w = np.linalg.lstsq(summary.R[:, :-1] / spreads, summary.R[:, -1], rcond=FLAT)[0] / spreads
    return w, summary.x_mean, summary.y_mean
