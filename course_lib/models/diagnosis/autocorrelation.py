"""Autocorrelation: residuals that resemble those of the row before."""

from collections.abc import Hashable
from functools import partial

import numpy as np
import pandas as pd

from ...arguments import Vector
from ...arguments.arrays import NUMERIC_KINDS
from ..assumptions import FEWEST_GROUPS
from ..table import is_category
from . import panels
from .examined_fit import ExaminedFit, standard
from .report import Finding, as_span

LEVEL = 0.005  # the chance of a false alarm
LEAST_CORRELATION = 0.2
LARGEST = 3  # in standard deviations: larger residuals count as this large towards a correlation
SEVERITY = 0.3  # for a correlation of 1


def search(fit: ExaminedFit, unused: pd.DataFrame, notes: list[str]) -> list[Finding]:
    groups = fit.sampling.groups
    pairs = np.ones(len(fit.y) - 1, dtype=bool) if groups is None else np.diff(groups) != 0
    correlation = _correlation(fit, pairs)
    if correlation is None:
        return []
    if _sorting_explains_it(fit):
        notes.append(
            "Autocorrelation could not be checked, because the rows are sorted by "
            f"{fit.formula.target.label}, and that alone makes neighbouring residuals alike. If the rows are "
            "in time, pass time=."
        )
        return []

    text = (
        f"The residuals of neighbouring rows are alike: their correlation is {min(correlation, 1):.2f}. So "
        "the rows are not independent, and the confidence intervals are too narrow. "
    )
    name = _column_with_runs(fit, unused)
    if name is None and groups is not None:
        text += "Neighbouring groups are alike too, so merge them into fewer, larger groups."
    elif name is None:
        text += f"If the rows are in order of time, pass {as_span('time=range(len(table))')} to fit."
    else:
        text += f"Neighbouring rows share their {name}, so pass {as_span(f'groups={name!r}')} to fit."
    draw = partial(panels.in_order, residuals=fit.residuals)
    return [Finding("order", () if name is None else (name,), text, SEVERITY * correlation**2, draw)]


def _correlation(fit: ExaminedFit, pairs: Vector) -> float | None:
    """Return the correlation of each residual with the next, if it is large and more than chance."""
    from scipy.special import ndtr

    residuals = np.clip(fit.scaled, -LARGEST, LARGEST)
    correlation = np.mean(standard(residuals[1:][pairs]) * standard(residuals[:-1][pairs]))
    # Fitting makes neighbouring residuals a little correlated, even when the rows are independent.
    expected = -np.einsum("ij,ij->i", fit.q[1:], fit.q[:-1])[pairs].mean() * len(fit.y) / fit.degrees
    p = ndtr((expected - correlation) * np.sqrt(pairs.sum()))
    return float(correlation) if correlation >= LEAST_CORRELATION and p < LEVEL else None


def _sorting_explains_it(fit: ExaminedFit) -> bool:
    """Say whether the table has only been sorted by its target, which lines up any residuals.

    A target can also rise with time. Then the features, less what the target explains of them, still
    resemble their neighbours, which they would not after a sort.
    """
    from scipy.special import ndtr

    if not _is_sorted(fit.y):
        return False
    X, curve = standard(fit.X), np.polynomial.legendre.legvander(np.linspace(-1, 1, len(fit.y)), 3)
    explaining = np.column_stack([curve, standard(fit.y)])
    rest = standard(X - explaining @ np.linalg.lstsq(explaining, X)[0])
    correlations = np.mean(rest[1:] * rest[:-1], axis=0)
    in_time = (correlations > 0.5) & (ndtr(-correlations * np.sqrt(len(X))) < LEVEL / max(X.shape[1], 1))
    return not in_time.any() and not any(map(_is_sorted, fit.X.T))


def _is_sorted(values: Vector) -> bool:
    steps = np.diff(values)
    return bool((steps >= 0).all() or (steps <= 0).all())


def _column_with_runs(fit: ExaminedFit, unused: pd.DataFrame) -> Hashable | None:
    """Return the column of labels that comes in runs and best explains the residuals, if one does."""
    explained = {}
    for name, column in unused.loc[:, ~unused.columns.duplicated(keep=False)].dropna(axis=1).items():
        is_a_number = column.dtype.kind in NUMERIC_KINDS
        if not (column.astype(float).mod(1).eq(0).all() if is_a_number else is_category(column)):
            continue
        codes = pd.factorize(column)[0]
        if codes.max() + 1 >= FEWEST_GROUPS and np.mean(np.diff(codes) != 0) <= 0.5:
            count, means = codes.max() + 1, np.bincount(codes, fit.scaled) / np.bincount(codes)
            within = np.sum((fit.scaled - means[codes]) ** 2) / max(len(codes) - count, 1)
            explained[name] = 1 - within / fit.scaled.var(ddof=1)
    best = max(explained, key=explained.__getitem__, default=None)
    return best if best is not None and explained[best] >= LEAST_CORRELATION else None
