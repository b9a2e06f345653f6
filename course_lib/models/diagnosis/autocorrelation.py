"""Autocorrelation: residuals that resemble those of the row before."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...arguments.arrays import NUMERIC_KINDS
from ...runtime import special
from ..assumptions import FEWEST_GROUPS
from ..sorted_rows import sorting_that_explains
from ..table import is_category
from . import panels
from .examined_fit import ExaminedFit, standard
from .report import Finding, as_span

LEVEL = 0.005  # the chance of a false alarm
LEAST_CORRELATION = 0.2
LARGEST = 3  # in standard deviations: larger residuals count as this large towards a correlation
SEVERITY = 0.3  # for a correlation of 1


def search(fit: ExaminedFit, unused: pd.DataFrame, notes: list[str]) -> list[Finding]:
    groups, in_time = fit.sampling.groups, fit.sampling.times is not None
    pairs = np.ones(len(fit.y) - 1, dtype=bool) if groups is None else np.diff(groups) != 0
    if (correlation := _correlation(fit, pairs)) is None:
        return []
    size = "over 0.99" if correlation > 0.99 else f"{correlation:.2f}"
    draw = partial(panels.in_order, residuals=fit.residuals[fit.order], in_time=in_time)
    if in_time:
        text = (
            f"Each residual resembles the one before it in time: their correlation is {size}. `fit` allows "
            "for that in its standard errors, which makes the confidence intervals wider. The model may be "
            "missing a trend, a season or a slowly changing cause. You could also model the changes from "
            "one time to the next."
        )
        return [Finding("order", (), text, SEVERITY * correlation**2, draw)]

    if reason := _reason_to_pass_over(fit):
        notes.append(f"Autocorrelation could not be checked, because {reason}")
        return []
    name = _column_with_runs(fit, unused)
    text = (
        f"The residuals of neighbouring rows are alike: their correlation is {size}. So the rows are not "
        "independent, and the confidence intervals are too narrow. "
    )
    if name is None and groups is not None:
        text += "Neighbouring groups are alike too, so merge them into fewer, larger groups."
    elif name is None:
        text += (
            "If the rows are in order of time, pass `time=True` to fit. If they have only been sorted, the "
            "column that they were sorted by may belong in the model."
        )
    else:
        text += (
            f"Neighbouring rows share their {name}, so pass {as_span(f'groups={name!r}')} to fit (lesson "
            "12_is_it_real)."
        )
    return [Finding("order", () if name is None else (name,), text, SEVERITY * correlation**2, draw)]


def _correlation(fit: ExaminedFit, pairs: Any) -> float | None:
    """Return the correlation of each residual with the next, if it is large and more than chance."""
    residuals, q = np.clip(fit.scaled[fit.order], -LARGEST, LARGEST), fit.q[fit.order]
    correlation = np.mean(standard(residuals[1:][pairs]) * standard(residuals[:-1][pairs]))
    # Fitting makes neighbouring residuals a little correlated, even when the rows are independent.
    expected = -np.einsum("ij,ij->i", q[1:], q[:-1])[pairs].mean() * len(fit.y) / fit.degrees
    p = special.ndtr((expected - correlation) * np.sqrt(pairs.sum()))
    return float(correlation) if correlation >= LEAST_CORRELATION and p < LEVEL else None


def _reason_to_pass_over(fit: ExaminedFit) -> str:
    """Say why alike neighbours are no sign of a fault here, if they are not."""
    if fit.sampling.said_to_be_unrelated:
        return (
            "time=False says that the order of the rows means nothing. Neighbouring residuals are alike, "
            "though."
        )
    target = fit.formula.target
    if sorting_that_explains(fit.scaled, fit.data[list(target.columns)], target.columns, []) is None:
        return ""
    return (
        f"the rows are sorted by {target.label}, and that alone makes neighbouring residuals alike. If the "
        "rows are in time, pass time=."
    )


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
