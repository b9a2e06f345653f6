"""Rows that are copies of other rows, as when a table has been pasted in twice.

Rows of ratings or counts are often alike by chance. So copies are reported only if every row has them, or
if they are far more common than the size of the residuals can explain.
"""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import Rows
from ...text.wording import counted, quoted
from . import panels
from .examined_fit import ExaminedFit
from .report import SPOILS_EVERYTHING, Finding, as_span

LEAST_SHARE = 0.05  # of the rows. Fewer copies shrink the standard errors by under 3%
FEWEST_COPIES = 3
FEWEST_ORIGINALS = 10  # by chance, this many rows all occur an even number of times once in 1,000 tables
TIMES_CHANCE = 10


def search(fit: ExaminedFit, table: pd.DataFrame) -> tuple[list[Finding], Any]:
    """Return the finding, if there is one, and which rows are the copies."""
    m = len(table)
    enough = max(LEAST_SHARE * m, FEWEST_COPIES)
    if m - len(pd.unique(fit.y)) < enough or fit.data.duplicated().sum() < enough:  # the first is far quicker
        return [], None
    compared = [
        j for j, name in enumerate(table.columns) if name in fit.data or not _is_an_id(table.iloc[:, j])
    ]
    names, cells = list(table.columns[compared]), table.iloc[:, compared]
    rows = _numbered(cells)
    counts, earlier = np.bincount(rows), pd.Series(rows).groupby(rows).cumcount().to_numpy()
    times = int(np.gcd.reduce(counts)) if len(counts) >= FEWEST_ORIGINALS else 1
    copies = earlier % times > 0 if times > 1 else earlier > 0
    if times == 1:
        features = _numbered(cells.drop(columns=list(fit.formula.target.columns)))
        by_chance = _pairs(np.bincount(features)) * _chance_of_a_tie(fit)
        if copies.sum() < enough or _pairs(counts) < TIMES_CHANCE * by_chance:
            return [], None

    copy = int(copies.argmax())
    original = int((rows == rows[copy]).argmax())
    fault = (
        f"Every row occurs {'twice' if times == 2 else f'{times} times'}, as if the table had been pasted in "
        "again"
        if times > 1
        else f"{counted(copies.sum(), 'row')} of {m:,} are copies of an earlier row"
    )
    if table.index.is_unique:
        fault += f" (row {quoted(table.index[copy])} is a copy of row {quoted(table.index[original])})"
    cure = _cure(names if len(names) < table.shape[1] else None, times if counts.max() > times else 1)
    text = (
        f"{fault}. A copy adds no information, but it makes the standard errors too small and the held-out "
        f"RMSE too low. Unless these are separate observations, remove the copies: {as_span(cure)} keeps "
        f"{m - copies.sum():,} of {m:,} rows."
    )
    draw = partial(panels.occurrences, counts=counts)
    return [Finding("duplicates", (), text, SPOILS_EVERYTHING, draw)], copies


def _cure(names: list[Any] | None, times: int) -> str:
    """Return code that removes the copies. Where some rows are also alike by chance, it keeps those."""
    if times > 1:
        return (
            f"table = table[table.groupby({names or 'list(table)'}, dropna=False).cumcount() % {times} == 0]"
        )
    return f"table = table.drop_duplicates({'' if names is None else f'subset={names}'})"


def _is_an_id(column: pd.Series) -> bool:
    """Say whether a column only numbers or names the rows, so that a copy would differ in it."""
    if column.dtype.kind in "iu":
        return column.is_unique and column.max() - column.min() < 2 * len(column)
    return pd.api.types.infer_dtype(column) == "string" and column.is_unique


def _numbered(cells: pd.DataFrame) -> Rows:
    """Give each distinct row a number, counting from 0."""
    numbers = np.zeros(len(cells), dtype=np.int64)
    for _, column in cells.items():
        codes, values = pd.factorize(column.astype(str) if column.dtype == object else column)
        numbers = pd.factorize(numbers * (len(values) + 1) + codes + 1)[0].astype(np.int64)
    return numbers.astype(np.intp)


def _pairs(counts: Rows) -> float:
    return float((counts * (counts - 1.0)).sum() / 2)


def _chance_of_a_tie(fit: ExaminedFit) -> float:
    """Return about how often two separate rows with the same features would have the same target."""
    values, counts = np.unique(fit.y, return_counts=True)
    step, typical_residual = np.median(np.diff(values)), np.median(np.abs(fit.residuals))
    # Two normal values of standard deviation σ round to one step with probability step / (2√π σ), and σ is
    # 1.48 times the typical residual. A target with one very common value, such as 0, ties more often.
    by_rounding = step / max(2 * np.sqrt(np.pi) * 1.48 * typical_residual, step)
    return float(max(by_rounding, np.sum((counts / len(fit.y)) ** 2)))
