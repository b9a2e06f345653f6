"""Values that cannot be real measurements: codes such as −999, a width of 0, a misplaced decimal point."""

from collections.abc import Hashable, Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import Vector
from ...arguments.missing_codes import missing_code
from ...text.wording import counted, listed, number
from . import panels
from .examined_fit import ExaminedFit
from .report import MINOR, SPOILS_EVERYTHING, Finding, as_span

FEWEST_DISTINCT = 10  # a column with fewer values is a count or a rating, where a gap means little
MOST_ZEROS = 0.05  # of the rows. Where 0 is more common than this, it is probably a real value
MOST_FAR = 0.01  # of the rows, or else three rows
LEVEL = 0.001  # the chance that one end of a column has a far value only because its tail is long
LARGE_RESIDUAL = 3  # in standard deviations
MOST_VALUES_LISTED = 3


def codes(fit: ExaminedFit, table: pd.DataFrame) -> tuple[list[Finding], Any]:
    """Find values such as −999. Return the findings, and which rows hold one."""
    m = len(table)
    findings, coded = [], np.zeros(m, dtype=bool)
    for name in fit.measurements:
        x = fit.data[name].to_numpy()
        if (code := missing_code(x)) is None:
            continue
        rest, cure = x[x != code], f"table = table[table[{name!r}] != {code:.12g}]"
        coded |= x == code
        text = (
            f"{name} is {number(code, 6)} in {counted(m - len(rest), 'row')}, and otherwise runs from "
            f"{number(rest.min())} to {number(rest.max())}. That looks like a code for a missing value. Find "
            f"the true values, or leave those rows out: {as_span(cure)} keeps {len(rest):,} of {m:,} rows."
        )
        findings.append(Finding("code", (name,), text, SPOILS_EVERYTHING, _drawing(fit, name, x == code)))
    return findings, coded


def far_values(fit: ExaminedFit, named: Iterable[int]) -> list[Finding]:
    """Find values far from the rest of their column, unless another finding has `named` all their rows."""
    far = {name: rows for name in fit.measurements if (rows := far_rows(fit, name)).any()}
    anywhere = np.any(list(far.values()), axis=0)
    if set(np.flatnonzero(anywhere)) <= set(named):
        return []
    text, conditions = "", []
    for name, rows in far.items():
        x = fit.data[name].to_numpy()
        values = [number(value, 6) for value in np.unique(x[rows])]
        some = values if len(values) <= MOST_VALUES_LISTED else [values[0], values[-1], "another far value"]
        low, high = x[~rows].min(), x[~rows].max()
        text += (
            f"{name} is {' or '.join(some)} in {listed(fit.data.index[rows], 'row')}, and otherwise runs "
            f"from {number(low)} to {number(high)}. "
        )
        conditions.append(f"table[{name!r}].between({float(low)!r}, {float(high)!r})")
    text += (
        "Such values are often typing mistakes, or stand for a missing value. Check them against the source. "
        "If they are impossible, leave those rows out: "
        f"{as_span('table = table[' + ' & '.join(conditions) + ']')} keeps {(~anywhere).sum():,} of "
        f"{len(anywhere):,} rows."
    )
    others = fit.on_rows(~anywhere)
    severity = max(1 - others.s / fit.s if others else 0, 2 * MINOR)
    name = next(iter(far))
    return [Finding("code", tuple(far), text, severity, _drawing(fit, name, far[name]))]


def far_rows(fit: ExaminedFit, name: Hashable) -> Any:
    """Return True for each row whose value in this column is far from all the others."""
    x = fit.data[name].to_numpy()
    if len(np.unique(x)) < FEWEST_DISTINCT:
        return np.zeros(len(x), dtype=bool)
    far = _beyond_the_tail(x) | _beyond_the_tail(-x) | _not_positive(x)
    if name in fit.formula.target.columns:  # a target that the features explain is not suspicious
        far &= np.abs(fit.studentised) > LARGE_RESIDUAL
    return far


def _not_positive(x: Vector) -> Any:
    """Find a few zeros or negative values in a column whose other values stay well above 0."""
    if (x > 0).all() or np.mean(x <= 0) > MOST_ZEROS:
        return np.zeros(len(x), dtype=bool)
    least, low, middle = np.quantile(x[x > 0], [0, 0.01, 0.5])
    return (x <= 0) & (low > middle / 2) & (least > middle / 5)


def _beyond_the_tail(x: Vector) -> Any:
    """Find a few high values above a gap that is wider than the range of all the other values.

    Incomes and populations have such gaps by nature. So the gap must also be too wide for the column's own
    tail, whose heaviness is measured on the next values down (Hill, 1975).
    """
    descending = np.sort(x)[::-1]
    heights, tail = descending - np.median(x), int(np.clip(len(x) // 10, 5, 30))
    top = descending[: max(3, int(MOST_FAR * len(x))) + 1]
    for count in np.flatnonzero(top[:-1] - top[1:] > top[1:] - descending[-1])[::-1] + 1:
        if count + tail < len(x) and heights[count + tail] > 0:
            logs = np.log(heights[count - 1 : count + tail + 1])
            gap, below = logs[0] - logs[1], np.sum(logs[1:] - logs[-1])
            if below <= LEVEL ** (1 / tail) * (below + gap):
                return x > descending[count]
    return np.zeros(len(x), dtype=bool)


def _drawing(fit: ExaminedFit, name: Hashable, marked: Any) -> Any:
    column, rows = panels.Column(str(name), fit.data[name].to_numpy()), np.flatnonzero(marked)
    if name not in fit.formula.target.columns:
        return panels.target_against(column, fit, rows)
    positions = panels.Column("row", np.arange(len(marked), dtype=float))
    return partial(panels.pair, first=positions, second=column, marked=rows)
