"""One small panel for each kind of finding."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ...arguments import Rows, Vector
from ...plots.parts import RIVALS
from ...plots.small_panels import LABEL_WIDTH, against, dots, name_panel
from ...plots.style import DATA, ERROR, GUIDE, MODEL
from ...plots.tick_labels import category_name, category_ticks, number_ticks, shortened
from .examined_fit import ExaminedFit

RESIDUAL = "residual, y − ŷ"
MOST_BINS = 12
IN_A_TAIL = 10  # rows
MOST_MARKED = 3
MOST_IN_ORDER = 300
MOST_LINES = 4


class Column(NamedTuple):
    label: str
    values: Any  # floats, or a Categorical

    @property
    def is_labels(self) -> bool:
        return isinstance(self.values, pd.Categorical)

    def as_labels(self) -> "Column":
        return Column(self.label, pd.Categorical(self.values))


def _zero(ax: Axes) -> None:
    ax.axhline(0, color=DATA, linewidth=1, zorder=4)


def _binned(x: Vector, values: Vector) -> tuple[Vector, Vector]:
    """Return the means of x and of the values, in bins of about equal count."""
    edges = np.quantile(x, np.linspace(0, 1, int(np.clip(np.sqrt(len(x)), 3, MOST_BINS)) + 1)[1:-1])
    if len(x) > 2 * MOST_BINS * IN_A_TAIL:  # a bend often lies in the tails
        edges = np.sort([*edges, *np.quantile(x, [IN_A_TAIL / len(x), 1 - IN_A_TAIL / len(x)])])
    few = len(np.unique(x)) <= MOST_BINS
    means = pd.DataFrame({"x": x, "values": values}).groupby(x if few else np.searchsorted(edges, x)).mean()
    return means["x"].to_numpy(), means["values"].to_numpy()


def against_prediction(ax: Axes, predictions: Vector, residuals: Vector) -> None:
    dots(ax, predictions, residuals, color=ERROR)
    _zero(ax)
    name_panel(ax, "prediction", RESIDUAL)


def trend(ax: Axes, column: Column, residuals: Vector) -> None:
    """Draw the residuals against a column, with their mean, which should stay at 0."""
    against(ax, column.label, column.values, residuals, RESIDUAL, color=ERROR)
    if not column.is_labels:
        ax.plot(*_binned(column.values, residuals), color=MODEL, marker="o", markersize=4, zorder=5)
    _zero(ax)


def crossed(ax: Axes, first: Column, second: Column, residuals: Vector) -> None:
    """Draw the trend of the residuals along one column, for different values of the other."""
    if _variety(first) < _variety(second):
        first, second = second, first
    if second.is_labels or _variety(second) <= 2:
        labels = pd.Series(second.values)
        commonest = labels.value_counts().index[:MOST_LINES]
        parts = {shortened(category_name(value), 20): (labels == value).to_numpy() for value in commonest}
    else:
        middle = np.median(second.values)
        high = second.values > middle if middle < second.values.max() else second.values == middle
        parts = {"low": ~high, "high": high}
    x = first.values.codes.astype(float) if first.is_labels else first.values
    for (name, rows), look in zip(parts.items(), RIVALS, strict=False):
        if not rows.any():
            continue
        dots(
            ax, x[rows], residuals[rows], color=look["color"], marker=look["marker"], alpha=0.3, markersize=3
        )
        along, mean = _binned(x[rows], residuals[rows])
        if not first.is_labels and len(along) > 1:
            along = np.array([x[rows].min(), x[rows].max()])
            mean = np.polynomial.Polynomial.fit(x[rows], residuals[rows], 1)(along)
        ax.plot(along, mean, **look, markersize=4, zorder=5, label=name)
    _zero(ax)
    name_panel(ax, first.label, RESIDUAL)
    if first.is_labels:
        category_ticks(ax, first.values.categories, LABEL_WIDTH)
    else:
        number_ticks(ax, x)
    key: dict[str, Any] = {
        "fontsize": "x-small",
        "title_fontsize": "x-small",
        "frameon": True,
        "labelspacing": 0.2,
    }
    ax.legend(
        ax.get_lines()[1::2][: len(parts)], list(parts), title=shortened(second.label), **key
    ).set_zorder(6)


def _variety(column: Column) -> float:
    """Order columns by how well they suit the x axis: numbers, then the category with more values."""
    count = len(pd.unique(column.values))
    return count if column.is_labels or count <= 2 else np.inf


def spread(ax: Axes, column: Column, residuals: Vector) -> None:
    """Draw the residuals between two curves that follow their size, or by category."""
    if column.is_labels:
        trend(ax, column, residuals)
        return
    dots(ax, column.values, residuals, color=ERROR)
    along, squares = _binned(column.values, residuals**2)
    for side in (2, -2):
        ax.plot(along, side * np.sqrt(squares), color=MODEL, zorder=5)
    _zero(ax)
    name_panel(ax, column.label, RESIDUAL)


def influence(ax: Axes, rows: pd.DataFrame, marked: Any) -> None:
    """Draw each row's residual against its leverage. A row moves the fit when it has much of both."""
    pair(
        ax,
        Column("leverage", rows["leverage"].to_numpy()),
        Column("studentised residual", rows["studentised_residual"].to_numpy()),
        marked,
    )
    _zero(ax)
    ax.margins(0.15)
    for label, row in rows.iloc[marked[:MOST_MARKED]].iterrows():
        place = (row["leverage"], row["studentised_residual"])
        ax.annotate(
            f"row {shortened(label)}", place, (0, 6), textcoords="offset points", ha="center", size="small"
        )


def pair(ax: Axes, first: Column, second: Column, marked: Any = ()) -> None:
    """Draw one column against another, with some rows picked out."""
    dots(ax, first.values, second.values)
    if len(marked):
        dots(ax, first.values[marked], second.values[marked], color=ERROR, marker="D", alpha=1, zorder=5)
    name_panel(ax, first.label, second.label)


def target_against(column: Column, fit: ExaminedFit, marked: Any = ()) -> partial[None]:
    """Return a function that draws the target against a column."""
    return partial(pair, first=column, second=Column(fit.formula.target.label, fit.y), marked=marked)


def occurrences(ax: Axes, counts: Rows) -> None:
    """Draw how many distinct rows occur once, twice, and so on."""
    times, rows = np.unique(np.append(counts, 1), return_counts=True)
    rows[0] -= 1  # that 1 was added so that the bar for rows without a copy is always there
    ax.bar(times, rows, color=np.where(times > 1, ERROR, GUIDE))
    name_panel(ax, "times that a row occurs", "distinct rows")
    ax.xaxis.set_major_locator(MaxNLocator(5, integer=True))


def in_order(ax: Axes, residuals: Vector, in_time: bool) -> None:
    """Draw the residuals in order of time, or else in the table's order."""
    shown = residuals[:MOST_IN_ORDER]
    ax.plot(shown, color=GUIDE, linewidth=0.8)
    dots(ax, np.arange(len(shown)), shown, color=ERROR, markersize=3, alpha=1)
    _zero(ax)
    label = "row, in order of time" if in_time else "row"
    name_panel(ax, label if len(shown) == len(residuals) else f"{label} (the first {len(shown)})", RESIDUAL)
