"""A first look at a table: the target against each of its columns, in small panels."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import date2num

from ..arguments import Vector
from ..arguments.arrays import NUMERIC_KINDS
from ..arguments.names import as_pandas
from ..arguments.unusable_values import text_fault
from ..text.wording import listed, quoted
from .parts import label_axes, name_of, observations, wrapped
from .picture import Picture, drawing, panel_grid
from .style import MODEL
from .tick_labels import category_ticks, date_ticks, height_of_ticks, number_ticks, shortened

MOST_PANELS = 100
MANY_PANELS = 24  # past this, panels are smaller and the strongest come first
MOST_DOTS = 20_000
MOST_CATEGORIES_SHOWN = 30
MOST_CATEGORIES_NAMED = 12
LABEL_WIDTH = 22  # letters that fit under a panel


def name_panel(ax: Axes, x_label: str, y_label: str, width: int = LABEL_WIDTH) -> None:
    """Label a small panel, so that neither names nor ticks run into their neighbours."""
    label_axes(ax, (x_label, y_label))
    x_text, y_text = (wrapped(shortened(label, 2 * width - 6), width) for label in (x_label, y_label))
    ax.set_xlabel(x_text, fontsize="small")
    ax.set_ylabel(y_text, fontsize="small")
    ax.tick_params(labelsize="small")
    ax.locator_params(nbins=3)


def dots(ax: Axes, x: Any, y: Any, **look: Any) -> None:
    """Draw the rows, or of very many a random sample together with the extremes."""
    if len(x) > MOST_DOTS:
        extremes = [find(values) for values in (x, y) for find in (np.nanargmin, np.nanargmax)]
        rows = np.append(np.random.default_rng(0).choice(len(x), MOST_DOTS, replace=False), extremes)
        x, y = x[rows], y[rows]
    observations(ax, x, y, **({"markersize": 4} if len(x) <= 100 else {}) | look)


def against(
    ax: Axes, label: str, x: Any, y: Vector, y_label: str, width: int = LABEL_WIDTH, **look: Any
) -> None:
    """Draw y against numbers, dates or a Categorical, whose values are put in the order of their means."""
    if not isinstance(x, pd.Categorical):
        dots(ax, x, y, **look)
        name_panel(ax, label, y_label, width)
        number_ticks(ax, x)
        return
    by_value = pd.Series(y).groupby(pd.Series(x), observed=True).agg(["mean", "size"])
    means = by_value.nlargest(MOST_CATEGORIES_SHOWN, "size")["mean"]
    means = (
        means.sort_index() if x.ordered or x.categories.dtype.kind in NUMERIC_KINDS else means.sort_values()
    )
    place = pd.Index(list(means.index), dtype=object).get_indexer(x.categories.astype(object))[x.codes]
    shown = (place >= 0) & (x.codes >= 0)
    dots(ax, place[shown] + np.random.default_rng(0).uniform(-0.25, 0.25, shown.sum()), y[shown], **look)
    ax.hlines(means, np.arange(len(means)) - 0.4, np.arange(len(means)) + 0.4, color=MODEL, zorder=5)
    name_panel(ax, label, y_label, width)
    if len(means) > MOST_CATEGORIES_NAMED * width / LABEL_WIDTH:
        count = f"{len(means)} of {len(by_value):,}" if len(means) < len(by_value) else len(means)
        ax.set_xticks([(len(means) - 1) / 2], [f"{count} values"])
    else:
        category_ticks(ax, means.index, width)


def make_room_for_ticks(figure: Picture, axes: list[Axes]) -> None:
    """Make the figure taller, so that long names under the panels do not squeeze them."""
    lines: dict[int, float] = {}
    for ax in axes:
        line = ax.get_subplotspec().rowspan.start  # type: ignore[union-attr]
        lines[line] = max(lines.get(line, 0), height_of_ticks(ax))
    figure.set_figheight(figure.get_figheight() + sum(lines.values()))


@drawing
def columns(table: Any, target: Any, *, title: str = "The target against each column") -> Picture:
    """Draw the target against every other column of numbers, dates or categories.

    `target` is a column's name, or one value for each row. A row with a gap is left out of that panel only.
    """
    table, y, y_label = _table_and_target(table, target)
    usable, skipped = [], []
    for name, column in table.items():
        values, known = _drawable(column), np.isfinite(y)
        if values is not None:
            known &= ~pd.isna(values) if isinstance(values, pd.Categorical) else np.isfinite(values)
        if values is None or not known.any():
            skipped.append(name)
        else:
            usable.append((name, values[known], y[known], column.dtype.kind == "M"))
    if not usable:
        raise ValueError("The table has no column of numbers, dates or categories beside the target.")

    notes = [f"Not drawn (names, other text or empty): {listed(map(shortened, skipped))}."] if skipped else []
    many = len(usable) > MANY_PANELS
    if many:
        usable.sort(key=lambda each: -_strength(each[1], each[2]))
        cut = f"The {MOST_PANELS} strongest of {len(usable):,} columns. " if usable[MOST_PANELS:] else ""
        notes.insert(0, f"{cut}The strongest come first.")
    usable = usable[:MOST_PANELS]
    across, width = (6, 15) if many else (min(len(usable), 4), LABEL_WIDTH * 4 // min(len(usable), 4))
    figure, axes = panel_grid(title, len(usable), across, (9.6 / across, 1.8 if many else 2.3))
    span = np.ptp(y[np.isfinite(y)]) / 20 or 1
    for k, (ax, (name, x, known_y, dated)) in enumerate(zip(axes, usable, strict=True)):
        against(ax, str(name), x, known_y, "", width)
        if dated:
            date_ticks(ax, x)
        ax.set_ylim(y[np.isfinite(y)].min() - span, y[np.isfinite(y)].max() + span)
        if k % across:
            ax.set_yticks([])
    make_room_for_ticks(figure, axes)
    figure.supylabel(wrapped(y_label, 24 if len(usable) <= across else 48), fontsize="medium")
    if notes:
        figure.supxlabel("\n".join(notes), fontsize="small")
    return figure


def _table_and_target(table: Any, target: Any) -> tuple[pd.DataFrame, Vector, str]:
    given, table = table, pd.DataFrame(as_pandas(table, "the table"))
    if pd.api.types.is_scalar(target):
        if list(table.columns).count(target) != 1:
            raise ValueError(
                f"The target must be one of {listed(table.columns, most=20)}, not {quoted(target)}."
            )
        values, name = table[target], target
    else:
        values = as_pandas(target, "the target")
        if np.shape(values) not in [(len(table),), (len(table), 1)]:
            raise ValueError(
                f"The target must be a column's name, or one value for each of the {len(table):,} rows, but "
                f"it has shape {np.shape(values)}."
            )
        if hasattr(given, "iloc") and hasattr(target, "iloc") and not target.index.equals(table.index):
            raise ValueError(
                "The table and the target have different pandas indexes. Take both from one table."
            )
        values = values.iloc[:, 0] if isinstance(values, pd.DataFrame) else values
        values = values if isinstance(values, pd.Series) else pd.Series(np.ravel(values))
        name = values.name
    y = None if values.dtype.kind == "M" else _drawable(values)
    label = name_of(values, "y")
    if y is None or isinstance(y, pd.Categorical) or not np.isfinite(y).any():
        raise ValueError(f"The target must be a column of numbers, not {quoted(label)}.")
    repeated = list(table.columns).count(name) == 1 and values.set_axis(table.index).equals(table[name])
    return table.drop(columns=[name] if repeated else []), y, label


def _drawable(column: pd.Series) -> Any:
    """Return floats or a Categorical, or None for text that is no category. Dates become days."""
    if column.dtype.kind == "M":
        return date2num(pd.DatetimeIndex(column).tz_localize(None).to_numpy())
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.array
    kind = pd.api.types.infer_dtype(column)
    if column.dtype.kind in NUMERIC_KINDS or kind in (
        "integer",
        "floating",
        "mixed-integer-float",
        "decimal",
        "boolean",
    ):
        return column.to_numpy(float, na_value=np.nan)
    text = column.dropna().astype(str)
    counts = {str(value): count for value, count in text.value_counts().items()}
    usable = counts and (len(counts) <= MOST_CATEGORIES_NAMED or text_fault(counts).kind == "category")
    return pd.Categorical(column.astype(str).where(column.notna())) if usable else None


def _strength(x: Any, y: Vector) -> float:
    """Return the share of y's variance that ten bins of x, or its categories, explain beyond chance."""
    bins = (
        x.codes
        if isinstance(x, pd.Categorical)
        else np.searchsorted(np.quantile(x, np.arange(1, 10) / 10), x)
    )
    grouped = pd.Series(y).groupby(bins)
    spare = len(y) - grouped.ngroups
    return (
        float(1 - np.sum((y - grouped.transform("mean")) ** 2) / spare / y.var(ddof=1))
        if spare and y.var()
        else 0.0
    )
