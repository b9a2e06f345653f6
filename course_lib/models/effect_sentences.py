"""A sentence for each average effect, in the data's units, that a report could use. None claims a cause."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..arguments import Vector
from ..text.wording import number, quoted
from .dates import DAY
from .original_units import Transform

if TYPE_CHECKING:
    from .model import Model

DAYS_IN_A_YEAR = 365.25
SMALLEST_PERCENTAGE = 0.1  # an effect below this is worded for a longer step, such as 100 square feet
NO_CAUSE = "These are associations in the data. They do not by themselves show that one thing causes another."


@dataclass(frozen=True)
class Effect:
    """One row of the table of effects."""

    name: Hashable  # of the row
    column: Hashable
    change: Vector  # the average change in a row of X
    values: Any = None  # for a slope: the column's fitted values
    contrast: tuple[Any, Any] | None = None  # for a category: this value, and the reference
    per_log: Vector | None = None  # for a column that is used only as a log: the change per unit of that log
    varies: bool = False  # whether the slope differs from row to row


@dataclass(frozen=True)
class _Scale:
    """How a change in the left side is worded."""

    subject: str
    convert: Callable[[float], float] = float
    unit: str = ""
    remark: str = ""


def sentences(model: "Model", effects: list[Effect], table: pd.DataFrame, level: float) -> list[str]:
    """Return a sentence for each effect, and then what holds for them all."""
    scale = _scale(model)
    fixed = len({effect.column for effect in effects}) > 1
    limits = table.to_numpy()[:, [0, 2, 3]].tolist()
    lines = [
        _sentence(effect, each, scale, fixed, level) for effect, each in zip(effects, limits, strict=True)
    ]
    return [*lines, f"{scale.remark} {NO_CAUSE}".strip()]


def _scale(model: "Model") -> _Scale:
    as_written = _Scale(str(model.target))
    if model.design is None or model.design.formula.target.is_plain:
        return as_written
    try:
        transform = Transform(model.design.formula)
    except ValueError:
        return as_written
    if (log_scale := transform.log_scale) is not None:
        return _Scale(transform.logged, lambda change: 100 * float(np.expm1(log_scale * change)), "%")
    if not transform.has_mean or transform.other_columns:
        return as_written
    row, middle = model.design.data[:1], model.basis.data.y_mean

    def in_own_units(change: float) -> float:
        before, after = transform.mean(middle + np.array([-change, change]) / 2, row, model.residuals)
        return float(after - before)

    where = f"The sentences give each effect in the units of {transform.units}"
    return _Scale(
        str(transform.units),
        in_own_units,
        "",
        where + ("." if transform.is_linear else ", at the average prediction."),
    )


def _sentence(effect: Effect, limits: list[float], scale: _Scale, fixed: bool, level: float) -> str:
    if effect.contrast:
        value, reference = map(quoted, effect.contrast)
        step, rows = 1.0, f"where {effect.column} is {value} rather than {reference}"
    else:
        step, rows = _step(effect, limits[0], scale)
    with np.errstate(over="ignore"):
        estimate, *ends = (scale.convert(step * each) for each in limits)
    low, high = sorted(ends)

    def amount(change: float) -> str:
        return f"{number(abs(change), 3 if scale.unit else 4)}{scale.unit}"

    def worded(change: float) -> str:
        return f"{amount(change)} {'lower' if change < 0 else 'higher'}"

    if np.isnan(low):
        interval = "no confidence interval can be given"
    elif low < 0 < high:
        interval = f"{100 * level:g}% confidence interval: from {worded(low)} to {worded(high)}"
    else:
        nearer, further = sorted([low, high], key=abs)
        interval = f"{100 * level:g}% confidence interval: {amount(nearer)} to {worded(further)}"
    opening = f"With the other columns held fixed, {rows}" if fixed else rows[0].upper() + rows[1:]
    sentence = f"{opening}, {scale.subject} is on average {worded(estimate)} ({interval})."
    if low < 0 < high:
        sentence += " The interval includes 0, so the data does not show the direction."
    if effect.varies and effect.per_log is None:
        sentence += " The slope differs from row to row, and this is its average."
    return sentence


def _step(effect: Effect, slope: float, scale: _Scale) -> tuple[float, str]:
    """Choose a change in the column that the data really has, and return it with its words."""
    if effect.per_log is not None:
        return float(np.log(1.01)), f"where {effect.column} is 1% higher"
    span = np.ptp(effect.values)
    if isinstance(span, np.timedelta64):
        days, period = (DAYS_IN_A_YEAR, "year") if span / DAY > 3 * DAYS_IN_A_YEAR else (1.0, "day")
        return days, f"where {effect.column} is one {period} later"
    step = 1.0
    if span < 1 or (scale.unit and abs(scale.convert(slope)) < SMALLEST_PERCENTAGE and span > 100):
        step = 10 ** np.floor(np.log10(span / 4))
    return float(step), f"where {effect.column} is {number(step)} higher"
