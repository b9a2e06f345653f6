"""The slope of one column at different places, to tell whether a bend or an interaction reverses it."""

from collections.abc import Hashable
from itertools import compress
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
        new = _slopes(after, name, along, places)
        clear = [abs(slope.value) > CLEAR * slope.standard_error for slope in new]
        if len({slope.value > 0 for slope in compress(new, clear)}) < 2:
            return ""
        old = _slopes(before, name, along, places)
    except ValueError:  # such as the log of a value that one step makes negative
        return ""
    if all(a.value * b.value > 0 for a, b in compress(zip(old, new, strict=True), clear)):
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
    sample = np.arange(0, len(fit.data), 1 + len(fit.data) // SAMPLE)
    rows = fit.data.take(np.tile(sample, 2 * len(places))).reset_index(drop=True)
    rows[along] = pd.Series(places, dtype=fit.data[along].dtype).array.repeat(2 * len(sample))
    # Each place has the rows as they are, and moved.
    start = rows[name].to_numpy().reshape(len(places), 2, -1)
    moved = start + np.array([[0], [STEP * fit.data[name].std()]])
    rows[name] = moved.ravel()
    X = fit.design.matrix(rows).reshape(*moved.shape, -1)
    changes = ((X[:, 1] - X[:, 0]) / (moved[:, 1] - moved[:, 0])[..., None]).mean(axis=1)
    errors = fit.s * np.hypot.reduce(changes @ fit.model.basis.parameters()[1:], axis=1)
    return list(map(Slope, places, changes @ fit.model.w.to_numpy(), errors))
