"""The look that every figure shares. Nothing here changes matplotlib's global settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axis import Axis
from matplotlib.ticker import Formatter, FuncFormatter, NullFormatter, NullLocator

from ..runtime import garbage_collection_paused
from ..text.wording import number

Span = tuple[float, float]

# One meaning per colour, from Okabe and Ito's colour-blind-safe palette.
DATA = "#333333"  # observations
MODEL = "#0072B2"  # the current model: its line, its predictions, its point on the contours
ERROR = "#D55E00"  # errors, and whatever has gone wrong
BEST = "#009E73"  # the minimum, marked with a star
PATH = "#CC79A7"  # the gradient, and the steps of descent
OTHER = "#E69F00"  # the rival in a comparison: held-out data, a second method
GUIDE = "#9A9A9A"  # contours and reference lines

SCREEN_DPI = 90  # CSS pixels per inch
SHARPNESS = 2  # image pixels per CSS pixel

STYLE: dict[Any, Any] = {
    "font.size": 11,
    "axes.titlesize": 12,
    "figure.titlesize": 13,
    "figure.titleweight": "bold",
    "figure.facecolor": "white",  # opaque, so that it reads in a dark theme too
    "axes.facecolor": "white",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
    "lines.linewidth": 2,
    "text.parse_math": False,  # prices and users' column names stay text
}


@contextmanager
def styled() -> Iterator[None]:
    """Make figures with the course's settings, inside a `with` block or a function marked `@styled()`."""
    with mpl.rc_context(STYLE), garbage_collection_paused():
        yield


class _ShortTicks(Formatter):
    """Writes ticks such as $300k, with as many digits as it takes to tell them apart."""

    def __init__(self, unit: str) -> None:
        self.unit = unit

    def __call__(self, x: float, pos: int | None = None) -> str:
        return number(x, unit=self.unit, short=True)

    def format_ticks(self, values: Any) -> list[str]:
        gap = np.diff(np.unique(np.asarray(values, dtype=float))).min(initial=np.inf)
        if not np.isfinite(gap):
            return [self(value) for value in values]
        decimals = 2 - int(np.floor(np.log10(gap)))  # enough for a gap such as 2.5, and no rounding noise
        values = np.round(values, decimals)
        digits = max(int(np.ceil(np.log10(np.abs(values).max()))) + decimals, 4)
        return [number(value, digits, unit=self.unit, short=True) for value in values]


def ticks(axis: Axis, unit: str = "") -> None:
    """Label an axis with short numbers."""
    axis.set_major_formatter(_ShortTicks(unit))
    axis.set_minor_formatter(NullFormatter())


def log_ticks(axis: Axis) -> None:
    """Label a logarithmic axis with powers of ten, as plain text: 0.1, 1, 10, 100, then 10⁵."""
    raised = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

    def label(value: float, _: int) -> str:
        if 1e-3 <= value <= 1e4:
            return f"{value:,g}"
        return "10" + str(int(f"{value:e}".split("e")[1])).translate(raised)

    axis.set_major_formatter(FuncFormatter(label))
    axis.set_minor_locator(NullLocator())
