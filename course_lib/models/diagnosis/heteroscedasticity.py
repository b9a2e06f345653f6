"""Heteroscedasticity: residuals whose spread follows the prediction, a feature or a category."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import Vector
from ...text.wording import number, quoted
from ..formula import Factor
from ..significance import classical_f_p, two_sided_p
from ..sorted_rows import neighbour_correlation
from . import log_models, panels, weight_advice
from .examined_fit import LEAST_GAIN, ExaminedFit, ranks, standard
from .report import MINOR, Finding, as_span

# The chance of a false alarm that each search may take.
PREDICTION_LEVEL, FEATURE_LEVEL, CATEGORY_LEVEL = 0.008, 0.002, 0.001
LEAST_RATIO = 1.3  # the size of the residuals in one third of the rows, over that in the opposite third
LEAST_CATEGORY_RATIO = 2  # the same, for the noisiest category and the quietest
FEWEST_IN_A_CATEGORY = 10
LARGEST = 3  # in standard deviations: larger residuals count as this large in a test
AFFORDABLE = 0.03  # the share by which the RMSE may rise, for the sake of an even spread
TINY = 1e-9


@dataclass(frozen=True)
class Pattern:
    """What the spread follows: a factor, or with None the prediction. `values` has one for each row."""

    factor: Factor | None
    values: Any
    fault: str


def search(whole: ExaminedFit, improved: ExaminedFit, kept: Any) -> list[Finding]:
    """Find a pattern in the `improved` fit, which has only the `kept` rows. The advice is for the `whole`."""
    pattern = _trend(whole, improved, kept) or _noisy_category(whole, improved, kept)
    if pattern is None:
        return []
    text, formula, severity = f"{pattern.fault} ", None, MINOR
    logged = log_models.best(whole, is_cured=lambda rival: _is_more_even(rival, whole, pattern))
    if logged and whole.gain(logged[0]) >= -AFFORDABLE:
        rmse, formula = logged
        text += f"Try {as_span(formula)}, which makes the spread more even: {whole.change(rmse)}. "
        severity = whole.gain(rmse) if whole.gain(rmse) >= LEAST_GAIN else MINOR
    elif whole.sampling.weights is not None:
        text += "This is so even with your weights. "
    elif code := _weights_that_even_it(whole, pattern):
        text += (
            "Weighted least squares would estimate the coefficients more precisely: pass "
            f"{as_span(f'weights={code}')} to fit. "
        )
    text += "Keep the default robust standard errors, because the classical ones assume an even spread."
    if pattern.factor is None:
        column = panels.Column("prediction", improved.predictions)
    else:
        column = panels.Column(pattern.factor.label, pattern.values[kept])
    draw = partial(panels.spread, column=column, residuals=improved.residuals)
    return [Finding("fan", (pattern.factor or whole.formula.target).columns, text, severity, draw, formula)]


def _weights_that_even_it(fit: ExaminedFit, pattern: Pattern) -> str | None:
    weights = weight_advice.best_weights(
        fit, pattern.factor if isinstance(pattern.values, pd.Categorical) else None
    )
    rival = weights and fit.weighted(weights.values)
    return weights.code if weights and rival and _is_more_even(rival, fit, pattern) else None


def _trend(whole: ExaminedFit, fit: ExaminedFit, kept: Any) -> Pattern | None:
    """Find a spread that grows or shrinks with the prediction, or else with a feature."""
    numeric = [factor for factor in whole.main_effects.values() if whole.is_number(factor)]
    along: list[tuple[Factor | None, Vector, float]] = [(None, fit.above_mean, PREDICTION_LEVEL)]
    along += [(f, whole.block(f)[kept, 0], FEATURE_LEVEL / len(numeric)) for f in numeric]
    for factor, x, level in along:
        if ratio := _significant_ratio(fit, x, level):
            what = "the prediction" if factor is None else factor.label
            verb, wide, narrow = (
                ("grows", "highest", "lowest") if ratio > 1 else ("shrinks", "lowest", "highest")
            )
            fault = (
                f"The spread of the residuals {verb} with {what}. Where {what} is {wide}, they are "
                f"{number(max(ratio, 1 / ratio), 2)} times as large as where it is {narrow}."
            )
            return Pattern(factor, whole.above_mean if factor is None else whole.block(factor)[:, 0], fault)
    return None


def _significant_ratio(fit: ExaminedFit, x: Vector, level: float) -> float | None:
    """Return the `_ratio`, if it is large and the size of the residuals is correlated with the rank of x."""
    known = ~fit.alone
    sizes, degrees = np.minimum(np.abs(fit.standardised[known]), LARGEST), known.sum() - 2
    correlation = np.mean(standard(sizes) * ranks(x[known]))
    # Two slowly changing series hold fewer independent values (Bartlett, 1935).
    if fit.sampling.times is not None:
        order = np.argsort(fit.sampling.times[known])
        shared = max(neighbour_correlation(sizes[order]) * neighbour_correlation(ranks(x[known])[order]), 0)
        degrees = max(degrees * (1 - shared) / (1 + shared), 1)
    t = correlation * np.sqrt(degrees / max(1 - correlation**2, TINY))
    if two_sided_p(t, degrees) > level:
        return None
    ratio = _ratio(fit, x)
    return ratio if ratio ** np.sign(correlation) >= LEAST_RATIO else None


def _ratio(fit: ExaminedFit, x: Vector) -> float:
    """Return the size of the residuals in the top third of x over that in the bottom third."""
    sizes, x = np.abs(fit.standardised[~fit.alone]), ranks(x[~fit.alone])
    low, high = np.quantile(x, [1 / 3, 2 / 3])
    top, bottom = (x >= high) & (x > x.min()), (x <= low) & (x < x.max())
    return float(max(sizes[top].mean(), TINY) / max(sizes[bottom].mean(), TINY))


def _noisy_category(whole: ExaminedFit, fit: ExaminedFit, kept: Any) -> Pattern | None:
    """Find categories whose residuals differ in size, by Levene's test."""
    factors = [factor for factor in whole.main_effects.values() if factor in whole.design.categories]
    for factor in factors:
        labels = whole.design.values(factor, whole.data)
        names, rows, means, squares = _sizes(fit, labels[kept], LARGEST)
        if len(names) < 2:
            continue
        degrees = rows.sum() - len(names)
        between = rows @ (means - np.average(means, weights=rows)) ** 2
        within = max(rows @ (squares - means**2), TINY * degrees)
        p = classical_f_p(between, len(names) - 1, within, degrees)
        if p > CATEGORY_LEVEL / len(factors):
            continue
        sizes = _sizes(fit, labels[kept])[2]
        if sizes.max() >= LEAST_CATEGORY_RATIO * sizes.min():
            fault = (
                f"The spread of the residuals depends on {factor.label}. For "
                f"{quoted(names[sizes.argmax()])}, they are {number(sizes.max() / sizes.min(), 2)} times as "
                f"large as for {quoted(names[sizes.argmin()])}."
            )
            return Pattern(factor, labels, fault)
    return None


def _sizes(
    fit: ExaminedFit, labels: pd.Categorical, largest: float = np.inf
) -> tuple[Any, Any, Vector, Vector]:
    """Return the categories with enough rows, their counts, and the residuals' mean size and square."""
    sizes, codes = np.minimum(np.abs(fit.standardised[~fit.alone]), largest), labels.codes[~fit.alone]
    rows, sums, squares = (np.bincount(codes, sizes**power) for power in (0, 1, 2))
    enough = np.flatnonzero(rows >= FEWEST_IN_A_CATEGORY)
    return (
        labels.categories[enough],
        rows[enough],
        sums[enough] / rows[enough] + TINY,
        squares[enough] / rows[enough],
    )


def _unevenness(fit: ExaminedFit, pattern: Pattern) -> float:
    """Return the log of the ratio between the widest spread and the narrowest."""
    if isinstance(pattern.values, pd.Categorical):
        return float(np.ptp(np.log(_sizes(fit, pattern.values)[2])))
    return abs(np.log(_ratio(fit, pattern.values)))


def _is_more_even(rival: ExaminedFit, fit: ExaminedFit, pattern: Pattern) -> bool:
    return _unevenness(rival, pattern) < _unevenness(fit, pattern) / 2
