"""Tick labels for a small panel: names that can be read, years as years, and dates."""

import textwrap
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import num2date
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from ..arguments import Vector
from ..text.wording import number

LONGEST_NAME = 24  # letters
MOST_LINES = 3
YEARS = (1500, 2200)
LETTER, LINE = 0.065, 0.13  # the width of a letter and the height of a line in a category's name, in inches


def shortened(name: object, most: int = 14) -> str:
    """Return a name on one short line. Its middle goes, since long names often differ only at the end."""
    text = " ".join(str(name).split())
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-((most - 1) // 2) :]}"


def category_name(value: Any) -> str:
    """Return a category as a student would write it: the number 50010.0 is 50010."""
    return number(value, 12).replace(",", "") if isinstance(value, float) else " ".join(str(value).split())


def value_text(value: float, digits: int = 4) -> str:
    """Write a column's value, without a comma if it could be a year."""
    return f"{value:g}" if YEARS[0] <= value <= YEARS[1] else number(value, digits)


def category_ticks(ax: Axes, values: Iterable[Any], width: int) -> None:
    """Name the categories at 0, 1, 2 … under a panel that is `width` letters wide.

    The names are level if they fit side by side on a few lines each. Otherwise they are upright.
    """
    names = [category_name(value) for value in values]
    room = max(int(1.25 * width / len(names)) - 1, 1)  # these letters are smaller than the axis label's
    lines = [textwrap.wrap(name, room, break_long_words=False) or [""] for name in names]
    if all(len(each) <= MOST_LINES and max(map(len, each)) <= room for each in lines):
        ax.set_xticks(range(len(names)), ["\n".join(each) for each in lines], fontsize="x-small")
        return
    starts = [name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…" for name in names]
    if len(set(starts)) < len(starts):
        starts = [shortened(name, LONGEST_NAME) for name in names]
    ax.set_xticks(range(len(names)), starts, rotation=90, fontsize="x-small")


def height_of_ticks(ax: Axes) -> float:
    """Return about how many inches the labels under a panel need, beyond one line."""
    labels = [(tick.get_text(), tick.get_rotation()) for tick in ax.get_xticklabels()]
    heights = [LETTER * len(text) - LINE if upright else LINE * text.count("\n") for text, upright in labels]
    return max([0.0, *heights])


def number_ticks(ax: Axes, x: Vector) -> None:
    """Give whole numbers only whole ticks, and write years without a comma."""
    if (x == np.round(x)).all():
        ax.xaxis.set_major_locator(MaxNLocator(3, integer=True, steps=[1, 2, 2.5, 5, 10]))
    if YEARS[0] <= x.min() and x.max() <= YEARS[1] and np.ptp(x) >= 1:
        ax.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))


def date_ticks(ax: Axes, days: Vector) -> None:
    """Name the first and the last date, which is all that fits. `days` are matplotlib's numbers for them."""
    ends = [days.min(), days.max()]
    style = "%Y" if np.ptp(days) > 3 * 365 else "%d %b\n%Y" if np.ptp(days) > 2 else "%H:%M\n%d %b"
    ax.set_xticks(ends, [num2date(day).strftime(style) for day in ends])
