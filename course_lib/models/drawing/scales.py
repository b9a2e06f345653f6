"""A column of the fitted rows as the x axis of a panel: numbers, dates or categories."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import date2num

from ...arguments import Vector
from ...plots.small_panels import name_panel
from ...plots.tick_labels import YEARS, category_name, category_ticks, date_ticks, number_ticks, value_text
from ...text.wording import number
from ..dates import date_text

POINTS = 80  # along a curve
MOST_OBSERVED = 600  # values, along a curve that can be drawn only at values that were observed
MOST_NAMED = 50  # categories, under a panel of the figure's whole width
JITTER = 0.3  # of the room for one category


@dataclass(frozen=True)
class Scale:
    """A column, and where each of its values is drawn. Categories are drawn at 0, 1, 2 …"""

    column: pd.Series
    is_category: bool
    has_steps: bool  # whether a term turns it into categories, so that only observed values can be predicted

    @property
    def name(self) -> Hashable:
        return self.column.name

    @property
    def is_date(self) -> bool:
        return self.column.dtype.kind == "M" and not self.is_category

    @cached_property
    def distinct(self) -> pd.Series:
        """The column's different values, in order."""
        return self.column.drop_duplicates().sort_values().reset_index(drop=True)

    @cached_property
    def typical(self) -> Any:
        """The most common category, or else the median, which is always a value that was observed."""
        if self.is_category:
            return self.column.mode().iloc[0]
        return self.column.quantile(0.5, interpolation="lower")

    def array(self, values: Any) -> Any:
        """Return values as an array of the column's own type."""
        if isinstance(dtype := self.column.dtype, np.dtype):
            return np.asarray(values, dtype)
        return self.distinct.array.take(self.places(values).astype(np.intp))

    @cached_property
    def _positions(self) -> dict[Any, int]:
        return {value: k for k, value in enumerate(self.distinct)}

    def places(self, values: Any) -> Vector:
        """Return where these values are on the axis."""
        if self.is_category:
            return np.array([self._positions[value] for value in values], dtype=float)
        return date2num(pd.DatetimeIndex(values).to_numpy()) if self.is_date else np.asarray(values, float)

    def grid(self, among: Any = None) -> pd.Series:
        """Return the values at which to draw a prediction, across the rows `among` which it applies."""
        seen = self.distinct if among is None else self.column[among].drop_duplicates().sort_values()
        if self.is_category:
            return seen
        if self.has_steps or self.is_date:
            return seen.iloc[np.unique(np.linspace(0, len(seen) - 1, MOST_OBSERVED).round().astype(int))]
        # Even steps alone would leave a skewed column only a few points where most of its rows are.
        even = np.linspace(seen.iloc[0], seen.iloc[-1], POINTS // 2)
        crowded = seen.quantile(np.linspace(0, 1, POINTS // 2))
        return pd.Series(np.union1d(even, crowded))

    @cached_property
    def _could_be_years(self) -> bool:
        """The whole column decides, so that all its values are written in one way."""
        return bool(self.column.between(*YEARS).all())

    def text(self, value: Any) -> str:
        """Write one value for a caption."""
        if self.is_category:
            return category_name(value)
        if self.is_date:
            return date_text(value)
        return value_text(value) if self._could_be_years else number(value)

    def label(self, ax: Axes, width: int) -> None:
        """Name the axis of a panel that is `width` letters wide."""
        name_panel(ax, str(self.name), "", width)
        count = len(self.distinct)
        if self.is_date:
            date_ticks(ax, self.places(self.distinct))
        elif not self.is_category:
            number_ticks(ax, self.places(self.distinct))
        elif count > MOST_NAMED:
            ax.set_xticks([(count - 1) / 2], [f"{count:,} categories"])
        else:
            category_ticks(ax, self.distinct.tolist(), width)
        low, high = self.places(self.distinct.iloc[[0, -1]])
        margin = 0.5 if self.is_category else 0.04 * (high - low)
        ax.set_xlim(low - margin, high + margin)
