"""Search the rest of the table for columns that explain the residuals."""

import re
from collections.abc import Hashable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...arguments.arrays import LARGEST_VALUE, NUMERIC_KINDS
from ...arguments.rounding import is_constant
from ...text.wording import counted, listed
from ..dates import CALENDAR, as_dates, days_since
from ..formula import as_code
from ..table import is_category
from . import leaks, panels
from .examined_fit import LEAST_CONFIRMED, ExaminedFit, Trial
from .nonlinearity import MOST_CELLS, MOST_LABELS, could_be_labels
from .report import Finding, as_span

LEVEL = 0.007
MOST_FINDINGS = 3
MOST_ROUNDS = 5
MANY_GROUPS = 10
NO_LABEL = "(missing)"
ROW_NUMBER = re.compile(r"unnamed.*|row.*|index|id|no\.?|obs|order|x?", re.IGNORECASE)


class Other(NamedTuple):
    """A column that the formula leaves out, as floats, dates or a Categorical, with its gaps filled."""

    values: Any
    gaps: int
    filling: str  # the methods that fill them, as code


def usable_columns(table: pd.DataFrame, notes: list[str]) -> dict[Hashable, Other]:
    """Return the columns that could be features, and add a note on those that could not."""
    found: dict[Hashable, Other] = {}
    skipped, m = [], len(table)
    for name, repeated in zip(table.columns, table.columns.duplicated(keep=False), strict=True):
        column = table[name]
        if repeated or (gaps := int(column.isna().sum())) > m / 2:
            skipped.append(name)
        elif column.dtype.kind in NUMERIC_KINDS and column.astype(float).abs().max() <= LARGEST_VALUE:
            x: Any = column.astype(float).fillna(column.astype(float).mean()).to_numpy(np.float64)
            counts_rows = ROW_NUMBER.fullmatch(str(name)) and (np.diff(x) >= 1).all() and not (x % 1).any()
            if not counts_rows and not is_constant(x):
                found[name] = Other(x, gaps, f"astype(float).fillna(table[{name!r}].mean())")
        elif not gaps and (dates := as_dates(column)) is not None:
            found[name] = Other(dates.to_numpy(), 0, "")
        elif is_category(column) and column.nunique() <= min(MOST_LABELS, MOST_CELLS / m):
            labels = pd.Categorical(column.astype(object).fillna(NO_LABEL))
            found[name] = Other(labels, gaps, f"astype(object).fillna({NO_LABEL!r})")
        elif not ROW_NUMBER.fullmatch(str(name)):
            skipped.append(name)
    if skipped:
        notes.append(
            f"The search for omitted variables skipped {listed(skipped, 'column')}. It tries only columns "
            f"that are at least half full, and that hold numbers, dates or up to {MOST_LABELS} categories."
        )
    return found


def intercept(fit: ExaminedFit) -> list[Finding]:
    """Find a fit that is wrongly forced through the origin. Any added column would seem to cure that."""
    if fit.formula.intercept or not fit.trial(np.ones(len(fit.y))).passes(LEVEL):
        return []
    formula = fit.written().replace(" ~ 0 + ", " ~ ", 1)
    if (cured := fit.refitted(formula)) is None:
        return []
    text = f"The intercept is left out, and the data needs one. Try {as_span(formula)}: "
    text += f"{fit.change(cured.rmse)}."
    draw = partial(panels.trend, column=panels.Column("prediction", fit.predictions), residuals=fit.residuals)
    return [Finding("omitted", (), text, fit.gain(cured.rmse), draw, formula)]


