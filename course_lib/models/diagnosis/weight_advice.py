"""Choose `weights=` that even out the spread of the residuals, and write them as code."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...arguments import Vector
from ..formula import Factor
from .examined_fit import ExaminedFit

POWERS = [-4.0, -3.0, -2.0, -1.0, -0.5, 1.0, 2.0]
RATES = [-2.8, -2, -1.4, -1, -0.7, -0.5, -0.35, 0.35, 0.5, 0.7, 1, 1.4, 2, 2.8]  # for each standard deviation
WIDEST = 1e6  # the largest weight over the smallest. Beyond this, a few rows would decide the whole fit
FEWEST_IN_A_CATEGORY = 10  # with fewer rows, a category is given the usual variance
SIMPLER = 2  # in log-likelihood: what weights with longer code must gain to be preferred


class Weights(NamedTuple):
    code: str
    values: Vector


def best_weights(fit: ExaminedFit, category: Factor | None) -> Weights | None:
    """Return weights for each value of the category, or else the likeliest of some simple formulas."""
    if category is not None:
        return _by_category(fit, category)
    best, highest = None, -np.inf
    for code, logs, cost in _candidates(fit):
        # This is the log-likelihood if the errors are Laplace, which a few outliers cannot sway.
        logs = logs - logs.mean()
        if np.ptp(logs) < np.log(WIDEST):
            likelihood = -len(logs) * np.log(np.mean(np.exp(logs / 2) * np.abs(fit.scaled))) - cost
            if likelihood > highest:
                best, highest = Weights(code, np.exp(logs)), likelihood
    return best


def _candidates(fit: ExaminedFit) -> Iterator[tuple[str, Vector, float]]:
    """Yield each formula's code, the logs of its weights, and what its length counts against it."""
    features = [name for name in fit.measurements if name in fit.formula.features]
    along = [(f"table[{name!r}]", fit.data[name].to_numpy(), 0) for name in features]
    along.append((f"cl.fit({fit.written()!r}, table).predict(table)", fit.predictions, SIMPLER))
    for code, x, cost in along:
        if x.min() > 0:
            yield from ((f"{code} ** {power}", power * np.log(x), cost) for power in POWERS)
        if np.ptp(x) > 0:
            centre = round(float(x.mean()), 1 - int(np.floor(np.log10(x.std()))))
            shifted = f"({code} {'-' if centre > 0 else '+'} {abs(centre):.15g})" if centre else code
            for rate in (float(f"{each / x.std():.2g}") for each in RATES):
                yield f"np.exp({rate:g} * {shifted})", rate * (x - centre), cost + SIMPLER


def _by_category(fit: ExaminedFit, factor: Factor) -> Weights | None:
    """Give each category one over its variance."""
    (name,) = factor.columns
    column = fit.data[name].astype(object).reset_index(drop=True)
    squares = pd.Series(fit.standardised**2).groupby(column).agg(["mean", "count"])
    variances = squares["mean"].where(squares["count"] >= FEWEST_IN_A_CATEGORY, 1).clip(lower=1 / WIDEST)
    if fit.data[name].dtype.kind == "M" or len(variances) > len(fit.design.categories[factor].values):
        return None
    weights = {label: float(f"{1 / variance:.2g}") for label, variance in variances.items()}
    return Weights(
        f"table[{name!r}].map({weights}).astype(float)", np.asarray(column.map(weights), dtype=float)
    )
