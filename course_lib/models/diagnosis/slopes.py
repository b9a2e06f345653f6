"""The slope of one column at different places, to tell whether a bend or an interaction reverses it."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...plots.tick_labels import value_text
from ...text.wording import number, quoted
from .examined_fit import ExaminedFit

SAMPLE = 200  # rows, over which the other columns are averaged
STEP = 1e-4  # of the column's standard deviation
CLEAR = 2  # standard errors from 0, for a slope to have a clear sign
MOST_PLACES = 5


class Slope(NamedTuple):
    place: Any
    value: float
    standard_error: float


def reversal(before: ExaminedFit, after: ExaminedFit, name: Hashable, along: Hashable) -> str:
    """Say how the slope of `name` changes sign `along` a column, if only the model `after` shows that."""
    places = _places(after.data[along])
    try:
        old, new = (_slopes(fit, name, along, places) for fit in (before, after))
    except ValueError:  # such as the log of a value that one step makes negative
        return ""
    clear = [abs(slope.value) > CLEAR * slope.standard_error for slope in new]
    signs = {np.sign(slope.value) for slope, is_clear in zip(new, clear, strict=True) if is_clear}
    is_news = any(c and a.value * b.value <= 0 for a, b, c in zip(old, new, clear, strict=True))
    if len(signs) < 2 or not is_news:
        return ""
    values = [slope.value if is_clear else 0 for slope, is_clear in zip(new, clear, strict=True)]
    first, last = (new[k] for k in sorted([np.argmin(values), np.argmax(values)]))

    def described(slope: Slope) -> str:
        place = value_text(slope.place, 12) if isinstance(slope.place, float) else quoted(slope.place)
        return f"{'+' if slope.value > 0 else ''}{number(slope.value, 2)} where {along} is {place}"

    return f"The slope of {name} changes sign, from {described(first)} to {described(last)}."


def _places(column: pd.Series) -> list[Any]:
    """Return the commonest values, or else round numbers across the middle 90% of the column."""
    if column.dtype != float or column.nunique() <= MOST_PLACES:
        return column.value_counts().head(MOST_PLACES).loc[lambda rows: rows > 0].sort_index().index.tolist()
    low, high = column.quantile([0.05, 0.95])
    if low == high:
        return [float(low)]
    unit = 5 * 10 ** np.floor(np.log10((high - low) / 25))
    steps = np.linspace(np.ceil(low / unit), np.floor(high / unit), MOST_PLACES).round()
    return (np.unique(steps) * unit).tolist()


def _slopes(fit: ExaminedFit, name: Hashable, along: Hashable, places: list[Any]) -> list[Slope]:
    """Return the average slope of one column, with the column `along` set to each place in turn."""
    rows = fit.data.iloc[:: 1 + len(fit.data) // SAMPLE].copy()
    directions, coefficients = fit.model.basis.parameters()[1:], fit.model.w.to_numpy()
    found = []
    for place in places:
        rows[along] = pd.Series(place, rows.index, dtype=fit.data[along].dtype)
        moved = rows.copy()
        moved[name] = rows[name] + STEP * fit.data[name].std()
        steps = (moved[name] - rows[name]).to_numpy()[:, None]
        change = ((fit.design.matrix(moved) - fit.design.matrix(rows)) / steps).mean(axis=0)
        found.append(Slope(place, change @ coefficients, fit.s * np.hypot.reduce(change @ directions)))
    return found