def search(
    fit: ExaminedFit, improved: ExaminedFit, others: dict[Hashable, Other], notes: list[str]
) -> list[Finding]:
    """Return the columns that help most, each judged with the earlier ones in the model."""
    findings: list[Finding] = []
    left = dict(others)
    for attempt in range(MOST_ROUNDS + 1):
        passed = [] if improved.exact else list(_passing(improved, left, LEVEL / max(len(others), 1)))
        if not passed:
            break
        if len(findings) == MOST_FINDINGS or attempt == MOST_ROUNDS:
            notes.append(
                "The search for omitted variables stopped early. "
                f"{listed([each[0] for each in passed], 'Column')} may help too."
            )
            break
        name, code, _ = max(passed, key=lambda each: each[2].gain)
        other = left.pop(name)
        alone = _extended(fit, name, code, other)
        if alone is None or alone.rmse > (1 - LEAST_CONFIRMED) * fit.rmse:
            continue
        leaking = bool(leaks.search(alone))
        findings.append(_finding(fit, alone, name, code, other, leaking))
        if not leaking:
            improved = alone if improved is fit else _extended(improved, name, code, other) or improved
    return findings


def _passing(
    fit: ExaminedFit, others: dict[Hashable, Other], level: float
) -> Iterator[tuple[Hashable, str, Trial]]:
    for k, (name, (values, *_)) in enumerate(others.items(), 1):
        fit.report(f"Trying the other columns: {k} of {len(others)}")
        if values.dtype.kind == "M":
            trials = {
                code: fit.trial(each) if code == as_code(name) else fit.trial_of_category(each)
                for code, each in _calendar(name, values).items()
            }
            yield from (
                (name, code, trial) for code, trial in trials.items() if trial.passes(level / len(trials))
            )
            continue
        labelled = isinstance(values, pd.Categorical)
        code, trial = as_code(name), fit.trial_of_category(values) if labelled else fit.trial(values)
        if not labelled and could_be_labels(values):
            as_labels = fit.trial_of_category(values)
            if as_labels.passes(level / 4) and as_labels.gain > 2 * trial.gain:
                code, trial = f"C({code})", as_labels
        if trial.passes(level):
            yield name, code, trial


def _calendar(name: Hashable, dates: Any) -> dict[str, Any]:
    """Return the terms that a date can make, with their values: a trend, its month and its weekday."""
    seasons = {
        f"{part}({as_code(name)})": CALENDAR[part](pd.DatetimeIndex(dates)).as_ordered()
        for part in ("month", "weekday")
    }
    return {as_code(name): days_since(dates.min(), dates), **seasons}


def _extended(fit: ExaminedFit, name: Hashable, code: str, other: Other) -> ExaminedFit | None:
    data = fit.data.copy(deep=False)
    data[name] = other.values
    return fit.refitted(fit.written(code), data)


def _finding(
    fit: ExaminedFit, cured: ExaminedFit, name: Hashable, code: str, other: Other, leaking: bool
) -> Finding:
    column = panels.Column(str(name), other.values)
    subject = str(name)
    if other.values.dtype.kind == "M":
        subject = code
        column = panels.Column(
            f"{name} (days)" if code == as_code(name) else code, _calendar(name, other.values)[code]
        )
    elif code != as_code(name):
        column = column.as_labels()
    text = f"{subject} is not in the model, and it explains part of the residuals. Try {as_span(f'+ {code}')}"
    if other.gaps:
        fill = as_span(f"table[{name!r}] = table[{name!r}].{other.filling}")
        text += f", with its {counted(other.gaps, 'missing value')} filled by {fill}"
    text += f": {fit.change(cured.rmse)}."
    if leaking:
        text += " That is suspiciously good. If it is calculated from the target, leave it out."
    elif (
        column.is_labels
        and len(column.values.categories) >= MANY_GROUPS
        and fit.sampling.groups is None
        and fit.sampling.times is None
        and other.values.dtype.kind != "M"
    ):
        text += (
            f" If you leave it out, rows with the same {name} are still related, so pass "
            f"{as_span(f'groups={name!r}')} to fit (lesson 12_is_it_real)."
        )
    draw = partial(panels.trend, column=column, residuals=fit.residuals)
    severity = 0 if leaking else fit.gain(cured.rmse)
    return Finding("omitted", (name,), text, severity, draw, fit.written(code))
